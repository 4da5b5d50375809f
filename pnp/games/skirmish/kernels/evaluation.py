"""Kernels that judge who is ahead, with a small network that has learned from simulated games.

Each cue has a row of `rules.network`: the first half feeds its own side's neurons, and the second half the
enemy's. The last row weighs the neurons into a side's strength. It was taught on positions between rounds,
so it knows nothing of markers.
"""

import math

from pnp.games.skirmish.kernels.cues import bomb_to_go, list_cues
from pnp.games.skirmish.kernels.encoding import CUES, NEURONS, NOBODY, NORTH, SOUTH
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Chances, Rules, State

_SOLO_DECAY = 0.92
"""With no enemy, a position's worth shrinks by this for each point that is still to go."""
_SOLO_FETCH_POINTS = 8


@kernel
def sum_cues(rules: Rules, state: State, side: int) -> None:
    """Adds up the rows of the listed cues, in `state.sums[side]`."""
    for column in range(2 * NEURONS):
        state.sums[side, column] = 0
    for index in range(state.cue_count):
        cue, amount = state.cues[index], state.amounts[index]
        for column in range(2 * NEURONS):
            state.sums[side, column] += amount * rules.network[cue, column]


@kernel
def excitement(state: State, side: int, neuron: int) -> float:
    return float(max(0, state.sums[side, neuron] + state.sums[1 - side, NEURONS + neuron]))


@kernel
def south_chance(rules: Rules, state: State) -> float:
    """From both sides' sums."""
    lead = 0.0
    for neuron in range(NEURONS):
        edge = excitement(state, SOUTH, neuron) - excitement(state, NORTH, neuron)
        lead += rules.network[CUES, neuron] * edge
    return 1 / (1 + math.exp(-lead))


@kernel
def win_chances(rules: Rules, state: State, chances: Chances) -> None:
    if state.solo:
        points = bomb_to_go(rules, state, SOUTH) + _SOLO_FETCH_POINTS * (state.carrier[SOUTH] == NOBODY)
        chances[SOUTH] = _SOLO_DECAY**points
    else:
        for side in range(2):
            list_cues(rules, state, side)
            sum_cues(rules, state, side)
        chances[SOUTH] = south_chance(rules, state)
    chances[NORTH] = 1 - chances[SOUTH]
