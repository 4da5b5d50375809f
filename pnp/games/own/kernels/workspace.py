"""The layout of one thread's workspace, of a bot, of a game's row and of a learned model."""

from enum import IntEnum, auto

from pnp.rules.native.primitives import WIDTH
from pnp.spec.model.engine_schema import MAX_SEATS


class Has(IntEnum):
    """A workspace's words. Up to STOP, each is an address."""

    TEMPLATE = 0  # The world after the file's top level has run.
    TRIAL = auto()  # Where one option is tried.
    GUESS = auto()
    PLAYOUT = auto()
    MODEL = auto()
    FEATURE_IDS = auto()
    FEATURE_VALUES = auto()
    REALS = auto()
    OPEN = auto()  # The places of the options that a bot may take.
    CONTENDERS = auto()
    REDEAL = auto()
    NODES = auto()
    PLAN = auto()  # Pairs of an address and a Part, ending at 0: where features come from.
    STOP = auto()
    PIECE_FIELDS = auto()  # Where in the plan the printed fields start.
    OWNER = auto()  # The addresses of the columns of some fields.
    SQUARE = auto()
    COLUMN = auto()
    ROW = auto()
    STEP = auto()
    TILE = auto()
    ACROSS = auto()  # These three are 0 where the rules follow no paths.
    TURN = auto()
    EXITS = auto()
    ARE_FACING = auto()  # Two players start from opposite sides of the board.
    IS_LUCKY = auto()
    HAS_SECRETS = auto()
    PATIENCE = auto()  # After so many choices a bot plays at random, so that habit alone never stalls a game.
    IS_LEARNING = auto()
    FEATURES = auto()
    LAST_FEATURE = auto()
    VIEWER = auto()
    WORK = auto()  # Roughly in nanoseconds, but the same on every machine.
    IMAGINED = auto()  # The random numbers of a playout.
    STREAMS = auto()


WORKSPACE_WORDS = Has.STREAMS + MAX_SEATS
VALUE, PLAYER_FIELD, PIECE_FIELD, CHANGED_PRINT, SQUARE_FIELD = range(5)
"""The parts of a plan. In a guess, a field that is printed stays with its piece, and any other with its
place.
"""

RANDOM, NOVICE, GREEDY, SEARCH = range(4)
METHOD, ITERATIONS, BARS, BOT_WORDS = range(4)
"""BARS is 0, or the address of a flag for each kind."""

(
    DEAL,
    ROTATION,
    WINNERS,
    REASON,
    TURNS,
    STUCK,
    FORCED,
    LEAD_CHANGES,
    PIECES_DRAWN,
    PIECES_WASTED,
    ROW_WORDS,
) = range(11)

ROWS = 1 << 16
"""Features are hashed into so many rows of weights: enough that two seldom share one."""
EFFORTS, SCALES, OUTPUTS = ROWS * WIDTH, ROWS * (WIDTH + 1), ROWS * (WIDTH + 2)
OUTPUT_BIASES = OUTPUTS + MAX_SEATS * WIDTH
MODEL_REALS = OUTPUT_BIASES + MAX_SEATS

MAX_FEATURES = 600
"""Of one position."""
FEATURE_ROOM = 200_000
MAX_CONTENDERS = 32
MAX_NODES = 1 << 20
NODE_WORDS = 4
HIDDEN, GRADIENT, CHANCES, TARGET, PRIORS, TOTALS, SEAT_TARGETS, REAL_COUNT = 0, 16, 32, 48, 64, 128, 192, 256
"""Places among a workspace's fractions."""
