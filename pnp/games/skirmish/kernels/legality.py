"""Kernels that say what may be done, and why not. The list of options and the refusals share each rule."""

from pnp.games.skirmish.kernels.encoding import (
    ACTING,
    BLOCKED,
    FIRE,
    HAND,
    MARK,
    MARKING,
    MAX_MARKERS,
    NO_HAND,
    NO_SHIFT,
    NOBODY,
    OBJECT,
    PLACE,
    PLACING,
    RUN,
    RUNNER,
    SHIFT,
    SHOOT,
    STEP,
    STEPPING,
    VERB,
)
from pnp.games.skirmish.kernels.ground import (
    ALLOWED,
    APART,
    CARD_TAKEN,
    ENTERED_TWICE,
    LANE_HELD,
    NO_BOMB,
    NO_EXACT_PATH,
    NOT_YOURS,
    ON_WALL,
    OUT_OF_PLAY,
    OWN_SIDE,
    WRONG_MOMENT,
    at,
    sight_fault,
)
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Actions, Rules, State


@kernel
def _lane_fault(rules: Rules, state: State, lane: int) -> int:
    side = state.seat
    if state.cost[at(lane, rules.trench_row[side])] == BLOCKED:
        return ON_WALL
    for gun in range(rules.first_gun[side], rules.first_unit[side + 1]):
        if state.square[gun] == at(lane, rules.trench_row[side]):
            return LANE_HELD
    return ALLOWED


@kernel
def mark_fault(rules: Rules, state: State, side: int, unit: int) -> int:
    if rules.side[unit] != side:
        return NOT_YOURS
    if not state.health[unit]:
        return OUT_OF_PLAY
    for marker in range(0 if rules.stack else state.marked[side]):
        if state.markers[side * MAX_MARKERS + marker] == unit:
            return CARD_TAKEN
    return ALLOWED


@kernel
def shot_fault(rules: Rules, state: State, runner: int, target: int) -> int:
    if rules.side[target] == rules.side[runner]:
        return OWN_SIDE
    if not state.health[target]:
        return OUT_OF_PLAY
    return sight_fault(rules, state, runner, state.square[runner], state.square[target])


@kernel
def _hand_fault(rules: Rules, state: State, receiver: int) -> int:
    carrier = state.carrier[state.seat]
    if rules.side[receiver] != state.seat or rules.kind[receiver] != RUNNER:
        return NOT_YOURS
    if carrier in (NOBODY, receiver) or state.unit not in (carrier, receiver):
        return NO_BOMB
    return ALLOWED if state.square[carrier] == state.square[receiver] else APART


@kernel
def list_options(rules: Rules, state: State) -> None:
    """For every phase but `STEPPING`, whose options are listed when the die is rolled."""
    side, unit, barred, count = state.seat, state.unit, state.barred[state.seat], 0
    own, enemy = rules.first_unit[side], rules.first_unit[1 - side]
    if state.phase == MARKING:
        for other in range(own, rules.first_unit[side + 1]):
            state.options[count] = MARK + other
            count += mark_fault(rules, state, side, other) == ALLOWED
    elif rules.kind[unit] == RUNNER:
        state.options[0], count = RUN, 1
        for other in range(enemy, 0 if barred & rules.bars[unit] else rules.first_unit[2 - side]):
            state.options[count] = SHOOT + other
            count += shot_fault(rules, state, unit, other) == ALLOWED
        for other in range(own, 0 if barred & NO_HAND else rules.first_gun[side]):
            state.options[count] = HAND + other
            count += _hand_fault(rules, state, other) == ALLOWED
    else:
        placing = state.phase == PLACING
        for lane in range(rules.columns if placing or not barred & NO_SHIFT else 0):
            state.options[count] = (PLACE if placing else SHIFT) + lane
            count += _lane_fault(rules, state, lane) == ALLOWED
        state.options[count] = FIRE
        count += not placing and not (count and barred & rules.bars[unit])
    state.option_count = count


@kernel
def legal_actions(rules: Rules, state: State, actions: Actions) -> int:
    count: int = state.option_count
    for index in range(count):
        actions[index] = state.options[index]
    return count


@kernel
def fault(rules: Rules, state: State, action: int) -> int:
    """The rule that an action breaks, or `ALLOWED`. Its object must exist in this game."""
    verb, target = action & VERB, action & OBJECT
    if state.phase == PLACING:
        return _lane_fault(rules, state, target) if verb == PLACE else WRONG_MOMENT
    if state.phase == MARKING:
        return mark_fault(rules, state, state.seat, target) if verb == MARK else WRONG_MOMENT
    if state.phase == STEPPING and verb == STEP:
        for index in range(state.option_count):
            if state.options[index] == action:
                return ALLOWED
        if target == state.square[state.unit]:
            return ENTERED_TWICE
        return ON_WALL if state.cost[target] == BLOCKED else NO_EXACT_PATH
    if state.phase == ACTING and rules.kind[state.unit] == RUNNER:
        if verb == SHOOT:
            return shot_fault(rules, state, state.unit, target)
        return _hand_fault(rules, state, target) if verb == HAND else ALLOWED if verb == RUN else WRONG_MOMENT
    if state.phase == ACTING and verb in (SHIFT, FIRE):
        return _lane_fault(rules, state, target) if verb == SHIFT else ALLOWED
    return WRONG_MOMENT
