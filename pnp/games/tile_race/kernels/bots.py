"""The scripted bots: each makes the placement that best shortens its own route and lengthens the enemy's.

They differ in how much they care to block, and in whether they discard a hand that does neither job.
Trying every placement would be slow, so a rough look picks a few to try.
"""

from pnp.games.tile_race.kernels.encoding import (
    BARRED_DISCARD,
    CELL_AT,
    DISCARD,
    KIND_AT,
    OUTLET,
    PART,
    PLAIN,
    SHORTLIST,
)
from pnp.games.tile_race.kernels.placing import cell_at, is_sealed, lay, restore, rows_dug, save
from pnp.games.tile_race.kernels.routes import NO_WAY, TURN, distance, mark_threat, remoteness
from pnp.games.tile_race.kernels.shapes import ACROSS, ALL_PORTS, PORTS, REACH
from pnp.games.tile_race.kernels.turns import (
    playable_kinds,
    random_action,
)
from pnp.play.compiled.bits import first_of
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Actions, Rules, State
from pnp.play.compiled.streams import Stream, below

SCRIPTED = {
    "greedy": "takes the move that looks best now",
    "novice": "makes mistakes and never discards by choice",
    "racer": "only races and never blocks",
    "blocker": "blocks at every chance",
}
GREEDY, NOVICE, RACER, BLOCKER = range(len(SCRIPTED))

# Chosen by playing variants against each other, where a stalemate is a draw.
_BLOCKING_WEIGHT = 0.7
_LAST_DITCH_WEIGHT = 3.0
_ONE_TILE_AWAY = 5 * TURN // 2
_NEAR = 9 * TURN // 2
_WELL_AHEAD = 2 * TURN
_PATIENCE_TURNS = 3
_BLOCKER_WEIGHT = 1.5
_NOVICE_ERRS_ONE_IN = 6
_ROW_WORTH = 0.1
"""What a row dug is worth to a side that is cut off, where the farthest tunnel wins a stalemate."""

_TRIES = 4
_ACTION_BITS = 32
_TIES = 1 << 16
"""Luck must settle ties, or the higher square would, and the bot would lean to the east."""
_WON = 100.0
_NEVER = -2 * _WON


@kernel
def _promise(rules: Rules, state: State, cell: int, shape: int, mine: int) -> int:
    """Roughly how much effort a placement saves the seat to move, or costs the enemy."""
    seat = state.seat
    heads = state.cells[cell] >> seat * PORTS & ALL_PORTS
    outward, openings = REACH[shape, heads] & ~heads, REACH[shape, ALL_PORTS]
    onward, in_the_way = NO_WAY, 3 * TURN * state.threat[cell]
    for port in range(PORTS):
        there = cell + rules.step[port]
        onward = min(onward, state.to_go[seat, there, port ^ ACROSS] if outward >> port & 1 else NO_WAY)
        in_the_way += state.threat[there] * (TURN // 4 + 2 * TURN * (openings >> port & 1))
    if onward == 0:
        return NO_WAY
    setback = 4 * TURN if cell == state.best_head[seat] else TURN // 2
    return int(max(mine - onward, -setback) + in_the_way + max(mine - onward, -8 * TURN) // 8)


@kernel
def _make_shortlist(rules: Rules, state: State, mine: int, tries: int, bot_rng: Stream) -> None:
    """Each entry is a placement's promise above its action, the best first. Unused entries are zero."""
    for place in range(tries):
        state.shortlist[place] = 0
    kinds = playable_kinds(rules, state)
    while kinds:
        kind = first_of(kinds)
        kinds &= kinds - 1
        for site in range(state.sites):
            cell, shapes = state.site_cells[site], state.site_shapes[site] & rules.shapes[kind]
            while shapes:
                shape = first_of(shapes)
                shapes &= shapes - 1
                promise = (NO_WAY + _promise(rules, state, cell, shape, mine)) * _TIES + below(bot_rng, _TIES)
                entry = promise << _ACTION_BITS | cell << CELL_AT | kind << KIND_AT | shape
                for place in range(tries):
                    rival = state.shortlist[place]
                    state.shortlist[place], entry = max(rival, entry), min(rival, entry)


@kernel
def _standing(rules: Rules, state: State, blocking: float, mine: int, theirs: int) -> float:
    standing = blocking * remoteness(rules, theirs) - remoteness(rules, mine)
    if rules.farthest_wins and mine >= NO_WAY and not state.solo:
        standing += _ROW_WORTH * (rows_dug(rules, state, state.seat) - rules.rows)
    return standing


@kernel
def _weigh_options(rules: Rules, state: State, style: int, tries: int, bot_rng: Stream) -> int:
    """Fills `state.shortlist` with a discard and some placements, and `state.standings` with their worths.

    Returns how many there are.
    """
    seat, enemy = state.seat, 1 - state.seat
    ignores_enemy = state.solo or style == RACER
    mine, theirs = distance(rules, state, seat), NO_WAY if ignores_enemy else distance(rules, state, enemy)
    blocking = _BLOCKER_WEIGHT if style == BLOCKER else _BLOCKING_WEIGHT
    blocking = _LAST_DITCH_WEIGHT if theirs < _ONE_TILE_AWAY else blocking
    harmless = NO_WAY if style == BLOCKER else min(max(_NEAR, mine - _WELL_AHEAD), NO_WAY)
    for cell in range(cell_at(rules, 0, rules.rows)):
        state.threat[cell] = 0
    if theirs < harmless:
        mark_threat(rules, state, enemy)
    _make_shortlist(rules, state, mine, tries, bot_rng)

    action, standing = DISCARD, _standing(rules, state, blocking, mine, min(theirs, harmless))
    if style == NOVICE or state.barred[seat] & BARRED_DISCARD:
        standing = _NEVER
    elif state.discard_run[seat] >= _PATIENCE_TURNS or min(mine, theirs) >= NO_WAY:
        standing = -_WON  # The tile that it waits for may be gone, so anything will do that does not lose.
    save(rules, state)
    count = 0
    while True:
        upcoming = state.shortlist[count] & (1 << _ACTION_BITS) - 1 if count < tries else 0
        state.shortlist[count], state.standings[count] = action, standing
        action, count = upcoming, count + 1
        if not action:
            return count
        faces_enemy = state.cells[action >> CELL_AT] >> enemy * PORTS & ALL_PORTS
        winner = lay(rules, state, seat, action >> CELL_AT, action & PART)
        if winner >= 0:
            standing = _WON if winner == seat else -_WON
        else:
            may_matter = theirs < harmless or (faces_enemy != 0 and not ignores_enemy)
            theirs_then = min(distance(rules, state, enemy) if may_matter else theirs, harmless)
            standing = _standing(rules, state, blocking, distance(rules, state, seat), theirs_then)
        restore(rules, state)


@kernel
def _best_place(state: State, count: int) -> int:
    best = 0
    for place in range(count):
        best = place if state.standings[place] > state.standings[best] else best
    return best


@kernel
def _only_sense(rules: Rules, state: State, bot_rng: Stream) -> int:
    """With nothing to weigh: discards, or lays a trench tile as `random` does, but wastes no outlet."""
    seat, open_squares, cell = state.seat, 0, 0
    if not state.trench_left[seat]:
        return DISCARD
    for column in range(rules.columns - 1, -1, -1):
        there = cell_at(rules, column, seat * (rules.rows - 1))
        if state.kind_on[there] < 0:
            cell, open_squares = there, open_squares + (not is_sealed(rules, state, seat, there))
    outlets, is_last_resort = state.outlets_left[seat], state.outlets_left[seat] == state.trench_left[seat]
    is_outlet = (
        is_last_resort if is_sealed(rules, state, seat, cell) else below(bot_rng, open_squares) < outlets
    )
    return cell << CELL_AT | (OUTLET if is_outlet else PLAIN) << KIND_AT


@kernel
def scripted_action(rules: Rules, state: State, style: int, bot_rng: Stream) -> int:
    if state.trench_left[state.seat] or not state.sites:
        return _only_sense(rules, state, bot_rng)
    best = _best_place(state, _weigh_options(rules, state, style, _TRIES, bot_rng))
    errs = style == NOVICE and state.standings[best] < _WON and not below(bot_rng, _NOVICE_ERRS_ONE_IN)
    return random_action(rules, state, bot_rng) if errs else int(state.shortlist[best])


@kernel
def playout_action(rules: Rules, state: State, bot_rng: Stream) -> int:
    return scripted_action(rules, state, GREEDY, bot_rng)


@kernel
def candidates(rules: Rules, state: State, actions: Actions, bot_rng: Stream) -> int:
    """In the order in which `greedy` would like them, if it looked at more of them."""
    if state.trench_left[state.seat] or not state.sites:
        actions[0] = _only_sense(rules, state, bot_rng)
        return 1
    count, found = _weigh_options(rules, state, GREEDY, SHORTLIST - 1, bot_rng), 0
    while found < count:
        best = _best_place(state, count)
        standing, state.standings[best] = state.standings[best], _NEVER
        if found and standing <= -_WON:
            break
        actions[found] = state.shortlist[best]
        found += 1
        if standing == _WON:
            break
    return found
