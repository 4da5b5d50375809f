"""A sweep as CSV, a row for each point."""

from collections.abc import Iterator

from pnp.export.csv_table import csv_table
from pnp.playtest.experiments.sweep import Point, Sweep

_LEADING = (
    *("first_player_share", "draws", "turns_median", "turns_mean"),
    *("stuck_turns", "forced_turns", "lead_changes", "skill"),
)
"""Scripts may count on the places of these columns, so any others come after `verdict` and `errors`."""
_ENDS = ("", "_low", "_high")


def sweep_csv(sweep: Sweep) -> bytes:
    readings = next(point.readings for point in sweep.points if point.readings)
    own = [r.measure.name for r in readings if r.decides and r.measure.name not in _LEADING]
    panel = [f"{r.measure.name}_{r.bot}" for r in readings if not r.decides]
    leading, trailing = ([name + end for name in names for end in _ENDS] for names in (_LEADING, own))
    leading = leading if sweep.games else []  # Odds alone have none of these.
    header = [*sweep.varied, "games", *leading, "verdict", "errors", *trailing, *panel]
    return csv_table(header, (_row(sweep, point, leading, [*trailing, *panel]) for point in sweep.points))


def _row(sweep: Sweep, point: Point, leading: list[str], trailing: list[str]) -> Iterator[object]:
    cells: dict[str, str] = {}
    for reading in point.readings:
        name = reading.measure.name + ("" if reading.decides else f"_{reading.bot}")
        numbers = reading.estimate.to_json().values() if reading.estimate else ()
        cells |= {name + end: f"{n:.6g}" for end, n in zip(_ENDS, numbers, strict=False) if n is not None}
    yield from point.values.values()
    yield sweep.games if point.readings else 0
    yield from (cells.get(column, "") for column in leading)
    yield point.verdict
    yield " ".join(finding.code for finding in point.findings)
    yield from (cells.get(column, "") for column in trailing)
