"""Kernels that judge who is ahead, in points that a carrier has still to run.

The weights are a logistic fit to the results of `greedy` games of The Trenches.
"""

import math

from pnp.games.skirmish.kernels.encoding import FAR, MAX_MARKERS, NOBODY, NORTH, RUNNER, SOUTH, SQUARES
from pnp.games.skirmish.kernels.ground import points_apart
from pnp.games.skirmish.kernels.secrets import revealed
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Chances, Rules, State

_ALL_HEALTH_POINTS = 4.8
_DROPPED_POINTS = 1.0
_MOVE_USED_POINTS = 1.6
_FIRST_MOVE_POINTS = 3.3
_UNIT_POINTS = 0.5
_LEAD_SCALE = 8.8


@kernel
def _nearest_runner(rules: Rules, state: State, side: int, square: int) -> int:
    nearest = FAR
    for runner in range(side * rules.army, side * rules.army + (rules.runners if state.in_play[side] else 0)):
        nearest = min(nearest, points_apart(rules, state.square[runner], square))
    return nearest


@kernel
def _points_to_win(rules: Rules, state: State, side: int) -> float:
    carrier = state.carrier[side]
    bomb = state.dropped[side] if carrier == NOBODY else state.square[carrier]
    to_go = state.to_go[side * SQUARES + bomb]
    points: float = to_go - _UNIT_POINTS * state.in_play[side]
    if carrier != NOBODY:
        points += _ALL_HEALTH_POINTS * float(1 - state.health[carrier] / rules.hit_points[RUNNER])
        for marker in range(side * MAX_MARKERS, side * MAX_MARKERS + revealed(state, side)):
            if state.markers[marker] == carrier and not rules.stack:
                points += _MOVE_USED_POINTS
        return points
    own = _nearest_runner(rules, state, side, bomb)
    if own:
        # The ground gained is lost if the enemy reaches the bomb first.
        enemy = _nearest_runner(rules, state, 1 - side, bomb)
        gained = max(0, state.to_go[side * SQUARES + rules.start[side]] - to_go)
        points += _DROPPED_POINTS + gained * (own + 2) / (own + enemy + 2)
    return points


@kernel
def lead(rules: Rules, state: State) -> float:
    north = rules.depth[rules.rows - 1] if state.solo else _points_to_win(rules, state, NORTH)
    return math.tanh((north + _FIRST_MOVE_POINTS - _points_to_win(rules, state, SOUTH)) / _LEAD_SCALE)


@kernel
def win_chances(rules: Rules, state: State, chances: Chances) -> None:
    chances[0] = (1 + lead(rules, state)) / 2
    chances[1] = 1 - chances[0]
