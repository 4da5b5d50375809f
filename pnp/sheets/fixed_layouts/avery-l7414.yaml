# Business cards, 10 to a sheet.
paper: a4
size: 90 x 52mm
columns: 2
rows: 5
