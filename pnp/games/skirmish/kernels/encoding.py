"""How the kernels hold a skirmish: its figures, one game's state, and the numbers that name things.

A square is one number, on a grid with a rim that nothing may enter. A unit is its place in South's army
followed by North's. An action is a verb and the square, lane or unit that it is done to.
"""

from typing import Any

import numpy as np

from pnp.games.skirmish.armies import KINDS
from pnp.games.skirmish.kernels.styles import WEIGHTS
from pnp.play.compiled.kernel_interface import state_type
from pnp.spec.model.dice import MAX_DICE
from pnp.spec.model.scene import Square

STRIDE = 32
SQUARES = STRIDE * STRIDE
MAX_LANES = 26
MAX_ROWS = STRIDE - 2
MAX_ARMY = 32
MAX_ITEMS = 32
MAX_WALLS = 2 * STRIDE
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

RUNNER, CANNON, MACHINE_GUN = range(len(KINDS))

PLACING, MARKING, ACTING, STEPPING = range(4)
"""Values of `state.phase`. A runner that has rolled its move is `STEPPING`."""

PLACE, MARK, RUN, STEP, SHOOT, HAND, SHIFT, FIRE = range(0, 8 * SQUARES, SQUARES)
"""An action is one of these plus its object: a lane, a unit, or for `STEP` a square."""
OBJECT = SQUARES - 1
VERB = ~OBJECT

BARRABLE = ("pistol", *KINDS[1:], "hand-off", "gun-move")
"""The first three bar the weapons of all units of that kind. Those of other items follow these."""
NO_HAND, NO_SHIFT = 1 << BARRABLE.index("hand-off"), 1 << BARRABLE.index("gun-move")

BOMB_DELIVERED, ROUND_LIMIT = range(2)

DROPS, RECOVERIES, RETURNS, HAND_OFFS, UNITS_AT = range(5)
TURNS, ATTACKS, DAMAGE, KILLS, DEATHS, FRIENDLY_DAMAGE, FRIENDLY_KILLS, TALLIES = range(8)
"""A unit's counter is one of these plus its `rules.counters_at`, which the units of an item share."""

WOUNDED, KILLED, DROPPED, RECOVERED, RETURNED, TURN_LOST, STAYED, SHELTERED, UNHURT = range(9)
"""What the log says happened to a unit. Each entry is (what, unit, square)."""
MOVE_ROLL, WEAPON_ROLL, HIT_ROLL, COVER_ROLL, LEAD_ROLL = range(9, 14)
"""Each die that is rolled is logged too, as (why, unit, face). For the lead, a seat stands for the unit."""

CUES, NEURONS = 828, 32
"""The network that judges a position has so many inputs, and so many neurons for each side."""

_UNITS = 2 * MAX_ARMY
_CUES_AT_ONCE = 16 + 4 * _UNITS
_FIGURES = ("kind", "side", "hit_points", "damage", "splash", "range", "hits_on", "armour", "counters_at")

RULES = np.dtype(
    [
        *((name, np.int64) for name in ("columns", "rows", "units", "wall_count", "wall_lanes")),
        *((name, np.int64) for name in ("stack", "turns_per_round", "round_limit", "cover_die")),
        ("leaders_alternate", np.int64),
        ("lead_die", np.int64),  # 0 unless the lead is rolled for in each round.
        *((name, np.int64, 2) for name in ("start", "trench_row", "forward", "first_gun")),
        ("first_unit", np.int64, 3),  # Of each side, and the end of the last.
        *((name, np.int16, _UNITS) for name in (*_FIGURES, "dice", "die", "move_dice", "move_die")),
        ("bars", np.int64, _UNITS),  # The bits of `state.barred` that silence its weapon.
        ("hit_chance", np.float32, _UNITS),
        ("at_least", np.float32, (_UNITS, STRIDE + 1)),  # The chance that its weapon rolls so much or more.
        ("move_at_least", np.float32, (_UNITS, MAX_POINTS + 2)),
        ("pace", np.float32, _UNITS),  # Its mean move.
        ("wall_rows", np.int16, MAX_WALLS),
        ("cost", np.int8, SQUARES),  # Of a step onto each square, before any wall stands.
        ("cover", np.int8, SQUARES),
        ("weights", np.float64, WEIGHTS.shape),
        ("network", np.float32, (CUES + 1, 2 * NEURONS)),  # See `evaluation.py`.
    ],
    align=True,
)

STATE = state_type(
    [
        ("phase", np.int64),
        ("rounds", np.int64),  # Finished ones.
        ("leader", np.int64),  # The side that goes first in this round.
        ("slot", np.int64),  # The turn within the round: the leader's 1 is 0, and the other side's is 1.
        ("unit", np.int64),  # The one that is acting, or being placed.
        ("roll", np.int64),  # The last action's move or weapon roll, or 0.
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
        ("to_bomb", np.int16, 2 * SQUARES),  # And to its bomb, while that is dropped.
        ("option_count", np.int64),
        ("options", np.int16, MAX_OPTIONS),  # The legal actions, those with one verb together.
        ("log_length", np.int64),
        ("log", np.int16, 3 * (2 * _UNITS + 8 * MAX_MARKERS + 2 * MAX_DICE)),  # Since the last action.
        # Scratch for walking paths:
        ("reached", np.int8, SQUARES),
        *((name, np.int16, MAX_POINTS + 1) for name in ("path", "paid", "tried", "route")),
        # And for judging the position:
        ("cue_count", np.int64),
        ("cues", np.int16, _CUES_AT_ONCE),
        ("amounts", np.float32, _CUES_AT_ONCE),
        ("sums", np.float32, (2, 2 * NEURONS)),
    ],
    layout_size=MAX_WALLS,
    counters=UNITS_AT + MAX_ITEMS * TALLIES,
)


def number_of(square: Square) -> int:
    return (square.row + 1) * STRIDE + square.column + 1


def square_of(number: Any) -> Square:
    row, column = divmod(int(number), STRIDE)
    return Square(column - 1, row - 1)
