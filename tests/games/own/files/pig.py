from pnp.rules import players, roll, rules, turns, win


def play():
    scores = [0 for player in players]
    for me in turns():
        pot = 0
        while me.choose("Roll or hold?", ["roll", "hold"]) == "roll":
            die = roll(6)
            if die == 1:
                pot = 0
                break
            pot += die
            if scores[me.seat] + pot >= rules.goal:
                win(me)
        scores[me.seat] += pot
