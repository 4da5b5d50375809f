"""Describes any game, as one seat knows it, by a list of features: so nobody has to write a heuristic.

A feature is a hash of where a value was found, such as "the length of the next player's `hand`".
"""

from pnp.games.own.kernels.workspace import PIECE_FIELD, PLAYER_FIELD, ROWS, SCALES, SQUARE_FIELD, VALUE, Has
from pnp.rules.native.primitives import Words, bit_length, inline, reals_at, unsigned_shift, words_at
from pnp.rules.runtime.heap import about, filled, items_of, length_of, site_of
from pnp.rules.runtime.knowledge import piece_word
from pnp.rules.runtime.memory import (
    CHOOSING,
    EVERYONE,
    IN_HEAP,
    LIST,
    NONE,
    NUMBER,
    PIECE,
    PILE,
    PLAYER,
    SECRET,
    SHIFT,
    SQUARE,
    TAG,
    TEXT,
    TRUE,
    At,
)
from pnp.rules.runtime.pieces import kind_of_piece
from pnp.rules.runtime.sequences import item_at
from pnp.rules.runtime.values import is_number, is_sequence

_LARGEST_BAG = 12
"""Of a larger pile, only the top piece is described."""
_LONGEST_LIST = 128
_EXACT = 8
"""Numbers below this each get a feature. Larger ones share four to each doubling."""


@inline
def _key(key: int, part: int) -> int:
    return (key ^ unsigned_shift(key, 29)) * 0x9E3779B97F4A7C15 + (part + 1) * 0xBF58476D1CE4E5B9


@inline
def _row(key: int) -> int:
    return unsigned_shift(key * 0x94D049BB133111EB, 40) & ROWS - 1


@inline
def _note(w: Words, row: int, value: float) -> None:
    count = w[Has.FEATURES]
    if count < w[Has.LAST_FEATURE]:
        words_at(w[Has.FEATURE_IDS])[count], reals_at(w[Has.FEATURE_VALUES])[count] = row, value
        w[Has.FEATURES] = count + 1


def _flag(w: Words, key: int, part: int) -> None:
    _note(w, _row(_key(key, part)), 0.5)


def _amount(w: Words, key: int, amount: int) -> None:
    """Measured against the largest that was met in learning."""
    if amount:
        row, scales = _row(key), reals_at(w[Has.MODEL])[SCALES:]
        if w[Has.IS_LEARNING]:
            scales[row] = max(scales[row], float(abs(amount)))
        _note(w, row, 2 * amount / max(scales[row], float(abs(amount))))


def _figure(w: Words, key: int, amount: int) -> None:
    size, bits = abs(amount), bit_length(abs(amount))
    band = size if size < _EXACT else 4 * bits + (size >> bits - 3)
    _amount(w, key, amount)
    _flag(w, key, band if amount >= 0 else -band)


@inline
def _from_viewer(s: Words, w: Words, seat: int) -> int:
    return seat - w[Has.VIEWER] + (s[At.SEATS] if seat < w[Has.VIEWER] else 0)


@inline
def _is_known(s: Words, w: Words, piece: int) -> bool:
    return piece_word(s, piece)[0] >> w[Has.VIEWER] & 1 != 0


def _owner_part(s: Words, w: Words, piece: int) -> int:
    owner = filled(s, s[w[Has.OWNER]], piece >> SHIFT)
    return 1 + _from_viewer(s, w, owner >> SHIFT) if owner & TAG == PLAYER else 0


def _describe_piece(s: Words, w: Words, key: int, piece: int) -> None:
    if not _is_known(s, w, piece):
        return
    _flag(w, _key(key, _owner_part(s, w, piece)), kind_of_piece(s, piece))
    square = filled(s, s[w[Has.SQUARE]], piece >> SHIFT)
    if square != NONE:
        _describe_square(s, w, _key(key, -3), square)
    plan = words_at(w[Has.PLAN])[w[Has.PIECE_FIELDS] :]
    while plan[0]:
        value = filled(s, s[plan[0]], piece >> SHIFT)
        if is_number(value):
            _amount(w, _key(key, -plan[0]), value >> SHIFT)
        elif not value & IN_HEAP:
            _flag(w, _key(key, -plan[0]), value)
        plan = plan[2:]


def _describe_state(s: Words, w: Words, key: int, piece: int) -> None:
    """The fields that play has set on a piece that the rules single out, such as a ball's carrier."""
    plan = words_at(w[Has.PLAN])
    while plan[0]:
        if plan[1] == PIECE_FIELD:
            describe(s, w, _key(key, plan[0]), filled(s, s[plan[0]], piece >> SHIFT), 1)
        plan = plan[2:]


@inline
def _outlook(w: Words) -> int:
    """Who shares it learns the board together. Else chance would make one of two equal sides the abler."""
    return 0 if w[Has.ARE_FACING] else w[Has.VIEWER]


@inline
def _as_seen(s: Words, w: Words, place: int) -> int:
    """The place of a square, on the board as it looks from the viewer's side of the table."""
    return length_of(s, s[w[Has.ROW]]) - 1 - place if w[Has.ARE_FACING] and w[Has.VIEWER] else place


def _describe_square(s: Words, w: Words, key: int, square: int) -> None:
    step, place = filled(s, s[w[Has.STEP]], square >> SHIFT), _as_seen(s, w, square >> SHIFT)
    tile = filled(s, s[w[Has.TILE]], square >> SHIFT)
    if tile & TAG == PIECE and _is_known(s, w, tile):
        _flag(w, _key(key, -4), kind_of_piece(s, tile))
    if step != NONE:
        _amount(w, key, step >> SHIFT)
        _flag(w, key, square)
    else:
        own = _key(key, _outlook(w))
        _amount(w, _key(own, 0), filled(s, s[w[Has.COLUMN]], place) >> SHIFT)
        _figure(w, _key(own, 1), filled(s, s[w[Has.ROW]], place) >> SHIFT)
        _flag(w, own, place << SHIFT | SQUARE)


def _describe_items(s: Words, w: Words, key: int, sequence: int, depth: int) -> None:
    length, items = length_of(s, sequence), items_of(s, sequence)
    w[Has.LAST_FEATURE] -= 1  # Or lists of lists with nothing to say could take for ever.
    if sequence & TAG == PILE or (sequence & TAG == LIST and length and items[0] & TAG == PIECE):
        _figure(w, key, length)
        for place in range(length if length <= _LARGEST_BAG else 0):
            describe(s, w, _key(key, -1), items[place], depth + 1)
        if length and about(s, sequence) == EVERYONE:
            describe(s, w, _key(key, -2), items[length - 1], depth + 1)
    elif length == s[At.SEATS] and sequence & TAG == LIST:
        for seat in range(length):
            describe(s, w, _key(key, _from_viewer(s, w, seat)), items[seat], depth + 1)
    else:
        _amount(w, key, length if sequence & TAG == LIST else 0)
        for place in range(min(length, _LONGEST_LIST)):
            if is_number(items[place]) and sequence & TAG == LIST:  # It may well stand for a seat.
                _figure(w, _key(_key(key, place), w[Has.VIEWER]), items[place] >> SHIFT)
            else:
                describe(s, w, _key(key, place), items[place], depth + 1)


def describe(s: Words, w: Words, key: int, value: int, depth: int) -> None:
    tag = value & TAG
    if tag == NUMBER:
        _figure(w, key, value >> SHIFT)
    elif tag == PLAYER:
        _flag(w, key, _from_viewer(s, w, value >> SHIFT))
    elif tag == PIECE:
        _describe_piece(s, w, key, value)
        if depth <= 0 and _is_known(s, w, value):
            _describe_state(s, w, key, value)
    elif tag == SQUARE:
        _describe_square(s, w, key, value)
    elif value == TRUE or tag == TEXT:
        _flag(w, key, value)
    elif depth > 3 or w[Has.FEATURES] >= w[Has.LAST_FEATURE]:
        return
    elif tag == SECRET and about(s, value) >> w[Has.VIEWER] & 1:
        # By its prompt and not by where it is kept, which is seldom the same for two seats.
        prompt = item_at(s, value, 2)
        asked = _key(9, 0 if prompt & IN_HEAP else prompt)
        describe(s, w, asked if about(s, value) != EVERYONE else key, item_at(s, value, 0), depth + 1)
    elif is_sequence(value) and (depth < 0 or value >> SHIFT >= s[At.HEAP_START]):
        _describe_items(s, w, key, value, depth)


def _is_by_port(s: Words, w: Words, place: int, value: int) -> bool:
    """Whether a square's field has an item for each port. Those are described at the loose ends alone."""
    if not w[Has.EXITS] or not is_sequence(value):
        return False
    return length_of(s, value) == length_of(s, filled(s, s[w[Has.ACROSS]], place))


def _describe_field(s: Words, w: Words, root: int, part: int) -> None:
    column = s[root]
    for place in range(length_of(s, column) if column >> SHIFT >= s[At.HEAP_START] else 0):
        value, piece = filled(s, column, place), place << SHIFT | PIECE
        if part == PLAYER_FIELD:
            describe(s, w, _key(root, _from_viewer(s, w, place)), value, 0)
        elif value in (NONE, NUMBER, 0):
            continue
        elif part == SQUARE_FIELD:
            if not _is_by_port(s, w, place, value):
                describe(s, w, _key(root, _as_seen(s, w, place)), value, 1)
        elif _is_known(s, w, piece):
            owner, kind = _owner_part(s, w, piece), kind_of_piece(s, piece)
            if owner or value & TAG != SQUARE:
                describe(s, w, _key(_key(root, owner), kind if s[At.SEATS] < 3 else 0), value, 1)


def _describe_loose_end(s: Words, w: Words, place: int, port: int, there: int) -> None:
    """Where it points, and whose it is if a field of its square says so."""
    row, way = filled(s, s[w[Has.ROW]], _as_seen(s, w, there >> SHIFT)), port
    if w[Has.ARE_FACING] and w[Has.VIEWER]:
        ports = length_of(s, filled(s, s[w[Has.ACROSS]], place))
        way = (port + ports // 2) % ports
    _flag(w, _key(7, _outlook(w)), way)
    _flag(w, _key(_key(8, _outlook(w)), way), row)
    plan = words_at(w[Has.PLAN])
    while plan[0]:
        value = filled(s, s[plan[0]], place) if plan[1] == SQUARE_FIELD else NONE
        if _is_by_port(s, w, place, value):
            value = item_at(s, value, port)
        if value & TAG == PLAYER:
            key = _key(_key(plan[0], -1), _from_viewer(s, w, value >> SHIFT))
            _flag(w, key, -1)
            _flag(w, _key(key, _outlook(w)), row)
            _flag(w, _key(key, _outlook(w)), -2 - way)
        plan = plan[2:]


def _describe_loose_ends(s: Words, w: Words) -> None:
    """Each path that leads to an empty square, which is where a game of paths goes on."""
    tiles = s[w[Has.TILE]]
    for place in range(length_of(s, tiles)):
        tile = filled(s, tiles, place)
        if tile & TAG != PIECE:
            continue
        turn, by_turn = filled(s, s[w[Has.TURN]], tile >> SHIFT), filled(s, s[w[Has.EXITS]], tile >> SHIFT)
        if turn < 0 or turn >> SHIFT >= length_of(s, by_turn):  # A rules file can set it to anything.
            continue
        exits, across = item_at(s, by_turn, turn >> SHIFT), filled(s, s[w[Has.ACROSS]], place)
        for port in range(min(length_of(s, exits), length_of(s, across))):
            there = item_at(s, item_at(s, across, port), 0)
            if item_at(s, exits, port) != NONE and there != NONE and filled(s, tiles, there >> SHIFT) == NONE:
                _describe_loose_end(s, w, place, port, there)


def describe_game(s: Words, w: Words) -> None:
    """As the workspace's viewer knows it, at a choice or where it was halted."""
    _flag(w, 1, s[At.LINE])
    _flag(w, 2, _from_viewer(s, w, s[At.MOVER] >> SHIFT))
    _flag(w, 3, _from_viewer(s, w, s[At.SEAT]))
    _amount(w, 4, s[At.TURNS])
    for seat in range(s[At.SEATS]):
        if s[At.DROPPED_OUT] >> seat & 1:
            _note(w, _row(_key(5, _from_viewer(s, w, seat))), 3.0)
    if w[Has.EXITS]:
        _describe_loose_ends(s, w)
    plan = words_at(w[Has.PLAN])
    while plan[0]:
        if plan[1] == VALUE:
            describe(s, w, plan[0], s[plan[0]], 0)
        else:
            _describe_field(s, w, plan[0], plan[1])
        plan = plan[2:]
    frame = s[At.FRAME] if s[At.STATUS] == CHOOSING else s[At.RESUMED]
    while frame:
        names = s[s[s[At.SITE_NAMES] + site_of(s, frame)] :]
        for place in range(1, length_of(s, frame)):
            if names[place - 1]:
                describe(s, w, names[place - 1], filled(s, frame, place), 0)
        frame = filled(s, frame, 0)


def describe_option(s: Words, w: Words, place: int) -> None:
    key = _key(6, site_of(s, s[At.FRAME]))
    _flag(w, key, -1)
    describe(s, w, key, item_at(s, s[At.OPTIONS], place), -1)
