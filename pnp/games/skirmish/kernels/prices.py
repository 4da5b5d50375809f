"""Kernels that price a bot's options, in points of its carrier's progress, by the weights of its style."""

from pnp.games.skirmish.kernels.encoding import (
    CANNON,
    FIRE,
    HAND,
    MARK,
    MAX_MARKERS,
    MAX_POINTS,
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
    STRIDE,
    VERB,
)
from pnp.games.skirmish.kernels.ground import (
    ALLOWED,
    at,
    burst_length,
    lane_of,
    row_of,
    shell_damage,
    sight_fault,
    steps_apart,
)
from pnp.games.skirmish.kernels.legality import shot_fault
from pnp.games.skirmish.kernels.styles import (
    AIM,
    BOMB,
    CAUTION,
    CHASE,
    ESCORT,
    FETCH,
    FORESIGHT,
    GUNS,
    HASTE,
    OWN_SIDE_HARM,
    PISTOLS,
    READINESS,
)
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State

NEVER = -1e6
_WIN_POINTS = 12.0
_GUN_STAKE = 4.0
_RUNNER_STAKE = 0.5
_WOUND_SHARE = 0.7
"""Damage that does not kill counts for less: the unit fights on."""
_FETCH_POINTS = 4.0
"""What it takes to land exactly on a bomb, beyond the way there."""


@kernel
def ground_gained(rules: Rules, state: State, side: int, square: int) -> int:
    first = side * SQUARES
    return max(0, int(state.to_go[first + rules.start[side]] - state.to_go[first + square]))


@kernel
def _stake(rules: Rules, state: State, unit: int, square: int, style: int) -> float:
    """What its side loses if the unit dies on this square."""
    if rules.kind[unit] != RUNNER:
        return _GUN_STAKE
    side = rules.side[unit]
    gained = ground_gained(rules, state, side, square)
    bomb: float = rules.weights[style, BOMB]
    if unit == state.carrier[side]:
        return bomb + gained if square != rules.start[side] else bomb / 2
    escort: float = rules.weights[style, ESCORT] * (1 if state.carrier[side] != NOBODY else 3)
    return gained * escort + (_RUNNER_STAKE if square != rules.start[side] else _RUNNER_STAKE / 5)


@kernel
def _wound(rules: Rules, state: State, victim: int, damage: int) -> float:
    damage, health = max(0, damage - rules.armour[victim]), int(state.health[victim])
    return 1.0 if damage >= health else _WOUND_SHARE * damage / health


@kernel
def threat_of(rules: Rules, state: State, attacker: int, origin: int, victim: int, square: int) -> float:
    """The share of a kill that one attack from `origin` does to a victim on `square`, on average."""
    kind, side = rules.kind[attacker], rules.side[attacker]
    lane, ahead = lane_of(origin), (row_of(square) - row_of(origin)) * rules.forward[side]
    if kind == RUNNER:
        if sight_fault(rules, state, attacker, origin, square) != ALLOWED:
            return 0.0
        share = _wound(rules, state, victim, rules.damage[attacker])
    elif abs(lane_of(square) - lane) > (kind == CANNON):
        return 0.0
    elif kind == CANNON:
        share = 0.0
        for roll in range(max(1, ahead - 1), ahead + 2):
            damage = shell_damage(rules, attacker, lane, row_of(origin) + roll * rules.forward[side], square)
            chance = rules.at_least[attacker, roll] - rules.at_least[attacker, roll + 1]
            share += chance * _wound(rules, state, victim, damage)
    elif rules.kind[victim] == RUNNER and 0 < ahead == burst_length(rules, state, origin, side, ahead):
        share = rules.at_least[attacker, ahead] * _wound(rules, state, victim, rules.damage[attacker])
    else:
        return 0.0
    return float(share * rules.hit_chance[attacker] * max(0, 1 - rules.cover[square] / rules.cover_die))


@kernel
def danger(rules: Rules, state: State, runner: int, square: int) -> float:
    """The share of a kill that all the enemy could do to the runner there, with one attack each.

    A weapon that its owner never fires is no threat, or going without it would seem to cost nothing.
    """
    enemy_side, threat = 1 - rules.side[runner], 0.0
    for enemy in range(rules.first_unit[enemy_side], rules.first_unit[enemy_side + 1]):
        if state.health[enemy] and not state.barred[enemy_side] & rules.bars[enemy]:
            threat += threat_of(rules, state, enemy, state.square[enemy], runner, square)
    return threat


@kernel
def run_on(rules: Rules, state: State, runner: int) -> int:
    """Where a mean move by the shortest way takes a carrier."""
    side, square, points = rules.side[runner], int(state.square[runner]), rules.pace[runner]
    first = side * SQUARES
    while state.to_go[first + square] > 1:
        onward = square
        for step in (1, -1, STRIDE * rules.forward[side]):
            if state.to_go[first + square + step] + state.cost[square + step] == state.to_go[first + square]:
                onward = square + step
        points -= state.cost[onward]
        if points < 0 or onward == square:
            break
        square = onward
    return square


@kernel
def _fire_worth(rules: Rules, state: State, gun: int, origin: int, style: int, later: bool) -> float:
    """If it fires `later`, the enemy's carrier may have run on."""
    side, worth = rules.side[gun], 0.0
    if state.barred[side] & rules.bars[gun]:
        return 0.0
    for victim in range(rules.units):
        square = origin if victim == gun else state.square[victim]
        if square == NOWHERE or abs(lane_of(square) - lane_of(origin)) > 1:
            continue
        harm = threat_of(rules, state, gun, origin, victim, square) * _stake(
            rules, state, victim, square, style
        )
        if later and victim == state.carrier[1 - side]:
            square = run_on(rules, state, victim)
            then = threat_of(rules, state, gun, origin, victim, square) * _stake(
                rules, state, victim, square, style
            )
            harm += rules.weights[style, FORESIGHT] * (then - harm)
        worth += harm if rules.side[victim] != side else -rules.weights[style, OWN_SIDE_HARM] * harm
    return float(rules.weights[style, GUNS] * worth)


@kernel
def _shot_worth(rules: Rules, state: State, runner: int, target: int, style: int) -> float:
    square = state.square[target]
    harm = threat_of(rules, state, runner, state.square[runner], target, square)
    return float(rules.weights[style, PISTOLS] * harm * _stake(rules, state, target, square, style))


@kernel
def _goal(rules: Rules, state: State, runner: int, style: int) -> tuple[int, float]:
    """Whose dropped bomb a runner without one makes for, or `NOBODY` to chase; and what a move is worth."""
    side, square = rules.side[runner], state.square[runner]
    enemy, fetch = 1 - side, rules.weights[style, FETCH]
    bomb, worth = NOBODY, rules.weights[style, CHASE] if state.carrier[enemy] != NOBODY else 0.1
    if state.dropped[side] != NOWHERE:
        bomb, worth = side, fetch * (1.0 + 4.0 / (2 + state.to_bomb[side * SQUARES + square]))
    if state.dropped[enemy] not in (NOWHERE, rules.start[enemy]):
        urge = fetch * (1.0 + 6.0 / (2 + state.to_bomb[enemy * SQUARES + square]))
        if urge > worth or bomb == NOBODY:
            bomb, worth = enemy, urge
    return bomb, worth


@kernel
def _step_worth(rules: Rules, state: State, runner: int, square: int, style: int, floor: float) -> float:
    side = rules.side[runner]
    if runner == state.carrier[side]:
        to_go = state.to_go[side * SQUARES + square]
        if to_go == 0:
            return -NEVER
        worth = -float(to_go)
    elif square in (state.dropped[side], state.dropped[1 - side]) and square != rules.start[1 - side]:
        worth = 2 * _FETCH_POINTS
    else:
        bomb, quarry = _goal(rules, state, runner, style)[0], state.carrier[1 - side]
        gap = 0 if quarry == NOBODY else steps_apart(square, state.square[quarry])
        if bomb != NOBODY:  # Any move can land on it from as near as the lowest roll, and none from nearer.
            worth = -float(max(state.to_bomb[bomb * SQUARES + square], 2, rules.move_dice[runner]))
        else:
            worth = -float(max(gap, rules.range[runner]))
    caution = rules.weights[style, CAUTION]
    threat = min(danger(rules, state, runner, square), 1.0) if caution and worth > floor else 0.0
    return float(worth - caution * threat * _stake(rules, state, runner, square, style))


@kernel
def arrival_chance(rules: Rules, state: State, carrier: int) -> float:
    """That its next move reaches the enemy's trench."""
    to_go = state.to_go[rules.side[carrier] * SQUARES + state.square[carrier]]
    return float(rules.move_at_least[carrier, min(to_go, MAX_POINTS + 1)])


@kernel
def _run_worth(rules: Rules, state: State, runner: int, style: int) -> float:
    if runner != state.carrier[rules.side[runner]]:
        return _goal(rules, state, runner, style)[1]
    return float(
        rules.weights[style, HASTE] * rules.pace[runner] + _WIN_POINTS * arrival_chance(rules, state, runner)
    )


@kernel
def mark_worth(rules: Rules, state: State, unit: int, style: int) -> float:
    """What the unit could do with a turn in this round."""
    side = rules.side[unit]
    is_barred = state.barred[side] & rules.bars[unit]
    if rules.kind[unit] != RUNNER:
        if is_barred or not rules.weights[style, GUNS]:
            return -1.0
        worth = _fire_worth(rules, state, unit, state.square[unit], style, state.marked[side] > 0)
        worth += rules.weights[style, READINESS] * (rules.kind[unit] == CANNON)
        for marker in range(side * MAX_MARKERS, side * MAX_MARKERS + state.marked[side]):
            worth /= 1 + (state.markers[marker] == unit)  # By then its target may be dead or gone.
        if state.carrier[1 - side] == NOBODY or state.barred[side] & NO_SHIFT:
            return float(worth)
        in_line = at(lane_of(state.square[state.carrier[1 - side]]), rules.trench_row[side])
        aimed = rules.weights[style, AIM] * _fire_worth(rules, state, unit, in_line, style, True)
        return float(max(worth, aimed))
    worth = _run_worth(rules, state, unit, style)
    for target in range(rules.first_unit[1 - side], 0 if is_barred else rules.first_unit[2 - side]):
        if shot_fault(rules, state, unit, target) == ALLOWED:
            worth = max(worth, _shot_worth(rules, state, unit, target, style))
    return worth


@kernel
def _fitness(rules: Rules, state: State, runner: int) -> float:
    """To carry the bomb."""
    return float(rules.pace[runner] * (1 + state.health[runner] + 2 * rules.armour[runner]))


@kernel
def worth_of(rules: Rules, state: State, action: int, style: int, floor: float) -> float:
    """A worth that cannot be above `floor` may be overstated, up to that."""
    verb, target, side, unit = action & VERB, action & OBJECT, state.seat, state.unit
    if verb == MARK:
        is_decoy = state.marked[side] == rules.turns_per_round
        return 0.0 if is_decoy else mark_worth(rules, state, target, style)
    if verb == STEP:
        return _step_worth(rules, state, unit, target, style, floor)
    if verb == RUN:
        return _run_worth(rules, state, unit, style)
    if verb == PLACE:
        # A cannon stands a lane aside, where its splash covers the enemy's route and spares its own.
        theirs, aside = lane_of(rules.start[1 - side]), 1 if rules.kind[unit] == CANNON else 0
        away = 1 if theirs >= lane_of(rules.start[side]) else -1
        return float(-0.4 * abs(target - theirs - aside * away))
    if not rules.weights[style, PISTOLS]:
        return 0.0 if verb == SHIFT else NEVER
    if verb == SHOOT:
        return _shot_worth(rules, state, unit, target, style)
    if verb == HAND:
        fitter = target == unit and _fitness(rules, state, unit) > _fitness(rules, state, state.carrier[side])
        return 1.0 if fitter else NEVER
    if verb == FIRE:
        worth = _fire_worth(rules, state, unit, state.square[unit], style, False)
        return worth if worth > 0 else NEVER + worth
    worth = _fire_worth(rules, state, unit, at(target, rules.trench_row[side]), style, True)
    quarry = state.carrier[1 - side]
    off_line = abs(target - lane_of(state.square[quarry])) if quarry != NOBODY else 0
    return float(rules.weights[style, AIM] * max(worth, 0.0) - 0.15 * off_line)
