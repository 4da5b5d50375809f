# Address labels, 21 to a sheet.
paper: a4
size: 63.5 x 38.1mm
columns: 3
rows: 7
column_gap: 2.54mm
