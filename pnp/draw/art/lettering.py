"""Words on art. They are never smaller than can be read: where they cannot be, they are left out."""

import math
from collections.abc import Iterator

from pnp.diagnostics import Finding, Place
from pnp.draw.art.palette import INK, veil
from pnp.draw.drawing import Drawing, GlyphRun, Group, Mark, Shape, Use
from pnp.draw.geometry import Box, Point, Transform, rectangle, scale
from pnp.draw.text.style import DISPLAY, TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.values import MM_PER_PT, Colour

SMALLEST_PT = 7.0
_FINEST_LINE_MM = 0.02  # Printers and screens thicken anything finer, which turns detail to mud.
_SPECK_FACTOR, _SPECK_MM = 0.02, 1  # A drawing shrunk so far, and so small, is only a speck.


def stencil(size_mm: float, colour: Colour = INK, tracking_em: float = 0.03) -> TextStyle:
    return TextStyle(DISPLAY, size_mm / MM_PER_PT, colour, align="centre", tracking_em=tracking_em)


def inscribe(
    setter: Typesetter, text: str, style: TextStyle, at: Point, room_mm: float = math.inf
) -> tuple[Mark, ...]:
    """One line whose middle is level with `at`, shrunk to the room."""
    style = style._replace(size_pt=max(style.size_pt, SMALLEST_PT))
    block = setter.label(text, style, at, "middle", max_width_mm=room_mm, min_size_pt=SMALLEST_PT)
    return () if block.overflows else block.marks


def unprintable(setter: Typesetter, text: str, place: Place) -> tuple[Finding, ...]:
    """The finding for letters in a designer's text that no font has."""
    return setter.label(text, stencil(5), (0, 0)).findings(place, f"`{text[:60]}`")


def miniature(drawing: Drawing, factor: float, greeked: bool = False) -> Drawing:
    """A scaled copy, without the words too small to read, the lines too fine to print, and specks.

    With `greeked`, a faint bar stands for each run of words that is left out.
    """
    legible = _Reducer(greeked).drawing(drawing, factor)
    return Drawing(drawing.width_mm * factor, drawing.height_mm * factor, (Use(legible, scale(factor)),))


class _Reducer:
    def __init__(self, greeked: bool) -> None:
        self._greeked = greeked
        self._done: dict[tuple[Drawing, float], Drawing] = {}

    def drawing(self, drawing: Drawing, factor: float) -> Drawing:
        """The same object where nothing is lost, so that exporters still store it once."""
        if (drawing, factor) not in self._done:
            marks = tuple(self._marks(drawing.marks, factor))
            reduced = drawing if marks == drawing.marks else Drawing(*drawing.size, marks)
            self._done[drawing, factor] = reduced
        return self._done[drawing, factor]

    def _marks(self, marks: tuple[Mark, ...], factor: float) -> Iterator[Mark]:
        for mark in marks:
            if isinstance(mark, Group):
                yield mark._replace(marks=tuple(self._marks(mark.marks, factor * _zoom(mark.transform))))
            elif isinstance(mark, Use):
                inner = factor * _zoom(mark.transform)
                if inner >= _SPECK_FACTOR or max(mark.drawing.size) * inner >= _SPECK_MM:
                    yield mark._replace(drawing=self.drawing(mark.drawing, inner))
            elif isinstance(mark, Shape) and mark.stroke and mark.stroke.width_mm * factor < _FINEST_LINE_MM:
                yield from [mark._replace(stroke=None)] if mark.fill else ()
            elif isinstance(mark, GlyphRun) and mark.size_pt * factor < SMALLEST_PT - 1e-6:
                yield from [_bar(mark)] if self._greeked else ()
            else:
                yield mark


def _bar(run: GlyphRun) -> Shape:
    height_mm = run.size_pt * MM_PER_PT * 0.5
    box = Box(run.x_mm, run.y_mm - height_mm, run.width_mm, height_mm)
    return Shape(rectangle(box), veil(run.colour, 0.45))


def _zoom(transform: Transform) -> float:
    return round(math.hypot(transform.c, transform.d), 9)
