"""Kernels that choose: `random`, the scripted bots, which take their dearest option, and `search`'s aides."""

import math

from pnp.games.skirmish.kernels.encoding import MARK, VERB
from pnp.games.skirmish.kernels.prices import worth_of
from pnp.games.skirmish.kernels.styles import GREEDY, NOISE
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Actions, Rules, State
from pnp.play.compiled.streams import Stream, below

_GRAINS = 1024
"""Worths are ranked, and noise is drawn, in whole parts of a point."""
_IN_THE_RUNNING = 3.5
"""`search` spends no time on an option that is priced this many points below the dearest."""


@kernel
def random_action(rules: Rules, state: State, bot_rng: Stream) -> int:
    """A kind of action first, then one of its outcomes."""
    verbs = 1
    for index in range(1, state.option_count):
        verbs += state.options[index] & VERB != state.options[index - 1] & VERB
    first = end = 0
    for _ in range(1 + below(bot_rng, verbs)):
        first = end
        while end < state.option_count and state.options[end] & VERB == state.options[first] & VERB:
            end += 1
    action: int = state.options[first + below(bot_rng, end - first)]
    return action


@kernel
def _noisy_worth(rules: Rules, state: State, action: int, style: int, floor: float, bot_rng: Stream) -> float:
    noise: float = rules.weights[style, NOISE] / _GRAINS * below(bot_rng, _GRAINS)
    return worth_of(rules, state, action, style, floor - noise) + noise


@kernel
def scripted_action(rules: Rules, state: State, style: int, bot_rng: Stream) -> int:
    best: int = state.options[0]
    best_worth = -math.inf
    for index in range(state.option_count if state.option_count > 1 else 0):
        worth = _noisy_worth(rules, state, state.options[index], style, best_worth, bot_rng)
        if worth > best_worth:
            best, best_worth = state.options[index], worth
    return best


@kernel
def playout_action(rules: Rules, state: State, bot_rng: Stream) -> int:
    return scripted_action(rules, state, GREEDY, bot_rng)


@kernel
def candidates(rules: Rules, state: State, actions: Actions, bot_rng: Stream) -> int:
    """The dearest first. While they are sorted, each one's worth lies in the second half of `actions`."""
    count, worths = state.option_count, len(actions) // 2
    for index in range(count):
        action, place = state.options[index], index
        worth = int(_GRAINS * _noisy_worth(rules, state, action, GREEDY, -math.inf, bot_rng))
        while place and actions[worths + place - 1] < worth:
            actions[place], actions[worths + place] = actions[place - 1], actions[worths + place - 1]
            place -= 1
        actions[place], actions[worths + place] = action, worth
    if actions[0] & VERB == MARK and state.marked[state.seat] == rules.turns_per_round:
        return 1  # Any card will do for the decoy.
    while actions[worths + count - 1] < actions[worths] - _GRAINS * _IN_THE_RUNNING:
        count -= 1
    return int(count)
