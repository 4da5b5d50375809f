"""The lettering of a map: names, figures on single squares, the numbers of tracks, and coordinates."""

from collections.abc import Mapping
from functools import lru_cache

from pnp.diagnostics import Finding
from pnp.draw.art.lettering import SMALLEST_PT, inscribe
from pnp.draw.art.palette import INK, PAPER, SOFT_INK, legible_on
from pnp.draw.art.sketch import inked
from pnp.draw.drawing import Drawing, Mark, Shape, Use, ornament
from pnp.draw.geometry import Box, Point, circle, rectangle, shift
from pnp.draw.maps.plan import STEP, Plan
from pnp.draw.maps.tracks import DISC_RADIUS, jump_colour, track_colour
from pnp.draw.templates.content import Content
from pnp.draw.text.markup import spans_of
from pnp.draw.text.style import Span, TextStyle
from pnp.spec.maps.board_map import MapSquare, Track
from pnp.spec.model.game import title_of
from pnp.spec.model.values import MM_PER_PT, Colour

_SMALLEST_NAME_PT = 6.0
_SMALLEST_LABELLED_MM = 12
_WIDEST_NAME = 2.4 * STEP
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off", "")


def figures_in_words(fields: Mapping[str, str]) -> list[str]:
    """`cover: yes` as `cover`, and `points: 3` as `points 3`."""
    return [
        title_of(name).lower() + ("" if value.lower() in _YES else f" {value}")
        for name, value in fields.items()
        if value.lower() not in _NO
    ]


@lru_cache(maxsize=256)
def _plate(width_mm: float, ground: Colour) -> Drawing:
    """Clears a texture from behind a coordinate, about the origin. Low ink keeps only the paper."""
    outline = rectangle(Box(-width_mm / 2 - 0.3, -1.05, width_mm + 0.6, 2.1), 0.9)
    return Drawing(0.01, 0.01, (Shape(outline, PAPER), ornament(inked(outline, ground, ground, 0.1))))


class Lettering:
    """Letters a map at one size. Places are given in the plan's units, and marks come out in millimetres."""

    def __init__(self, plan: Plan, content: Content, mm_per_unit: float) -> None:
        self._plan, self._content, self._factor = plan, content, mm_per_unit
        self._setter = content.typesetter
        self.findings: list[Finding] = []

    def coordinate(self, name: str, at: Point, ground: Colour, is_on_texture: bool) -> tuple[Mark, ...]:
        """A hexagon's. A board of squares has its coordinates in the frame."""
        if STEP * self._factor < _SMALLEST_LABELLED_MM:
            return ()
        colour = SOFT_INK if legible_on(ground) == INK else PAPER
        style = TextStyle(size_pt=_SMALLEST_NAME_PT, colour=colour, align="centre")
        label = self._setter.label(name, style, self._mm(at), "middle")
        if not is_on_texture:
            return label.marks
        return (Use(_plate(round(label.box.width_mm, 1), ground), shift(*self._mm(at))), *label.marks)

    def name(
        self, square: MapSquare, text: str, note: str, water_ink: Colour | None, is_low: bool
    ) -> list[Mark]:
        """A square's text over a note of its own figures. Both go under its middle where that is taken."""
        size_pt = min(max(3.5 * self._factor / MM_PER_PT, SMALLEST_PT), 14)
        style = TextStyle(size_pt=size_pt, colour=INK, bold=True, align="centre", line_height=1.08)
        if water_ink:
            style = style._replace(
                colour=water_ink, bold=False, italic=True, tracking_em=0.12, size_pt=size_pt * 1.2
            )
        small = style._replace(
            size_pt=max(SMALLEST_PT, size_pt * 0.75), bold=False, italic=True, tracking_em=0
        )
        spans = [
            *spans_of(text + "\n" * bool(text and note), style, self._content.icons.inline),
            Span(note, small),
        ]
        longest = max(self._setter.width_mm(word, style) for word in f"{text} .".split()) / self._factor + 0.5
        is_hemmed_in = any(
            self._plan.board.squares[s].text for s in self._plan.board.neighbours(square.square)
        )
        widths = [STEP * 0.88] if is_hemmed_in else [max(STEP * 0.88, longest), _WIDEST_NAME]
        for width in widths:
            box = self._name_box(square, min(width, _WIDEST_NAME), is_low)
            block = self._setter.fit(spans, style, box, min_size_pt=_SMALLEST_NAME_PT, valign="middle")
            if not block.overflows:
                break
        self.findings += block.findings(square.place, f"the text of `{square.name}`")
        self.findings += self._content.icons.findings(text, lambda: (square.place, f"`{square.name}`"))
        if block.overflows:
            return []
        plate = Shape(rectangle(block.box.inset(-0.5), 1), PAPER)
        return [*([] if water_ink else [plate]), *block.marks]

    def _name_box(self, square: MapSquare, width: float, is_low: bool) -> Box:
        (x, y), field = self._plan.centre(square.square), self._plan.field
        width = min(width, field.width_mm - 1)
        left = min(max(x - width / 2, 0.5), field.width_mm - 0.5 - width)
        top, height = (y + 4.5, 10) if is_low else (y - 11, 22)
        return Box(*self._mm((left, top)), *self._mm((width, height)))

    def number(self, track: Track, number: int, at: Point) -> list[Mark]:
        """On a disc, which takes the colour of a jump that starts there. Every fifth is stressed."""
        fill = track_colour(track) if number % 5 == 0 else PAPER
        if number in track.jumps:
            fill = jump_colour(number, track.jumps[number])
        radius_mm, centre = (
            max(DISC_RADIUS * self._factor, min(2.4, STEP * 0.45 * self._factor)),
            self._mm(at),
        )
        style = TextStyle(
            size_pt=radius_mm * 1.05 / MM_PER_PT, colour=legible_on(fill), bold=True, align="centre"
        )
        disc = inked(circle(centre, radius_mm), fill, INK, 0.35 * self._factor)
        return [disc, *inscribe(self._setter, str(number), style, centre, radius_mm * 1.9)]

    def _mm(self, point: Point) -> Point:
        return point[0] * self._factor, point[1] * self._factor
