"""A sweep as a table, a row for each point."""

import textwrap
from itertools import zip_longest

from pnp.diagnostics import Finding, counted
from pnp.playtest.experiments.sweep import Point, Sweep
from pnp.playtest.measuring.readings import Spread, spreads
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

_HEADING_WIDTH = 12


def _fault(point: Point) -> Finding | None:
    return next((finding for finding in point.findings if finding.severity == "error"), None)


def _verdict_cell(point: Point) -> str:
    if fault := _fault(point):
        return fault.code
    is_partial = any(finding.code == "not-simulated" for finding in point.findings)
    return _standing(point) + ", as far as played" * is_partial


def _standing(point: Point) -> str:
    if point.verdict != "fail" and point.dissent:
        return f"fails for {', '.join(dict.fromkeys(reading.bot for reading in point.dissent))}"
    is_advised_against = point.verdict == "pass" and any(r.standing == "fail" for r in point.own)
    return "advisory miss" if is_advised_against else point.verdict


def sweep_lines(result: Sweep) -> Lines:
    played = f"{counted(result.games, 'simulated game')} a point, {table_of_bots(result.bots)}"
    basis = f"{played}, seed {result.seed}" if result.games else "its odds targets"
    yield Heading(f"{result.title}: {basis}\n")
    shown = result.notable
    # Headings and targets are folded, so that a column is no wider than its figures.
    headings = [*result.varied, *(reading.measure.label for reading in shown), "verdict"]
    targets = ["target", *[""] * (len(result.varied) - 1), *map(target_cell, shown), ""]
    rows = [
        [cell + "  " * (len(result.varied) <= column < len(row) - 1) for column, cell in enumerate(row)]
        for cells in (headings, targets)
        for row in zip_longest(*map(_folded, cells), fillvalue="")
    ]
    for point in result.points:
        found = {spread.measure: _cell(spread) for spread in spreads(point.readings)}
        cells = [found.get(reading.measure, "") for reading in shown]
        rows.append([*point.values.values(), *cells, _verdict_cell(point)])
    yield from table(rows, left=range(len(result.varied)))
    yield (f"  {CONFIDENCE:.0%} intervals. {LEGEND}" if result.games else f"  {EXACT_LEGEND}")
    readings = next(point.readings for point in result.points if point.readings)
    if not all(reading.decides for reading in readings):
        yield from sentences([f"In brackets, the range over the panel. {games_sentence(readings)}"])
    explained = {fault.code: (point, fault) for point in reversed(result.points) if (fault := _fault(point))}
    for code, (point, fault) in explained.items():
        where = ", ".join(f"{name}={value}" for name, value in point.values.items())
        yield from sentences([f"{code}: with {where}, {fault.message}."])
    yield from unplayed_lines(finding for point in result.points for finding in point.findings)


def _folded(text: str) -> list[str]:
    return textwrap.wrap(text, _HEADING_WIDTH, break_long_words=False, break_on_hyphens=False)


def _cell(spread: Spread) -> str:
    own = spread.readings[0]
    if not spread.ends:
        return with_reach(own)
    low, high = (
        f"{100 * r.estimate.value:.0f}" if r.measure.is_share and r.estimate else value_cell(r)
        for r in spread.ends
    )
    return f"{value_cell(own)} ({low}-{high}){mark(own)}"
