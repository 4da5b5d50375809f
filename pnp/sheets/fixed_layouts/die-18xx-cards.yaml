# The die that cuts 20 share cards for 18xx games.
paper: letter
size: 1.5 x 2.5in
columns: 5
rows: 4
