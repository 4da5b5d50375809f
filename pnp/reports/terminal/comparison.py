"""Two versions of a game, side by side."""

import math

from pnp.diagnostics import counted, listed
from pnp.playtest.experiments.comparison import Comparison, Shift
from pnp.playtest.measuring.statistics import CONFIDENCE
from pnp.reports.terminal.lines import (
    EXACT_LEGEND,
    LEGEND,
    Heading,
    Lines,
    mark,
    sentences,
    table,
    table_of_bots,
    target_cell,
    unplayed_lines,
    value_cell,
    with_reach,
)
from pnp.reports.verdict_text import games_sentence

_MAX_EDITS = 20
_MIN_GAMES = 20


def comparison_lines(result: Comparison) -> Lines:
    yield from _edits_lines(result)
    yield from _shifts_lines(result)
    yield from _panel_lines(result)
    yield from _odds_lines(result)
    yield _conclusion(result)
    yield from unplayed_lines(result.findings)


def _edits_lines(result: Comparison) -> Lines:
    yield (f"Before: {result.before}\nAfter:  {result.after}\n")
    rows = [[path, *_short(before, after)] for path, before, after in result.edits[:_MAX_EDITS]]
    if rows:
        yield from table([["What changed", "before", "after"], *rows])
    if more := len(result.edits[_MAX_EDITS:]):
        yield (f"  ... and {more:,} more")
    yield ("" if rows else "  Nothing in the spec changed.\n")


def _short(*values: str | None) -> list[str]:
    """Long values are shown from just before where they first differ."""
    texts = ["-" if value is None else " ".join(value.split()) for value in values]
    alike = next((place for place, pair in enumerate(zip(*texts, strict=False)) if len(set(pair)) > 1), 0)
    if alike > 26:
        texts = [f"...{text[alike - 8 :]}" for text in texts]
    return [text if len(text) <= 30 else f"{text[:27]}..." for text in texts]


def _odds_lines(result: Comparison) -> Lines:
    rows = [
        [
            s.after.measure.label,
            with_reach(s.before),
            with_reach(s.after),
            _change(s)[0],
            target_cell(s.after),
        ]
        for s in result.shifts
        if s.after.measure.is_exact
    ]
    if rows:
        yield from table([["Exact odds", "before  ", "after  ", "change", "target"], *rows])
        yield "" if result.games else f"  {EXACT_LEGEND}\n"


def _shifts_lines(result: Comparison) -> Lines:
    if not result.games:
        return
    rows = (
        [shift.after.measure.label, with_reach(shift.before), with_reach(shift.after), *_change(shift)]
        for shift in result.shifts
        if not shift.after.measure.is_exact
    )
    yield from table([["Measure", "before  ", "after  ", "change", "its interval", ""], *rows])
    played = f"{counted(result.games, 'simulated game')} of each, {table_of_bots(result.bots)}"
    yield (f"  {played}, seed {result.seed}; {CONFIDENCE:.0%} intervals.\n  {LEGEND}\n")


def _panel_lines(result: Comparison) -> Lines:
    too_slow = {
        shift.after.bot for shift in result.panel if shift.after.games < min(_MIN_GAMES, result.games)
    }
    if not (shown := [shift for shift in result.panel if shift.after.bot not in too_slow]):
        return
    bots = list(dict.fromkeys(shift.after.bot for shift in shown))
    cells: dict[str, list[str]] = {}
    for shift in shown:
        cell = (
            f"{value_cell(shift.before)} to {value_cell(shift.after)}"
            + " *"[_is_real(shift)]
            + mark(shift.after)
        )
        cells.setdefault(shift.after.measure.label, []).append(cell)
    yield from table(
        [
            ["The rest of the panel", *(f"{bot}   " for bot in bots)],
            *([label, *row] for label, row in cells.items()),
        ]
    )
    left_out = f" That is too few to show for {listed(sorted(too_slow))}." if too_slow else ""
    played = games_sentence(shift.after for shift in result.panel)
    yield from sentences([f"Before to after; * is a real change. {played}{left_out}"])
    yield ""


def _is_real(shift: Shift) -> bool:
    return shift.verdict in ("higher", "lower")


def _conclusion(result: Comparison) -> Heading:
    if not result.games:
        moved = [f"{shift.after.measure.label} {shift.verdict}" for shift in result.shifts if _is_real(shift)]
        return Heading(
            f"Differences: {'; '.join(moved)}." if moved else "No chance that both ask for has changed."
        )
    if result.same_play and any(finding.code == "not-simulated" for finding in result.findings):
        return Heading("The bots play the same games, so they cannot say what this change does.")
    if result.same_play:
        return Heading("Nothing that changed bears on play: the two versions play the same games.")
    real: dict[tuple[str, str], str] = {
        (s.after.measure.label, s.verdict): "" for s in result.shifts if _is_real(s)
    }
    only: dict[tuple[str, str], list[str]] = {}
    for shift in filter(_is_real, result.panel):
        if (change := (shift.after.measure.label, shift.verdict)) not in real:
            only.setdefault(change, []).append(shift.after.bot)
    real |= {change: f" for {listed(bots)}" for change, bots in only.items()}
    if not real:
        return Heading("Every difference is noise. More --games would show a smaller one, if any.")
    rest = " The rest is noise." if any(shift.verdict == "noise" for shift in result.shifts) else ""
    return Heading(
        f"Real differences: {'; '.join(f'{label} {way}{who}' for (label, way), who in real.items())}.{rest}"
    )


def _change(shift: Shift) -> list[str]:
    if not shift.change:
        return ["", "", shift.verdict]
    style = f"+z{shift.after.measure.style}"
    value, low, high = (format(n, style) if math.isfinite(n) else "any" for n in vars(shift.change).values())
    return [value, f"{low} to {high}", shift.verdict]
