"""Kernels that describe a position to the network, as cues: numbered facts about one side's bomb.

Places are measured from the bomb and distances in moves, so the cues suit any board and any army. They
come only from what both players can see. After changing one, run `benchmarks/fit_skirmish.py`.
"""

from pnp.games.skirmish.kernels.encoding import CANNON, MARKING, NOBODY, SQUARES
from pnp.games.skirmish.kernels.ground import lane_of, row_of
from pnp.games.skirmish.kernels.prices import arrival_chance, danger, run_on, threat_of
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State

_USUAL_PACE, _USUAL_RUNNERS, _USUAL_GUNS = 2.5, 3, 2
_STAGES, _ZONES, _GAPS, _ROWS, _LANES = 16, 3, 12, 12, 4
"""How finely the way to go (twice), the way to a dropped bomb, and a unit's offset are told apart."""
_ROWS_BEHIND = 4
_PLACES = _ROWS * _LANES

_LEAD = 0
_SHARE = _LEAD + 6
_ARRIVAL = _SHARE + 3
_HOME = _ARRIVAL + 1
_STAGE = _HOME + 1
_WOUNDS = _STAGE + 2 * _STAGES
_DANGER = _WOUNDS + _STAGES
_DETOUR = _DANGER + _STAGES
_EDGE = _DETOUR + 4 * _ZONES
_RACE = _EDGE + 3 * _ZONES
_THREAT = _RACE + _STAGES
_FOE = _THREAT + 4 * _STAGES
_FRIEND = _FOE + 4 * _PLACES
_RESERVE = _FRIEND + 2 * _PLACES
_FETCH = _RESERVE + 2 * _STAGES
_FETCHER = _FETCH + 6 * _GAPS
_PERIL = _FETCHER + 6
_FOE_GUN = _PERIL + 6
_FOE_GUN_LANE = _FOE_GUN + 4 * _PLACES
_OWN_GUN_LANE = _FOE_GUN_LANE + 2 * _LANES * _ZONES
_GUN_HEALTH = _OWN_GUN_LANE + 2 * _LANES * _ZONES
CUES_IN_USE = _GUN_HEALTH + 2 * 4
"""Each kind of cue has a run of numbers, which starts where the one before it ends."""


@kernel
def _note(state: State, cue: int, amount: float) -> None:
    state.cues[state.cue_count], state.amounts[state.cue_count] = cue, amount
    state.cue_count += amount != 0


@kernel
def _grade(number: int, grades: int) -> int:
    return max(0, min(number, grades - 1))


@kernel
def _bomb_square(state: State, side: int) -> int:
    square: int = state.dropped[side] if state.carrier[side] == NOBODY else state.square[state.carrier[side]]
    return square


@kernel
def _usual_points(rules: Rules, runner: int, points: int) -> int:
    """As many points as would take a runner with a d4 the same time."""
    return int(points * _USUAL_PACE / rules.pace[runner] + 0.5)


@kernel
def bomb_to_go(rules: Rules, state: State, side: int) -> int:
    """In the points of a runner with a d4."""
    runner = rules.first_unit[side] if state.carrier[side] == NOBODY else state.carrier[side]
    return _usual_points(rules, runner, state.to_go[side * SQUARES + _bomb_square(state, side)])


@kernel
def _stage(to_go: int) -> int:
    """Point by point near the goal, and coarser far from it."""
    return _grade(to_go - 1 if to_go <= 13 else 13 + (to_go - 14) // 4, _STAGES)


@kernel
def _zone(to_go: int) -> int:
    return _grade((to_go - 1) // 4, _ZONES)


@kernel
def _place(rules: Rules, side: int, bomb: int, square: int, rows_behind: int) -> int:
    ahead = (row_of(square) - row_of(bomb)) * rules.forward[side]
    return _grade(ahead + rows_behind, _ROWS) * _LANES + _grade(abs(lane_of(square) - lane_of(bomb)), _LANES)


@kernel
def _wounds(rules: Rules, state: State, unit: int) -> float:
    return float(1 - state.health[unit] / rules.hit_points[unit])


@kernel
def _note_race(rules: Rules, state: State, side: int, bomb: int, to_go: int) -> None:
    carrier, stage, zone, lane = state.carrier[side], _stage(to_go), _zone(to_go), lane_of(bomb)
    leader = state.rounds % 2 if rules.leaders_alternate else state.leader
    lead = 2 if rules.lead_die and state.phase == MARKING else int(leader == side)
    _note(state, _LEAD + 3 * rules.stack + lead, 1.0)
    course = state.to_go[side * SQUARES + rules.start[side]]
    _note(state, _SHARE + (carrier == NOBODY), 1 - min(state.to_go[side * SQUARES + bomb] / course, 1.5))
    _note(state, _STAGE + _STAGES * (carrier == NOBODY) + stage, 1.0)
    detour = state.to_go[side * SQUARES + bomb] - abs(rules.trench_row[1 - side] - row_of(bomb))
    _note(state, _DETOUR + 4 * zone + _grade(detour, 4), 1.0)
    _note(state, _EDGE + 3 * zone + _grade(min(lane, rules.columns - 1 - lane), 3), 1.0)
    if carrier == NOBODY:
        _note(state, _HOME, 1.0 if bomb == rules.start[side] else 0.0)
        return
    _note(state, _ARRIVAL, arrival_chance(rules, state, carrier))
    _note(state, _WOUNDS + stage, 2 * _wounds(rules, state, carrier))
    _note(state, _DANGER + stage, min(danger(rules, state, carrier, bomb), 2.0))
    if state.carrier[1 - side] != NOBODY:
        _note(state, _RACE + _grade(bomb_to_go(rules, state, 1 - side) - to_go + _STAGES // 2, _STAGES), 1.0)


@kernel
def _note_runners(rules: Rules, state: State, side: int, bomb: int, army: int) -> None:
    """Those of one `army`, as they bear on the side's bomb. A crowd weighs no more than the usual few."""
    first, end, is_foe = rules.first_unit[army], rules.first_gun[army], army != side
    is_dropped, share = state.carrier[side] == NOBODY, min(1.0, _USUAL_RUNNERS / (end - first))
    nearest = first
    for runner in range(first, end):
        square, carries = state.square[runner], runner == state.carrier[army]
        place = _place(rules, side, bomb, square, _ROWS_BEHIND)
        if is_foe:
            _note(state, _FOE + (2 * is_dropped + carries) * _PLACES + place, 1.0 if carries else share)
        elif not carries:
            _note(state, _FRIEND + is_dropped * _PLACES + place, share)
            stage = _stage(_usual_points(rules, runner, state.to_go[side * SQUARES + square]))
            _note(state, _RESERVE + stage, share)
            _note(state, _RESERVE + _STAGES + stage, 2 * share * _wounds(rules, state, runner))
        if is_dropped:
            gap = state.to_bomb[side * SQUARES + square]
            _note(state, _FETCH + is_foe * _GAPS + _grade(gap, _GAPS), share)
            if gap < state.to_bomb[side * SQUARES + state.square[nearest]]:
                nearest = runner
    if is_dropped:
        role, square = is_foe + (nearest == state.carrier[army]), state.square[nearest]
        gap = state.to_bomb[side * SQUARES + square]
        _note(state, _FETCH + (2 + role) * _GAPS + _grade(gap, _GAPS), 1.0)
        _note(state, _FETCHER + role, 2 * _wounds(rules, state, nearest))
        _note(state, _FETCHER + 3 + role, min(gap / rules.pace[nearest] / 4, 2.0))
        _note(state, _PERIL + role, min(danger(rules, state, nearest, square), 2.0))
        _note(state, _PERIL + 3 + role, min(danger(rules, state, nearest, bomb), 2.0))


@kernel
def _note_guns(rules: Rules, state: State, side: int, bomb: int, zone: int, army: int) -> None:
    """A gun that is never fired counts as gone."""
    first, end = rules.first_gun[army], rules.first_unit[army + 1]
    is_dropped, share = state.carrier[side] == NOBODY, min(1.0, _USUAL_GUNS / max(end - first, 1))
    for gun in range(first, end):
        if not state.square[gun] or state.barred[army] & rules.bars[gun]:
            continue
        kind, place = int(rules.kind[gun] == CANNON), _place(rules, side, bomb, state.square[gun], 0)
        lane = (kind * _ZONES + zone) * _LANES + place % _LANES
        if army == side:
            _note(state, _OWN_GUN_LANE + lane, share)
            _note(state, _GUN_HEALTH + 4 * kind + _grade(int(4 * _wounds(rules, state, gun)), 4), share)
        else:
            _note(state, _FOE_GUN + (2 * is_dropped + kind) * _PLACES + place, share)
            _note(state, _FOE_GUN_LANE + lane, share)


@kernel
def _note_threats(rules: Rules, state: State, side: int, bomb: int, stage: int) -> None:
    """To the carrier, from pistols and from guns, where it stands and where it is likely to run."""
    carrier, enemy = state.carrier[side], 1 - side
    onward = run_on(rules, state, carrier)
    for kind in range(4):
        square, threat = onward if kind % 2 else bomb, 0.0
        first = rules.first_gun[enemy] if kind // 2 else rules.first_unit[enemy]
        for foe in range(first, rules.first_unit[enemy + 1] if kind // 2 else rules.first_gun[enemy]):
            if state.square[foe] and not state.barred[enemy] & rules.bars[foe]:
                threat += threat_of(rules, state, foe, state.square[foe], carrier, square)
        _note(state, _THREAT + kind * _STAGES + stage, 2 * min(threat, 1.5))


@kernel
def list_cues(rules: Rules, state: State, side: int) -> None:
    """Fills `state.cues` and `state.amounts`."""
    bomb, to_go = _bomb_square(state, side), bomb_to_go(rules, state, side)
    state.cue_count = 0
    _note_race(rules, state, side, bomb, to_go)
    for army in range(2):
        _note_runners(rules, state, side, bomb, army)
        _note_guns(rules, state, side, bomb, _zone(to_go), army)
    if state.carrier[side] != NOBODY:
        _note_threats(rules, state, side, bomb, _stage(to_go))
