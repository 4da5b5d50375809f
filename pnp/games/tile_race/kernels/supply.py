"""The bag, the hands and the discards: drawing from them and refilling the bag."""

from pnp.games.tile_race.kernels.encoding import DISCARDED, DRAWN, TALLIES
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
def take(rules: Rules, state: State, chance: Stream) -> int:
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
            kind = take(rules, state, chance)
            state.hands[seat, kind] += 1
            state.hand_size[seat] += 1
            state.counters[kind * TALLIES + DRAWN] += 1
            state.pieces_drawn += 1
            if not state.bag_size:
                _refill(rules, state)


@kernel
def discard(rules: Rules, state: State, seat: int) -> None:
    for kind in range(rules.kinds):
        state.discards[seat, kind] += state.hands[seat, kind]
        state.counters[kind * TALLIES + DISCARDED] += state.hands[seat, kind]
        state.hands[seat, kind] = 0
    state.discards_size[seat] += state.hand_size[seat]
    state.pieces_wasted += state.hand_size[seat]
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
