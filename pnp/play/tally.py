"""Any number of games as sums of whole numbers: small, and the same in whatever order they are added."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pnp.play.results import COUNTED, NOBODY, Batch, seats_in

_QUANTITIES = ("games", *COUNTED)


@dataclass(frozen=True, eq=False)
class Tally:
    """The results of a run. `outcomes` counts games by [rotation, winners, reason], and `lengths` by
    [winners, turns]; each axis is only as long as its games needed.

    `products` holds the sum over games of each quantity times each other, from which come their spreads.
    A quantity is `games`, or one of `COUNTED`.
    """

    outcomes: NDArray[np.int64]
    lengths: NDArray[np.int64]
    products: NDArray[np.int64]
    counters: NDArray[np.int64]

    @classmethod
    def empty(cls) -> Self:
        shapes = ((1, 1, 1), (1, 1), (len(_QUANTITIES),) * 2, (0,))
        return cls(*(np.zeros(shape, np.int64) for shape in shapes))

    @classmethod
    def of(cls, batch: Batch) -> Self:
        rows = batch.rows
        values = np.array([np.ones(len(rows)), *(rows[name] for name in COUNTED)], np.int64)
        return cls(
            outcomes=_counts(rows["rotation"], rows["winners"], rows["reason"]),
            lengths=_counts(rows["winners"], rows["turns"]),
            products=values @ values.T,
            counters=batch.counters,
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(_sum(getattr(self, part.name), getattr(other, part.name)) for part in fields(self)))

    def to_json(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name).tolist() for part in fields(self)}

    @classmethod
    def from_json(cls, document: dict[str, object]) -> Self:
        return cls(*(np.array(document[part.name], np.int64) for part in fields(cls)))

    def total(self, quantity: str, times: str = "games") -> int:
        return int(self.products[_QUANTITIES.index(quantity), _QUANTITIES.index(times)])

    @property
    def games(self) -> int:
        return self.total("games")

    @property
    def draws(self) -> int:
        return int(self.outcomes[:, NOBODY].sum())

    @property
    def decided(self) -> int:
        """The games that somebody won, alone or not."""
        return self.games - self.draws

    @property
    def wins(self) -> list[int]:
        """Each set of winners that may have come up."""
        return list(range(NOBODY + 1, self.outcomes.shape[1]))

    @property
    def shared(self) -> list[int]:
        """Those of `wins` that hold several seats."""
        return [winners for winners in self.wins if winners.bit_count() > 1]

    @property
    def shared_wins(self) -> int:
        return int(self.outcomes[:, self.shared].sum())

    def seat_wins(self, seat: int) -> int:
        """The games that a seat won alone."""
        return int(self.outcomes[:, 1 << seat : (1 << seat) + 1].sum())

    def bot_wins(self, bot: int, seats: int) -> int:
        """The games won alone by the bot in this place among a match's bots, whichever seat it had."""
        alone = ((rotation, 1 << (bot + rotation) % seats) for rotation in range(len(self.outcomes)))
        return sum(int(self.outcomes[rotation, won : won + 1].sum()) for rotation, won in alone)

    def seat_credit(self, seat: int) -> float:
        """A seat's wins, with each shared one split evenly."""
        return sum(self._credit(rotation, seat) for rotation in range(len(self.outcomes)))

    def bot_credit(self, bot: int, seats: int) -> float:
        """As `seat_credit`, for a bot whichever seat it had."""
        return sum(self._credit(rotation, (bot + rotation) % seats) for rotation in range(len(self.outcomes)))

    def _credit(self, rotation: int, seat: int) -> float:
        games = self.outcomes[rotation].sum(axis=1).tolist()
        return float(sum(games[won] / won.bit_count() for won in self.wins if seat in seats_in(won)))

    def reason_counts(self, winners: Iterable[int] | None = None) -> dict[int, int]:
        """How many games ended for each reason: all games, or those with one of these sets of winners."""
        counts = _among(self.outcomes.sum(axis=0), winners)
        return {reason: int(count) for reason, count in enumerate(counts) if count}

    def length_counts(self, winners: Iterable[int] | None = None) -> NDArray[np.int64]:
        """How many games lasted each number of turns: all games, or those with any of these winners."""
        return _among(self.lengths, winners)


def _among(counts: NDArray[np.int64], winners: Iterable[int] | None) -> NDArray[np.int64]:
    chosen = counts if winners is None else counts[[won for won in winners if won < len(counts)]]
    total: NDArray[np.int64] = chosen.sum(axis=0)
    return total


def _counts(*indexes: NDArray[np.int32]) -> NDArray[np.int64]:
    shape = tuple(int(index.max(initial=0)) + 1 for index in indexes)
    flat = np.bincount(np.ravel_multi_index(indexes, shape), minlength=int(np.prod(shape)))
    return flat.reshape(shape).astype(np.int64)


def _sum(one: NDArray[np.int64], other: NDArray[np.int64]) -> NDArray[np.int64]:
    total = np.zeros(np.maximum(one.shape, other.shape), np.int64)
    for part in (one, other):
        total[tuple(map(slice, part.shape))] += part
    return total
