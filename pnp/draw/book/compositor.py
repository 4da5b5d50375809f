"""Sets headings, paragraphs, lists, panels and tables as strips, in the house style."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

from pnp.diagnostics import Finding, Place
from pnp.draw.art.lettering import SMALLEST_PT
from pnp.draw.art.palette import BUFF, DARK_EARTH, EARTH, HAIRLINE, INK, SOFT_INK
from pnp.draw.book.columns import Strip, spaced, together
from pnp.draw.drawing import Group, Mark, Shape, Stroke
from pnp.draw.geometry import Box, polyline, rectangle, shift
from pnp.draw.text.block import missing_glyphs
from pnp.draw.text.style import DISPLAY, RichText, Span, TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.values import Colour

Cell = tuple[RichText, TextStyle, Place]
PANEL_INSET_MM = 3.0
_PANEL_PADDING_MM = 1.4
_CELL_PADDING_MM = 1.2
_SHORT_TABLE_ROWS = 9  # It stays in one column, with its header.
_SEAM_MM = 0.15  # Fills that only touch show a hairline on screen.


def rule(width_mm: float, y_mm: float, colour: Colour = HAIRLINE, weight_mm: float = 0.2) -> Shape:
    return Shape(polyline(((0, y_mm), (width_mm, y_mm))), stroke=Stroke(colour, weight_mm))


def in_capitals(text: RichText) -> RichText:
    """Puts a heading in capitals. The stencil's small letters are hard to read."""
    if isinstance(text, str):
        return text.upper()
    return [Span(content.upper() if isinstance(content, str) else content, style) for content, style in text]


@dataclass
class Compositor:
    """Sets text, headings, lists and tables as strips for a column.

    `findings` gathers the letters that no font has.
    """

    setter: Typesetter
    size_pt: float
    findings: list[Finding] = field(default_factory=list)

    @property
    def body(self) -> TextStyle:
        return TextStyle(size_pt=self.size_pt, colour=INK, line_height=1.32)

    @property
    def small(self) -> TextStyle:
        return TextStyle(size_pt=max(SMALLEST_PT, self.size_pt - 1.5), colour=SOFT_INK, line_height=1.22)

    @property
    def gap_mm(self) -> float:
        """Between paragraphs."""
        return self.body.size_mm * 0.55

    def heading_style(self, level: int) -> TextStyle:
        if level > 3:
            return self.body._replace(bold=True)
        size_pt = self.size_pt * {1: 1.8, 2: 1.35, 3: 1.05}[level]
        return TextStyle(
            DISPLAY, size_pt, DARK_EARTH if level == 3 else INK, tracking_em=0.05, line_height=1.2
        )

    def text(self, text: RichText, style: TextStyle, width_mm: float, place: Place) -> list[Strip]:
        """A strip a line. Neither its first line nor its last is left alone in a column."""
        lines = self.setter.lines(text, style, width_mm)
        missing = [letter for line in lines for letter in line.missing]
        self.findings += missing_glyphs(missing, style.font, place, "this text")
        return [
            Strip(line.height_mm, line.marks(0, 0), keep=number in (0, len(lines) - 2) and len(lines) > 1)
            for number, line in enumerate(lines)
        ]

    def heading(self, text: RichText, level: int, width_mm: float, place: Place) -> list[Strip]:
        style = self.heading_style(level)
        strips = self.text(in_capitals(text) if style.font == DISPLAY else text, style, width_mm, place)
        if level <= 2:
            strips.append(Strip(0.7, (rule(width_mm, 0.2, EARTH, 0.35),)))
        return spaced(together(strips, and_next=True), self.gap_mm * (2.6 if level <= 2 else 1.6))

    def item(self, marker: str, strips: Sequence[Strip], indent_mm: float) -> list[Strip]:
        """One entry of a list, with its bullet or number hanging to its left."""
        style = self.body._replace(bold=True, colour=EARTH.mixed(INK, 0.3), align="right")
        (line,) = self.setter.lines(marker, style, max(indent_mm - 1.6, self.setter.width_mm(marker, style)))
        first, *others = (strip.indented(indent_mm) for strip in strips or [Strip(line.height_mm)])
        return [first._replace(marks=(*line.marks(0, 0), *first.marks), gap_mm=self.gap_mm * 0.45), *others]

    def panel(self, strips: Sequence[Strip], width_mm: float) -> list[Strip]:
        """A tinted panel with a bar at its left, for strips set narrower by twice PANEL_INSET_MM."""
        padding = Strip(_PANEL_PADDING_MM, keep=True)
        inside = [strip._replace(gap_mm=strip.gap_mm if k else 0) for k, strip in enumerate(strips)]
        inside[-1:] = [strip._replace(keep=True) for strip in inside[-1:]]
        panel = []
        for strip in (padding, *inside, padding._replace(keep=False)):
            height_mm = strip.gap_mm + strip.height_mm
            box = Box(0, -_SEAM_MM, width_mm, height_mm + _SEAM_MM)
            bar = Shape(rectangle(box._replace(width_mm=0.8)), EARTH)
            content = Group(strip.marks, shift(PANEL_INSET_MM, strip.gap_mm))
            panel.append(Strip(height_mm, (Shape(rectangle(box), BUFF), bar, content), keep=strip.keep))
        return spaced(panel, self.gap_mm * 1.2)

    def table(self, rows: Sequence[Sequence[Cell]], width_mm: float) -> list[Strip]:
        """Sets a table. The first row is the header. A row is parted only when it is taller than a column."""
        widths_mm = self._column_widths_mm(rows, width_mm)
        lefts_mm = list(accumulate(widths_mm, initial=_CELL_PADDING_MM))
        strips: list[Strip] = []
        for number, row in enumerate(rows):
            cells = [
                self.text(text, style, max(1, cell_mm - 2 * _CELL_PADDING_MM) + 0.01, place)
                for (text, style, place), cell_mm in zip(row, widths_mm, strict=True)
            ]
            lines = [_side_by_side(line, lefts_mm) for line in zip_longest(*cells, fillvalue=Strip(0))]
            edge = rule(width_mm, 0.7) if number else rule(width_mm, 0.7, INK, 0.35)
            holds_next = number in (0, len(rows) - 2) or number + 1 < len(rows) <= _SHORT_TABLE_ROWS
            strips += together(
                [Strip(0.7), *lines, Strip(0.7, (edge,))], and_next=holds_next and len(rows) > 1
            )
        return spaced(strips, self.gap_mm)

    def _column_widths_mm(self, rows: Sequence[Sequence[Cell]], width_mm: float) -> list[float]:
        """Narrow columns get all that they want, and wide ones share the rest."""
        wanted = [
            max(self.setter.width_mm(text, style) for text, style, _ in column) + 2 * _CELL_PADDING_MM
            for column in zip(*rows, strict=True)
        ]
        if sum(wanted) <= width_mm:
            return [each * width_mm / sum(wanted) for each in wanted]
        left_mm, limit_mm = width_mm, width_mm
        for settled, each in enumerate(sorted(wanted)):
            if each > (limit_mm := left_mm / (len(wanted) - settled)):
                break
            left_mm -= each
        return [min(each, limit_mm) for each in wanted]


def _side_by_side(strips: Sequence[Strip], lefts_mm: Sequence[float]) -> Strip:
    marks: list[Mark] = [
        Group(strip.marks, shift(x_mm, 0)) for strip, x_mm in zip(strips, lefts_mm, strict=False)
    ]
    return Strip(max(strip.height_mm for strip in strips), tuple(marks))
