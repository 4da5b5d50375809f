"""How a tile race's rules, states and actions are laid out for the kernels.

Squares are numbered row by row from the south, with a square of rim before each row. Each is one word: its
shape above four sets of ports. On an empty square these say what faces it: seat 0's tunnel or outlets,
seat 1's, a tile's openings and a tile's earth. On a laid tile the first two say whose tunnel a port is on.
"""

from string import ascii_lowercase

import numpy as np

from pnp.games.tile_race.kernels.shapes import ALL_PORTS, MATCHING, PORTS, RIM
from pnp.play.compiled.kernel_interface import state_type

MAX_SIDE = len(ascii_lowercase)
MAX_KINDS = 60
CELLS = (MAX_SIDE + 1) * MAX_SIDE + 1

OPENINGS_AT, EARTH_AT, SHAPE_AT = 2 * PORTS, 3 * PORTS, 4 * PORTS

DISCARD = 0
KIND_AT, CELL_AT = 6, 12
PART = (1 << KIND_AT) - 1
"""Any other action is `cell << CELL_AT | kind << KIND_AT | shape`. A trench tile has no shape."""
PLAIN, OUTLET = range(2)
"""The kinds of trench tile."""

BARRED_DISCARD = 1
"""The bit of `state.barred` for discarding. Those for the kinds of tile follow it."""

CROSSED, GIFTED, BLOCKED, RAN_OUT, TURN_LIMIT, FARTHEST, LEVEL = range(7)

DRAWN, PLACED, DISCARDED, HELD, STUCK = range(5)
TALLIES = STUCK + 1
"""`state.counters` has these for each kind, and after the last possible kind, the counts of turns below."""
TURNS_TAKEN, TURNS_STUCK, TURNS_DISCARDED = range(MAX_KINDS * TALLIES, MAX_KINDS * TALLIES + 3)
DUG_AT = TURNS_DISCARDED + 1
WON_THROUGH_AT = DUG_AT + CELLS
"""From these on, it counts for each square the games with a tile there, and with the winner's tunnel."""

SURROUNDINGS = (ALL_PORTS + 1) ** 2
SETTINGS = SURROUNDINGS + (RIM + 1) * (ALL_PORTS + 1)
SHORTLIST = 17

RULES = np.dtype(
    [
        *((name, np.int64) for name in ("columns", "rows", "hand", "turn_limit", "kinds")),
        ("farthest_wins", np.int64),  # In a stalemate.
        ("fixtures", np.int64),  # Squares that are taken before play: see `placing.clear`.
        *((name, np.int16, CELLS) for name in ("fixture_cells", "fixture_shapes", "fixture_is_tile")),
        ("trench_tiles", np.int64, 2),
        ("step", np.int64, PORTS),  # From a square to its neighbour.
        ("counts", np.int64, MAX_KINDS),
        ("shapes", np.int64, MAX_KINDS),  # The ways that each kind can lie.
        ("fitting", np.int64, len(MATCHING)),  # As `MATCHING`, if edges must match.
        ("effort", np.int16, (SETTINGS, PORTS, PORTS)),  # See routes.py.
    ],
    align=True,
)

STATE = state_type(
    [
        ("cells", np.int32, CELLS),
        ("kind_on", np.int8, CELLS),
        ("trench_left", np.int64, 2),
        ("outlets_left", np.int64, 2),
        # Tiles are counted by kind, since a bag has no order.
        ("unplaced", np.int32, MAX_KINDS),
        ("bag", np.int32, MAX_KINDS),
        ("hands", np.int32, (2, MAX_KINDS)),
        ("discards", np.int32, (2, MAX_KINDS)),  # Face down: a player knows only their own.
        ("bag_size", np.int64),
        ("hand_size", np.int64, 2),
        ("discards_size", np.int64, 2),
        ("unplaced_shapes", np.int64),
        ("discard_run", np.int64, 2),  # Turns since each seat last placed a tile.
        # Where the seat to move could place a tile, whatever it holds:
        ("sites", np.int64),
        ("site_cells", np.int16, CELLS),
        ("site_shapes", np.int64, CELLS),
        # Scratch:
        ("saved", np.int32, CELLS),
        ("stack", np.int16, PORTS * CELLS),
        ("to_go", np.int16, (2, CELLS, PORTS)),
        ("best_head", np.int64, 2),
        ("threat", np.int8, CELLS),
        ("shortlist", np.int64, SHORTLIST),
        ("standings", np.float64, SHORTLIST),
    ],
    layout_size=2 * MAX_SIDE,
    counters=WON_THROUGH_AT + CELLS,
)
