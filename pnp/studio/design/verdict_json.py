"""A verdict as the page shows it, in the words of the terminal's. Importing this loads the simulator."""

import math
from collections.abc import Sequence

from pnp.playtest.measuring.readings import Reading, Spread, spreads
from pnp.playtest.validation.verdict import OddsReading, Verdict
from pnp.reports.verdict_text import (
    deciding,
    games_sentence,
    headline,
    measure_rows,
    panel_sentences,
    reasons,
)
from pnp.studio.design.live_verdict import SO_FAR
from pnp.studio.findings_json import Json, findings_json
from pnp.studio.page_words import for_the_page

_MARKS = {"pass": "pass", "fail": "fail", "too close to call": "close"}


def verdict_json(verdict: Verdict) -> Json:
    is_told = verdict.complete or verdict.readings or not verdict.ok
    games = max((reading.games for reading in verdict.readings), default=0)
    rows = rows_json(verdict.readings, verdict.odds) if is_told else []
    # Until the whole panel has played, nobody knows whether it depends on play.
    words = headline(verdict) if verdict.complete or not verdict.ok else SO_FAR
    return {
        "ok": verdict.ok,
        "headline": words if is_told else None,
        "reason": None if verdict.ok else reasons(verdict)[0],
        "mood": _mood(verdict, rows),
        "thorough": verdict.thorough,
        "games": games,
        "basis": games_sentence(verdict.readings) if games else "",
        "rows": rows,
        "summary": [*panel_sentences(verdict), *map(for_the_page, verdict.analysis.summary)],
        "findings": findings_json(verdict.findings),
    }


def _mood(verdict: Verdict, rows: Sequence[Json]) -> str:
    """Green is kept for a game that was played, with nothing to say against it."""
    if not verdict.ok:
        return "bad"
    if not verdict.complete:
        return "pending"
    has_doubts = any(f.severity == "warning" or f.code == "not-played" for f in verdict.findings)
    return "close" if has_doubts or any(row["mark"] not in ("pass", None) for row in rows) else "good"


def rows_json(readings: Sequence[Reading], odds: Sequence[OddsReading] = ()) -> list[Json]:
    """One for each measure that was played, and each exact chance."""
    extras: list[Json] = [
        *({"mark": _mark(spread), "scale": _scale(spread)} for spread in spreads(readings)),
        *({"mark": _standing_mark(reading), "scale": None} for reading in odds),
    ]
    rows = zip(measure_rows(readings, odds), extras, strict=True)
    return [row._asdict() | extra for row, extra in rows if row.games or row.value]


def _mark(spread: Spread) -> str | None:
    reading = deciding(spread)
    return "split" if spread.depends_on_play and reading.standing != "fail" else _standing_mark(reading)


def _standing_mark(reading: Reading | OddsReading) -> str | None:
    is_advice = reading.standing == "fail" and reading.target and reading.target.advisory
    return "advisory" if is_advice else _MARKS.get(reading.standing or "")


def _scale(spread: Spread) -> Json | None:
    """The numbers behind a row's words. None stands for an end that is open."""
    reading = deciding(spread)
    if not (estimate := reading.estimate) or not (target := reading.target):
        return None
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    finite = {name: float(value) if math.isfinite(value) else None for name, value in ends.items()}
    panel = [float(r.estimate.value) for r in spread.readings if r.estimate and r is not reading]
    limits = {"min": target.min, "max": target.max, "is_share": reading.measure.is_share}
    return finite | limits | {"panel": list(filter(math.isfinite, panel))}
