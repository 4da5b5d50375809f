# Small labels, 65 to a sheet.
paper: a4
size: 38.1 x 21.2mm
columns: 5
rows: 13
column_gap: 2.5mm
