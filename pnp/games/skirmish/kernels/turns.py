"""Kernels that play a skirmish: the set-up, each action, and all that follows it by itself."""

from pnp.games.skirmish.kernels.encoding import (
    ACTING,
    ATTACKS,
    BOMB_DELIVERED,
    CANNON,
    DAMAGE,
    DEATHS,
    DROPPED,
    DROPS,
    FIRE,
    FRIENDLY_DAMAGE,
    FRIENDLY_KILLS,
    HAND,
    HAND_OFFS,
    KILLED,
    KILLS,
    MACHINE_GUN,
    MARK,
    MARKING,
    MAX_MARKERS,
    NO_ROW,
    NOBODY,
    NORTH,
    NOWHERE,
    OBJECT,
    PLACE,
    PLACING,
    RECOVERED,
    RECOVERIES,
    RETURNED,
    RETURNS,
    ROUND_LIMIT,
    RUN,
    RUNNER,
    SHIFT,
    SHOOT,
    SOUTH,
    STAYED,
    STEP,
    STEPPING,
    STRIDE,
    TURN_LOST,
    TURNS,
    VERB,
    WOUNDED,
)
from pnp.games.skirmish.kernels.ground import (
    at,
    burst_length,
    lane_of,
    lay_walls,
    list_steps,
    measure_ground,
    row_of,
    shell_damage,
)
from pnp.games.skirmish.kernels.legality import list_options
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State, finish
from pnp.play.compiled.streams import Stream, below


@kernel
def _log(state: State, what: int, unit: int, square: int) -> None:
    end = state.log_length
    state.log[end], state.log[end + 1], state.log[end + 2] = what, unit, square
    state.log_length = end + 3


@kernel
def _hurt(rules: Rules, state: State, victim: int, damage: int) -> None:
    side, kind, square = rules.side[victim], rules.kind[victim], state.square[victim]
    friendly, weapon = side == state.seat, rules.kind[state.unit]
    damage = min(damage, state.health[victim])
    state.health[victim] -= damage
    state.counters[(FRIENDLY_DAMAGE if friendly else DAMAGE) + weapon] += damage
    _log(state, WOUNDED if state.health[victim] else KILLED, victim, square)
    if state.health[victim]:
        return
    state.counters[(FRIENDLY_KILLS if friendly else KILLS) + weapon] += 1
    state.counters[DEATHS + kind] += 1
    state.fell_in_round[victim] = state.rounds + 1
    if kind == RUNNER:
        state.square[victim], state.health[victim] = rules.start[side], rules.hit_points[RUNNER]
    else:
        state.square[victim] = NOWHERE
        state.in_play[side] -= 1
    if victim == state.carrier[side]:
        state.carrier[side], state.dropped[side] = NOBODY, square
        state.counters[DROPS] += 1
        _log(state, DROPPED, victim, square)


@kernel
def _attack(rules: Rules, state: State, target: int) -> None:
    """Each unit is judged once, where it stood, so a runner that returns to its trench is not hit again."""
    side, weapon, origin = state.seat, rules.kind[state.unit], state.square[state.unit]
    reach = burst_length(rules, state, origin, side, state.roll) if weapon == MACHINE_GUN else state.roll
    ahead = reach * rules.forward[side]
    state.counters[ATTACKS + weapon] += 1
    for victim in range(2 * rules.army):
        square = state.square[victim]
        if weapon == CANNON:
            damage = shell_damage(rules, lane_of(origin), row_of(origin) + ahead, square)
        elif weapon == MACHINE_GUN:
            hit = rules.kind[victim] == RUNNER and square == origin + ahead * STRIDE
            damage = hit * rules.damage[MACHINE_GUN]
        else:
            damage = (victim == target and state.roll >= rules.hits_on) * rules.damage[RUNNER]
        if damage and state.health[victim]:
            _hurt(rules, state, victim, damage)


@kernel
def _recover_bombs(rules: Rules, state: State, side: int) -> None:
    enemy = 1 - side
    for runner in range(side * rules.army, side * rules.army + rules.runners):
        square = state.square[runner]
        if square == state.dropped[side]:
            state.carrier[side], state.dropped[side] = runner, NOWHERE
            state.counters[RECOVERIES] += 1
            _log(state, RECOVERED, runner, square)
        if square == state.dropped[enemy] and square != rules.start[enemy]:
            state.dropped[enemy] = rules.start[enemy]
            state.counters[RETURNS] += 1
            _log(state, RETURNED, runner, square)


@kernel
def _next_turn(rules: Rules, state: State) -> bool:
    """Reveals markers until one names a unit that can act. False when the round has none left."""
    stride = 2 if state.solo else 1
    for slot in range(state.slot + stride, 2 * rules.turns_per_round, stride):
        side, marker = slot % 2, slot // 2
        state.slot, state.turns = slot, state.turns + 1
        _recover_bombs(rules, state, side)
        unit = state.markers[side * MAX_MARKERS + marker] if marker < state.marked[side] else NOBODY
        if unit != NOBODY and state.fell_in_round[unit] <= state.rounds:
            state.phase, state.seat, state.unit = ACTING, side, unit
            state.counters[TURNS + rules.kind[unit]] += 1
            return True
        state.stuck_turns += 1
        if unit != NOBODY:
            _log(state, TURN_LOST, unit, state.square[unit])
    return False


@kernel
def _play_on(rules: Rules, state: State) -> None:
    """To the next choice, or to the round limit."""
    if state.phase == PLACING:
        for gun in range(2 * rules.army):
            if state.health[gun] and state.square[gun] == NOWHERE:
                state.seat, state.unit = rules.side[gun], gun
                return
        state.phase, state.unit = MARKING, NOBODY
    if state.phase == MARKING:
        for side in range(2):
            cards = state.in_play[side] * (MAX_MARKERS if rules.stack else 1)
            if state.marked[side] < min(cards, rules.turns_per_round + 1):
                state.seat = side
                return
        state.slot = -2 if state.solo else -1
    if not _next_turn(rules, state):
        state.phase, state.seat, state.unit = MARKING, SOUTH, NOBODY
        state.marked[SOUTH] = state.marked[NORTH] = 0
        state.rounds += 1
        if state.rounds == rules.round_limit:
            finish(state, 0, ROUND_LIMIT)


@kernel
def new_game(rules: Rules, state: State, chance: Stream) -> None:
    for wall in range(0 if state.layout_fixed else rules.wall_count):
        state.layout[wall] = 1 + below(chance, rules.wall_lanes)
    lay_walls(rules, state)
    measure_ground(rules, state)
    state.carrier[NORTH] = NOBODY
    for side in range(1 if state.solo else 2):
        state.in_play[side], state.carrier[side] = rules.army, side * rules.army
        for unit in range(side * rules.army, (side + 1) * rules.army):
            state.health[unit] = rules.hit_points[rules.kind[unit]]
            state.square[unit] = rules.start[side] if rules.kind[unit] == RUNNER else NOWHERE
    has_guns = rules.army > rules.runners
    state.phase, state.unit = (PLACING, rules.runners) if has_guns else (MARKING, NOBODY)
    list_options(rules, state)


@kernel
def winning_row(rules: Rules, state: State, unit: int) -> int:
    side = rules.side[unit]
    row: int = rules.trench_row[1 - side] if unit == state.carrier[side] else NO_ROW
    return row


@kernel
def apply(rules: Rules, state: State, action: int, chance: Stream) -> None:
    verb, target, side, unit = action & VERB, action & OBJECT, state.seat, state.unit
    state.log_length = state.roll = 0
    if verb == MARK:
        state.markers[side * MAX_MARKERS + state.marked[side]] = target
        state.marked[side] += 1
    elif verb in (PLACE, SHIFT):
        state.square[unit] = at(target, rules.trench_row[side])
    elif verb == RUN:
        state.only_ran, state.roll = state.option_count == 1, 1 + below(chance, rules.move_die)
        origin = state.square[unit]
        state.option_count = list_steps(state, origin, state.roll, winning_row(rules, state, unit), NOWHERE)
        if state.option_count:
            state.phase = STEPPING
            return
        state.stuck_turns += 1
        _log(state, STAYED, unit, origin)
    elif verb == STEP:
        state.forced_turns += state.only_ran and state.option_count == 1
        state.square[unit] = target
        if row_of(target) == winning_row(rules, state, unit):
            finish(state, 1 << side, BOMB_DELIVERED)
            return
    elif verb == HAND:
        state.carrier[side] = target
        state.counters[HAND_OFFS] += 1
    elif verb in (SHOOT, FIRE):
        state.forced_turns += state.option_count == 1
        state.roll = 1 + below(chance, rules.die[rules.kind[unit]])
        _attack(rules, state, target)
    _play_on(rules, state)
    list_options(rules, state)
