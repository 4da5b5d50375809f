"""A sweep as CSV, a row for each point."""

from collections.abc import Iterator

from pnp.export.csv_table import csv_table
from pnp.playtest.experiments.sweep import Point, Sweep
from pnp.playtest.measuring.measures import MEASURES


def sweep_csv(sweep: Sweep) -> bytes:
    ends = [f"{name}{end}" for name in MEASURES for end in ("", "_low", "_high")]
    header = [*sweep.varied, "games", *ends, "verdict", "errors"]
    return csv_table(header, (_row(sweep, point) for point in sweep.points))


def _row(sweep: Sweep, point: Point) -> Iterator[object]:
    yield from point.values.values()
    yield sweep.games if point.readings else 0
    estimates = {reading.measure.name: reading.estimate for reading in point.readings}
    for name in MEASURES:
        estimate = estimates.get(name)
        numbers = estimate.to_json().values() if estimate else (None,) * 3
        yield from ("" if number is None else f"{number:.6g}" for number in numbers)
    yield point.verdict
    yield " ".join(finding.code for finding in point.findings)
