from pnp.rules import Board, leaders, pieces, players, roll, rules, turns, win

track = Board().track


def ahead(goat, steps):
    return track[min(goat.square.step + steps, len(track) - 1)]


def land(me, square):
    square = square.jump or square
    me.clover += square.clover
    for goat in square.pieces:
        if goat != me.goat and square != track[0] and square != track[-1]:
            track[max(0, square.step - rules.butt)].put(goat)
    track[max(0, square.step - square.slide)].put(me.goat)


def play():
    for me in players:
        me.goat, me.clover = pieces("goats")[me.seat], rules.clover
        me.goat.owner = me
        track[0].put(me.goat)
    for me in turns():
        dice = [roll("d6"), roll("d6")]
        moves = [ahead(me.goat, die) for die in dice]
        if me.clover >= rules.leap_cost and me.choose("Walk by one die, or leap by both?", ["walk", "leap"]) == "leap":
            me.clover -= rules.leap_cost
            land(me, ahead(me.goat, sum(dice)))
        else:
            land(me, me.choose("Walk by either die", moves))
        if me == players[-1] and track[-1].pieces:
            win(*leaders([(player.goat.square.step, player.clover) for player in players]), because="first to the top")
