from pnp.rules import tie, turns, win

COLUMNS, ROWS = 7, 6


def run(columns, x, y, east, north):
    """How many more of the same colour lie that way."""
    length, mine = 0, columns[x][y]
    x, y = x + east, y + north
    while 0 <= x < COLUMNS and 0 <= y < len(columns[x]) and columns[x][y] == mine:
        length, x, y = length + 1, x + east, y + north
    return length


def play():
    columns = [[] for x in range(COLUMNS)]
    for me in turns():
        free = [x for x in range(COLUMNS) if len(columns[x]) < ROWS]
        if len(free) == 0:
            tie()
        x = me.choose("Drop a disc", free)
        y = len(columns[x])
        columns[x].append(me.seat)
        for east, north in ((1, 0), (0, 1), (1, 1), (1, -1)):
            if run(columns, x, y, east, north) + run(columns, x, y, -east, -north) >= 3:
                win(me)
