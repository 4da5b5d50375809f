from pnp.rules import (
    Board,
    Pile,
    between,
    distance,
    pieces,
    players,
    reachable,
    roll,
    rules,
    show,
    tie,
    win,
)

board = Board()
TRENCHES = [board.row_of(0), board.row_of(-1)]
HOMES = [square for player in players for square in board.squares if square.start == player]


def walls():
    return [wall.square for wall in pieces("walls")]


def army(me):
    return [unit for unit in me.pieces("units") if unit.square is not None]


def units_on(square):
    return [unit for unit in pieces("units") if unit.square == square]


def free_lanes(me, gun):
    held = [unit.square for unit in army(me) if unit.name != "runner"]
    return [square for square in TRENCHES[me.seat] if square not in held and square != gun.square]


def hurt(unit, damage):
    unit.health -= damage
    if unit.health > 0:
        return
    me = unit.owner
    if unit.name != "runner":
        unit.lift()
        return
    if me.carrier == unit:
        me.carrier = None
        unit.square.put(me.pieces("bombs")[0])
    unit.health, unit.is_shaken = unit.hit_points, True
    HOMES[me.seat].put(unit)


def recover(me):
    """Runners pick up their own bomb, and send the enemy's home."""
    for bomb in pieces("bombs"):
        finders = [unit for unit in army(me) if unit.name == "runner" and unit.square == bomb.square]
        if finders and bomb.owner == me:
            me.carrier = finders[0]
            bomb.lift()
        elif finders:
            HOMES[bomb.owner.seat].put(bomb)


def run(me, runner):
    points, goal = roll(rules.move_die), TRENCHES[1 - me.seat] if me.carrier == runner else []
    ends = reachable(runner.square, points, exactly=True, avoiding=walls() + goal)
    for square in goal:
        others = [other for other in goal if other != square]
        if distance(runner.square, square) <= points and square in reachable(runner.square, points, avoiding=walls() + others):
            ends.append(square)
    if ends:
        me.choose(f"Move exactly {points}", ends).put(runner)
    if runner.square in goal:
        win(me, because="the bomb reached the enemy's trench")


def in_sight(runner, target):
    here, there = runner.square, target.square
    across, along = abs(here.column - there.column), abs(here.row - there.row)
    if max(across, along) > runner.range or (across and along and across != along):
        return False
    return not any(square in walls() for square in between(here, there))


def runner_turn(me, runner):
    targets = [unit for unit in army(me.next_player()) if in_sight(runner, unit)]
    friends = [unit for unit in army(me) if unit.name == "runner" and unit.square == runner.square and unit != runner]
    takers = friends if me.carrier == runner else [runner] if me.carrier in friends else []
    actions = ["move"] + ["shoot"] * bool(targets) + ["hand off"] * bool(takers)
    action = me.choose(f"What does {runner} do?", actions)
    if action == "move":
        run(me, runner)
    elif action == "hand off":
        me.carrier = me.choose("Who takes the bomb?", takers)
    else:
        target = me.choose("Shoot at whom?", targets)
        if roll(runner.die) >= runner.hits_on:
            hurt(target, runner.damage)


def gun_turn(me, gun):
    if me.choose(f"What does the {gun} do?", ["move", "fire"]) == "move":
        me.choose("Move along your trench", free_lanes(me, gun)).put(gun)
        return
    forward, reach = 1 if me.seat == 0 else -1, roll(gun.die)
    if gun.name == "cannon":
        centre = gun.square.offset(0, forward * reach)
        blast = [centre, *centre.around] if centre else []
        for unit, square in [(unit, square) for square in blast for unit in units_on(square)]:
            hurt(unit, gun.damage if square == centre else gun.splash)
        return
    for step in range(1, reach + 1):
        square = gun.square.offset(0, forward * step)
        if square is None or square in walls():
            return
        runners = [unit for unit in units_on(square) if unit.name == "runner"]
        for runner in runners:
            hurt(runner, gun.damage)
        if runners:
            return


def give_orders(me):
    units = army(me)
    markers = me.pieces("turn-markers")[: len(units)]
    for unit in me.pieces("units"):
        unit.is_shaken = False
        unit.marker.move_all(me.markers)
    while len(units) > len(markers):
        units.remove(me.choose("Which unit gets no marker?", units))
    for unit in units:
        marker = me.choose(f"Put a marker on {unit}, face down", [one for one in me.markers if one in markers])
        me.markers.remove(marker)
        unit.marker.add(marker)


def take_turn(me, number):
    me.start_turn()
    recover(me)
    for unit in [unit for unit in me.pieces("units") if unit.marker and unit.marker[0].order == number]:
        show(unit.marker[0])
        if unit.square is None or unit.is_shaken:
            return
        if unit.name == "runner":
            runner_turn(me, unit)
        else:
            gun_turn(me, unit)


def set_up():
    for wall, row in zip(pieces("walls"), rules.wall_rows):
        board.at(roll(board.columns) - 1, row).put(wall)
    for me in players:
        me.markers, me.carrier = Pile(me.pieces("turn-markers"), seen_by=me), me.pieces("units")[0]
        for unit in me.pieces("units"):
            unit.health, unit.marker = unit.hit_points, Pile(seen_by=me)
            is_runner = unit.name == "runner"
            square = HOMES[me.seat] if is_runner else me.choose(f"Place the {unit}", free_lanes(me, unit))
            square.put(unit)


def play():
    set_up()
    for _ in range(rules.round_limit):
        for me in players:
            give_orders(me)
        for number in (1, 2, 3):
            for me in players:
                take_turn(me, number)
    tie(because="the round limit")
