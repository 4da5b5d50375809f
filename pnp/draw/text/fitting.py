"""Fits paragraphs in a box: shrinks them, and cuts them short when even the least size is too large."""

import bisect
import itertools
import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from pnp.draw.geometry import Box
from pnp.draw.text.block import TextBlock
from pnp.draw.text.lines import TOLERANCE_MM, TextLine, TextRow, rows_of
from pnp.draw.text.style import VerticalAlign
from pnp.draw.text.units import Paragraph, Voice, split_up

_STEP_PT = 0.25  # Coarse enough that like cards come out at the same size.
_HEIGHT = attrgetter("height_mm")
_SHARE_OF_SLACK_ABOVE = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


def height_of(lines: Sequence[TextLine]) -> float:
    """The height of a stack of lines, without the spacing above the first and below the last."""
    if not lines:
        return 0
    return sum(map(_HEIGHT, lines)) - (lines[0].leading_mm + lines[-1].leading_mm) / 2


class Fitting(NamedTuple):
    """The task of fitting some paragraphs into one box."""

    paragraphs: Sequence[Paragraph]
    voice: Voice
    box: Box
    wrap: bool

    def block(self, min_size_pt: float, valign: VerticalAlign) -> TextBlock:
        size_pt = self.voice.style.size_pt
        lines = self._lines(size_pt)
        if min_size_pt < size_pt and not self._fits_whole(lines):
            size_pt = self._largest_size_pt(min_size_pt)
            lines = self._lines(size_pt)
        overflows = not self._fits(lines)
        shown = self._cut_short(lines, size_pt) if overflows else lines
        top_mm = self.box.y_mm + _SHARE_OF_SLACK_ABOVE[valign] * (self.box.height_mm - height_of(shown))
        y_mm = top_mm - (shown[0].leading_mm / 2 if shown else 0)
        tops_mm = itertools.accumulate((line.height_mm for line in shown), initial=y_mm)
        marks = [line.marks(self.box.x_mm, y_mm) for line, y_mm in zip(shown, tops_mm, strict=False)]
        left_mm = self.box.x_mm + min((line.indent_mm for line in shown), default=0)
        return TextBlock(
            marks=tuple(itertools.chain(*marks)),
            box=Box(left_mm, top_mm, max((line.width_mm for line in shown), default=0), height_of(shown)),
            size_pt=size_pt,
            font=self.voice.font.name,
            overflows=overflows,
            missing=tuple(dict.fromkeys(letter for line in lines for letter in line.missing)),
            cut_words=tuple(line.cut_word for line in lines if line.cut_word),
        )

    def size_pt(self, min_size_pt: float) -> float:
        """The size that `block` would choose."""
        full_pt = self.voice.style.size_pt
        if min_size_pt >= full_pt or self._fits_whole(self._lines(full_pt)):
            return full_pt
        return self._largest_size_pt(min_size_pt)

    def _rows(self, factor: float) -> list[TextRow]:
        if not self.wrap:
            return [TextRow(paragraph.units, paragraph.level, True) for paragraph in self.paragraphs]
        return [
            row for paragraph in self.paragraphs for row in rows_of(paragraph, self.box.width_mm / factor)
        ]

    def _lines(self, size_pt: float) -> list[TextLine]:
        factor = size_pt / self.voice.style.size_pt
        return [TextLine(row, self.voice, self.box.width_mm, factor) for row in self._rows(factor)]

    def _fits(self, lines: Sequence[TextLine]) -> bool:
        return height_of(lines) <= self.box.height_mm + TOLERANCE_MM and all(map(self._fits_across, lines))

    def _fits_across(self, line: TextLine) -> bool:
        return line.width_mm <= self.box.width_mm + TOLERANCE_MM

    def _fits_whole(self, lines: Sequence[TextLine]) -> bool:
        return self._fits(lines) and not any(line.cut_word for line in lines)

    def _largest_size_pt(self, min_size_pt: float) -> float:
        full_pt = self.voice.style.size_pt
        steps = range(1, math.ceil((full_pt - min_size_pt) / _STEP_PT))
        too_large = bisect.bisect_left(
            steps, True, key=lambda step: self._fits_whole(self._lines(full_pt - step * _STEP_PT))
        )
        return max(min_size_pt, full_pt - (too_large + 1) * _STEP_PT)

    def _cut_short(self, lines: list[TextLine], size_pt: float) -> list[TextLine]:
        """What fits, or at least one line, with an ellipsis wherever something is left out."""
        factor = size_pt / self.voice.style.size_pt
        room_mm = self.box.height_mm + TOLERANCE_MM
        count = (
            bisect.bisect_right(range(1, len(lines) + 1), room_mm, key=lambda n: height_of(lines[:n])) or 1
        )
        shown = lines[:count]
        for index, row in enumerate(self._rows(factor)[:count]):
            if not self._fits_across(lines[index]) or index + 1 == count < len(lines):
                shown[index] = TextLine(
                    self._trailing_off(row, factor), self.voice, self.box.width_mm, factor
                )
        return shown

    def _trailing_off(self, row: TextRow, factor: float) -> TextRow:
        ellipsis = self.voice.unit("…", row.level)
        room_mm = self.box.width_mm / factor - ellipsis.width_mm
        kept = []
        for unit in row.units:
            if unit.width_mm > room_mm:
                letters = split_up(unit)
                ends_mm = list(itertools.accumulate(letter.width_mm for letter in letters))
                kept += letters[: bisect.bisect_right(ends_mm, room_mm)]
                break
            kept.append(unit)
            room_mm -= unit.width_mm
        return TextRow([*kept, ellipsis], row.level, True)
