"""Kernels for the ground: where walls stand, where a runner may end, and what each weapon can reach."""

import numpy as np
from numpy.typing import NDArray

from pnp.games.skirmish.kernels.encoding import (
    BLOCKED,
    FAR,
    NOBODY,
    NORTH,
    OBJECT,
    RUNNER,
    SQUARES,
    STEP,
    STRIDE,
)
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State

ALLOWED, WRONG_MOMENT, LANE_HELD, CARD_TAKEN, NOT_YOURS, OUT_OF_PLAY = range(6)
OWN_SIDE, OUT_OF_LINE, OUT_OF_RANGE, BEHIND_WALL = range(6, 10)
NO_BOMB, APART, ON_WALL, ENTERED_TWICE, NO_EXACT_PATH = range(10, 15)
"""Why an action is refused."""

_STEPS = (STRIDE, 1, -1, -STRIDE)


@kernel
def at(lane: int, row: int) -> int:
    return (row + 1) * STRIDE + lane + 1


@kernel
def row_of(square: int) -> int:
    return square // STRIDE - 1


@kernel
def lane_of(square: int) -> int:
    return square % STRIDE - 1


@kernel
def steps_apart(start: int, end: int) -> int:
    return abs(row_of(start) - row_of(end)) + abs(lane_of(start) - lane_of(end))


@kernel
def lay_walls(rules: Rules, state: State) -> None:
    """`state.layout` holds the wall die's roll for each wall, or 0 for no wall."""
    for square in range(SQUARES):
        state.cost[square] = rules.cost[square]
    for wall in range(rules.wall_count):
        if state.layout[wall]:
            state.cost[at(state.layout[wall] - 1, rules.wall_rows[wall])] = BLOCKED


@kernel
def _spread(rules: Rules, state: State, points: NDArray[np.int16], first: int, northward: bool) -> None:
    """`points[first:]` arrives as 0 at the goals and `FAR` elsewhere. Sweeps until nothing shortens."""
    shortened = True
    while shortened:
        shortened = False
        for index in range(rules.rows):
            west = at(0, index if northward else rules.rows - 1 - index)
            for square in range(west, west + rules.columns):
                least = FAR
                for step in _STEPS:
                    least = min(least, points[first + square + step] + state.cost[square + step])
                if state.cost[square] != BLOCKED and least < points[first + square]:
                    points[first + square], shortened = least, True
        northward = not northward


@kernel
def measure_ground(rules: Rules, state: State) -> None:
    """Fills `state.to_go`."""
    for index in range(2 * SQUARES):
        state.to_go[index] = FAR
    for side in range(2):
        goal = at(0, rules.trench_row[1 - side])
        for square in range(goal, goal + rules.columns):
            state.to_go[side * SQUARES + square] = FAR if state.cost[square] == BLOCKED else 0
        _spread(rules, state, state.to_go, side * SQUARES, side == NORTH)


@kernel
def drop_bomb(rules: Rules, state: State, side: int, square: int) -> None:
    state.carrier[side], state.dropped[side] = NOBODY, square
    for index in range(side * SQUARES, side * SQUARES + at(0, rules.rows + 1) - 1):
        state.to_bomb[index] = FAR
    state.to_bomb[side * SQUARES + square] = 0
    _spread(rules, state, state.to_bomb, side * SQUARES, True)


@kernel
def list_steps(state: State, start: int, points: int, winning_row: int, traced: int) -> int:
    """Puts in `state.options` each square where a move may end, and returns how many there are.

    A move spends exactly its points, unless it enters `winning_row`. If `traced` is one of those squares,
    `state.route` gets a path that leads to it.
    """
    count = depth = 0
    state.path[0], state.paid[0], state.tried[0] = start, state.cost[start], 0
    state.cost[start] = BLOCKED  # As is every square on the path so far: none may be entered twice.
    while depth >= 0:
        tried = state.tried[depth]
        if tried == len(_STEPS):
            state.cost[state.path[depth]] = state.paid[depth]
            points += state.paid[depth]
            depth -= 1
            continue
        state.tried[depth] = tried + 1
        square = state.path[depth] + _STEPS[tried]
        cost = state.cost[square]
        if cost == BLOCKED or cost > points:
            continue
        if cost < points and row_of(square) != winning_row:
            depth += 1
            points -= cost
            state.path[depth], state.paid[depth], state.tried[depth] = square, cost, 0
            state.cost[square] = BLOCKED
        elif not state.reached[square]:
            state.reached[square] = 1
            state.options[count] = STEP + square
            count += 1
            if square == traced:
                for index in range(len(state.route)):
                    state.route[index] = state.path[index] if index <= depth else square
    for index in range(count):
        state.reached[state.options[index] & OBJECT] = 0
    return count


@kernel
def sight_fault(rules: Rules, state: State, runner: int, origin: int, target: int) -> int:
    """What keeps a pistol on one square from a unit on another."""
    across, along = lane_of(target) - lane_of(origin), row_of(target) - row_of(origin)
    distance = max(abs(across), abs(along))
    if distance > rules.range[runner]:
        return OUT_OF_RANGE
    if across and along and abs(across) != abs(along):
        return OUT_OF_LINE
    for between in range(1, distance):
        if state.cost[origin + (target - origin) // distance * between] == BLOCKED:
            return BEHIND_WALL
    return ALLOWED


@kernel
def shell_damage(rules: Rules, cannon: int, lane: int, row: int, square: int) -> int:
    """To a unit on `square`, from a shell that lands at this lane and row, which may be off the board."""
    distance = max(abs(lane_of(square) - lane), abs(row_of(square) - row))
    damage: int = rules.damage[cannon] if distance == 0 else rules.splash[cannon] if distance == 1 else 0
    return damage


@kernel
def burst_length(rules: Rules, state: State, origin: int, side: int, roll: int) -> int:
    """How many squares a burst carries: to the first wall or runner, or the rim, if it gets that far."""
    step = STRIDE * rules.forward[side]
    for length in range(1, roll):
        if state.cost[origin + length * step] == BLOCKED:
            roll = length
            break
    for unit in range(rules.units):
        offset = (state.square[unit] - origin) * rules.forward[side]
        if rules.kind[unit] == RUNNER and offset > 0 and offset % STRIDE == 0 and state.square[unit]:
            roll = min(roll, offset // STRIDE)
    return roll
