from pnp.rules import Board, Pile, leaders, nobody, pieces, players, rules, turns, win

board = Board()


def launch(me):
    """A boat starts on an empty square at the rim, pointing inward."""
    free = [square for square in board.squares if None in square.beside and not square.pieces]
    me.boat.lift()
    if free:
        square = me.choose("Launch your boat from the rim", free)
        square.put(me.boat, square.beside.index(None) + 2)


def sail(player):
    """It follows the water to an empty square, and scores on the way."""
    square, port = player.boat.square, (player.boat.turn + 2) % 4
    while square is not None and square.exits(port):
        player.score += 1 + square.lilies
        square, port = square.across(square.exits(port)[0])
    if square is None or square.tile is not None:
        player.score = max(0, player.score - rules.wreck)
        player.boat.lift()
    else:
        square.put(player.boat, port + 2)


def play():
    bag = Pile("streams", seen_by=nobody)
    bag.shuffle()
    for me in players:
        me.boat, me.hand = pieces("boats")[me.seat], Pile(seen_by=me)
        me.boat.owner, me.score = me, rules.head_start if me.seat == 0 else 0
        bag.deal(me.hand, rules.hand)
    for me in turns():
        if me.boat.square is None:
            launch(me)
        spots = [square for square in board.squares if square.pieces and square.tile is None]
        ways = [(tile, square, turn) for tile in me.hand for square in spots for turn in tile.turns]
        if ways:
            tile, square, turn = me.choose("Lay a stream under any boat", ways)
            me.hand.remove(tile)
            square.put(tile, turn)
            for player in players:
                if player.boat.square == square:
                    sail(player)
            bag.deal(me.hand, 1)
        if me == players[-1] and (len(bag) == 0 or not ways):
            win(*leaders([player.score for player in players]), because="the most points")
