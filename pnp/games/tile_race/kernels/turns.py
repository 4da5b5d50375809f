"""The course of a game: laying the trenches, taking turns and the end."""

from pnp.games.tile_race.kernels.encoding import (
    BARRED_DISCARD,
    BLOCKED,
    CELL_AT,
    CROSSED,
    DISCARD,
    DUG_AT,
    FARTHEST,
    GIFTED,
    HELD,
    KIND_AT,
    LEVEL,
    OUTLET,
    PART,
    PLACED,
    PLAIN,
    RAN_OUT,
    SHAPE_AT,
    STUCK,
    TALLIES,
    TURN_LIMIT,
    TURNS_DISCARDED,
    TURNS_STUCK,
    TURNS_TAKEN,
    WON_THROUGH_AT,
)
from pnp.games.tile_race.kernels.placing import cell_at, clear, find_sites, lay, lay_trench, rows_dug
from pnp.games.tile_race.kernels.shapes import ALL_PORTS, EMPTY, PORTS
from pnp.games.tile_race.kernels.supply import deal_trench, discard, draw, fill_bag, note_unplaced_shapes
from pnp.play.compiled.bits import first_of, size_of
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Actions, Rules, State, finish
from pnp.play.compiled.streams import Stream, below
from pnp.play.results import NOBODY


@kernel
def _settle_stalemate(rules: Rules, state: State) -> None:
    if rules.farthest_wins and not state.solo:
        lead_rows = rows_dug(rules, state, 0) - rows_dug(rules, state, 1)
        finish(state, 1 << (lead_rows <= 0), FARTHEST if lead_rows else LEVEL)
    else:
        finish(state, NOBODY, BLOCKED if state.unplaced_shapes else RAN_OUT)


@kernel
def _find_sites_or_end(rules: Rules, state: State, seat: int) -> None:
    """Lists where the seat could dig next, and ends the game if nobody could."""
    if not find_sites(rules, state, seat):
        if state.solo or not find_sites(rules, state, 1 - seat):
            _settle_stalemate(rules, state)
        state.sites = 0


@kernel
def start_digging(rules: Rules, state: State, chance: Stream) -> None:
    """Deals the hands, and begins the turn of `state.seat`."""
    for seat in range(2 - state.solo):
        draw(rules, state, seat, rules.hand, chance)
    draw(rules, state, state.seat, 1, chance)
    _find_sites_or_end(rules, state, state.seat)


@kernel
def set_out(rules: Rules, state: State) -> None:
    """An empty field, a full bag, and the trenches if they are fixed."""
    clear(rules, state)
    fill_bag(rules, state)
    for seat in range(2 * state.layout_fixed):
        for column in range(rules.columns):
            cell = cell_at(rules, column, seat * (rules.rows - 1))
            lay_trench(rules, state, seat, cell, state.layout[seat * rules.columns + column])


@kernel
def new_game(rules: Rules, state: State, chance: Stream) -> None:
    set_out(rules, state)
    if state.layout_fixed:
        start_digging(rules, state, chance)
        return
    outlets, plains = rules.trench_tiles[OUTLET], rules.trench_tiles[PLAIN]
    for seat in range(2):
        dealt = deal_trench(outlets, plains, rules.columns, chance)
        state.trench_left[seat], state.outlets_left[seat] = rules.columns, dealt
        outlets, plains = outlets - dealt, plains - (rules.columns - dealt)
    state.seat = 1  # Whoever lays the first trench tile digs second.


@kernel
def _tally_hand(rules: Rules, state: State) -> None:
    somewhere = twice = placements = 0
    for site in range(state.sites):
        twice |= somewhere & state.site_shapes[site]
        somewhere |= state.site_shapes[site]
    for kind in range(rules.kinds):
        held = state.hands[state.seat, kind]
        ways = size_of(somewhere & rules.shapes[kind]) + size_of(twice & rules.shapes[kind])
        placements += ways * (held > 0)
        state.counters[kind * TALLIES + HELD] += held
        state.counters[kind * TALLIES + STUCK] += held * (ways == 0)
    state.turns += 1
    state.stuck_turns += placements == 0
    state.forced_turns += placements == 1
    state.counters[TURNS_TAKEN] += 1
    state.counters[TURNS_STUCK] += placements == 0


@kernel
def put_down(rules: Rules, state: State, seat: int, action: int) -> int:
    """Moves a tile onto the board for good. Returns the seat that this makes the winner, or -1."""
    cell, kind = action >> CELL_AT, action >> KIND_AT & PART
    state.kind_on[cell] = kind
    state.unplaced[kind] -= 1
    if not state.unplaced[kind]:
        note_unplaced_shapes(rules, state)
    return lay(rules, state, seat, cell, action & PART)


@kernel
def _place(rules: Rules, state: State, action: int, next_seat: int) -> None:
    seat, kind = state.seat, action >> KIND_AT & PART
    state.hands[seat, kind] -= 1
    state.hand_size[seat] -= 1
    state.counters[kind * TALLIES + PLACED] += 1
    state.counters[DUG_AT + (action >> CELL_AT)] = 1
    winner = put_down(rules, state, seat, action)
    if winner >= 0:
        for cell in range(cell_at(rules, 0, rules.rows - 1)):
            word = state.cells[cell]
            is_tunnel = word >> SHAPE_AT != EMPTY and word >> winner * PORTS & ALL_PORTS != 0
            state.counters[WON_THROUGH_AT + cell] = is_tunnel
        finish(state, NOBODY if state.solo and winner else 1 << winner, CROSSED if winner == seat else GIFTED)
    else:
        _find_sites_or_end(rules, state, next_seat)


@kernel
def apply(rules: Rules, state: State, action: int, chance: Stream) -> None:
    seat = state.seat
    if state.trench_left[seat]:
        kind = action >> KIND_AT & PART
        lay_trench(rules, state, seat, action >> CELL_AT, kind)
        state.trench_left[seat] -= 1
        state.outlets_left[seat] -= kind == OUTLET
        state.seat = 1 - seat if state.trench_left[0] else 0
        if not state.trench_left[0]:
            start_digging(rules, state, chance)
        return

    _tally_hand(rules, state)
    next_seat = seat if state.solo else 1 - seat
    if action == DISCARD:
        discard(rules, state, seat)
        draw(rules, state, seat, rules.hand, chance)
        state.discard_run[seat] += 1
        state.counters[TURNS_DISCARDED] += 1
        find_sites(rules, state, next_seat)
    else:
        state.discard_run[seat] = 0
        _place(rules, state, action, next_seat)
    if not state.over and state.turns >= rules.turn_limit:
        finish(state, NOBODY, TURN_LIMIT)
    if not state.over:
        state.seat = next_seat
        draw(rules, state, next_seat, 1, chance)


@kernel
def playable_kinds(rules: Rules, state: State) -> int:
    """The set of kinds that the seat to move holds and is not barred from."""
    kinds = 0
    for kind in range(rules.kinds):
        kinds |= (state.hands[state.seat, kind] > 0) << kind
    return int(kinds & ~(state.barred[state.seat] >> 1))


@kernel
def legal_actions(rules: Rules, state: State, actions: Actions) -> int:
    seat, found = state.seat, 0
    if state.trench_left[seat]:
        for column in range(rules.columns):
            cell = cell_at(rules, column, seat * (rules.rows - 1))
            for kind in range(2):
                outlets = state.outlets_left[seat]
                held = outlets if kind == OUTLET else state.trench_left[seat] - outlets
                if held and state.kind_on[cell] < 0:
                    actions[found] = cell << CELL_AT | kind << KIND_AT
                    found += 1
        return found
    kinds = playable_kinds(rules, state)
    while kinds:
        kind = first_of(kinds)
        kinds &= kinds - 1
        for site in range(state.sites):
            shapes = state.site_shapes[site] & rules.shapes[kind]
            while shapes:
                actions[found] = state.site_cells[site] << CELL_AT | kind << KIND_AT | first_of(shapes)
                shapes &= shapes - 1
                found += 1
    if not (found and state.barred[seat] & BARRED_DISCARD):
        actions[found] = DISCARD
        found += 1
    return found


@kernel
def _random_trench_action(rules: Rules, state: State, bot_rng: Stream) -> int:
    """Lays the dealt tiles from west to east, in random order."""
    seat = state.seat
    cell = cell_at(rules, 0, seat * (rules.rows - 1))
    while state.kind_on[cell] >= 0:
        cell += 1
    kind = OUTLET if below(bot_rng, state.trench_left[seat]) < state.outlets_left[seat] else PLAIN
    return cell << CELL_AT | kind << KIND_AT


@kernel
def random_action(rules: Rules, state: State, bot_rng: Stream) -> int:
    if state.trench_left[state.seat]:
        return _random_trench_action(rules, state, bot_rng)
    kinds = left = playable_kinds(rules, state)
    placements = 0
    while left:
        for site in range(state.sites):
            placements += size_of(state.site_shapes[site] & rules.shapes[first_of(left)])
        left &= left - 1
    if not placements:
        return DISCARD
    chosen = below(bot_rng, placements)
    while True:
        kind = first_of(kinds)
        kinds &= kinds - 1
        for site in range(state.sites):
            shapes = state.site_shapes[site] & rules.shapes[kind]
            if chosen < size_of(shapes):
                for _ in range(chosen):
                    shapes &= shapes - 1
                return int(state.site_cells[site] << CELL_AT | kind << KIND_AT | first_of(shapes))
            chosen -= size_of(shapes)
