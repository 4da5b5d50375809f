"""The bag, the hands and the discards: drawing from them, and what a player cannot see of them."""

from pnp.games.tile_race.kernels.encoding import CELLS, DISCARDED, DRAWN, OUTLET, PLAIN, SHORTLIST, TALLIES
from pnp.games.tile_race.kernels.placing import cell_at
from pnp.games.tile_race.kernels.shapes import PORTS
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.play.compiled.streams import Stream, below


@kernel
def fill_bag(rules: Rules, state: State) -> None:
    for kind in range(rules.kinds):
        state.bag[kind] = state.unplaced[kind] = rules.counts[kind]
        state.bag_size += rules.counts[kind]
    note_unplaced_shapes(rules, state)


@kernel
def note_unplaced_shapes(rules: Rules, state: State) -> None:
    state.unplaced_shapes = 0
    for kind in range(rules.kinds):
        if state.unplaced[kind]:
            state.unplaced_shapes |= rules.shapes[kind]


@kernel
def _take(rules: Rules, state: State, chance: Stream) -> int:
    place, kind = below(chance, state.bag_size), 0
    for passed in range(rules.kinds):
        place -= state.bag[passed]
        kind += place >= 0
    state.bag[kind] -= 1
    state.bag_size -= 1
    return kind


@kernel
def _refill(rules: Rules, state: State) -> None:
    for seat in range(2):
        for kind in range(rules.kinds):
            state.bag[kind] += state.discards[seat, kind]
            state.discards[seat, kind] = 0
        state.bag_size += state.discards_size[seat]
        state.discards_size[seat] = 0


@kernel
def draw(rules: Rules, state: State, seat: int, tiles: int, chance: Stream) -> None:
    for _ in range(tiles):
        if state.bag_size:
            kind = _take(rules, state, chance)
            state.hands[seat, kind] += 1
            state.hand_size[seat] += 1
            state.counters[kind * TALLIES + DRAWN] += 1
            if not state.bag_size:
                _refill(rules, state)


@kernel
def discard(rules: Rules, state: State, seat: int) -> None:
    for kind in range(rules.kinds):
        state.discards[seat, kind] += state.hands[seat, kind]
        state.counters[kind * TALLIES + DISCARDED] += state.hands[seat, kind]
        state.hands[seat, kind] = 0
    state.discards_size[seat] += state.hand_size[seat]
    state.hand_size[seat] = 0
    if not state.bag_size:
        _refill(rules, state)


@kernel
def deal_trench(outlets: int, plains: int, tiles: int, chance: Stream) -> int:
    """How many outlets come up among so many tiles."""
    dealt = 0
    for taken in range(tiles):
        dealt += below(chance, outlets + plains - taken) < outlets - dealt
    return dealt


@kernel
def conceal(rules: Rules, state: State, seat: int) -> None:
    for kind in range(rules.kinds):
        state.bag[kind] = state.hands[1 - seat, kind] = state.discards[1 - seat, kind] = 0
    state.outlets_left[1 - seat] = state.stuck_turns = state.forced_turns = 0
    for counter in range(len(state.counters)):
        state.counters[counter] = 0
    # A bot's trials show which tiles it held.
    state.best_head[0] = state.best_head[1] = 0
    for place in range(SHORTLIST):
        state.shortlist[place] = 0
    for cell in range(CELLS):
        state.saved[cell] = state.threat[cell] = 0
        for port in range(PORTS):
            state.to_go[0, cell, port] = state.to_go[1, cell, port] = state.stack[cell * PORTS + port] = 0


@kernel
def guess(rules: Rules, state: State, seat: int, bot_rng: Stream) -> None:
    enemy = 1 - seat
    for kind in range(rules.kinds):
        state.bag[kind] = state.unplaced[kind] - state.hands[seat, kind] - state.discards[seat, kind]
    state.bag_size += state.hand_size[enemy] + state.discards_size[enemy]
    for _ in range(state.hand_size[enemy]):
        state.hands[enemy, _take(rules, state, bot_rng)] += 1
    for _ in range(state.discards_size[enemy]):
        state.discards[enemy, _take(rules, state, bot_rng)] += 1
    if state.trench_left[enemy]:
        outlets = rules.trench_tiles[OUTLET] - state.outlets_left[seat]
        plains = rules.trench_tiles[PLAIN] - state.trench_left[seat] + state.outlets_left[seat]
        for row in range(0, rules.rows, rules.rows - 1):
            for column in range(rules.columns):
                outlets -= state.kind_on[cell_at(rules, column, row)] == OUTLET
                plains -= state.kind_on[cell_at(rules, column, row)] == PLAIN
        state.outlets_left[enemy] = deal_trench(outlets, plains, state.trench_left[enemy], bot_rng)
