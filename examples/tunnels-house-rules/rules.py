from pnp.rules import Board, Pile, leaders, network, nobody, pieces, players, rules, tie, turn_number, turns, win

board, bag, discards = Board(), Pile("tunnel-tiles", seen_by=nobody), Pile(seen_by=nobody)
TRENCHES = [board.row_of(0), board.row_of(-1)]
FIELD = [square for square in board.squares if 0 < square.row < board.rows - 1]


def draw(me, count):
    for _ in range(count):
        bag.deal(me.hand, 1)
        if len(bag) == 0:
            discards.move_all(bag)
            bag.shuffle()


def meets(me, square, port):
    """What an opening there would join: a player's tunnel, the number of a neutral one, or None."""
    there, entry = square.across(port)
    if there is None or there.tile is None:
        return None
    if there in TRENCHES[me.seat]:
        return me if there.tile.name == "outlet" else None
    return there.joins[entry] if there.is_open(entry) else None


def fits(me, tile, square, turn):
    if rules.edges == "match" and not square.matches(tile, turn):
        return False
    joins = [[meets(me, square, port) for port in path] for path in tile.paths(turn)]
    if len(joins) == 2 and any(one is not None and one in joins[1] for one in joins[0]):
        joins = [joins[0] + joins[1]]
    return any(me in one for one in joins) and not any(me in one and me.next_player() in one for one in joins)


def faces(me):
    """The empty squares at which a player can dig."""
    return [s for s in FIELD if s.tile is None and any(meets(me, s, port) == me for port in range(4))]


def can_dig(me):
    spots = faces(me)
    left = (pieces("tunnel-tiles") if spots else ())
    return any(fits(me, t, s, turn) for t in left if t.square is None for s in spots for turn in t.turns)


def dig(me, tile, square, turn):
    square.put(tile, turn)
    square.joins, through = [None] * 4, []
    for number, path in enumerate(tile.paths(turn)):
        tunnel = network(square, path[0])
        mouths = [here.across(port)[0] for here, port in tunnel]
        outlets = [mouth for mouth in mouths if mouth and mouth.tile and mouth.tile.name == "outlet"]
        owners = [one for one in (me, me.next_player()) if any(mouth in TRENCHES[one.seat] for mouth in outlets)]
        for here, port in tunnel:
            here.joins[port] = owners[0] if owners else 2 * turn_number() + number
        for owner in owners[:1]:
            owner.rows = max([owner.rows] + [abs(here.row - TRENCHES[owner.seat][0].row) for here, _ in tunnel])
            if any(mouth in TRENCHES[1 - owner.seat] for mouth in mouths):
                through.append(owner)
    if through:
        win(me if me in through else through[0], because="a tunnel broke through")


def set_up():
    trench_tiles = Pile("trench-tiles", seen_by=nobody)
    trench_tiles.shuffle()
    bag.shuffle()
    for me in players:
        me.hand, me.rows, me.trench = Pile(seen_by=me), 0, Pile(seen_by=me)
        trench_tiles.deal(me.trench, board.columns)
    for _ in range(board.columns):
        for me in reversed(players):
            tile = me.choose("Take a trench tile", me.trench)
            square = me.choose("Lay it in your trench", [s for s in TRENCHES[me.seat] if s.tile is None])
            me.trench.remove(tile)
            square.put(tile, 2 * me.seat)
    for me in players:
        draw(me, rules.hand)


def play():
    set_up()
    for me in turns():
        draw(me, 1)
        names, spots = [tile.name for tile in me.hand], faces(me)
        kinds = [tile for place, tile in enumerate(me.hand) if tile.name not in names[:place]]
        ways = [(t, s, turn) for t in kinds for s in spots for turn in t.turns if fits(me, t, s, turn)]
        way = me.choose("Dig, or discard your hand", ways, otherwise="discard")
        if way == "discard":
            me.hand.move_all(discards)
            draw(me, rules.hand)
        else:
            me.hand.remove(way[0])
            dig(me, way[0], way[1], way[2])
            if not any(can_dig(player) for player in players):
                if rules.stalemate == "draw":
                    tie(because="nobody could dig")
                win(leaders([player.rows for player in players])[-1], because="the longer tunnel")
        if turn_number() >= rules.turn_limit:
            tie(because="the turn limit")
