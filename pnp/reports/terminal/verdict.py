"""A verdict on one screen of 24 rows by 80 columns. The report and the JSON have all of it."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from pnp.diagnostics import Finding
from pnp.playtest.measuring.readings import Reading, Spread, spreads
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE
from pnp.playtest.validation.verdict import Verdict
from pnp.reports.terminal.lines import Heading, Lines, reach_text, sentences, table
from pnp.reports.verdict_text import (
    MeasureRow,
    deciding,
    games_sentence,
    headline,
    measure_rows,
    spread_row,
    style_sentences,
)

_WIDTH = 80
_SHORT_STANDINGS = {"too close to call": "too close", "depends on play": "depends", "fail (advisory)": "miss"}


def verdict_lines(verdict: Verdict) -> Lines:
    """The headline and what to mend come last, where the terminal leaves them in view."""
    yield from _figures(verdict)
    yield from _analysis(verdict)
    notes = [finding for finding in verdict.findings if finding.severity == "note"]
    findings = [*notes, *(finding for finding in reversed(verdict.findings) if finding.severity != "note")]
    brief = [finding for finding in findings if _is_brief(finding, verdict)]
    yield from sentences((f"{f.severity}: {f.gist or f.message} [{f.code}]" for f in brief), width=_WIDTH)
    yield from _shortened([finding for finding in findings if finding not in brief])
    yield Heading(
        f"{verdict.title}: {headline(verdict)}.",
        "red" if not verdict.ok else "yellow" if verdict.has_doubts else "green",
    )
    if verdict.ok and verdict.analysis.outlook:
        yield from sentences([verdict.analysis.outlook], bullet="- ", width=_WIDTH)


def _is_brief(finding: Finding, verdict: Verdict) -> bool:
    """Beside the figures a note gets a line. So does a split panel, while there is a miss to mend first."""
    is_split = finding.code == "depends-on-play" and (not verdict.ok or finding.evidence["is_missed"])
    return bool(verdict.readings) and (finding.severity == "note" or is_split)


def _shortened(findings: list[Finding]) -> Iterator[Finding]:
    """A warning leaves out what its row of the table says, and a hint that the next one gives."""
    for place, finding in enumerate(findings):
        if finding.severity == "warning" and "measure" in finding.evidence:
            is_in_table = finding.evidence.get("value") is not None
            finding = replace(finding, excerpt="", message=finding.gist if is_in_table else finding.message)
        is_repeated = any(after.hint == finding.hint for after in findings[place + 1 : place + 2])
        yield replace(finding, hint="") if is_repeated else finding


def _figures(verdict: Verdict) -> Lines:
    # The median says how long a game is, unless the mean has a target.
    shown = [
        spread
        for spread in spreads(verdict.readings)
        if deciding(spread).games and (spread.measure.name != "turns_mean" or deciding(spread).target)
    ]
    if not (shown or verdict.odds):
        return
    bot = deciding(shown[0]).bot if shown else ""
    for names_ends in (True, False):
        rows = [
            ["measure", bot or "value", "lowest", "highest", "target", "verdict"],
            *(_spread_cells(spread, bot, names_ends) for spread in shown),
            *(_cells(row, "", "", "") for row in measure_rows((), verdict.odds)),
        ]
        used = [column for column in range(len(rows[0])) if any(row[column] for row in rows[1:])]
        lines = list(
            table([[row[column] for column in used] for row in rows], left=range(len(used)), indent="")
        )
        if all(len(line) <= _WIDTH for line in lines if isinstance(line, str)):
            break
    yield from lines
    if shown:
        footnote = [games_sentence(verdict.readings), f"± holds the {VERDICT_CONFIDENCE:.1%} interval."]
        footnote += ["The panel has wider targets."] * any(map(_has_leeway, shown))
        yield from sentences([" ".join(footnote), *style_sentences(verdict, with_level=False)], width=_WIDTH)


def _has_leeway(spread: Spread) -> bool:
    """Whether a figure outside the target that is shown might seem to pass by mistake."""
    own, others = deciding(spread).target, (reading for reading in spread.readings if not reading.decides)
    return any(own and r.target and (r.target.min, r.target.max) != (own.min, own.max) for r in others)


def _spread_cells(spread: Spread, first_bot: str, names_ends: bool) -> list[str]:
    row, ends = spread_row(spread), [_end(reading) for reading in spread.ends or ()]
    if len(set(ends)) < 2:
        ends = ["", ""]
    elif names_ends:
        ends = [f"{figure} {reading.bot}" for figure, reading in zip(ends, spread.ends or (), strict=True)]
    measure = row.measure + f" ({row.bot})" * (row.bot != first_bot)
    return _cells(row._replace(measure=measure), reach_text(deciding(spread)), *ends)


def _end(reading: Reading) -> str:
    assert reading.estimate
    value = reading.estimate.value
    return f"{value:.0%}" if reading.measure.is_share else reading.measure.text(value)


def _cells(row: MeasureRow, reach: str, lowest: str, highest: str) -> list[str]:
    target = row.target.replace("% to ", "-").replace(" to ", "-")
    target = target.replace("at least", "min").replace("at most", "max")
    value = f"{row.value:>6} {reach}".rstrip() if row.value else ""
    return [row.measure, value, lowest, highest, target, _SHORT_STANDINGS.get(row.verdict, row.verdict)]


def _analysis(verdict: Verdict) -> Lines:
    if verdict.analysis.picture:
        yield "\n" * bool(verdict.readings) + textwrap.indent(verdict.analysis.picture.rstrip(), "  ") + "\n"
    yield from sentences(verdict.analysis.summary if verdict.layout else verdict.analysis.brief, width=_WIDTH)
