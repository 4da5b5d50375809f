"""What can be proved about a skirmish without playing it. Plain Python: every build runs these."""

from collections.abc import Iterator

from pnp.diagnostics import Finding, Place, counted, does, listed, possessive
from pnp.games.skirmish.armies import CANNON, MACHINE_GUN, RUNNER, SIDES, UNITS, Unit
from pnp.games.skirmish.barriers import barrier
from pnp.games.skirmish.printed_set import marker_names
from pnp.games.skirmish.schema import Skirmish, read_skirmish
from pnp.playtest.proofs.board_checks import start_distances
from pnp.spec.maps.reading import board_map
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square, column_name
from pnp.spec.model.values import Die


def prove(game: Game) -> Iterator[Finding]:
    skirmish = read_skirmish(game)
    proofs = (set_up_faults, _tokens, _markers, _wall_die, _endless_tie, _other_dice, _ranges, _routes)
    findings = (finding for proof in proofs for finding in proof(game, skirmish))
    yield from {finding.message: finding for finding in findings}.values()
    starts = {side: [start] for side, start in zip(SIDES, skirmish.starts, strict=True)}
    yield from start_distances(game, game.named("board"), starts)


def set_up_faults(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    """With one of these, play cannot even begin."""
    for seat, side in enumerate(SIDES):
        whose = possessive(game.side_title(side)) if armies_differ(skirmish) else "a side's"
        if not skirmish.army(seat, RUNNER):
            yield game.item_place(UNITS, RUNNER, "count").finding(
                "error",
                "no-carrier",
                f"there is no runner to carry {whose} bomb, so it cannot win",
                "give `runner`, or a unit with `acts_as: runner`, a count of at least 1",
                evidence={"runners": 0},
            )
        guns, row = skirmish.army(seat, CANNON, MACHINE_GUN), skirmish.trench_rows[seat]
        room = sum(not skirmish.ground(Square(lane, row)).blocks for lane in range(skirmish.columns))
        if len(guns) > room:
            yield game.item_place(UNITS, max(guns, key=lambda gun: gun.number).item, "count").finding(
                "error",
                "guns-do-not-fit",
                f"{whose} {len(guns)} guns each need a square of its trench, which has {room}",
                f"have at most {counted(room, 'gun')} a side, or widen the board",
                evidence={"guns": len(guns), "lanes": room},
            )
        if (ground := skirmish.ground(start := skirmish.starts[seat])).blocks:
            yield square_place(game, start).error(
                "sealed-start",
                f"{does(game.side_title(side), 'start')} on {start}, "
                f"which is {ground.terrain} and cannot be entered",
                f"clear that square, or set `rules.{side}_start`",
            )
    if skirmish.rules.initiative == "roll":
        yield from _endless_tie(game, skirmish)


def square_place(game: Game, square: Square) -> Place:
    content = board_map(game).squares.get(square)
    return content.place if content and content.place.file else game.place("components", "board", "map")


def armies_differ(skirmish: Skirmish) -> bool:
    south, north = ([unit.item for unit in skirmish.army(seat)] for seat in range(len(SIDES)))
    return south != north


def move_die_place(game: Game, runner: Unit) -> Place:
    is_its_own = game.items(UNITS)[runner.item].fields.get("move_die")
    return game.item_place(UNITS, runner.item, "move_die") if is_its_own else game.place("rules", "move_die")


def _count_place(game: Game, component: str) -> Place:
    return game.item_place(component, next(iter(game.items(component))), "count")


def _unprinted(game: Game, component: str, need: str) -> Finding:
    return game.place("components").finding(
        "warning",
        "missing-component",
        f"the rules need {need}, and there is no `{component}` component to print",
        f"add `{component}` under `components`, or tell players under `supply` to bring their own",
        evidence={"component": component},
    )


def _tokens(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    cards = counted(len(skirmish.units), "unit card")
    hit_points, walls = sum(unit.hit_points for unit in skirmish.units), len(skirmish.row_of_each_wall)
    wall_rows = counted(len(skirmish.wall_rows), "wall row")
    needs = (
        ("hit-points", "too-few-hit-points", "hit-point token", hit_points, f"the {cards}"),
        ("walls", "too-few-walls", "wall", walls, f"the {wall_rows}"),
        ("bombs", "too-few-bombs", "bomb", len(SIDES), "the two sides"),
    )
    for component, code, noun, needed, users in needs:
        if component not in game.components:
            if needed and not game.supply:
                yield _unprinted(game, component, counted(needed, noun))
        elif (printed := game.piece_count(component)) < needed:
            sets = len(game.sides_of(component))
            yield _count_place(game, component).finding(
                "error",
                code,
                f"the set has {counted(printed, noun)}, and it takes {needed} for {users}",
                f"raise the count to {-(-needed // sets)}",
                evidence={"printed": printed, "needed": needed},
            )


def _markers(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    component = "turn-markers"
    needed = marker_names(skirmish.rules.turns_per_round)
    if component not in game.components:
        if not game.supply:
            yield _unprinted(game, component, f"markers {', '.join(needed)} for each side")
        return
    items, sets = game.items(component), len(game.sides_of(component))
    printed = {key.upper(): item.count * sets for key, item in items.items()}
    if short := [name for name in needed if printed.get(name, 0) < len(SIDES)]:
        one_each = "`per_side: true` and a count of 1" if sets == 1 else "a count of 1"
        yield game.item_place(component, short[0]).finding(
            "error",
            "too-few-markers",
            f"each side needs markers {', '.join(needed)}, and there are too few of {', '.join(short)}",
            f"list {', '.join(short)} under the `items` of `{component}`, with {one_each}",
            evidence={"needed": needed, "short": short},
        )


def _wall_die(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    die, lanes = skirmish.rules.wall_die, skirmish.columns
    if die == lanes or not skirmish.wall_rows:
        return
    if die > lanes:
        effect = f"a roll above {lanes} names no lane"
    else:
        effect = f"no wall can ever stand east of lane {column_name(die - 1)}"
    yield game.place("rules", "wall_die").finding(
        "error",
        "die-does-not-match-lanes",
        f"a {die} places the walls on a board of {counted(lanes, 'lane')}, so {effect}",
        f"set `wall_die` to {Die(lanes)}, or give the board {counted(int(die), 'column')}",
        evidence={"die": int(die), "lanes": lanes},
    )


def _endless_tie(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    if skirmish.rules.first_player_die == 1:
        yield game.place("rules", "first_player_die").finding(
            "error",
            "endless-tie",
            "the roll for who goes first is always a tie on a d1, and ties are rolled again",
            "use a die with at least 2 sides",
            evidence={"die": 1},
        )


def _other_dice(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    rules, units = skirmish.rules, skirmish.items.values()
    for unit in units:
        if unit.hits_on > unit.die.highest:
            weapon = "pistol" if unit.item == RUNNER else unit.noun
            yield game.item_place(UNITS, unit.item, "hits_on").finding(
                "warning",
                "pistol-never-hits",
                f"the {weapon} hits on {unit.hits_on} or more, which a {unit.die} never rolls",
                f"set `hits_on` to {unit.die.highest} or less",
                evidence={"hits_on": unit.hits_on, "die": unit.die.highest},
            )
    used = {rules.first_player_die, *(unit.die.die for unit in units)}
    used |= {unit.move_die.die for unit in units if unit.is_runner}
    used |= {rules.wall_die} if skirmish.wall_rows else set()
    used |= {rules.cover_die for ground in skirmish.terrain.values() if ground.cover}
    if "dice" in game.components:
        printed = {key.lower() for key, item in game.items("dice").items() if item.count}
        if missing := [str(die) for die in sorted(used) if die > 1 and str(die) not in printed]:
            yield game.place("components", "dice", "items").finding(
                "warning",
                "missing-die",
                f"the rules roll a {' and a '.join(missing)}, which the set does not have",
                "add to the `items` of `dice`, unless players are to bring their own",
                evidence={"missing": missing},
            )


def weapon_reach(skirmish: Skirmish) -> dict[str, int]:
    """How many rows from its own trench each kind of unit in play can do harm."""
    return {
        item: unit.range if unit.is_runner else unit.die.highest + bool(unit.splash)
        for item, unit in skirmish.items.items()
        if (unit.damage or unit.splash) and unit.hits_on <= unit.die.highest
    }


def _ranges(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    gap = skirmish.rows - 1
    for item, reach in weapon_reach(skirmish).items():
        if reach >= gap:
            unit = skirmish.items[item]
            weapon, key = f"the {unit.noun}'s {unit.die}" + " with its splash" * bool(unit.splash), "die"
            if unit.is_runner:
                weapon, key = "a pistol" if item == RUNNER else f"the {unit.noun}", "range"
            yield game.place("components", "board", "rows").finding(
                "error",
                "trench-in-range",
                f"the trenches are {gap} squares apart and {weapon} reaches {reach}, "
                "so each army can hit the other without leaving its own",
                f"give the board at least {reach + 2} rows, or make the `{key}` of `{item}` smaller",
                evidence={"unit": item, "reach": reach, "gap": gap},
            )


def wall_rows_place(game: Game, skirmish: Skirmish) -> Place:
    return game.place("rules", "walls_per_side" if skirmish.rules.wall_rows is None else "wall_rows")


def _routes(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    """Dice that can pay for a step can cross its square, so only dearer squares and walls stop a carrier."""
    for seat, side in enumerate(SIDES):
        if not (runners := skirmish.army(seat, RUNNER)) or skirmish.ground(skirmish.starts[seat]).blocks:
            continue
        runner = max(runners, key=lambda runner: runner.move_die.highest)
        die, cost, start = runner.move_die, skirmish.rules.river_cost, skirmish.starts[seat]
        walls = barrier(skirmish, seat, die.highest)
        if walls:
            yield wall_rows_place(game, skirmish).finding(
                "error",
                "walls-can-block",
                f"the die can put walls at {listed(walls)}, which leaves the carrier no way across",
                "leave a row without a wall among those, or widen the board"
                + ", or move the terrain" * bool(skirmish.terrain),
                evidence={"walls": list(map(str, walls))},
            )
        elif walls is not None and skirmish.river_rows and die.highest < cost:
            yield move_die_place(game, runner).finding(
                "error",
                "river-too-wide",
                f"a step into the river costs {cost} and a {die} never rolls that, so no carrier can cross",
                f"use at least a {Die(cost)}, or lower `river_cost` to {die.highest}",
                evidence={"die": die.highest, "river_cost": cost},
            )
        elif walls is not None:
            yield square_place(game, start).finding(
                "error",
                "sealed-start",
                f"{does(game.side_title(side), 'have')} no way from {start} to the enemy's trench",
                f"leave a way through squares that do not block, and that cost at most {die.highest}",
                evidence={"from": str(start)},
            )
