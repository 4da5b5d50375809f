"""Play that is written once for all families: whole games, and one bot's choice.

These are templates. `binding.py` compiles a copy of each for a family, in which the names declared below
are that family's kernels.
"""
# ruff: noqa: F821

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.compiling import copy_record
from pnp.play.compiled.kernel_interface import PLAYING, Rules, State
from pnp.play.compiled.streams import Stream, start

new_game: Callable[..., None]
apply: Callable[..., None]
random_action: Callable[..., int]
greedy_action: Callable[..., int]
lead: Callable[..., float]
search_action: Callable[..., int]

RANDOM, SCRIPTED, SEARCH = range(3)
BOT = np.dtype([(name, np.int64) for name in ("method", "strategy", "iterations", "barred")])
CHANCE = 2
"""The stream that rolls the dice. Streams 0 and 1 are the seats' own."""

_CLEAR_LEAD = 0.1
"""A smaller lead is no one's, so that a close game's jitter is not counted as changes."""


def choose(rules: Rules, state: State, bot: Any, bot_rng: Stream, workspace: Any) -> int:
    if bot.method == RANDOM:
        return random_action(rules, state, bot_rng)
    if bot.method == SCRIPTED:
        return greedy_action(rules, state, bot.strategy, bot_rng)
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
    layouts: NDArray[np.int16],
    counters: NDArray[np.int64],
) -> int:
    """Plays a game for each row, whose `number` and `first_bot` are given. Returns how many it finished."""
    for index in range(len(rows)):
        row = rows[index]
        for purpose in range(len(streams)):
            start(streams[purpose], seed, row.number, purpose)
        copy_record(state, blank)
        for seat in range(2):
            state.barred[seat] = bots[seat ^ row.first_bot].barred
        for place in range(layouts.shape[1]):
            state.layout[place] = layouts[index, place]
        new_game(rules, state, streams[CHANCE])

        leader = judged_turn = 0
        while state.result == PLAYING:
            action = choose(rules, state, bots[state.seat ^ row.first_bot], streams[state.seat], workspace)
            if workspace.stop[0]:
                return index
            apply(rules, state, action, streams[CHANCE])
            if track_lead and state.result == PLAYING and state.turns >= judged_turn + 2:
                # Judged once both have moved, or the lead would pass to whoever moved last.
                judged_turn = state.turns
                margin = lead(rules, state)
                if abs(margin) >= _CLEAR_LEAD:
                    ahead = 1 if margin > 0 else -1
                    row.lead_changes += leader == -ahead
                    leader = ahead

        row.result, row.reason, row.turns = state.result, state.reason, state.turns
        row.stuck_turns, row.forced_turns = state.stuck_turns, state.forced_turns
        for place in range(layouts.shape[1]):
            layouts[index, place] = state.layout[place]
        for counter in range(len(counters)):
            counters[counter] += state.counters[counter]
    return len(rows)
