"""Every way that the trenches can be laid: how many there are, a list of them, or a sample."""

from collections import Counter
from itertools import combinations
from math import comb
from random import Random

from pnp.games.tile_race.layouts import Trenches
from pnp.games.tile_race.schema import OUTLET_MARK, PLAIN_MARK, TileRace
from pnp.spec.model.paths import Segments
from pnp.spec.model.scene import Square


class LayoutSpace:
    """The layouts that the trench tiles allow, but for those that leave a side with no outlet."""

    def __init__(self, race: TileRace) -> None:
        self.race = race
        self.columns = columns = race.columns
        self.holdings = range(max(0, columns - race.plains), min(columns, race.outlets) + 1)
        self.deals = [
            (south, north)
            for south in range(1, columns + 1)
            for north in range(1, columns + 1)
            if 2 * columns - race.plains <= south + north <= race.outlets
        ]
        self.size = sum(comb(columns, south) * comb(columns, north) for south, north in self.deals)
        self.is_mirrored = _looks_the_same_in_a_mirror(race)
        """Whether a layout plays as its mirror image does. Swapping the sides never does: South starts."""

    def _row(self, outlets: tuple[int, ...] | list[int]) -> str:
        return "".join(OUTLET_MARK if column in outlets else PLAIN_MARK for column in range(self.columns))

    def _rows(self, outlets: int) -> list[str]:
        return [self._row(files) for files in combinations(range(self.columns), outlets)]

    def _standard(self, trenches: Trenches) -> Trenches:
        return max(trenches, trenches.mirrored()) if self.is_mirrored else trenches

    def listed(self) -> list[Trenches]:
        """One of each mirrored pair."""
        pairs = ((self._rows(south), self._rows(north)) for south, north in self.deals)
        every = (Trenches(south, north) for souths, norths in pairs for south in souths for north in norths)
        return [trenches for trenches in every if trenches == self._standard(trenches)]

    def holding(self, outlets: int, seat: int, luck: Random) -> Trenches:
        """A fair deal among those in which the seat holds this many outlets."""
        left = self.race.outlets - outlets, self.race.plains - (self.columns - outlets)
        others = "".join(luck.sample((OUTLET_MARK, PLAIN_MARK), self.columns, counts=left))
        own = self._row(luck.sample(range(self.columns), outlets))
        return Trenches(others, own) if seat else Trenches(own, others)

    def sample(self, most: int, seed: int) -> list[Trenches]:
        """Takes from each split of the outlets in turn: the lopsided ones are too rare to leave to luck."""
        luck = Random(seed)
        deals = luck.sample(self.deals, len(self.deals))
        found: dict[Trenches, None] = {}
        for attempt in range(4 * most):
            rows = (luck.sample(range(self.columns), outlets) for outlets in deals[attempt % len(deals)])
            found[self._standard(Trenches(*map(self._row, rows)))] = None
            if len(found) == most:
                break
        return list(found)


def _mirror_image(shape: Segments, ports: int) -> Segments:
    return frozenset(frozenset(-port % ports for port in segment) for segment in shape)


def _looks_the_same_in_a_mirror(race: TileRace) -> bool:
    tiles: Counter[frozenset[Segments]] = Counter()
    images: Counter[frozenset[Segments]] = Counter()
    for kind in race.kinds:
        shapes = race.ring.distinct_turns(kind.segments).values()
        tiles[frozenset(shapes)] += kind.count
        images[frozenset(_mirror_image(shape, race.ring.ports) for shape in shapes)] += kind.count
    ground = {Square(race.columns - 1 - column, row) for column, row in race.blocked}
    return tiles == images and ground == set(race.blocked) and not race.laid
