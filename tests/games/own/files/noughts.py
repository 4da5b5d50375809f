from pnp.rules import tie, turns, win

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def play():
    marks = [0] * 9
    for me in turns():
        free = [place for place in range(9) if marks[place] == 0]
        if len(free) == 0:
            tie()
        mine = me.seat + 1
        marks[me.choose("Mark a square", free)] = mine
        for a, b, c in LINES:
            if marks[a] == marks[b] == marks[c] == mine:
                win(me)
