"""Flows strips of content down columns and over pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pnp.draw.drawing import Group, Mark
from pnp.draw.geometry import Box, shift

_NARROWEST_COLUMN_MM = 72
_GUTTER_MM = 7
_BALANCING_STEP_MM = 2
_TOLERANCE_MM = 1e-6


class Strip(NamedTuple):
    """A line of text, or anything else that cannot be parted, drawn from the origin.

    `gap_mm` is the space above it, except at the top of a column. `keep` holds the next strip to it.
    """

    height_mm: float
    marks: tuple[Mark, ...] = ()
    gap_mm: float = 0
    keep: bool = False

    def indented(self, by_mm: float) -> "Strip":
        return self._replace(marks=(Group(self.marks, shift(by_mm, 0)),))


def spaced(strips: Sequence[Strip], gap_mm: float) -> list[Strip]:
    """The strips, with at least this much space above them."""
    return [*(first._replace(gap_mm=max(gap_mm, first.gap_mm)) for first in strips[:1]), *strips[1:]]


def together(strips: Sequence[Strip], and_next: bool = False) -> list[Strip]:
    return [strip._replace(keep=and_next or k < len(strips) - 1) for k, strip in enumerate(strips)]


def height_mm(strips: Sequence[Strip]) -> float:
    return sum(strip.height_mm + strip.gap_mm for strip in strips) - (strips[0].gap_mm if strips else 0)


def stacked(strips: Sequence[Strip], x_mm: float = 0, y_mm: float = 0) -> Iterator[Mark]:
    for number, strip in enumerate(strips):
        y_mm += strip.gap_mm if number else 0
        yield Group(strip.marks, shift(x_mm, y_mm))
        y_mm += strip.height_mm


@dataclass(frozen=True)
class Columns:
    """Parts a page into as many columns as give a good length of line, and fills them."""

    width_mm: float

    @property
    def count(self) -> int:
        return max(1, int((self.width_mm + _GUTTER_MM) / (_NARROWEST_COLUMN_MM + _GUTTER_MM)))

    @property
    def measure_mm(self) -> float:
        return (self.width_mm + _GUTTER_MM) / self.count - _GUTTER_MM

    def fill(self, strips: Sequence[Strip], start: int, box: Box) -> tuple[list[Mark], int, float]:
        """One page's marks, the first strip left over, and the height used. Last columns end level."""
        ends = self._ends(strips, start, box.height_mm)
        if ends[-1] == len(strips):
            tallest_mm = min(box.height_mm, max(map(height_mm, _chains(strips[start:])), default=0))
            level_mm = max(tallest_mm, height_mm(strips[start:]) / self.count)
            while level_mm < box.height_mm and self._ends(strips, start, level_mm)[-1] < len(strips):
                level_mm += _BALANCING_STEP_MM
            ends = self._ends(strips, start, min(level_mm, box.height_mm))
        marks: list[Mark] = []
        columns = [strips[first:end] for first, end in pairwise([start, *ends])]
        for number, column in enumerate(columns):
            marks += stacked(column, box.x_mm + number * (self.measure_mm + _GUTTER_MM), box.y_mm)
        return marks, ends[-1], max(map(height_mm, columns))

    def _ends(self, strips: Sequence[Strip], start: int, room_mm: float) -> list[int]:
        ends = []
        for _ in range(self.count):
            ends.append(start := _column_end(strips, start, room_mm))
        return ends


def _chains(strips: Sequence[Strip]) -> Iterator[Sequence[Strip]]:
    start = 0
    for end, strip in enumerate(strips, 1):
        if not strip.keep or end == len(strips):
            yield strips[start:end]
            start = end


def _column_end(strips: Sequence[Strip], start: int, room_mm: float) -> int:
    """At the last break allowed. Strips that are kept together but fill a whole column are parted."""
    last_break, used_mm = start, 0.0
    for index in range(start, len(strips)):
        used_mm += strips[index].height_mm + (strips[index].gap_mm if index > start else 0)
        if used_mm > room_mm + _TOLERANCE_MM:
            return last_break if last_break > start else max(index, start + 1)
        if not strips[index].keep:
            last_break = index + 1
    return len(strips)
