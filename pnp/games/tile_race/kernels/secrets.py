"""Kernels for what a player cannot see: the bag, and the enemy's hand and discards."""

from pnp.games.tile_race.kernels.encoding import CELLS, OUTLET, PLAIN, SHORTLIST
from pnp.games.tile_race.kernels.placing import cell_at
from pnp.games.tile_race.kernels.shapes import PORTS
from pnp.games.tile_race.kernels.supply import deal_trench, take
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.play.compiled.streams import Stream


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
        state.shortlist[place] = state.standings[place] = 0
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
        state.hands[enemy, take(rules, state, bot_rng)] += 1
    for _ in range(state.discards_size[enemy]):
        state.discards[enemy, take(rules, state, bot_rng)] += 1
    if state.trench_left[enemy]:
        outlets = rules.trench_tiles[OUTLET] - state.outlets_left[seat]
        plains = rules.trench_tiles[PLAIN] - state.trench_left[seat] + state.outlets_left[seat]
        for row in range(0, rules.rows, rules.rows - 1):
            for column in range(rules.columns):
                outlets -= state.kind_on[cell_at(rules, column, row)] == OUTLET
                plains -= state.kind_on[cell_at(rules, column, row)] == PLAIN
        state.outlets_left[enemy] = deal_trench(outlets, plains, state.trench_left[enemy], bot_rng)
