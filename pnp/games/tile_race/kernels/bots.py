"""The `greedy` bot: it makes the placement that best shortens its own route and lengthens the enemy's.

It blocks only an enemy who is near or well ahead, and discards a hand that does neither job.
Trying every placement would be slow, so a rough look picks a few to try.
"""

from pnp.games.tile_race.kernels.bits import first_of
from pnp.games.tile_race.kernels.encoding import BARRED_DISCARD, CELL_AT, DISCARD, KIND_AT, PART, SHORTLIST
from pnp.games.tile_race.kernels.placing import cell_at, lay, restore, save
from pnp.games.tile_race.kernels.routes import NO_WAY, TURN, distance, mark_threat, remoteness
from pnp.games.tile_race.kernels.shapes import ACROSS, ALL_PORTS, PORTS, REACH
from pnp.games.tile_race.kernels.turns import legal_actions, playable_kinds, random_trench_action
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Actions, Rules, State
from pnp.play.compiled.streams import Stream, below

SCRIPTED = {"greedy": "takes the move that looks best now"}
GREEDY = 0

# Chosen by playing variants against each other. This one beats both a pure racer and a constant blocker.
_BLOCKING_WEIGHT = 0.7
_LAST_DITCH_WEIGHT = 3.0
_ONE_TILE_AWAY = 5 * TURN // 2
_NEAR = 9 * TURN // 2
_WELL_AHEAD = 2 * TURN
_PATIENCE_TURNS = 3

_ACTION_BITS = 32
_TIES = 1 << 16
"""Luck must settle ties, or the higher square would, and the bot would lean to the east."""
_WON = 100.0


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
def _make_shortlist(rules: Rules, state: State, mine: int, bot_rng: Stream) -> None:
    """Each entry is a placement's promise above its action, the best first. Unused entries are zero."""
    for place in range(SHORTLIST):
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
                for place in range(SHORTLIST):
                    rival = state.shortlist[place]
                    state.shortlist[place], entry = max(rival, entry), min(rival, entry)


@kernel
def _standing(rules: Rules, blocking: float, mine: int, theirs: int) -> float:
    return blocking * remoteness(rules, theirs) - remoteness(rules, mine)


@kernel
def scripted_action(rules: Rules, state: State, strategy: int, bot_rng: Stream) -> int:
    seat, enemy = state.seat, 1 - state.seat
    if state.trench_left[seat]:
        return random_trench_action(rules, state, bot_rng)
    if not state.sites:
        return DISCARD
    mine = distance(rules, state, seat)
    theirs = NO_WAY if state.solo else distance(rules, state, enemy)
    blocking = _LAST_DITCH_WEIGHT if theirs < _ONE_TILE_AWAY else _BLOCKING_WEIGHT
    harmless = min(max(_NEAR, mine - _WELL_AHEAD), NO_WAY)
    for cell in range(cell_at(rules, 0, rules.rows)):
        state.threat[cell] = 0
    if theirs < harmless:
        mark_threat(rules, state, enemy)
    _make_shortlist(rules, state, mine, bot_rng)

    choice, best = DISCARD, _standing(rules, blocking, mine, min(theirs, harmless))
    if state.barred[seat] & BARRED_DISCARD:
        best = -2 * _WON
    elif state.discard_run[seat] >= _PATIENCE_TURNS or min(mine, theirs) >= NO_WAY:
        best = -_WON  # The tile that it waits for may be gone, so anything will do that does not lose.
    save(rules, state)
    for place in range(SHORTLIST):
        action = state.shortlist[place] & (1 << _ACTION_BITS) - 1
        if not action:
            break
        faces_enemy = state.cells[action >> CELL_AT] >> enemy * PORTS & ALL_PORTS
        winner = lay(rules, state, seat, action >> CELL_AT, action & PART)
        if winner >= 0:
            standing = _WON if winner == seat else -_WON
        else:
            may_matter = theirs < harmless or (faces_enemy != 0 and not state.solo)
            theirs_then = distance(rules, state, enemy) if may_matter else theirs
            standing = _standing(rules, blocking, distance(rules, state, seat), min(theirs_then, harmless))
        restore(rules, state)
        if standing > best:
            choice, best = action, standing
    return int(choice)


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
