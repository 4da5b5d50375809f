"""Kernels that judge who is ahead, from a few figures of each side's standing."""

import math

from pnp.games.skirmish.kernels.encoding import FAR, MARKING, MAX_MARKERS, NOBODY, NORTH, SOUTH, SQUARES
from pnp.games.skirmish.kernels.ground import steps_apart
from pnp.games.skirmish.kernels.prices import arrival_chance, danger
from pnp.games.skirmish.kernels.secrets import revealed
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Chances, Rules, State

Figures = tuple[float, float, float, float, float, float, float, float, float, float, float, float]
_FAR_MOVES = 4.0


@kernel
def _moves_away(rules: Rules, state: State, side: int, owner: int) -> float:
    """Of the side's runner that is nearest to the owner's bomb, from 0 to 1 for far."""
    nearest, carrier = float(FAR), state.carrier[owner]
    for runner in range(rules.first_unit[side], rules.first_gun[side] if state.in_play[side] else 0):
        square = state.square[runner]
        if carrier == NOBODY:
            points = state.to_bomb[owner * SQUARES + square]
        else:
            points = steps_apart(square, state.square[carrier])
        if runner != carrier:
            nearest = min(nearest, points / rules.pace[runner] + (points > 0))
    return min(nearest / _FAR_MOVES, 1.0)


@kernel
def standing(rules: Rules, state: State, side: int) -> Figures:
    carrier, first = state.carrier[side], side * SQUARES
    bomb = state.dropped[side] if carrier == NOBODY else state.square[carrier]
    pace = rules.pace[rules.first_unit[side] if carrier == NOBODY else carrier]
    moves = min(state.to_go[first + bomb] / pace / _FAR_MOVES, 4.0)
    gained = max(0.0, 1 - state.to_go[first + bomb] / state.to_go[first + rules.start[side]])
    friend, foe = _moves_away(rules, state, side, side), _moves_away(rules, state, 1 - side, side)
    leader = state.rounds % 2 if rules.leaders_alternate else state.leader
    leads = 1.0 if leader == side and not (rules.lead_die and state.phase == MARKING) else 0.0
    if carrier == NOBODY:
        lost = 1.0 if friend else 0.0
        return (
            moves,
            leads,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            lost,
            friend,
            gained * lost,
            gained * (foe - friend),
        )
    to_move = 1.0
    for marker in range(
        side * MAX_MARKERS, side * MAX_MARKERS + revealed(state, side) - (state.seat == side)
    ):
        if state.markers[marker] == carrier and not rules.stack:
            to_move = 0.0
    wounds = 1 - state.health[carrier] / rules.hit_points[carrier]
    threat = min(danger(rules, state, carrier, bomb), 2.0)
    arrival = arrival_chance(rules, state, carrier) * to_move
    return (
        moves,
        leads,
        to_move,
        wounds,
        threat * gained,
        arrival,
        friend * gained,
        foe * gained,
        0.0,
        0.0,
        0.0,
        0.0,
    )


@kernel
def _strength(rules: Rules, state: State, side: int) -> float:
    figures, strength = standing(rules, state, side), 0.0
    for index in range(len(figures)):
        strength += rules.standing_weights[index] * figures[index]
    return strength


@kernel
def win_chances(rules: Rules, state: State, chances: Chances) -> None:
    rival = rules.standing_weights[0] if state.solo else _strength(rules, state, NORTH)
    chances[SOUTH] = 1 / (1 + math.exp(rival - _strength(rules, state, SOUTH)))
    chances[NORTH] = 1 - chances[SOUTH]
