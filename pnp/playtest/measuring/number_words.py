"""Numbers as a verdict words them."""

from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pnp.playtest.measuring.statistics import Estimate


def chance_text(chance: Fraction) -> str:
    """Never rounds to 0% or 100% what is neither impossible nor certain."""
    if 0 < chance < 0.0001:
        return "under 0.01%"
    if 0.9999 < chance < 1:
        return "over 99.99%"
    return f"{float(chance):.2%}"


def share_text(estimate: "Estimate") -> str:
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"
