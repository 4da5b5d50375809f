"""Piles, and the fields of players, pieces, squares and boards."""

from pnp.rules.native.primitives import Words, inline, move_words
from pnp.rules.runtime.chance import halt, mix_up
from pnp.rules.runtime.heap import about, fail, fill, filled, items_of, length_of, number
from pnp.rules.runtime.knowledge import blur, expose, look_at, piece_word, put_off, seats_of, widened
from pnp.rules.runtime.memory import (
    ABOUT,
    COUNT_WORDS,
    DRAWN,
    EVER_SEEN,
    EVERYONE,
    IN_A_PILE,
    IN_HEAP,
    IN_SIGHT,
    IS_OFFERED,
    IS_PENDING,
    IS_USED,
    MEANING,
    NONE,
    PIECE,
    PILE,
    PILES,
    PLAYER,
    SHIFT,
    TAG,
    TEXT,
    TRUE,
    TUPLE,
    At,
    Fault,
    Told,
)
from pnp.rules.runtime.sequences import changeable, copied, index_of, item_at, push, take_out, tell
from pnp.rules.runtime.values import expect, text_fact


@inline
def _column_root(thing: int, field: int) -> int:
    return field + (thing >> 1 & 3)


@inline
def get_field(s: Words, thing: int, field: int, name: int) -> int:
    """`field` is the address of its four columns."""
    column = s[_column_root(thing, field)]
    if thing & 24 == PLAYER and column:
        value = filled(s, column, thing >> SHIFT)
        if value and (thing & TAG != PIECE or piece_word(s, thing)[0] & EVERYONE == EVERYONE):
            return value
    return guarded_field(s, thing, field, name)


def guarded_field(s: Words, thing: int, field: int, name: int) -> int:
    if thing & TAG == PIECE and not look_at(s, thing):
        return 0
    column = s[_column_root(thing, field)] if thing & 24 == PLAYER else 0
    value = filled(s, column, thing >> SHIFT) if column else 0
    return value if value else fail(s, Fault.NO_FIELD, thing, name)


def set_field(s: Words, thing: int, field: int, name: int, value: int) -> int:
    if thing & 24 != PLAYER:
        return fail(s, Fault.NO_FIELD, thing, name)
    column = s[_column_root(thing, field)]
    if column >> SHIFT < s[At.HEAP_START]:
        column = copied(s, column, TUPLE)
        if not column:
            return 0
        s[_column_root(thing, field)] = column
    if s[At.LOG] and not value & IN_HEAP and value != filled(s, column, thing >> SHIFT):
        tell(s, Told.FIELD, thing, name, value)
    fill(s, column, thing >> SHIFT, value)
    return NONE


def component(s: Words, name: int, tag: int) -> int:
    """The board, or the tuple of pieces, that a text names. `tag` is a number."""
    meaning = text_fact(s, name, MEANING) if name & TAG == TEXT else 0
    return meaning if meaning & TAG == tag >> SHIFT else fail(s, Fault.NO_COMPONENT, name, tag)


@inline
def counts_of(s: Words, kind: int) -> Words:
    return s[s[At.COUNTS] + kind * COUNT_WORDS :]


@inline
def kind_of_piece(s: Words, piece: int) -> int:
    return s[s[At.PIECE_KINDS] + (piece >> SHIFT)]


def make_pile(s: Words, pieces: int, who: int) -> int:
    seats = seats_of(s, who)
    if pieces & TAG == TEXT:
        pieces = component(s, pieces, number(TUPLE))
        for place in range(length_of(s, pieces) if pieces else 0):
            word = piece_word(s, item_at(s, pieces, place))
            word[0] = word[0] & (EVERYONE << EVER_SEEN | IS_PENDING) | EVERYONE
    pile = copied(s, pieces, PILE) if seats and pieces else 0
    if not pile:
        return 0
    s[(pile >> SHIFT) + ABOUT] = widened(s, seats >> SHIFT)
    for place in range(length_of(s, pile)):
        if not expect(s, item_at(s, pile, place), PIECE):
            return 0
        _arrive(s, pile, item_at(s, pile, place))
    return pile


def _arrive(s: Words, pile: int, piece: int) -> None:
    word = piece_word(s, piece)
    word[0] &= ~(EVERYONE << IN_SIGHT) if not word[0] & IS_PENDING else -1
    if word[0] & IN_A_PILE != IN_A_PILE:
        word[0] += 1 << PILES
    expose(s, piece, about(s, pile))


@inline
def _leave(s: Words, piece: int) -> None:
    word = piece_word(s, piece)
    if word[0] & IN_A_PILE:
        word[0] -= 1 << PILES


def add_piece(s: Words, pile: int, piece: int, underneath: int) -> int:
    if not push(s, pile, piece):
        return 0
    if underneath == TRUE:
        items = items_of(s, pile)
        move_words(items[1:], items, length_of(s, pile) - 1)
        items[0] = piece
        s[At.STEPS_LEFT] -= length_of(s, pile) >> 3
    _arrive(s, pile, piece)
    if s[At.LOG]:
        tell(s, Told.ADD, piece, pile, number(piece_word(s, piece)[0] >> IN_SIGHT & EVERYONE))
    return NONE


def draw(s: Words, pile: int) -> int:
    if not length_of(s, pile):
        return fail(s, Fault.EMPTY_PILE, pile, 0)
    s[pile >> SHIFT] -= 1
    piece = item_at(s, pile, length_of(s, pile))
    _leave(s, piece)
    piece_word(s, piece)[0] &= ~(IS_OFFERED | IS_USED)
    counts_of(s, kind_of_piece(s, piece))[DRAWN] += 1
    s[At.DRAWN] += 1
    return piece


def remove(s: Words, sequence: int, value: int) -> int:
    is_pile = sequence & TAG == PILE
    found = index_of(s, sequence, value) if is_pile or changeable(s, sequence) else 0
    if not found:
        return 0
    take_out(s, sequence, found >> SHIFT)
    if is_pile:
        _leave(s, value)
        if about(s, sequence) != EVERYONE:
            put_off(s, value, sequence)
    return NONE


def shuffle(s: Words, pile: int) -> int:
    if s[At.FORESEER]:
        return halt(s)
    mix_up(s[At.CHANCE :], items_of(s, pile), length_of(s, pile))
    s[At.LUCK] += 1
    s[At.STEPS_LEFT] -= length_of(s, pile)
    if about(s, pile) != EVERYONE:
        blur(s, pile, 0, EVERYONE & ~about(s, pile))
    tell(s, Told.SHUFFLE, pile, NONE, NONE)
    return NONE


def lay_open(s: Words, piece: int) -> int:
    expose(s, piece, EVERYONE)
    return NONE
