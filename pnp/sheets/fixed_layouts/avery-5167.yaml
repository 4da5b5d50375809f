# Small labels, 80 to a sheet.
paper: letter
size: 1.75 x 0.5in
columns: 4
rows: 20
column_gap: 0.3125in
