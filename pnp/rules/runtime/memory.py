"""The layout of a world: the one flat block of 64-bit words that holds a game, its stack included.

    registers | roots | the spec's data, which never changes | scratch | a word for each piece | heap

Copying a game copies the first two parts and the last two. Kernels call a world `s`.

A value is a word with a tag in its low five bits. No value is 0, so 0 means "not set" in a variable, and
"the game has stopped" as a kernel's result.
"""

from enum import IntEnum, auto

SHIFT, TAG = 5, 31
NUMBER, BOOLEAN, NOTHING, TEXT = 2, 3, 4, 6
"""A boolean differs from the number that it equals in its last bit alone."""
PLAYER, PIECE, SQUARE, BOARD = THINGS = 8, 10, 12, 14
"""These have fields. Each field has a column of values for each of the four."""
LIST, TUPLE, RANGE, PILE, SECRET, FRAME = 16, 18, 20, 22, 24, 26
IN_HEAP = 16
"""The bit that marks an address. Such a value has a header, and then its items."""
FALSE, TRUE, NONE = BOOLEAN, 1 << SHIFT | BOOLEAN, NOTHING

LENGTH, ROOM, ITEMS, ABOUT, HEADER = range(5)
"""ABOUT holds who sees a pile or a secret, or a frame's site and depth."""
SITE_BITS = 20

RUNNING, CHOOSING, OVER, FAULTY, HALTED = range(5)
EVERYONE = 63

# A piece's word. The first three parts have a bit for each seat.
KNOWN, IN_SIGHT, EVER_SEEN, PILES, GROUP = 0, 6, 12, 24, 40
"""Pieces of one GROUP were mixed together: a seat cannot tell apart those of them that it does not know."""
IS_PENDING, IS_OFFERED, IS_USED = 1 << 18, 1 << 19, 1 << 20
IN_A_PILE = 0xFFFF << PILES

MAX_NUMBER = 2**58 - 1
MAX_ITEMS = 10_000
MAX_DEPTH = 200
MAX_STEPS = 20_000_000
"""From one choice to the next."""
MAX_TURNS = 10_000
MAX_CHOICES = 50_000
MAX_KEPT_WORDS = 100_000
HEAP_WORDS = 2_000_000
SPARE_WORDS = 4 * MAX_KEPT_WORDS
"""Beyond the heap: for frames, which are made unchecked, and for collecting garbage."""
NUMBERED_OPTIONS = 13
"""Options that are numbers below this are counted and barred one by one."""


class At(IntEnum):
    """The registers, and from RESULT on the first of the roots."""

    STATUS = 0
    SEAT = auto()
    WINNERS = auto()
    REASON = auto()
    TURNS = auto()
    CHOICES = auto()
    STEPS_LEFT = auto()
    HEAP_TOP = auto()
    COLLECT_AT = auto()
    CHANCE = auto()
    LINE = auto()
    FAULT = auto()
    DROPPED_OUT = auto()
    IS_REVERSED = auto()
    NEXT_UP = auto()
    MOVER = auto()
    LISTED = auto()  # The options, without any `otherwise`.
    IS_SECRET = auto()
    FORESEER = auto()  # The bit of a seat that is trying a choice in its head.
    STRATUM = auto()  # In a search, which of its deals this is.
    EVEN_ROLLS = auto()  # How many more rolls are spread evenly over those deals.
    HEARD = auto()  # A hash of all that was announced.
    GROUPS = auto()
    PENDING = auto()
    LUCK = auto()  # How often the game has rolled, shuffled or hidden something.
    OPEN_TURNS = auto()  # Those with a real choice.
    LAST_OPEN_TURN = auto()
    STUCK_TURNS = auto()
    DRAWN = auto()
    GAME_MARK = auto()  # Tells this game's choices from those of the last.
    # Set once. From PIECE_KINDS on, each is the address of a table.
    SEATS = auto()
    PIECES = auto()
    ROOTS_END = auto()
    HEAP_START = auto()
    PIECE_KINDS = auto()
    TEXT_FACTS = auto()
    SITE_NAMES = auto()  # For each site, a hash of the name of each variable that says how the game stands.
    COUNTS = auto()
    PIECE_SCRATCH = auto()
    RESULT = auto()
    FRAME = auto()
    RESUMED = auto()
    OPTIONS = auto()
    PROMPT = auto()
    LOG = auto()
    CULPRIT = auto()
    ACCOMPLICE = auto()


REGISTERS = len(At)

RANK, KIND, MEANING, FACES, TEXT_FACT_WORDS = range(5)
"""Of a text: its place in the alphabet, its kind as an option, the pieces or board that it names, its die."""
DRAWN, OFFERED, CHOSEN, WASTED, LAST_OFFER, COUNT_WORDS = range(6)
"""What is counted for each kind. Kind 0 is for all that has none, and the numbers follow `no` and `yes`."""
KIND_OF_NO, KIND_OF_ZERO = 1, 3


class Told(IntEnum):
    """What the log of a watched game records."""

    TURN = auto()
    ROLL = auto()
    ADD = auto()
    SHUFFLE = auto()
    SHOW = auto()
    FIELD = auto()
    WORDS = auto()
    REVEAL = auto()
    DROP_OUT = auto()


class Fault(IntEnum):
    REFUSED = auto()
    NOT_SET = auto()
    NOT_NUMBERS = auto()
    WRONG_KIND = auto()
    NOT_A_LIST = auto()
    NO_ORDER = auto()
    UNREVEALED = auto()
    BY_ZERO = auto()
    NEGATIVE = auto()
    TOO_LARGE = auto()
    BAD_INDEX = auto()
    UNCHANGEABLE = auto()
    NOT_THERE = auto()
    EMPTY = auto()
    EMPTY_PILE = auto()
    BAD_UNPACKING = auto()
    ZERO_STEP = auto()
    NO_FIELD = auto()
    NO_COMPONENT = auto()
    BAD_DIE = auto()
    NO_OPTIONS = auto()
    NO_WINNER = auto()
    ALL_OUT = auto()
    NO_ENDING = auto()
    LONG_LIST = auto()
    NO_MEMORY = auto()
    TOO_DEEP = auto()
    ENDLESS_LOOP = auto()
    ENDLESS_GAME = auto()
