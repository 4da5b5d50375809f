# Square labels, 9 to a sheet.
paper: letter
size: 2.5in
columns: 3
rows: 3
column_gap: 0.1875in
row_gap: 0.5in
