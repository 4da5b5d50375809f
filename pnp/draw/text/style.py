"""How text should look."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pnp.draw.drawing import BLACK, Drawing
from pnp.spec.model.templates import BUNDLED_FONTS
from pnp.spec.model.values import MM_PER_PT, Colour

BODY, DISPLAY = BUNDLED_FONTS

Align = Literal["start", "left", "centre", "right", "justify"]
"""`start` is left, or right for a paragraph that reads from the right."""
VerticalAlign = Literal["top", "middle", "bottom"]


class TextStyle(NamedTuple):
    """How a stretch of text looks.

    `font` is `body`, `display` or a name from the spec's `fonts`. `line_height` is in sizes.
    """

    font: str = BODY
    size_pt: float = 9
    colour: Colour = BLACK
    bold: bool = False
    italic: bool = False
    align: Align = "start"
    tracking_em: float = 0
    line_height: float = 1.25

    @property
    def size_mm(self) -> float:
        return self.size_pt * MM_PER_PT


class Span(NamedTuple):
    """Text in one style, or a Drawing that stands in the line, scaled to the style's size."""

    content: str | Drawing
    style: TextStyle


RichText = str | Sequence[Span]
"""A plain string is printed as typed; `markup.spans_of` reads emphasis and icons."""
