"""Keeps track of who knows which piece is which."""

from pnp.rules.native.primitives import Words, bit_length, inline
from pnp.rules.runtime.chance import halt, mixed
from pnp.rules.runtime.heap import about, items_of, length_of, make, number
from pnp.rules.runtime.memory import (
    ABOUT,
    EVER_SEEN,
    EVERYONE,
    GROUP,
    IN_A_PILE,
    IN_HEAP,
    IN_SIGHT,
    IS_PENDING,
    LIST,
    NONE,
    PIECE,
    PILE,
    PLAYER,
    SECRET,
    SHIFT,
    TAG,
    TUPLE,
    At,
    Told,
)
from pnp.rules.runtime.sequences import copied, item_at, tell
from pnp.rules.runtime.values import expect, is_sequence


@inline
def piece_word(s: Words, piece: int) -> Words:
    return s[s[At.HEAP_START] + (piece >> SHIFT) :]


def seats_of(s: Words, who: int) -> int:
    """A player or several, as a number with a bit for each."""
    if not is_sequence(who):
        return number(1 << (who >> SHIFT)) if expect(s, who, PLAYER) else 0
    seats = 0
    for place in range(length_of(s, who)):
        if not expect(s, item_at(s, who, place), PLAYER):
            return 0
        seats |= 1 << (item_at(s, who, place) >> SHIFT)
    return number(seats)


@inline
def widened(s: Words, seats: int) -> int:
    return EVERYONE if seats & (1 << s[At.SEATS]) - 1 == (1 << s[At.SEATS]) - 1 else seats


def expose(s: Words, piece: int, seats: int) -> None:
    word = piece_word(s, piece)
    known = widened(s, word[0] & EVERYONE | seats & ~s[At.FORESEER])
    word[0] |= known | seats << IN_SIGHT | seats << EVER_SEEN


def blur(s: Words, pile: int, extra: int, seats: int) -> None:
    """Those seats lose track of which is which, among a pile and perhaps one more piece."""
    words, length, merged = s[s[At.HEAP_START] :], length_of(s, pile), 0
    s[At.GROUPS] += 1
    s[At.LUCK] += 1
    group = s[At.GROUPS]
    for place in range(length + (extra != 0)):
        word = piece_word(s, item_at(s, pile, place) if place < length else extra)
        old = word[0] >> GROUP
        if word[0] & EVERYONE != EVERYONE and old != group and old != merged:
            merged = old
            s[At.STEPS_LEFT] -= s[At.PIECES] >> 2
            for other in range(s[At.PIECES]):
                if words[other] >> GROUP == old and words[other] & EVERYONE != EVERYONE:
                    words[other] += group - old << GROUP
        word[0] = word[0] & (1 << GROUP) - 1 & ~(seats | seats << IN_SIGHT) | group << GROUP


def put_off(s: Words, piece: int, pile: int) -> None:
    """What others learn of a piece that left a pile, or is in none, depends on where it comes to rest."""
    word, scratch = piece_word(s, piece), s[s[At.PIECE_SCRATCH] :]
    if not word[0] & IS_PENDING:
        word[0] |= IS_PENDING
        scratch[s[At.PENDING]] = piece
        s[At.PENDING] += 1
    elif not pile:
        return
    scratch[s[At.PIECES] + (piece >> SHIFT)] = pile


def settle(s: Words) -> None:
    scratch = s[s[At.PIECE_SCRATCH] :]
    for place in range(s[At.PENDING]):
        piece = scratch[place]
        word, pile = piece_word(s, piece), scratch[s[At.PIECES] + (piece >> SHIFT)]
        word[0] &= ~IS_PENDING
        if not word[0] & IN_A_PILE:
            expose(s, piece, EVERYONE)
        elif pile:
            blind = EVERYONE & ~widened(s, about(s, pile) | word[0] >> IN_SIGHT & EVERYONE)
            if blind:
                blur(s, pile, piece, blind)
    s[At.PENDING] = 0


def look_at(s: Words, piece: int) -> int:
    """The rules read a field of a piece that somebody does not know."""
    word = piece_word(s, piece)[0]
    if s[At.FORESEER] & ~word:
        return halt(s)
    if not word & IN_A_PILE:
        put_off(s, piece, 0)
    return NONE


def show(s: Words, piece: int, who: int) -> int:
    seats = seats_of(s, who)
    if not seats:
        return 0
    before = piece_word(s, piece)[0]
    expose(s, piece, widened(s, seats >> SHIFT))
    if seats >> SHIFT & ~before:
        tell(s, Told.SHOW, piece, seats, number(piece_word(s, piece)[0] & EVERYONE))
    return NONE


def pick_up(s: Words, option: int) -> None:
    """What a player picks from a pile is out of the others' sight again, though it was once shown."""
    if option & TAG == PIECE and piece_word(s, option)[0] & IN_A_PILE:
        piece_word(s, option)[0] &= ~((EVERYONE & ~(1 << s[At.SEAT])) << IN_SIGHT)
    for place in range(length_of(s, option) if option & TAG in (TUPLE, LIST) else 0):
        if item_at(s, option, place) & TAG == PIECE:
            pick_up(s, item_at(s, option, place))


def expose_within(s: Words, value: int, seats: int, unless: int, depth: int) -> int:
    """Shows the pieces in a value, but for those whose word has a bit of `unless`. Gives a hash of it."""
    if value & TAG == PIECE and not piece_word(s, value)[0] & unless:
        expose(s, value, seats)
    if not is_sequence(value) or value & TAG == PILE or depth > 2:
        return 0 if value & IN_HEAP else value
    summary = 0
    s[At.STEPS_LEFT] -= length_of(s, value) >> 2
    for place in range(min(length_of(s, value), 100) if s[At.STEPS_LEFT] > 0 else 0):
        summary = mixed(summary + expose_within(s, item_at(s, value, place), seats, unless, depth + 1))
    return summary


def announce(s: Words, words: int) -> int:
    s[At.HEARD] = mixed(s[At.HEARD] + expose_within(s, words, EVERYONE, 0, 0))
    tell(s, Told.WORDS, words, NONE, NONE)
    return NONE


def make_secret(s: Words, seat: int, value: int, options: int, prompt: int) -> int:
    secret, could_be = make(s, SECRET, 3, 3), copied(s, options, TUPLE)
    if not (secret and could_be):
        return 0
    items = items_of(s, secret)
    items[0], items[1], items[2] = value, could_be, prompt
    s[(secret >> SHIFT) + ABOUT] = 1 << seat
    s[At.LUCK] += 1
    return secret


def reveal(s: Words, secret: int) -> int:
    value, seats = item_at(s, secret, 0), about(s, secret)
    if s[At.FORESEER] & ~seats:
        return halt(s)
    if seats != EVERYONE:
        s[(secret >> SHIFT) + ABOUT] = EVERYONE
        expose_within(s, value, EVERYONE, 0, 0)
        tell(s, Told.REVEAL, bit_length(seats) - 1 << SHIFT | PLAYER, value, NONE)
    return value
