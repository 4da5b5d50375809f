"""The lettering of a map: names, figures on single squares, the numbers of tracks, and coordinates."""

from collections.abc import Mapping
from functools import cache

from pnp.diagnostics import Finding
from pnp.draw.art.lettering import SMALLEST_PT, inscribe
from pnp.draw.art.palette import INK, PAPER, SOFT_INK, legible_on
from pnp.draw.art.sketch import inked
from pnp.draw.drawing import GlyphRun, Mark, Shape
from pnp.draw.geometry import Box, Point, circle, rectangle
from pnp.draw.maps.plan import STEP, Plan
from pnp.draw.maps.tracks import DISC_RADIUS, jump_colour, track_colour
from pnp.draw.templates.content import Content
from pnp.draw.text.markup import spans_of
from pnp.draw.text.style import Span, TextStyle
from pnp.spec.maps.board_map import MapSquare, Track
from pnp.spec.model.game import title_of
from pnp.spec.model.scene import Square
from pnp.spec.model.values import MM_PER_PT, Colour, Size

_SMALLEST_NAME_PT = 6.0
_SMALLEST_LABELLED_MM = 12
_COORDINATE = TextStyle(size_pt=_SMALLEST_NAME_PT, align="centre")
_WIDEST_NAME = 2.4 * STEP
_LEAST_NAME_ROOM = Size(18, 2.8)  # On very small squares, a name spreads over their neighbours.
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off", "")


def figures_in_words(fields: Mapping[str, str]) -> list[str]:
    """`cover: yes` as `cover`, and `points: 3` as `points 3`."""
    return [
        title_of(name).lower() + ("" if value.lower() in _YES else f" {value}")
        for name, value in fields.items()
        if value.lower() not in _NO
    ]


class Lettering:
    """Letters a map at one size. Places are given in the plan's units, and marks come out in millimetres."""

    def __init__(self, plan: Plan, content: Content, mm_per_unit: float) -> None:
        self._plan, self._content, self._factor = plan, content, mm_per_unit
        self._setter, self._set_once = content.typesetter, cache(self._set)
        self.findings: list[Finding] = []

    @property
    def step_mm(self) -> float:
        return STEP * self._factor

    def coordinate(self, square: Square, at: Point, ground: Colour) -> list[Mark]:
        """A hexagon's. Its two halves are each set once, since a map may have ten thousand."""
        grid, (x_mm, y_mm) = self._plan.grid, self._mm(at)
        column, row = (
            self._set_once(grid.column_label(square.column)),
            self._set_once(grid.row_label(square.row)),
        )
        run = column._replace(words=column.words + row.words)
        colour = SOFT_INK if legible_on(ground) == INK else PAPER
        if run.text != grid.name(square) or column.font != row.font:
            style = _COORDINATE._replace(colour=colour)  # The designer's font lacks some of its characters.
            return [*self._setter.label(grid.name(square), style, (x_mm, y_mm), "middle").marks]
        return [run._replace(colour=colour, x_mm=x_mm - run.width_mm / 2, y_mm=y_mm + run.y_mm)]

    def coordinate_size(self) -> Size | None:
        """Of the longest, in the plan's units. None where squares carry none, or are too small to."""
        grid = self._plan.grid
        if grid.tiling == "square" or grid.coordinates == "none" or self.step_mm < _SMALLEST_LABELLED_MM:
            return None
        width_mm = self._setter.width_mm(grid.name(Square(grid.columns - 1, grid.rows - 1)), _COORDINATE)
        return Size((width_mm + 0.8) / self._factor, 2.1 / self._factor)

    def _set(self, label: str) -> GlyphRun:
        return next(
            m
            for m in self._setter.label(label, _COORDINATE, (0, 0), "middle").marks
            if isinstance(m, GlyphRun)
        )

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
        widest = max(_WIDEST_NAME, _LEAST_NAME_ROOM.width_mm / self._factor)
        widths = [STEP * 0.88] if is_hemmed_in else [max(STEP * 0.88, longest), widest]
        for width in widths:
            box = self._name_box(square, min(width, widest), is_low)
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
        top, height = (y + 4.5, 10.0) if is_low else (y - 11, 22.0)
        height = max(height, _LEAST_NAME_ROOM.height_mm / self._factor)
        return Box(*self._mm((left, min(top, field.height_mm - height))), *self._mm((width, height)))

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
