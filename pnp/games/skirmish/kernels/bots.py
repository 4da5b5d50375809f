"""Kernels that choose: `random`, `greedy` and the scripted `carrier`.

`greedy` prices each option in points of its carrier's progress, and takes the dearest.
"""

import math

from pnp.games.skirmish.kernels.encoding import (
    CANNON,
    FIRE,
    HAND,
    MARK,
    MAX_MARKERS,
    NO_SHIFT,
    NOBODY,
    NOWHERE,
    OBJECT,
    PLACE,
    RUN,
    RUNNER,
    SHIFT,
    SHOOT,
    SQUARES,
    STEP,
    VERB,
)
from pnp.games.skirmish.kernels.ground import (
    ALLOWED,
    at,
    burst_length,
    lane_of,
    points_apart,
    row_of,
    shell_damage,
    sight_fault,
)
from pnp.games.skirmish.kernels.legality import legal_actions, shot_fault
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Actions, Rules, State
from pnp.play.compiled.streams import Stream, below

SCRIPTED = {
    "greedy": "takes the move that looks best now",
    "carrier": "only ever runs the bomb, by the shortest way, and fetches it when it falls",
}
GREEDY = 0

_BOMB_STAKE = 4.0
"""What a carrier's death costs, beyond the ground that it had gained."""
_GUN_STAKE = 4.0
_RUNNER_STAKE = 0.5
_ESCORT_SHARE = 0.2
"""What a runner's progress is worth without the bomb."""
_WOUND_SHARE = 0.7
"""Damage that does not kill counts for less: the unit fights on."""
_OWN_SIDE_WEIGHT = 2.0
_AIM_SHARE = 0.5
"""A gun that moves fires a round later, when its target may have gone."""
_CAUTION = 0.3
"""How far a runner expects a threat to be carried out before it moves again."""
_CHASE_WORTH = 0.7
_FETCH_POINTS = 4.0
"""What it takes to land exactly on a bomb, beyond the way there."""
_NOISE = 0.3
"""Breaks ties, and keeps two greedy bots out of a rut."""
_NEVER = -1e6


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
def _stake(rules: Rules, state: State, unit: int, square: int) -> float:
    """What its side loses if the unit dies on this square."""
    if rules.kind[unit] != RUNNER:
        return _GUN_STAKE
    side = rules.side[unit]
    gained = points_apart(rules, at(lane_of(square), rules.trench_row[side]), square)
    if unit == state.carrier[side]:
        return _BOMB_STAKE + gained if square != rules.start[side] else _BOMB_STAKE / 2
    return _RUNNER_STAKE + gained * (_ESCORT_SHARE if state.carrier[side] != NOBODY else 3 * _ESCORT_SHARE)


@kernel
def _wound(damage: int, health: int) -> float:
    return 1.0 if damage >= health else _WOUND_SHARE * damage / health


@kernel
def _threat(rules: Rules, state: State, attacker: int, origin: int, victim: int, square: int) -> float:
    """The share of a kill that one attack from `origin` does to a victim on `square`, on average."""
    kind, side, health = rules.kind[attacker], rules.side[attacker], state.health[victim]
    die: int = rules.die[kind]
    lane, ahead = lane_of(origin), (row_of(square) - row_of(origin)) * rules.forward[side]
    if kind == RUNNER:
        hits = max(0, die + 1 - rules.hits_on) * (sight_fault(rules, state, origin, square) == ALLOWED)
    elif abs(lane_of(square) - lane) > (kind == CANNON):
        return 0.0
    elif kind == CANNON:
        share = 0.0
        for roll in range(max(1, ahead - 1), min(die, ahead + 1) + 1):
            row = row_of(origin) + roll * rules.forward[side]
            share += _wound(shell_damage(rules, lane, row, square), health)
        return share / die
    else:
        reached = rules.kind[victim] == RUNNER and 0 < ahead <= burst_length(rules, state, origin, side, die)
        hits = reached * (die + 1 - ahead)
    return float(hits * _wound(rules.damage[kind], health) / die)


@kernel
def _fire_worth(rules: Rules, state: State, gun: int, origin: int) -> float:
    """It never fires where its own carrier could be hit, nor any runner of its own out in the field."""
    side, worth = rules.side[gun], 0.0
    if state.barred[side] >> rules.kind[gun] & 1:
        return 0.0
    for victim in range(2 * rules.army):
        square = origin if victim == gun else state.square[victim]
        if square == NOWHERE or abs(lane_of(square) - lane_of(origin)) > 1:
            continue
        harm = _threat(rules, state, gun, origin, victim, square) * _stake(rules, state, victim, square)
        if rules.side[victim] != side:
            worth += harm
        elif harm and (victim == state.carrier[side] or row_of(square) != rules.trench_row[side]):
            return -_BOMB_STAKE
        else:
            worth -= _OWN_SIDE_WEIGHT * harm
    return worth


@kernel
def _shot_worth(rules: Rules, state: State, runner: int, target: int) -> float:
    square = state.square[target]
    harm = _threat(rules, state, runner, state.square[runner], target, square)
    return harm * _stake(rules, state, target, square)


@kernel
def _errand(rules: Rules, state: State, runner: int) -> tuple[int, float]:
    """The square that a runner without the bomb makes for, and what a move that way is worth."""
    side, square = rules.side[runner], state.square[runner]
    own_bomb, enemy_bomb, enemy_carrier = (
        state.dropped[side],
        state.dropped[1 - side],
        state.carrier[1 - side],
    )
    goal, worth = NOWHERE, 0.1
    if enemy_carrier != NOBODY:
        goal, worth = state.square[enemy_carrier], _CHASE_WORTH
    if own_bomb != NOWHERE:
        goal, worth = own_bomb, 1.0 + 4.0 / (2 + points_apart(rules, square, own_bomb))
    if enemy_bomb not in (NOWHERE, rules.start[1 - side]):
        urge = 1.0 + 6.0 / (2 + points_apart(rules, square, enemy_bomb))
        if urge > worth:
            goal, worth = enemy_bomb, urge
    return goal, worth


@kernel
def _step_worth(rules: Rules, state: State, runner: int, square: int, wary: bool) -> float:
    side = rules.side[runner]
    if runner == state.carrier[side]:
        to_go = state.to_go[side * SQUARES + square]
        if to_go == 0:
            return -_NEVER
        worth = -float(to_go)
    else:
        goal = _errand(rules, state, runner)[0]
        gap = 0 if goal == NOWHERE else points_apart(rules, square, goal)
        on_bomb = square in (state.dropped[side], state.dropped[1 - side]) and square != rules.start[1 - side]
        worth = 2 * _FETCH_POINTS if on_bomb else -float(max(gap, 2))
    threat = 0.0
    for enemy in range((1 - side) * rules.army, (2 - side) * rules.army if wary else 0):
        if state.health[enemy]:
            threat += _threat(rules, state, enemy, state.square[enemy], runner, square)
    return worth - _CAUTION * min(threat, 1.0) * _stake(rules, state, runner, square)


@kernel
def _run_worth(rules: Rules, state: State, runner: int) -> float:
    side = rules.side[runner]
    if runner != state.carrier[side]:
        return _errand(rules, state, runner)[1]
    stride: float = (rules.move_die + 1) / 2
    to_go: int = state.to_go[side * SQUARES + state.square[runner]]
    return stride + 3 * _BOMB_STAKE * max(0, int(rules.move_die) + 1 - to_go) / int(rules.move_die)


@kernel
def mark_worth(rules: Rules, state: State, unit: int, strategy: int) -> float:
    """What the unit could do if its turn came now."""
    side = rules.side[unit]
    armed = strategy == GREEDY and not state.barred[side] >> rules.kind[unit] & 1
    if rules.kind[unit] != RUNNER:
        if not armed:
            return -1.0
        worth = _fire_worth(rules, state, unit, state.square[unit])
        for marker in range(side * MAX_MARKERS, side * MAX_MARKERS + state.marked[side]):
            worth /= 1 + (state.markers[marker] == unit)  # By then its target may be dead or gone.
        if state.carrier[1 - side] == NOBODY or state.barred[side] & NO_SHIFT:
            return worth
        in_line = at(lane_of(state.square[state.carrier[1 - side]]), rules.trench_row[side])
        return max(worth, _AIM_SHARE * _fire_worth(rules, state, unit, in_line))
    worth = _run_worth(rules, state, unit)
    for target in range((1 - side) * rules.army, (2 - side) * rules.army if armed else 0):
        if shot_fault(rules, state, unit, target) == ALLOWED:
            worth = max(worth, _shot_worth(rules, state, unit, target))
    return worth


@kernel
def _worth(rules: Rules, state: State, action: int, strategy: int) -> float:
    fights = strategy == GREEDY
    verb, target, side, unit = action & VERB, action & OBJECT, state.seat, state.unit
    if verb == MARK:
        is_decoy = state.marked[side] == rules.turns_per_round
        return 0.0 if is_decoy else mark_worth(rules, state, target, strategy)
    if verb == STEP:
        return _step_worth(rules, state, unit, target, fights)
    if verb == RUN:
        return _run_worth(rules, state, unit)
    if verb == PLACE:
        # A cannon stands a lane aside, where its splash covers the enemy's route and spares its own.
        theirs, aside = lane_of(rules.start[1 - side]), 1 if rules.kind[unit] == CANNON else 0
        away = 1 if theirs >= lane_of(rules.start[side]) else -1
        return -0.4 * abs(target - theirs - aside * away)
    if not fights:
        return 0.0 if verb == SHIFT else _NEVER
    if verb == SHOOT:
        return _shot_worth(rules, state, unit, target)
    if verb == HAND:
        fitter = target == unit and state.health[unit] > state.health[state.carrier[side]]
        return 1.0 if fitter else _NEVER
    origin = state.square[unit] if verb == FIRE else at(target, rules.trench_row[side])
    worth = _fire_worth(rules, state, unit, origin)
    if verb == FIRE:
        return worth if worth > 0 else _NEVER + worth
    quarry = state.carrier[1 - side]
    off_line = abs(target - lane_of(state.square[quarry])) if quarry != NOBODY else 0
    return _AIM_SHARE * max(worth, 0.0) - 0.15 * off_line


@kernel
def scripted_action(rules: Rules, state: State, strategy: int, bot_rng: Stream) -> int:
    best: int = state.options[0]
    best_worth = -math.inf
    for index in range(state.option_count if state.option_count > 1 else 0):
        action = state.options[index]
        worth = _worth(rules, state, action, strategy) + _NOISE / 1024 * below(bot_rng, 1024)
        if worth > best_worth:
            best, best_worth = action, worth
    return best


@kernel
def playout_action(rules: Rules, state: State, bot_rng: Stream) -> int:
    return scripted_action(rules, state, GREEDY, bot_rng)


@kernel
def candidates(rules: Rules, state: State, actions: Actions, bot_rng: Stream) -> int:
    choice, count = scripted_action(rules, state, GREEDY, bot_rng), legal_actions(rules, state, actions)
    for index in range(count):
        if actions[index] == choice:
            actions[index], actions[0] = actions[0], choice
    return count
