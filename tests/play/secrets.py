"""Changes what a seat cannot see, straight from the rulebooks and without the kernels that hide it."""

from dataclasses import replace
from random import Random

import numpy as np

from pnp.games.skirmish.kernels import encoding
from pnp.games.skirmish.kernels.legality import list_options
from pnp.games.tile_race.engine import TileRaceEngine
from pnp.games.tile_race.kernels.encoding import OUTLET, PLAIN
from pnp.play.compiled.kernel_interface import copy_of


def with_other_secrets(state, seat, seed):
    """The same game for all that `seat` knows."""
    record = copy_of(state.record)
    change = _other_tiles if isinstance(state.engine, TileRaceEngine) else _other_markers
    change(state.engine.rules, record, 1 - seat, Random(seed))
    return replace(state, record=record)


def _other_tiles(rules, record, enemy, luck):
    """The bag, the enemy's hand and the enemy's face-down discards are one unknown heap."""
    piles = [record.bag, record.hands[enemy], record.discards[enemy]]
    heap = [kind for pile in piles for kind, count in enumerate(pile) for _ in range(count)]
    luck.shuffle(heap)
    for pile in piles:
        pile[:] = np.bincount(np.array([heap.pop() for _ in range(pile.sum())], int), minlength=len(pile))
    # Trench tiles are secret too, where the box has more than the trenches take.
    spare = rules.trench_tiles[OUTLET] + rules.trench_tiles[PLAIN] - 2 * rules.columns
    assert not spare, "deal these again too"


def _other_markers(rules, record, enemy, luck):
    """While markers are being laid, nothing is known of them. Afterwards, which cards are covered is."""
    markers = record.markers[enemy * encoding.MAX_MARKERS :][: record.marked[enemy]]
    if record.phase == encoding.MARKING:
        units = [unit for unit, health in enumerate(record.health) if health and rules.side[unit] == enemy]
        markers[:] = luck.sample(units, len(markers))
        list_options(rules, record)
    elif record.phase != encoding.PLACING:
        moved_first = enemy == (record.slot + record.seat) % 2
        face_up = record.slot // 2 + (moved_first or record.slot % 2)
        face_down = markers[face_up:].tolist()
        markers[face_up:] = luck.sample(face_down, len(face_down))
