"""Kernels that play a skirmish: the set-up, each action, and all that follows it by itself."""

from pnp.games.skirmish.kernels.encoding import (
    ACTING,
    ATTACKS,
    BOMB_DELIVERED,
    CANNON,
    COVER_ROLL,
    DAMAGE,
    DEATHS,
    DROPPED,
    DROPS,
    FIRE,
    FRIENDLY_DAMAGE,
    FRIENDLY_KILLS,
    HAND,
    HAND_OFFS,
    HIT_ROLL,
    KILLED,
    KILLS,
    LEAD_ROLL,
    MACHINE_GUN,
    MARK,
    MARKING,
    MAX_MARKERS,
    MOVE_ROLL,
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
    SHELTERED,
    SHIFT,
    SHOOT,
    SOUTH,
    STAYED,
    STEP,
    STEPPING,
    STRIDE,
    TURN_LOST,
    TURNS,
    UNHURT,
    VERB,
    WEAPON_ROLL,
    WOUNDED,
)
from pnp.games.skirmish.kernels.ground import (
    at,
    burst_length,
    drop_bomb,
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
def _roll(state: State, why: int, unit: int, dice: int, die: int, chance: Stream) -> int:
    total = 0
    for _ in range(dice):
        face = 1 + below(chance, die)
        _log(state, why, unit, face)
        total += face
    return total


@kernel
def _hurt(rules: Rules, state: State, victim: int, damage: int) -> None:
    side, square = rules.side[victim], state.square[victim]
    friendly, credit = side == state.seat, rules.counters_at[state.unit]
    damage = min(damage, state.health[victim])
    state.health[victim] -= damage
    state.counters[credit + (FRIENDLY_DAMAGE if friendly else DAMAGE)] += damage
    _log(state, WOUNDED if state.health[victim] else KILLED, victim, square)
    if state.health[victim]:
        return
    state.counters[credit + (FRIENDLY_KILLS if friendly else KILLS)] += 1
    state.counters[rules.counters_at[victim] + DEATHS] += 1
    state.fell_in_round[victim] = state.rounds + 1
    if rules.kind[victim] == RUNNER:
        state.square[victim], state.health[victim] = rules.start[side], rules.hit_points[victim]
    else:
        state.square[victim] = NOWHERE
        state.in_play[side] -= 1
    if victim == state.carrier[side]:
        drop_bomb(rules, state, side, square)
        state.counters[DROPS] += 1
        _log(state, DROPPED, victim, square)


@kernel
def _strike(rules: Rules, state: State, victim: int, damage: int, chance: Stream) -> None:
    """Armour comes off the damage first, and cover may stop what is left."""
    square = state.square[victim]
    cover = rules.cover[square]
    if damage <= rules.armour[victim]:
        _log(state, UNHURT, victim, square)
    elif cover and _roll(state, COVER_ROLL, victim, 1, rules.cover_die, chance) <= cover:
        _log(state, SHELTERED, victim, square)
    else:
        _hurt(rules, state, victim, damage - rules.armour[victim])


@kernel
def _attack(rules: Rules, state: State, target: int, chance: Stream) -> None:
    """Each unit is judged once, where it stood, so a runner that returns to its trench is not hit again."""
    side, unit = state.seat, state.unit
    weapon, origin, dice, die = rules.kind[unit], state.square[unit], rules.dice[unit], rules.die[unit]
    state.counters[rules.counters_at[unit] + ATTACKS] += 1
    could_miss = weapon != RUNNER and rules.hits_on[unit] > dice
    if could_miss and _roll(state, HIT_ROLL, unit, dice, die, chance) < rules.hits_on[unit]:
        return
    state.roll = _roll(state, WEAPON_ROLL, unit, dice, die, chance)
    reach = burst_length(rules, state, origin, side, state.roll) if weapon == MACHINE_GUN else state.roll
    ahead = reach * rules.forward[side]
    for victim in range(rules.units):
        square = state.square[victim]
        if weapon == CANNON:
            damage = shell_damage(rules, unit, lane_of(origin), row_of(origin) + ahead, square)
        elif weapon == MACHINE_GUN:
            damage = (rules.kind[victim] == RUNNER and square == origin + ahead * STRIDE) * rules.damage[unit]
        else:
            damage = (victim == target and state.roll >= rules.hits_on[unit]) * rules.damage[unit]
        if damage and state.health[victim]:
            _strike(rules, state, victim, damage, chance)


@kernel
def _recover_bombs(rules: Rules, state: State, side: int) -> None:
    enemy = 1 - side
    for runner in range(rules.first_unit[side], rules.first_gun[side]):
        square = state.square[runner]
        if square == state.dropped[side]:
            state.carrier[side], state.dropped[side] = runner, NOWHERE
            state.counters[RECOVERIES] += 1
            _log(state, RECOVERED, runner, square)
        if square == state.dropped[enemy] and square != rules.start[enemy]:
            drop_bomb(rules, state, enemy, rules.start[enemy])
            state.counters[RETURNS] += 1
            _log(state, RETURNED, runner, square)


@kernel
def _choose_leader(rules: Rules, state: State, chance: Stream) -> None:
    if rules.leaders_alternate:
        state.leader = state.rounds % 2
    elif rules.lead_die:
        south = 1 + below(chance, rules.lead_die)
        north = 1 + below(chance, rules.lead_die - 1)  # As if a tie were rolled again.
        north += north >= south
        _log(state, LEAD_ROLL, SOUTH, south)
        _log(state, LEAD_ROLL, NORTH, north)
        state.leader = north > south


@kernel
def _next_turn(rules: Rules, state: State) -> bool:
    """Reveals markers until one names a unit that can act. False when the round has none left."""
    stride = 2 if state.solo else 1
    for slot in range(state.slot + stride, 2 * rules.turns_per_round, stride):
        side, marker = slot % 2 ^ state.leader, slot // 2
        state.slot, state.turns = slot, state.turns + 1
        _recover_bombs(rules, state, side)
        unit = state.markers[side * MAX_MARKERS + marker] if marker < state.marked[side] else NOBODY
        if unit != NOBODY and state.fell_in_round[unit] <= state.rounds:
            state.phase, state.seat, state.unit = ACTING, side, unit
            turn = state.rounds * MAX_MARKERS + marker * rules.stack
            state.occasion = 1 + turn * (rules.units + 1) + unit
            state.counters[rules.counters_at[unit] + TURNS] += 1
            return True
        state.stuck_turns += 1
        if unit != NOBODY:
            _log(state, TURN_LOST, unit, state.square[unit])
    return False


@kernel
def _play_on(rules: Rules, state: State, chance: Stream) -> None:
    """To the next choice, or to the round limit."""
    if state.phase == PLACING:
        for gun in range(rules.units):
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
        if not state.solo:
            _choose_leader(rules, state, chance)
    if not _next_turn(rules, state):
        state.phase, state.seat, state.unit = MARKING, SOUTH, NOBODY
        state.marked[SOUTH] = state.marked[NORTH] = state.midway = 0
        state.occasion = (1 + state.rounds * MAX_MARKERS) * (rules.units + 1)
        state.rounds += 1
        if state.rounds == rules.round_limit:
            finish(state, 0, ROUND_LIMIT)


@kernel
def _roll_walls(rules: Rules, state: State, chance: Stream) -> None:
    """A roll that names the lane of another wall in its row is rolled again."""
    wall = 0
    while wall < rules.wall_count:
        lane, is_free = 1 + below(chance, rules.wall_lanes), True
        for other in range(wall):
            is_free &= rules.wall_rows[other] != rules.wall_rows[wall] or state.layout[other] != lane
        state.layout[wall] = lane
        wall += is_free


@kernel
def new_game(rules: Rules, state: State, chance: Stream) -> None:
    if not state.layout_fixed:
        _roll_walls(rules, state, chance)
    lay_walls(rules, state)
    measure_ground(rules, state)
    state.carrier[NORTH] = NOBODY
    for side in range(1 if state.solo else 2):
        first, end = rules.first_unit[side], rules.first_unit[side + 1]
        state.in_play[side], state.carrier[side] = end - first, first
        for unit in range(first, end):
            state.health[unit] = rules.hit_points[unit]
            state.square[unit] = rules.start[side] if rules.kind[unit] == RUNNER else NOWHERE
    state.phase = PLACING
    _play_on(rules, state, chance)
    list_options(rules, state)


@kernel
def winning_row(rules: Rules, state: State, unit: int) -> int:
    side = rules.side[unit]
    row: int = rules.trench_row[1 - side] if unit == state.carrier[side] else NO_ROW
    return row


@kernel
def apply(rules: Rules, state: State, action: int, chance: Stream) -> None:
    verb, target, side, unit = action & VERB, action & OBJECT, state.seat, state.unit
    state.log_length, state.roll, state.midway = 0, 0, 1
    if verb == MARK:
        state.markers[side * MAX_MARKERS + state.marked[side]] = target
        state.marked[side] += 1
    elif verb in (PLACE, SHIFT):
        state.square[unit] = at(target, rules.trench_row[side])
    elif verb == RUN:
        state.only_ran = state.option_count == 1
        state.roll = _roll(state, MOVE_ROLL, unit, rules.move_dice[unit], rules.move_die[unit], chance)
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
        _attack(rules, state, target, chance)
    _play_on(rules, state, chance)
    list_options(rules, state)
