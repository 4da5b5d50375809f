"""What can be proved about a skirmish without playing it. Plain Python: every build runs these."""

from collections.abc import Iterator

from pnp.diagnostics import Finding, Place, counted
from pnp.games.skirmish.schema import CANNON, DECOY, MACHINE_GUN, RUNNER, SIDES, Skirmish, read_skirmish
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square, column_name
from pnp.spec.model.values import Die


def prove(game: Game) -> Iterator[Finding]:
    skirmish = read_skirmish(game)
    for proof in (set_up_faults, _tokens, _markers, _wall_die, _other_dice, _ranges, _routes):
        yield from proof(game, skirmish)


def set_up_faults(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    """With one of these, play cannot even begin."""
    if not skirmish.runners:
        yield game.item_place("units", RUNNER, "count").finding(
            "error",
            "no-carrier",
            "there is no runner to carry the bomb, so nobody can win",
            "give `runner` a count of at least 1",
            evidence={"runners": 0},
        )
    guns = skirmish.cannons + skirmish.machine_guns
    if guns > skirmish.columns:
        commoner = CANNON if skirmish.cannons >= skirmish.machine_guns else MACHINE_GUN
        yield game.item_place("units", commoner, "count").finding(
            "error",
            "guns-do-not-fit",
            f"a side's {guns} guns each need a square of its trench, which has {skirmish.columns}",
            f"have at most {counted(skirmish.columns, 'gun')} a side, or widen the board to {guns} columns",
            evidence={"guns": guns, "lanes": skirmish.columns},
        )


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
    cards = counted(len(SIDES) * len(skirmish.army), "unit card")
    wall_rows = counted(len(skirmish.wall_rows), "wall row")
    needs = (
        ("hit-points", "too-few-hit-points", "hit-point token", skirmish.hit_point_tokens, f"the {cards}"),
        ("walls", "too-few-walls", "wall", len(skirmish.wall_rows), f"the {wall_rows}"),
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
    needed = [*map(str, range(1, skirmish.rules.turns_per_round + 1)), DECOY]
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


def _other_dice(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    rules, runner = skirmish.rules, skirmish.runner
    if rules.first_player_die == 1:
        yield game.place("rules", "first_player_die").finding(
            "error",
            "endless-tie",
            "the roll for who goes first is always a tie on a d1, and ties are rolled again",
            "use a die with at least 2 sides",
            evidence={"die": 1},
        )
    if runner.hits_on > runner.die:
        yield game.item_place("units", RUNNER, "hits_on").finding(
            "warning",
            "pistol-never-hits",
            f"the pistol hits on {runner.hits_on} or more, which a {runner.die} never rolls",
            f"set `hits_on` to {int(runner.die)} or less",
            evidence={"hits_on": runner.hits_on, "die": int(runner.die)},
        )
    used = {rules.move_die, rules.first_player_die, *(unit.die for _, _, unit in skirmish.army)}
    used |= {rules.wall_die} if skirmish.wall_rows else set()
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
    runner, cannon, machine_gun = skirmish.runner, skirmish.cannon, skirmish.machine_gun
    reach = {}
    if skirmish.runners and runner.damage and runner.hits_on <= runner.die:
        reach[RUNNER] = runner.range
    if skirmish.cannons and (cannon.damage or cannon.splash):
        reach[CANNON] = cannon.die + (1 if cannon.splash else 0)
    if skirmish.machine_guns and machine_gun.damage:
        reach[MACHINE_GUN] = int(machine_gun.die)
    return reach


def _ranges(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    gap = skirmish.rows - 1
    weapons = {
        RUNNER: ("a pistol", "range"),
        CANNON: (
            f"the cannon's {skirmish.cannon.die}" + " with its splash" * bool(skirmish.cannon.splash),
            "die",
        ),
        MACHINE_GUN: (f"the machine gun's {skirmish.machine_gun.die}", "die"),
    }
    for item, reach in weapon_reach(skirmish).items():
        if reach >= gap:
            weapon, key = weapons[item]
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


def barrier(skirmish: Skirmish) -> tuple[Square, ...]:
    """Walls that the die can place and that shut the field; empty if there are none.

    A row holds one wall and steps are orthogonal, so the only barrier is a diagonal from rim to rim.
    """
    if skirmish.wall_lanes == skirmish.columns:
        for first_row in skirmish.wall_rows:
            diagonal = tuple(Square(lane, first_row + lane) for lane in range(skirmish.columns))
            if all(wall.row in skirmish.wall_rows for wall in diagonal):
                return diagonal
    return ()


def _routes(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    """A die that can pay for the dearest step can roll any one step exactly, so only walls could stop it."""
    die, cost = skirmish.rules.move_die, skirmish.rules.river_cost
    if skirmish.river_rows and die < cost:
        yield game.place("rules", "move_die").finding(
            "error",
            "river-too-wide",
            f"a step into the river costs {cost} and a {die} never rolls that, so no carrier can cross",
            f"use at least a {Die(cost)}, or lower `river_cost` to {int(die)}",
            evidence={"die": int(die), "river_cost": cost},
        )
    if walls := [str(wall) for wall in barrier(skirmish)]:
        yield wall_rows_place(game, skirmish).finding(
            "error",
            "walls-can-block",
            f"the die can put walls at {', '.join(walls)}, which leaves the carrier no way across",
            "leave a row without a wall among those, or widen the board",
            evidence={"walls": walls},
        )
