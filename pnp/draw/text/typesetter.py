"""Sets text in a game's fonts: a label at a point, lines for a column, or a block that fits a box."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Literal

from pnp.draw.geometry import Box, Point
from pnp.draw.text.block import TextBlock
from pnp.draw.text.fitting import Fitting
from pnp.draw.text.font import Font, FontSource
from pnp.draw.text.lines import TextLine, TextRow, rows_of
from pnp.draw.text.style import BODY, DISPLAY, RichText, Span, TextStyle, VerticalAlign
from pnp.draw.text.units import LINE_END, Paragraph, Voice, paragraphs_of
from pnp.files import bundled

_MAX_REMEMBERED_VOICES = 500


def _bundled_font(name: str, bold: bool, italic: bool) -> Font:
    if name == DISPLAY:  # It is bold already.
        return _font_file("SairaStencilOne-Regular", slanted=italic)
    return _font_file("FiraSans-" + ("Bold" * bold + "Italic" * italic or "Regular"), slanted=False)


@cache
def _font_file(stem: str, slanted: bool) -> Font:
    return Font((bundled("fonts") / f"{stem}.ttf").read_bytes(), italic=slanted)


class _Fallbacks:
    """Fonts in the order to try them, each loaded only when those before it lack a letter."""

    def __init__(self, loaders: Sequence[Callable[[], Font]]) -> None:
        self._loaders = loaders

    def __iter__(self) -> Iterator[Font]:
        return map(operator.call, self._loaders)


class Typesetter:
    """Sets text as marks, in the bundled fonts and the designer's `families`.

    Every family is a fallback for the others, in order. Without the stencil, `display` is the body in bold.
    """

    def __init__(self, families: Mapping[str, FontSource] | None = None, has_stencil: bool = True) -> None:
        self._families, self._has_stencil = families or {}, has_stencil
        self._designers_font = cache(lambda name, bold, italic: self._families[name].font(bold, italic))
        self._voice = lru_cache(maxsize=_MAX_REMEMBERED_VOICES)(self._new_voice)

    def label(
        self,
        text: RichText,
        style: TextStyle,
        at: Point,
        anchor: VerticalAlign | Literal["baseline"] = "baseline",
        *,
        max_width_mm: float = math.inf,
        min_size_pt: float | None = None,
    ) -> TextBlock:
        """One line. `style.align` says which end of it is `at`; `top` and `middle` go by the capitals.

        Past `max_width_mm` it shrinks as far as `min_size_pt`, then trails off and `overflows`.
        """
        paragraphs, voice = self._paragraphs(_on_one_line(text, style), style), self._voice(style)
        if not paragraphs:
            return self.fit("", style, Box(*at, 0, 0))
        natural = TextLine(TextRow(paragraphs[0].units, 0, True), voice, 0)
        width_mm = min(natural.width_mm, max_width_mm)
        x_mm = at[0] - width_mm * {"centre": 0.5, "right": 1}.get(style.align, 0)
        fitting = Fitting(paragraphs, voice, Box(x_mm, 0, width_mm, math.inf), wrap=False)
        factor = fitting.size_pt(min_size_pt or style.size_pt) / style.size_pt
        middle_mm = at[1] + natural.cap_height_mm * factor * {"top": 0.5, "middle": 0}.get(anchor, -0.5)
        room_mm = natural.height_mm - natural.leading_mm
        box = Box(x_mm, middle_mm - room_mm / 2, width_mm, room_mm)
        return fitting._replace(box=box).block(min_size_pt or style.size_pt, "middle")

    def width_mm(self, text: RichText, style: TextStyle) -> float:
        """The width of a text's widest line, unwrapped."""
        return max((line.width_mm for line in self.lines(text, style, math.inf)), default=0)

    def lines(self, text: RichText, style: TextStyle, width_mm: float) -> list[TextLine]:
        """Wrapped, for the caller to stack in columns. `style` gives the alignment and line height."""
        rows = (row for paragraph in self._paragraphs(text, style) for row in rows_of(paragraph, width_mm))
        return [TextLine(row, self._voice(style), width_mm) for row in rows]

    def fit(
        self,
        text: RichText,
        style: TextStyle,
        box: Box,
        *,
        min_size_pt: float | None = None,
        valign: VerticalAlign = "top",
    ) -> TextBlock:
        """Sets a text in a box.

        At the largest size that fits, down to `min_size_pt`. Past that it trails off and `overflows`.
        """
        fitting = Fitting(self._paragraphs(text, style), self._voice(style), box, wrap=True)
        return fitting.block(min_size_pt or style.size_pt, valign)

    def _paragraphs(self, text: RichText, style: TextStyle) -> list[Paragraph]:
        return paragraphs_of(_spans(text, style), self._voice)

    def _new_voice(self, style: TextStyle) -> Voice:
        names = dict.fromkeys([style.font, BODY, *self._families])
        if not (self._has_stencil or DISPLAY in self._families):
            names.pop(DISPLAY, None)
        # What stands in for the heavy stencil should be heavy too.
        bold = style.bold or (style.font == DISPLAY and DISPLAY not in self._families)
        loaders = [partial(self._font, name, bold, style.italic) for name in names]
        loaders.append(partial(_bundled_font, BODY, bold, style.italic))
        loaders.append(partial(_font_file, "NotoSansSymbols2-Subset", slanted=False))
        return Voice(style, _Fallbacks(loaders))

    def _font(self, name: str, bold: bool, italic: bool) -> Font:
        return (self._designers_font if name in self._families else _bundled_font)(name, bold, italic)


def _spans(text: RichText, style: TextStyle) -> list[Span]:
    return [Span(text, style)] if isinstance(text, str) else list(text)


def _on_one_line(text: RichText, style: TextStyle) -> list[Span]:
    return [
        Span(LINE_END.sub(" ", content), look) if isinstance(content, str) else Span(content, look)
        for content, look in _spans(text, style)
    ]
