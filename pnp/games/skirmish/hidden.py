"""Kernels for the one secret: which of the enemy's face-down markers is which."""

from pnp.games.skirmish.ground import ALLOWED
from pnp.games.skirmish.legality import list_options, mark_fault
from pnp.games.skirmish.records import MARKING, MOST_MARKERS, NOBODY, PLACING
from pnp.play.compiling import kernel
from pnp.play.interface import Rules, State
from pnp.play.streams import Stream, below


@kernel
def revealed(state: State, side: int) -> int:
    """How many of a side's markers lie face up."""
    count: int = 0 if state.phase in (PLACING, MARKING) else (state.slot + 2 - side) // 2
    return min(count, int(state.marked[side]))


@kernel
def conceal(rules: Rules, state: State, seat: int) -> None:
    """Both sides mark at the same time. Only then does each see which of the other's cards are covered."""
    enemy = 1 - seat
    first = enemy * MOST_MARKERS
    face_down, end = first + revealed(state, enemy), first + state.marked[enemy]
    for marker in range(first if state.phase == MARKING else end, first + MOST_MARKERS):
        state.markers[marker] = NOBODY
    for marker in range(face_down, end):
        for later in range(marker + 1, end):
            if state.markers[later] < state.markers[marker]:
                state.markers[marker], state.markers[later] = state.markers[later], state.markers[marker]
    still_choosing = state.phase == MARKING and state.seat == enemy
    state.option_count *= not still_choosing
    for index in range(state.option_count, len(state.options)):
        state.options[index] = 0


@kernel
def guess(rules: Rules, state: State, seat: int, whim: Stream) -> None:
    enemy = 1 - seat
    first, count = enemy * MOST_MARKERS, state.marked[enemy]
    if state.phase == MARKING:
        state.marked[enemy] = 0
        while state.marked[enemy] < count:
            unit = enemy * rules.army + below(whim, rules.army)
            if mark_fault(rules, state, enemy, unit) == ALLOWED:
                state.markers[first + state.marked[enemy]] = unit
                state.marked[enemy] += 1
        list_options(rules, state)
        return
    for marker in range(first + revealed(state, enemy), first + count):
        other = marker + below(whim, first + count - marker)
        state.markers[marker], state.markers[other] = state.markers[other], state.markers[marker]
