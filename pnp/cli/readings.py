"""Estimates as the cells of a table."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pnp.playtest.validation.verdict import Reading

_MARKS = {"fail": " x", "too close to call": " ?"}
LEGEND = "x misses its target; ? is too close to call."


def confidence_text() -> str:
    from pnp.playtest.measuring.statistics import (
        CONFIDENCE,  # It brings numpy, which `--help` should not wait for.
    )

    return f"{CONFIDENCE:.0%}"


def marked(reading: "Reading") -> str:
    """The value, and how it stands against its target."""
    value = reading.measure.text(reading.estimate.value) if reading.estimate else "-"
    return value + _MARKS.get(reading.standing or "", "  ")


def with_reach(reading: "Reading") -> str:
    """`marked`, with the longer arm of its interval."""
    if not (estimate := reading.estimate):
        return marked(reading)
    reach = estimate.reach
    spread = f" ±{reading.measure.text(reach).rstrip('%')}" if math.isfinite(reach) else ""
    return reading.measure.text(estimate.value) + spread + _MARKS.get(reading.standing or "", "  ")


def target_cell(reading: "Reading") -> str:
    if not reading.target:
        return ""
    return reading.measure.target_text(reading.target) + (" (advisory)" if reading.target.advisory else "")
