# Business cards, 10 to a sheet.
paper: letter
size: 3.5 x 2in
columns: 2
rows: 5
