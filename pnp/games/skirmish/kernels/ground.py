"""Kernels for the ground: where walls stand, where a runner may end, and what each weapon can reach."""

from pnp.games.skirmish.kernels.encoding import (
    BLOCKED,
    CANNON,
    FAR,
    OBJECT,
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
def points_apart(rules: Rules, start: int, end: int) -> int:
    """The points from one square to another, if no wall is in the way."""
    along: int = rules.depth[row_of(end)] - rules.depth[row_of(start)]
    if along < 0:  # Going south, it is the end's row that is paid for, and not the start's.
        along = rules.cost[end] - rules.cost[start] - along
    return along + abs(lane_of(start) - lane_of(end))


@kernel
def lay_walls(rules: Rules, state: State) -> None:
    """`state.layout` holds the wall die's roll for each wall row, or 0 for no wall."""
    for square in range(SQUARES):
        state.cost[square] = rules.cost[square]
    for wall in range(rules.wall_count):
        if state.layout[wall]:
            state.cost[at(state.layout[wall] - 1, rules.wall_rows[wall])] = BLOCKED


@kernel
def measure_ground(rules: Rules, state: State) -> None:
    """Fills `state.to_go`, sweeping back from each side's goal until nothing shortens."""
    for index in range(2 * SQUARES):
        state.to_go[index] = FAR
    for side in range(2):
        goal, first, shortened = rules.trench_row[1 - side], side * SQUARES, True
        while shortened:
            shortened = False
            for back in range(rules.rows):
                for lane in range(rules.columns):
                    square = at(lane, goal - back * rules.forward[side])
                    least = FAR if back else 0
                    for step in _STEPS:
                        least = min(least, state.to_go[first + square + step] + state.cost[square + step])
                    if state.cost[square] != BLOCKED and least < state.to_go[first + square]:
                        state.to_go[first + square], shortened = least, True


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
def sight_fault(rules: Rules, state: State, origin: int, target: int) -> int:
    """What keeps a pistol on one square from a unit on another."""
    across, along = lane_of(target) - lane_of(origin), row_of(target) - row_of(origin)
    distance = max(abs(across), abs(along))
    if distance > rules.range:
        return OUT_OF_RANGE
    if across and along and abs(across) != abs(along):
        return OUT_OF_LINE
    for between in range(1, distance):
        if state.cost[origin + (target - origin) // distance * between] == BLOCKED:
            return BEHIND_WALL
    return ALLOWED


@kernel
def shell_damage(rules: Rules, lane: int, row: int, square: int) -> int:
    """To a unit on `square`, from a shell that lands at this lane and row, which may be off the board."""
    distance = max(abs(lane_of(square) - lane), abs(row_of(square) - row))
    damage: int = rules.damage[CANNON] if distance == 0 else rules.splash if distance == 1 else 0
    return damage


@kernel
def burst_length(rules: Rules, state: State, origin: int, side: int, roll: int) -> int:
    """How many squares a burst carries: to the first wall or runner, or the rim, if it gets that far."""
    for length in range(1, roll):
        square = origin + length * STRIDE * rules.forward[side]
        if state.cost[square] == BLOCKED:
            return length
        for runner in range(rules.runners):
            if state.square[runner] == square or state.square[rules.army + runner] == square:
                return length
    return roll
