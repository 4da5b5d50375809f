"""How the kernels hold a skirmish: its figures, one game's state, and the numbers that name things.

A square is one number, on a grid with a rim that nothing may enter. A unit is its place in South's army
followed by North's. An action is a verb and the square, lane or unit that it is done to.
"""

from typing import Any

import numpy as np

from pnp.games.skirmish import schema
from pnp.play.compiled.kernel_interface import Rules, new_record, state_type
from pnp.spec.model.scene import Square

STRIDE = 32
SQUARES = STRIDE * STRIDE
MAX_LANES = 26
MAX_ROWS = STRIDE - 2
MAX_ARMY = 32
MAX_POINTS = 12
"""Paths that never cross themselves multiply by 2.6 with each point, and every one is walked."""
MAX_MARKERS = 10
MAX_OPTIONS = 2 * MAX_POINTS * (MAX_POINTS + 1)
"""The squares within the longest move."""

SOUTH, NORTH = range(2)
NOWHERE = 0
NOBODY = NO_ROW = -1
BLOCKED = 0
"""What a step onto a wall or the rim costs."""
FAR = 9999

ITEMS = (schema.RUNNER, schema.CANNON, schema.MACHINE_GUN)
RUNNER, CANNON, MACHINE_GUN = range(len(ITEMS))

PLACING, MARKING, ACTING, STEPPING = range(4)
"""Values of `state.phase`. A runner that has rolled its move is `STEPPING`."""

PLACE, MARK, RUN, STEP, SHOOT, HAND, SHIFT, FIRE = range(0, 8 * SQUARES, SQUARES)
"""An action is one of these plus its object: a lane, a unit, or for `STEP` a square."""
OBJECT = SQUARES - 1
VERB = ~OBJECT

BARRABLE = ("pistol", schema.CANNON, schema.MACHINE_GUN, "hand-off", "gun-move")
"""The first three bar the weapon of that kind of unit."""
NO_HAND, NO_SHIFT = 1 << BARRABLE.index("hand-off"), 1 << BARRABLE.index("gun-move")

BOMB_DELIVERED, ROUND_LIMIT = range(2)

TURNS, ATTACKS, DAMAGE, KILLS, DEATHS, FRIENDLY_DAMAGE, FRIENDLY_KILLS = range(0, 7 * len(ITEMS), len(ITEMS))
"""A unit's counter is one of these plus its kind."""
DROPS, RECOVERIES, RETURNS, HAND_OFFS, COUNTERS = range(7 * len(ITEMS), 7 * len(ITEMS) + 5)

WOUNDED, KILLED, DROPPED, RECOVERED, RETURNED, TURN_LOST, STAYED = range(7)
"""What the log says happened to a unit. Each entry is (what, unit, square)."""

_UNITS = 2 * MAX_ARMY

RULES = np.dtype(
    [
        *((name, np.int64) for name in ("columns", "rows", "army", "runners", "wall_count", "wall_lanes")),
        *((name, np.int64) for name in ("range", "hits_on", "splash", "move_die")),
        *((name, np.int64) for name in ("stack", "turns_per_round", "round_limit")),
        *((name, np.int64, len(ITEMS)) for name in ("hit_points", "die", "damage")),
        *((name, np.int64, 2) for name in ("start", "trench_row", "forward")),
        *((name, np.int8, _UNITS) for name in ("kind", "side")),
        ("wall_rows", np.int16, MAX_ROWS),
        ("depth", np.int16, MAX_ROWS),  # The points from South's trench to each row.
        ("cost", np.int8, SQUARES),  # Of a step onto each square, before any wall stands.
    ],
    align=True,
)

STATE = state_type(
    [
        ("phase", np.int64),
        ("rounds", np.int64),  # Finished ones.
        ("slot", np.int64),  # The turn within the round: South's 1 is 0, North's 1 is 1.
        ("unit", np.int64),  # The one that is acting, or being placed.
        ("roll", np.int64),  # The last action's die, or 0.
        ("only_ran", np.int64),  # The runner that is stepping could have done nothing else.
        ("in_play", np.int64, 2),
        ("carrier", np.int64, 2),
        ("dropped", np.int64, 2),  # The square of each side's bomb, unless it is carried.
        ("marked", np.int64, 2),  # How many markers each side has put down. The decoy is the last.
        ("markers", np.int8, 2 * MAX_MARKERS),  # The unit under each: South's, then North's.
        ("square", np.int16, _UNITS),
        ("health", np.int16, _UNITS),
        ("fell_in_round", np.int16, _UNITS),  # From 1.
        ("cost", np.int8, SQUARES),
        ("to_go", np.int16, 2 * SQUARES),  # For each side, the fewest points to the enemy's trench.
        ("option_count", np.int64),
        ("options", np.int16, MAX_OPTIONS),  # The legal actions, those with one verb together.
        ("log_length", np.int64),
        ("log", np.int16, 3 * (_UNITS + 8 * MAX_MARKERS)),  # What the last action brought about.
        # Scratch for walking paths:
        ("reached", np.int8, SQUARES),
        *((name, np.int16, MAX_POINTS + 1) for name in ("path", "paid", "tried", "route")),
    ],
    layout_size=MAX_ROWS,
    counters=COUNTERS,
)


def number_of(square: Square) -> int:
    return (square.row + 1) * STRIDE + square.column + 1


def square_of(number: Any) -> Square:
    row, column = divmod(int(number), STRIDE)
    return Square(column - 1, row - 1)


def make_rules(skirmish: schema.Skirmish) -> Rules:
    rules, spec = new_record(RULES), skirmish.rules
    rules.columns, rules.rows, rules.runners = skirmish.columns, skirmish.rows, skirmish.runners
    rules.wall_count, rules.wall_lanes = len(skirmish.wall_rows), skirmish.wall_lanes
    rules.wall_rows[: rules.wall_count] = skirmish.wall_rows
    rules.move_die, rules.stack = spec.move_die, spec.markers == "stack"
    rules.turns_per_round, rules.round_limit = spec.turns_per_round, spec.round_limit
    rules.start = [number_of(start) for start in skirmish.starts]
    rules.trench_row, rules.forward = (0, skirmish.rows - 1), (1, -1)

    runner, cannon = skirmish.runner, skirmish.cannon
    rules.range, rules.hits_on, rules.splash = runner.range, runner.hits_on, cannon.splash
    for figure in ("hit_points", "die", "damage"):
        rules[figure] = [getattr(unit, figure) for unit in (runner, cannon, skirmish.machine_gun)]
    kinds = [ITEMS.index(item) for item, _, _ in skirmish.army]
    rules.army = len(kinds)
    rules.kind[: 2 * len(kinds)] = 2 * kinds
    rules.side[len(kinds) : 2 * len(kinds)] = NORTH

    costs = [spec.river_cost if row in skirmish.river_rows else 1 for row in range(skirmish.rows)]
    rules.depth[1 : skirmish.rows] = np.cumsum(costs[1:])
    for row, cost in enumerate(costs):
        west = number_of(Square(0, row))
        rules.cost[west : west + skirmish.columns] = cost
    return rules
