"""Play that is written once for all families: whole games, and one bot's choice.

These are templates. `binding.py` compiles a copy of each for a family, in which the names declared below
are that family's kernels.
"""
# ruff: noqa: F821

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.compiling import copy_record, kernel
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.play.compiled.streams import CHANCE, Stream, start_game, stream_of

new_game: Callable[..., None]
apply: Callable[..., None]
random_action: Callable[..., int]
scripted_action: Callable[..., int]
win_chances: Callable[..., None]
search_action: Callable[..., int]

RANDOM, SCRIPTED, SEARCH = range(3)
BOT = np.dtype([(name, np.int64) for name in ("method", "script", "iterations", "barred")])

_CLEAR_LEAD = 0.1
"""A smaller lead is no one's, so that a close game's jitter is not counted as changes."""


@kernel
def _leader(chances: NDArray[np.float64]) -> int:
    """The seat that is clearly ahead of every other, or -1."""
    leader = 0
    for seat in range(len(chances)):
        leader = seat if chances[seat] > chances[leader] else leader
    for seat in range(len(chances)):
        if seat != leader and chances[leader] - chances[seat] < _CLEAR_LEAD:
            return -1
    return leader


def choose(rules: Rules, state: State, bot: Any, bot_rng: Stream, workspace: Any) -> int:
    if bot.method == RANDOM:
        return random_action(rules, state, bot_rng)
    if bot.method == SCRIPTED:
        return scripted_action(rules, state, bot.script, bot_rng)
    return search_action(rules, state, bot.iterations, bot_rng, workspace)


def play_games(
    rules: Rules,
    blank: State,
    state: State,
    bots: NDArray[Any],
    streams: NDArray[Any],
    workspace: Any,
    seed: int,
    track_lead: bool,
    rows: NDArray[Any],
    deals: NDArray[np.int64],
    layouts: NDArray[np.int16],
    counters: NDArray[np.int64],
) -> int:
    """Plays a game for each row, whose `rotation` is given. Returns how many it finished."""
    seats = len(bots)
    for index in range(len(rows)):
        row = rows[index]
        start_game(streams, seed, deals[index])
        copy_record(state, blank)
        for seat in range(seats):
            state.barred[seat] = bots[seat - row.rotation].barred
        for place in range(layouts.shape[1]):
            state.layout[place] = layouts[index, place]
        new_game(rules, state, streams[CHANCE])

        leader, judged_turn = -1, 0
        while not state.over:
            bot, bot_rng = bots[state.seat - row.rotation], streams[stream_of(state.seat)]
            action = choose(rules, state, bot, bot_rng, workspace)
            if workspace.stop[0]:
                return index
            apply(rules, state, action, streams[CHANCE])
            if track_lead and not state.over and state.turns >= judged_turn + seats:
                # Judged once all have moved, or the lead would pass to whoever moved last.
                judged_turn = state.turns
                win_chances(rules, state, workspace.chances)
                ahead = _leader(workspace.chances)
                if ahead >= 0:
                    row.lead_changes += leader >= 0 and leader != ahead
                    leader = ahead

        row.winners, row.reason, row.turns = state.winners, state.reason, state.turns
        row.stuck_turns, row.forced_turns = state.stuck_turns, state.forced_turns
        row.pieces_drawn, row.pieces_wasted = state.pieces_drawn, state.pieces_wasted
        for place in range(layouts.shape[1]):
            layouts[index, place] = state.layout[place]
        for counter in range(len(counters)):
            counters[counter] += state.counters[counter]
    return len(rows)
