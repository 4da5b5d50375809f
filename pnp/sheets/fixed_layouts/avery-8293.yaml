# Round labels, 20 to a sheet.
paper: letter
size: 1.5in
shape: round
columns: 4
rows: 5
column_gap: 0.5in
row_gap: 0.5in
