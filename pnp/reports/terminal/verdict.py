"""A verdict on one screen."""

import textwrap
from collections.abc import Iterator

from pnp.diagnostics import Finding
from pnp.playtest.validation.verdict import Verdict
from pnp.reports.terminal.lines import Heading, Lines, sentences, table
from pnp.reports.verdict_text import (
    HEADER,
    MeasureRow,
    games_sentence,
    headline,
    measure_rows,
    panel_sentences,
)

_SHORT_STANDINGS = {
    "too close to call": "too close",
    "depends on play": "depends",
    "fail (advisory)": "advisory miss",
}


def verdict_lines(verdict: Verdict) -> Lines:
    """The headline and what to mend come last, where the terminal leaves them in view."""
    yield from _figures(verdict)
    yield from _analysis(verdict)
    # The report and the JSON have them all whole.
    notes = [finding for finding in verdict.findings if finding.severity == "note"]
    findings = [*notes, *(finding for finding in reversed(verdict.findings) if finding.severity != "note")]
    brief = [finding for finding in findings if _is_brief(finding, verdict)]
    yield from sentences(f"{f.severity}: {f.gist or f.message} [{f.code}]" for f in brief)
    yield from (finding for finding in findings if finding not in brief)
    yield Heading(
        f"{verdict.title}: {headline(verdict)}.",
        "red" if not verdict.ok else "yellow" if verdict.has_doubts else "green",
    )
    if verdict.ok and verdict.analysis.outlook:
        yield from sentences([verdict.analysis.outlook], bullet="- ")


def _is_brief(finding: Finding, verdict: Verdict) -> bool:
    """Beside the figures a note gets a line. So does a split panel, while there are errors to mend first."""
    is_split = finding.code == "depends-on-play" and not verdict.ok
    return bool(verdict.readings) and (finding.severity == "note" or is_split)


def _figures(verdict: Verdict) -> Lines:
    rows = [row for row in measure_rows(verdict.readings, verdict.odds) if row.games or row.value]
    if not rows:
        return
    first_bot = rows[0].bot
    header = HEADER._replace(value=first_bot or HEADER.value, bot=first_bot)
    cells = [list(_cells(row, first_bot)) for row in (header, *rows)]
    used = [column for column in range(len(cells[0])) if any(row[column] for row in cells[1:])]
    left = [place for place, column in enumerate(used) if column not in (1, 2)]
    yield from table([[row[column] for column in used] for row in cells], left=left)
    if verdict.readings:
        yield from sentences([games_sentence(verdict.readings), *panel_sentences(verdict)])


def _cells(row: MeasureRow, first_bot: str) -> Iterator[str]:
    yield row.measure + (f" ({row.bot})" if row.bot not in ("", first_bot) else "")
    yield from (
        row.value,
        row.interval.replace(" to ", "-"),
        row.lowest,
        row.highest,
        row.target.replace(" to ", "-"),
    )
    yield _SHORT_STANDINGS.get(row.verdict, row.verdict)


def _analysis(verdict: Verdict) -> Lines:
    if verdict.analysis.picture:
        yield "\n" * bool(verdict.readings) + textwrap.indent(verdict.analysis.picture.rstrip(), "  ") + "\n"
    yield from sentences(verdict.analysis.summary if verdict.layout else verdict.analysis.brief)
