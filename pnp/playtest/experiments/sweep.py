"""Every measure at every step of one or two values."""

from dataclasses import dataclass, field
from typing import Any

from pnp.diagnostics import Finding, has_errors
from pnp.playtest.measuring.readings import Reading, panel_json, spreads

_ALWAYS_SHOWN = ("first_player_share", "draws", "turns_median")


@dataclass(frozen=True)
class Point:
    """One step of a sweep. `findings` need no play. A step that cannot be played has no `readings`."""

    values: dict[str, str]
    readings: tuple[Reading, ...]
    findings: tuple[Finding, ...]

    @property
    def own(self) -> list[Reading]:
        """The readings of the sweep's own bots, and not of the rest of the panel."""
        return [reading for reading in self.readings if reading.decides]

    @property
    def verdict(self) -> str:
        """For the sweep's own bots, against the targets that are not advisory."""
        standings = {r.standing for r in self.own if r.is_required}
        if has_errors(self.findings) or "fail" in standings:
            return "fail"
        return "too close to call" if "too close to call" in standings else "pass"

    @property
    def dissent(self) -> list[Reading]:
        """Where the rest of the panel clearly fails a required target that the sweep's own bots do not."""
        split = (spread for spread in spreads(self.readings) if spread.readings[0].standing != "fail")
        return [
            reading for spread in split for reading in spread.with_standing("fail") if reading.is_required
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "values": self.values,
            "verdict": self.verdict,
            "measures": {reading.measure.name: reading.to_json() for reading in self.own},
            "panel": panel_json(self.readings),
            "depends_on_play": bool(self.dissent),
            "findings": [finding.to_json() for finding in self.findings],
        }


@dataclass(frozen=True)
class Sweep:
    """The result of `pnp sweep`. `varied` gives the steps of each value.

    Each point played `games` games; intervals are 95%. With odds targets and no rules, there are none.
    """

    game: str
    title: str
    bots: tuple[str, ...]
    seed: int
    games: int
    varied: dict[str, tuple[str, ...]]
    points: tuple[Point, ...] = field(repr=False)

    @property
    def notable(self) -> list[Reading]:
        """One point's readings, for the measures worth showing: the usual ones, and any that may matter."""
        readings = next(point.own for point in self.points if point.readings)
        missed = {r.measure.name for point in self.points for r in point.readings if r.standing == "fail"}
        shown = missed.union(_ALWAYS_SHOWN)
        return [r for r in readings if r.measure.name in shown or r.is_required or r.measure.is_exact]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "bots": list(self.bots),
            "varied": {name: list(steps) for name, steps in self.varied.items()},
            "points": [point.to_json() for point in self.points],
        }
