"""Deals afresh all that one seat does not know, so that a search can play on from a guess."""

from pnp.games.own.kernels.workspace import PIECE_FIELD, Has
from pnp.rules.native.primitives import Words, inline, move_words, words_at
from pnp.rules.runtime.chance import below, mix_up
from pnp.rules.runtime.heap import about, fill, items_of, length_of
from pnp.rules.runtime.knowledge import piece_word
from pnp.rules.runtime.memory import GROUP, HEADER, PIECE, ROOM, SECRET, SHIFT, TAG, At
from pnp.rules.runtime.sequences import item_at


@inline
def _is_hidden(s: Words, value: int, seat: int) -> bool:
    return value & TAG == PIECE and not piece_word(s, value)[0] >> seat & 1


def _values_within(s: Words, found: Words, tag: int) -> int:
    """Lists the address of each value with that tag, in a world that has just been collected."""
    count, at = 0, s[At.HEAP_START] + s[At.PIECES]
    for root in range(At.RESULT, s[At.ROOTS_END]):
        found[count], count = root, count + (s[root] & TAG == tag)
    while at < s[At.HEAP_TOP]:
        for place in range(at + HEADER, at + HEADER + s[at]):
            found[count], count = place, count + (s[place] & TAG == tag)
        at += HEADER + s[at + ROOM]
    return count


def _guess_secrets(s: Words, found: Words, seat: int, stream: Words) -> None:
    for index in range(_values_within(s, found, SECRET)):
        secret = s[found[index]]
        if not about(s, secret) >> seat & 1:
            options = item_at(s, secret, 1)
            fill(s, secret, 0, item_at(s, options, below(stream, length_of(s, options))))


def _follow(column: Words, becomes: Words, spare: Words, pieces: int) -> None:
    move_words(spare, column, pieces)
    for piece in range(pieces):
        if becomes[piece] > 0:
            column[becomes[piece] >> SHIFT] = spare[piece]


def redeal(s: Words, w: Words, seat: int, stream: Words) -> None:
    """Hidden pieces are taken in the order of where they lie, so a guess owes nothing to the truth."""
    pieces, words, becomes = s[At.PIECES], s[s[At.HEAP_START] :], words_at(w[Has.REDEAL])
    order, spare, found = becomes[pieces:], becomes[2 * pieces + 1 :], becomes[3 * pieces + 2 :]
    _guess_secrets(s, found, seat, stream)
    w[Has.WORK] += 2 * (s[At.HEAP_TOP] - s[At.HEAP_START]) + 10 * pieces
    if not s[At.GROUPS]:
        return
    for piece in range(pieces):
        becomes[piece] = 0
    count, hidden = _values_within(s, found, PIECE), 0
    for index in range(count + pieces):
        value = s[found[index]] if index < count else index - count << SHIFT | PIECE
        if _is_hidden(s, value, seat) and not becomes[value >> SHIFT]:
            becomes[value >> SHIFT], order[hidden], hidden = -1, value >> SHIFT, hidden + 1
    for index in range(hidden):
        if becomes[order[index]] < 0:
            group, alike = words[order[index]] >> GROUP, 0
            for piece in range(pieces):
                spare[alike] = piece << SHIFT | PIECE
                alike += becomes[piece] < 0 and words[piece] >> GROUP == group
            mix_up(stream, spare, alike)
            for later in range(index, hidden):
                if words[order[later]] >> GROUP == group:
                    alike -= 1
                    becomes[order[later]] = spare[alike]
    for index in range(count):
        if becomes[s[found[index]] >> SHIFT]:
            s[found[index]] = becomes[s[found[index]] >> SHIFT]
    _follow(words, becomes, spare, pieces)
    plan = words_at(w[Has.PLAN])
    while plan[0]:
        if plan[1] == PIECE_FIELD and s[plan[0]] >> SHIFT >= s[At.HEAP_START]:
            _follow(items_of(s, s[plan[0]]), becomes, spare, pieces)
        plan = plan[2:]
