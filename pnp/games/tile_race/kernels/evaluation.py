"""Kernels that judge who is ahead, by the turns that each side seems to be from winning."""

import math

from pnp.games.tile_race.kernels.placing import rows_dug
from pnp.games.tile_race.kernels.routes import NO_WAY, TURN, distance, remoteness
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Chances, Rules, State


@kernel
def lead(rules: Rules, state: State) -> float:
    if state.trench_left[0]:
        return 0.0
    to_move = TURN // 2
    south = remoteness(rules, distance(rules, state, 0) + to_move * state.seat)
    if state.solo:
        return math.tanh(remoteness(rules, 2 * rules.rows * TURN) - south)
    north = remoteness(rules, distance(rules, state, 1) + to_move * (1 - state.seat))
    if rules.farthest_wins and min(south, north) >= remoteness(rules, NO_WAY):
        return math.tanh(rows_dug(rules, state, 0) - rows_dug(rules, state, 1) - 0.5)
    return math.tanh(2 * (north - south))


@kernel
def win_chances(rules: Rules, state: State, chances: Chances) -> None:
    chances[0] = (1 + lead(rules, state)) / 2
    chances[1] = 1 - chances[0]
