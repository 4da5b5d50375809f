"""What terminal text is made of: lines, tables, wrapped sentences, and estimates as cells."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.diagnostics import Finding

if TYPE_CHECKING:
    from pnp.playtest.measuring.readings import Reading

WIDTH = 100
LEGEND = "x misses its target; ? is too close to call."
EXACT_LEGEND = "The odds are exact, and no games were simulated. x misses its target."
_MAX_UNPLAYED = 4
_MARKS = {"fail": " x", "too close to call": " ?"}


class Heading(NamedTuple):
    """A line in bold."""

    text: str
    colour: str = ""


Lines = Iterator[str | Heading | Finding]


def table(rows: Sequence[Sequence[str]], *, left: Iterable[int] = (0,), indent: str = "  ") -> Lines:
    """The first row is the header. The columns in `left` are aligned left, and the rest right."""
    widths, lefts = [max(map(len, column)) for column in zip(*rows, strict=True)], set(left)
    for number, row in enumerate(rows):
        cells = (
            cell.ljust(width) if index in lefts else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        line = indent + "  ".join(cells).rstrip()
        yield line if number else Heading(line)


def sentences(texts: Iterable[str], bullet: str = "", width: int = WIDTH) -> Lines:
    for text in texts:
        yield textwrap.fill(
            bullet + text, width, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )


def unplayed_lines(findings: Iterable[Finding]) -> Lines:
    """Ends a report with what its games left out, since the warnings above it have scrolled away."""
    if gists := list(dict.fromkeys(f.gist or f.message for f in findings if f.code == "not-simulated")):
        more = f"; and {len(gists) - _MAX_UNPLAYED:,} more" * (len(gists) > _MAX_UNPLAYED)
        text = f"Not all that is printed was played: {'; '.join(gists[:_MAX_UNPLAYED])}{more}."
        yield Heading(textwrap.fill(f"{text} [not-simulated]", WIDTH, break_on_hyphens=False), "yellow")


def mark(reading: "Reading") -> str:
    """Only a bot that decides can be too close to call: the others matter when they clearly miss."""
    return _MARKS.get(reading.standing or "", "  ") if reading.decides or reading.standing == "fail" else "  "


def value_cell(reading: "Reading") -> str:
    return reading.measure.text(reading.estimate.value) if reading.estimate else "-"


def reach_text(reading: "Reading") -> str:
    """The longer arm of its interval, if it has one."""
    reach = reading.estimate.reach if reading.estimate else math.inf
    is_spread = math.isfinite(reach) and not reading.measure.is_exact
    return f"±{reading.measure.text(reach).rstrip('%')}" if is_spread else ""


def with_reach(reading: "Reading") -> str:
    return f"{value_cell(reading)} {reach_text(reading)}".rstrip() + mark(reading)


def target_cell(reading: "Reading") -> str:
    if not reading.target:
        return ""
    return reading.measure.target_text(reading.target) + (" (advisory)" if reading.target.advisory else "")


def table_of_bots(bots: Sequence[str]) -> str:
    """Who sat at the table."""
    return " against ".join(bots) if len(bots) <= 2 else ", ".join(bots)


def quoted(word: str) -> str:
    """As it must be typed. Double quotes are the only kind that every shell knows."""
    return word if re.fullmatch(r"[\w.,:=+/\\-]+", word) else f'"{word}"'
