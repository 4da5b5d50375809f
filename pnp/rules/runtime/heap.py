"""Makes room in a world, clears its garbage, copies it, and stops it."""

from pnp.rules.native.primitives import Words, inline, move_words
from pnp.rules.runtime.memory import (
    ABOUT,
    FAULTY,
    FRAME,
    HEADER,
    HEAP_WORDS,
    IN_HEAP,
    ITEMS,
    LENGTH,
    LIST,
    MAX_DEPTH,
    MAX_ITEMS,
    MAX_KEPT_WORDS,
    NONE,
    NUMBER,
    PILE,
    ROOM,
    SHIFT,
    SITE_BITS,
    TAG,
    At,
    Fault,
)

_MOVED = -1
_SPARE_ITEMS = 2
_YOUNG_WORDS = 2000
"""How much garbage is let be: little enough to stay in the processor's first cache."""


def fail(s: Words, fault: int, culprit: int, accomplice: int) -> int:
    s[At.STATUS], s[At.FAULT], s[At.CULPRIT], s[At.ACCOMPLICE] = FAULTY, fault, culprit, accomplice
    return 0


def stop_at(s: Words, line: int) -> int:
    """The innermost line of the designer's is the first to be named."""
    if not s[At.LINE]:
        s[At.LINE] = line
    return 0


@inline
def take_step(s: Words) -> int:
    s[At.STEPS_LEFT] -= 1
    return NONE if s[At.STEPS_LEFT] > 0 else fail(s, Fault.ENDLESS_LOOP, 0, 0) & 0


@inline
def go_deeper(s: Words, depth: int) -> int:
    return take_step(s) if depth < MAX_DEPTH else fail(s, Fault.TOO_DEEP, 0, 0) & 0


@inline
def number(whole: int) -> int:
    return whole << SHIFT | NUMBER


@inline
def length_of(s: Words, sequence: int) -> int:
    return s[sequence >> SHIFT]


@inline
def items_of(s: Words, sequence: int) -> Words:
    return s[s[(sequence >> SHIFT) + ITEMS] :]


@inline
def about(s: Words, value: int) -> int:
    return s[(value >> SHIFT) + ABOUT]


@inline
def allot(s: Words, tag: int, length: int, room: int) -> int:
    at = s[At.HEAP_TOP]
    s[At.HEAP_TOP] = at + HEADER + room
    s[at + LENGTH], s[at + ROOM], s[at + ITEMS], s[at + ABOUT] = length, room, at + HEADER, 0
    return at << SHIFT | tag


def make(s: Words, tag: int, length: int, room: int) -> int:
    """Its items are left for the caller to fill in."""
    if length > MAX_ITEMS:
        return fail(s, Fault.LONG_LIST, 0, 0)
    if s[At.HEAP_TOP] + room > s[At.HEAP_START] + HEAP_WORDS:
        return fail(s, Fault.NO_MEMORY, 0, 0)
    s[At.STEPS_LEFT] -= length >> 2
    return allot(s, tag, length, room)


@inline
def fill(s: Words, made: int, place: int, value: int) -> None:
    s[(made >> SHIFT) + HEADER + place] = value


@inline
def filled(s: Words, made: int, place: int) -> int:
    return s[(made >> SHIFT) + HEADER + place]


def push_frame(s: Words, site: int, values: int) -> int:
    """A paused function: the frame below it, and then the variables that it still needs."""
    frame, below = allot(s, FRAME, values + 1, values + 1), s[At.FRAME]
    fill(s, frame, 0, below)
    s[(frame >> SHIFT) + ABOUT] = site | ((about(s, below) >> SITE_BITS) + 1 << SITE_BITS if below else 0)
    s[At.FRAME] = frame
    return frame


@inline
def site_of(s: Words, frame: int) -> int:
    return about(s, frame) & (1 << SITE_BITS) - 1


@inline
def is_crowded(s: Words) -> bool:
    return s[At.HEAP_TOP] > s[At.COLLECT_AT]


@inline
def _rescued(s: Words, spare: Words, value: int) -> int:
    """`spare` is indexed by the address that a value will have."""
    at, tag = value >> SHIFT, value & TAG
    if not value & IN_HEAP or at < s[At.HEAP_START]:
        return value
    if s[at + ROOM] != _MOVED:
        length, to = s[at], s[At.HEAP_TOP]
        if to + length > s[At.HEAP_START] + 2 * MAX_KEPT_WORDS:
            return fail(s, Fault.NO_MEMORY, 0, 0)
        room = length + _SPARE_ITEMS * (tag in (LIST, PILE))
        spare[to + LENGTH], spare[to + ROOM], spare[to + ITEMS] = length, room, to + HEADER
        spare[to + ABOUT] = s[at + ABOUT]
        move_words(spare[to + HEADER :], items_of(s, value), length)
        s[at + ROOM], s[at + ITEMS], s[At.HEAP_TOP] = _MOVED, to, to + HEADER + room
    return s[at + ITEMS] << SHIFT | tag


def collect(s: Words) -> None:
    """Keeps what the roots lead to, packed in the order in which it is found (Cheney, 1970)."""
    first = s[At.HEAP_START] + s[At.PIECES]
    spare, at = s[HEAP_WORDS + MAX_KEPT_WORDS :], first
    s[At.HEAP_TOP], s[At.RESUMED] = first, 0
    for root in range(At.RESULT, s[At.ROOTS_END]):
        s[root] = _rescued(s, spare, s[root])
    while at < s[At.HEAP_TOP]:
        for place in range(at + HEADER, at + HEADER + spare[at]):
            spare[place] = _rescued(s, spare, spare[place])
        at += HEADER + spare[at + ROOM]
    move_words(s[first:], spare[first:], at - first)
    s[At.COLLECT_AT] = at + max(_YOUNG_WORDS, 2 * (at - first))
    s[At.STEPS_LEFT] -= at - first >> 3
    if at - first > MAX_KEPT_WORDS or s[At.FAULT] == Fault.NO_MEMORY:
        s[At.LOG] = 0
        fail(s, Fault.NO_MEMORY, 0, 0)


def copy_world(target: Words, source: Words) -> None:
    """Both must already hold the same spec's data."""
    start = source[At.HEAP_START]
    move_words(target, source, source[At.ROOTS_END])
    move_words(target[start:], source[start:], source[At.HEAP_TOP] - start)
