"""Estimates with their intervals. Each function gives None where there is nothing to estimate from."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from pnp.play.tally import Tally

CONFIDENCE = 0.95
VERDICT_CONFIDENCE = 0.999
"""For anything that passes or fails a game."""


@dataclass(frozen=True)
class Estimate:
    """A figure with its interval. `high` is infinite where too few games were played to bound it."""

    value: float
    low: float
    high: float

    @property
    def reach(self) -> float:
        """The longer arm of its interval."""
        return max(self.high - self.value, self.value - self.low)

    def to_json(self) -> dict[str, float | None]:
        return {name: number if math.isfinite(number) else None for name, number in vars(self).items()}


def z_score(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def share(count: float, total: float, confidence: float = CONFIDENCE) -> Estimate | None:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not total:
        return None
    z, value = z_score(confidence), count / total
    middle = (count + z**2 / 2) / (total + z**2)
    reach = z * math.sqrt(count * (1 - value) + z**2 / 4) / (total + z**2)
    return Estimate(value, middle - reach if count else 0.0, middle + reach if count < total else 1.0)


def ratio(tally: "Tally", top: str, bottom: str, confidence: float = CONFIDENCE) -> Estimate | None:
    """One sum over another. The turns of one game are not independent, so the spread is taken by game."""
    above, below = tally.total(top), tally.total(bottom)
    if not below:
        return None
    # Whole numbers until the last step, as these large terms nearly cancel.
    squares = (
        tally.total(top, top) * below**2
        - 2 * tally.total(top, bottom) * above * below
        + tally.total(bottom, bottom) * above**2
    )
    return _around(above / below, squares / below**4, tally.games, confidence)


def mean(tally: "Tally", quantity: str, confidence: float = CONFIDENCE) -> Estimate | None:
    return ratio(tally, quantity, "games", confidence)


def mean_of(counts: NDArray[np.int64]) -> Estimate | None:
    """`counts[n]` is how often n came up."""
    games = int(counts.sum())
    if not games:
        return None
    value = int(counts @ np.arange(len(counts))) / games
    return _around(value, deviation_of(counts) ** 2 / games, games, CONFIDENCE)


def deviation_of(counts: NDArray[np.int64]) -> float:
    values = np.arange(len(counts))
    return math.sqrt(np.average((values - np.average(values, weights=counts)) ** 2, weights=counts))


def _around(value: float, variance: float, games: int, confidence: float) -> Estimate:
    """Student's interval for what cannot be negative. `variance` lacks Bessel's correction."""
    if games < 3:
        return Estimate(value, 0.0, math.inf)
    reach = _t_score(confidence, games - 1) * math.sqrt(variance * games / (games - 1))
    return Estimate(value, max(0.0, value - reach), value + reach)


def _t_score(confidence: float, freedom: int) -> float:
    """Wallace's approximation (1959): a little wide, and from 50 games as good as the tables."""
    z = z_score(confidence) * (8 * freedom + 3) / (8 * freedom + 1)
    return math.sqrt(freedom * math.expm1(z**2 / freedom))


def median(counts: NDArray[np.int64], confidence: float = CONFIDENCE) -> Estimate | None:
    """The interval runs between two of the games in order of length, so it assumes no distribution."""
    running = np.cumsum(counts)
    games = int(running[-1])
    if not games:
        return None

    def at(rank: int) -> float:
        return 0.0 if rank < 1 else math.inf if rank > games else float(np.searchsorted(running, rank))

    middle, reach = games / 2, z_score(confidence) * math.sqrt(games) / 2
    return Estimate(at(math.ceil(middle)), at(math.floor(middle - reach)), at(math.ceil(middle + reach) + 1))


def difference(before: Estimate, after: Estimate) -> Estimate:
    """After less before (Newcombe). It takes no credit for shared seeds, so errs on the wide side."""
    value = after.value - before.value
    return Estimate(
        value,
        value - math.hypot(after.value - after.low, before.high - before.value),
        value + math.hypot(after.high - after.value, before.value - before.low),
    )
