"""Kernels for the one secret: which of the enemy's face-down markers is which."""

import math

from pnp.games.skirmish.kernels.encoding import MARKING, MAX_MARKERS, NOBODY, PLACING
from pnp.games.skirmish.kernels.ground import ALLOWED
from pnp.games.skirmish.kernels.legality import list_options, mark_fault
from pnp.games.skirmish.kernels.prices import mark_worth
from pnp.games.skirmish.kernels.styles import GREEDY
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.play.compiled.streams import Stream, below

_GUESSES_TO_A_WILD_ONE = 8


@kernel
def revealed(state: State, side: int) -> int:
    """How many of a side's markers lie face up."""
    count: int = 0 if state.phase in (PLACING, MARKING) else (state.slot + 2 - (side ^ state.leader)) // 2
    return min(count, int(state.marked[side]))


@kernel
def conceal(rules: Rules, state: State, seat: int) -> None:
    """Both sides mark at the same time. Only then does each see which of the other's cards are covered."""
    enemy = 1 - seat
    first = enemy * MAX_MARKERS
    face_down, end = first + revealed(state, enemy), first + state.marked[enemy]
    for marker in range(first if state.phase == MARKING else end, first + MAX_MARKERS):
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
def guess(rules: Rules, state: State, seat: int, bot_rng: Stream) -> None:
    """Any orders may come up, but mostly sensible ones: an enemy seldom wastes its decoy on the carrier."""
    enemy, is_wild = 1 - seat, below(bot_rng, _GUESSES_TO_A_WILD_ONE) == 0
    first, count, marking = enemy * MAX_MARKERS, state.marked[enemy], state.phase == MARKING
    first_unit = rules.first_unit[enemy]
    for marker in range(revealed(state, enemy), count):
        state.marked[enemy] = marker
        best, best_worth = 0, -math.inf
        for option in range(rules.first_unit[enemy + 1] - first_unit if marking else count - marker):
            unit = first_unit + option if marking else state.markers[first + marker + option]
            if marking and mark_fault(rules, state, enemy, unit) != ALLOWED:
                continue
            worth = below(bot_rng, 1 << 20) / (1 << 20)
            if not is_wild and marker < rules.turns_per_round:
                worth += mark_worth(rules, state, unit, GREEDY)
            if worth > best_worth:
                best, best_worth = option, worth
        if marking:
            state.markers[first + marker] = first_unit + best
        else:
            here, there = first + marker, first + marker + best
            state.markers[here], state.markers[there] = state.markers[there], state.markers[here]
    state.marked[enemy] = count
    if marking:
        list_options(rules, state)
