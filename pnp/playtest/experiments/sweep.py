"""Every measure at every step of one or two values."""

from dataclasses import dataclass, field
from typing import Any

from pnp.diagnostics import Finding
from pnp.playtest.validation.verdict import Reading

_ALWAYS_SHOWN = ("first_player_share", "draws", "turns_median")


@dataclass(frozen=True)
class Point:
    """`findings` are errors proved without play. A point that cannot be played at all has no `readings`."""

    values: dict[str, str]
    readings: tuple[Reading, ...]
    findings: tuple[Finding, ...]

    @property
    def verdict(self) -> str:
        """Against the targets that are not advisory."""
        standings = {r.standing for r in self.readings if r.is_required}
        if self.findings or "fail" in standings:
            return "fail"
        return "too close to call" if "too close to call" in standings else "pass"

    def to_json(self) -> dict[str, Any]:
        return {
            "values": self.values,
            "verdict": self.verdict,
            "measures": {reading.measure.name: reading.to_json() for reading in self.readings},
            "findings": [finding.to_json() for finding in self.findings],
        }


@dataclass(frozen=True)
class Sweep:
    """`varied` gives the steps of each value. Each point played `games` games; intervals are 95%."""

    game: str
    title: str
    bots: tuple[str, str]
    seed: int
    games: int
    varied: dict[str, tuple[str, ...]]
    points: tuple[Point, ...] = field(repr=False)

    @property
    def notable(self) -> list[Reading]:
        """One point's readings, for the measures worth showing: the usual ones, and any that may matter."""
        readings = next(point.readings for point in self.points if point.readings)
        missed = {r.measure.name for point in self.points for r in point.readings if r.standing == "fail"}
        shown = missed.union(_ALWAYS_SHOWN)
        return [r for r in readings if r.measure.name in shown or r.is_required]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "bots": list(self.bots),
            "varied": {name: list(steps) for name, steps in self.varied.items()},
            "points": [point.to_json() for point in self.points],
        }
