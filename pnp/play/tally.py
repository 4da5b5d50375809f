"""Any number of games as sums of whole numbers: small, and the same in whatever order they are added."""

from dataclasses import dataclass, fields
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.kernel_interface import DRAW, FIRST_WINS, SECOND_WINS
from pnp.play.match import Batch

Quantity = Literal["games", "turns", "stuck_turns", "forced_turns", "lead_changes"]
_QUANTITIES = get_args(Quantity)
_RESULTS = DRAW + 1


@dataclass(frozen=True, eq=False)
class Tally:
    """`outcomes` counts games by [first bot, result, reason], and `lengths` by [result, turns].

    `products` holds the sum over games of each Quantity times each other, from which come their spreads.
    """

    outcomes: NDArray[np.int64]
    lengths: NDArray[np.int64]
    products: NDArray[np.int64]
    counters: NDArray[np.int64]

    @classmethod
    def empty(cls) -> Self:
        shapes = ((2, _RESULTS, 1), (_RESULTS, 1), (len(_QUANTITIES),) * 2, (0,))
        return cls(*(np.zeros(shape, np.int64) for shape in shapes))

    @classmethod
    def of(cls, batch: Batch) -> Self:
        rows = batch.rows
        values = np.array([np.ones(len(rows)), *(rows[name] for name in _QUANTITIES[1:])], np.int64)
        return cls(
            outcomes=_counts((2, _RESULTS), rows["first_bot"], rows["result"], rows["reason"]),
            lengths=_counts((_RESULTS,), rows["result"], rows["turns"]),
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

    def total(self, quantity: Quantity, times: Quantity = "games") -> int:
        return int(self.products[_QUANTITIES.index(quantity), _QUANTITIES.index(times)])

    @property
    def games(self) -> int:
        return self.total("games")

    @property
    def first_wins(self) -> int:
        return int(self.outcomes[:, FIRST_WINS].sum())

    @property
    def second_wins(self) -> int:
        return int(self.outcomes[:, SECOND_WINS].sum())

    @property
    def draws(self) -> int:
        return int(self.outcomes[:, DRAW].sum())

    @property
    def decided(self) -> int:
        return self.first_wins + self.second_wins

    def bot_wins(self, bot: int) -> int:
        """`bot` is 0 or 1: its place among the match's bots, whichever seat it had."""
        return int(self.outcomes[bot, FIRST_WINS].sum() + self.outcomes[1 - bot, SECOND_WINS].sum())

    def reason_counts(self, *results: int) -> dict[int, int]:
        counts = self.outcomes[:, list(results)].sum(axis=(0, 1))
        return {reason: int(count) for reason, count in enumerate(counts) if count}

    def length_counts(self, *results: int) -> NDArray[np.int64]:
        """How many games lasted each number of turns: all games, or those with these results."""
        counts: NDArray[np.int64] = (self.lengths[list(results)] if results else self.lengths).sum(axis=0)
        return counts


def _counts(leading_shape: tuple[int, ...], *indexes: NDArray[np.int32]) -> NDArray[np.int64]:
    shape = (*leading_shape, int(indexes[-1].max(initial=0)) + 1)
    flat = np.bincount(np.ravel_multi_index(indexes, shape), minlength=int(np.prod(shape)))
    return flat.reshape(shape).astype(np.int64)


def _sum(one: NDArray[np.int64], other: NDArray[np.int64]) -> NDArray[np.int64]:
    """The two may differ in the length of their last axis."""
    shorter, longer = sorted((one, other), key=lambda array: array.shape[-1])
    total = longer.copy()
    total[..., : shorter.shape[-1]] += shorter
    return total
