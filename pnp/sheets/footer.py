"""The line on each page that names the game, the content and the page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pnp.diagnostics import Place
from pnp.draw.art.lettering import SMALLEST_PT
from pnp.draw.drawing import Drawing, Group
from pnp.draw.geometry import Box, turned_into
from pnp.draw.ink.ink_saving import in_ink
from pnp.draw.text.block import TextBlock, missing_glyphs
from pnp.draw.text.style import Span, TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.sheets.paper import FOOTER_MM, TOLERANCE_MM
from pnp.spec.model.printing import Ink
from pnp.spec.model.values import Colour, Size

_STYLE = TextStyle(size_pt=SMALLEST_PT, colour=Colour(80, 80, 80), align="left")
_INDENT_MM = 1.0
_BASELINE_MM = FOOTER_MM - 0.7  # Leaves room for descenders.
_ROOM_FOR_ADVICE_MM = 150
_ROOM_STEP_MM = 2  # Coarse enough that the page's number seldom changes the room beside it.


def footer_box(area: Box, taken: Box | None = None) -> Box | None:
    """At the foot, or else along whichever edge the pieces leave free."""
    strips = (
        area._replace(y_mm=area.bottom_mm - FOOTER_MM, height_mm=FOOTER_MM),
        area._replace(x_mm=area.right_mm - FOOTER_MM, width_mm=FOOTER_MM),
        area._replace(width_mm=FOOTER_MM),
        area._replace(height_mm=FOOTER_MM),
    )
    return next((strip for strip in strips if taken is None or not strip.overlaps(taken, TOLERANCE_MM)), None)


@dataclass(frozen=True)
class Footer:
    """`place` is where the title was typed."""

    title: str
    place: Place
    typesetter: Typesetter
    ink: Ink

    def draw(self, paper: Size, box: Box | None, content: str, page: str, advice: str = "") -> Drawing:
        if box is None:
            return Drawing(*paper, ())
        length_mm = max(box.width_mm, box.height_mm)
        folio = f"{advice}  ·  {page}" if advice and length_mm > _ROOM_FOR_ADVICE_MM else page
        right = self.typesetter.label(
            folio, _STYLE._replace(align="right"), (length_mm - _INDENT_MM, _BASELINE_MM)
        )
        room_mm = right.box.x_mm - 5 * _INDENT_MM
        left = self._left(content, room_mm - room_mm % _ROOM_STEP_MM)
        placed = turned_into(box, length_mm, FOOTER_MM, 0 if box.width_mm > box.height_mm else -90)
        findings = missing_glyphs(left.missing, left.font, self.place, "the page footer")
        marks = in_ink(Drawing(length_mm, FOOTER_MM, left.marks + right.marks), self.ink).marks
        return Drawing(*paper, (Group(marks, placed),), findings)

    @cached_property
    def _left(self) -> Callable[[str, float], TextBlock]:
        """Sets the title and the content, which most pages share."""

        def label(content: str, room_mm: float) -> TextBlock:
            spans = [Span(self.title, _STYLE._replace(bold=True)), Span(f"  ·  {content}", _STYLE)]
            return self.typesetter.label(spans, _STYLE, (_INDENT_MM, _BASELINE_MM), max_width_mm=room_mm)

        return lru_cache(maxsize=8)(label)
