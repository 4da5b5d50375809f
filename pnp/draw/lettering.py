"""Words on art. They are never smaller than can be read: where they cannot be, they are left out."""

import math

from pnp.diagnostics import Finding, Place
from pnp.draw.drawing import Drawing, GlyphRun, Group, Mark, Use
from pnp.draw.geometry import Point, Transform, scale
from pnp.draw.palette import INK
from pnp.draw.text.style import DISPLAY, TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.values import MM_PER_PT, Colour

SMALLEST_PT = 7.0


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


def miniature(drawing: Drawing, factor: float) -> Drawing:
    """A scaled copy, without the words that would be too small to read."""
    legible = _legible(drawing, factor, {})
    return Drawing(drawing.width_mm * factor, drawing.height_mm * factor, (Use(legible, scale(factor)),))


_Done = dict[tuple[Drawing, float], Drawing]


def _legible(drawing: Drawing, factor: float, done: _Done) -> Drawing:
    """The same object where nothing is lost, so that exporters still store it once."""
    if (drawing, factor) not in done:
        marks = _legible_marks(drawing.marks, factor, done)
        same = marks == drawing.marks
        done[drawing, factor] = drawing if same else Drawing(drawing.width_mm, drawing.height_mm, marks)
    return done[drawing, factor]


def _legible_marks(marks: tuple[Mark, ...], factor: float, done: _Done) -> tuple[Mark, ...]:
    kept: list[Mark] = []
    for mark in marks:
        if isinstance(mark, Group):
            kept.append(mark._replace(marks=_legible_marks(mark.marks, factor * _zoom(mark.transform), done)))
        elif isinstance(mark, Use):
            kept.append(mark._replace(drawing=_legible(mark.drawing, factor * _zoom(mark.transform), done)))
        elif not isinstance(mark, GlyphRun) or mark.size_pt * factor >= SMALLEST_PT - 1e-6:
            kept.append(mark)
    return tuple(kept)


def _zoom(transform: Transform) -> float:
    return round(math.hypot(transform.c, transform.d), 9)
