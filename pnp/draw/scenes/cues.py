"""What a Scene points out. Each kind has its own shape, so that none depends on colour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pnp.draw.art.lettering import SMALLEST_PT, inscribe
from pnp.draw.art.palette import FLASH, INK, SIGNAL_GREEN, SIGNAL_RED, veil
from pnp.draw.art.sketch import (
    along,
    aside,
    between,
    corner_ticks,
    fitted,
    inked,
    pen,
    square_at,
    star_points,
)
from pnp.draw.drawing import WHITE, Mark, Shape, Stroke
from pnp.draw.geometry import Box, Point, circle, polygon, polyline, rectangle
from pnp.draw.icons.bundled_icons import icon
from pnp.draw.scenes.board_grid import BoardGrid
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Cue
from pnp.spec.model.values import Colour

_COLOURS = {"legal": SIGNAL_GREEN, "illegal": SIGNAL_RED, "blast": SIGNAL_RED, "shot": SIGNAL_RED}
_SIGNS = {"legal": "check", "illegal": "cross"}
_DEEPEST_HEAT = 0.7
_ARROWS_SPREAD_CELLS = 0.5
_BEND_STEPS = 10
_WIDEST_HEAT_LABEL = 0.85  # Of a square. Wider labels would hide the shading, and each other.


def _sidestep(cue: Cue, among: Sequence[Cue]) -> float:
    """How many cells to move an arrow aside, so that those which share a square do not hide each other."""
    sharing = [other for other in among if other.kind == "arrow" and set(other.squares) & set(cue.squares)]
    return ((sharing.index(cue) + 0.5) / len(sharing) - 0.5) * _ARROWS_SPREAD_CELLS if cue in sharing else 0.0


def _bend(start: Point, corner: Point, end: Point) -> list[Point]:
    shares = (step / _BEND_STEPS for step in range(_BEND_STEPS + 1))
    return [between(between(start, corner, share), between(corner, end, share), share) for share in shares]


@dataclass(frozen=True)
class CuePainter:
    """Draws the arrows and highlights that explain a position."""

    game: Game
    grid: BoardGrid
    setter: Typesetter

    def wash(self, cue: Cue) -> list[Mark]:
        """The part that goes under the counters."""
        if cue.kind == "trail":
            return self._trail(cue)
        marks: list[Mark] = []
        for box in self._boxes(cue):
            if cue.kind == "heat":
                depth = round(_DEEPEST_HEAT * min(max(cue.strength, 0), 1), 2)
                marks.append(Shape(rectangle(box), veil(self._colour(cue, SIGNAL_RED), depth)))
            elif cue.kind == "blast":
                radius = box.width_mm * (0.2 + 0.3 * cue.strength)
                marks += [Shape(rectangle(box), veil(FLASH, 0.3)), self._burst(box.centre, radius)]
        return marks

    def overlay(self, cue: Cue, among: Sequence[Cue]) -> list[Mark]:
        """The part that goes over them. `among` is all of its scene's cues."""
        colour = self._colour(cue, INK)
        if cue.kind in ("arrow", "shot"):
            return self._line(cue, colour, _sidestep(cue, among) * self.grid.cell_mm)
        marks: list[Mark] = []
        for box in self._boxes(cue):
            if cue.kind == "focus":
                marks += self._brackets(box, colour)
            elif cue.kind in _SIGNS:
                marks += self._verdict(box, colour, _SIGNS[cue.kind])
            elif cue.kind == "heat" and not self._heat_labels_fit(among):
                continue
            at = box.centre if cue.kind == "heat" else (box.centre[0], box.bottom_mm - self.tag_mm * 0.7)
            marks += self.tag(cue.label, at, colour)
        return marks

    @property
    def tag_style(self) -> TextStyle:
        return TextStyle(size_pt=max(SMALLEST_PT, self.grid.cell_mm * 0.38), bold=True, align="centre")

    @property
    def tag_mm(self) -> float:
        return self.tag_style.size_mm * 1.2

    def tag(self, text: str, at: Point, colour: Colour, solid: bool = False) -> list[Mark]:
        """A few characters on a pill, kept inside the picture."""
        if not text:
            return []
        style, whole = self.tag_style._replace(colour=WHITE if solid else INK), self.grid.whole
        width_mm = max(self.tag_mm, self.setter.width_mm(text, style) + self.tag_mm * 0.45)
        x_mm = max(0, min(at[0] - width_mm / 2, whole.width_mm - width_mm))
        box = Box(x_mm, at[1] - self.tag_mm / 2, width_mm, self.tag_mm)
        fill, rim = (colour, WHITE) if solid else (WHITE, colour)
        pill = inked(rectangle(box, self.tag_mm / 2), fill, rim, self.tag_mm * 0.08)
        return [pill, *inscribe(self.setter, text, style, box.centre)]

    def _heat_labels_fit(self, cues: Sequence[Cue]) -> bool:
        longest = max((cue.label for cue in cues if cue.kind == "heat"), key=len)
        return self.setter.width_mm(longest, self.tag_style) <= self.grid.cell_mm * _WIDEST_HEAT_LABEL

    def _boxes(self, cue: Cue) -> list[Box]:
        return [self.grid.box(square) for square in cue.squares if self.grid.shows(square)]

    def _colour(self, cue: Cue, otherwise: Colour) -> Colour:
        if cue.side in self.game.sides and cue.kind not in _SIGNS:
            return self.game.sides[cue.side].colour
        return _COLOURS.get(cue.kind, otherwise)

    def _burst(self, centre: Point, radius_mm: float) -> Shape:
        return inked(
            polygon(star_points(centre, radius_mm, radius_mm * 0.55, 9)), FLASH, SIGNAL_RED, radius_mm / 14
        )

    def _trail(self, cue: Cue) -> list[Mark]:
        """Draws a trail in its square: two edges joined by a curve, or any others through the middle."""
        here, *others = cue.squares
        if not self.grid.shows(here):
            return []
        (x_mm, y_mm), half_mm = self.grid.box(here).centre, self.grid.cell_mm / 2
        ends = [
            (x_mm + (column - here.column) * half_mm, y_mm - (row - here.row) * half_mm)
            for column, row in others
        ]
        lines = (
            [_bend(ends[0], (x_mm, y_mm), ends[1])]
            if len(ends) == 2
            else [[end, (x_mm, y_mm)] for end in ends]
        )
        return [pen(polyline(line), self._colour(cue, INK), half_mm * 0.32) for line in lines]

    def _brackets(self, box: Box, colour: Colour) -> list[Mark]:
        outline = corner_ticks(box.inset(box.width_mm * 0.04), 0.28)
        return [pen(outline, WHITE, box.width_mm * 0.1), pen(outline, colour, box.width_mm * 0.055)]

    def _verdict(self, box: Box, colour: Colour, sign: str) -> list[Mark]:
        cell_mm = box.width_mm
        corner = (box.right_mm - cell_mm * 0.1, box.y_mm + cell_mm * 0.1)
        return [
            pen(rectangle(box), colour, cell_mm * 0.06),
            inked(circle(corner, cell_mm * 0.2), colour, WHITE, cell_mm * 0.025),
            fitted(icon(sign, WHITE), square_at(corner, cell_mm * 0.22)),
        ]

    def _line(self, cue: Cue, colour: Colour, shift_mm: float) -> list[Mark]:
        """Draws an arrow or a shot. It stops short of the middles, to leave the counters there in view."""
        cell_mm = self.grid.cell_mm
        centres = [(box.centre[0] + shift_mm, box.centre[1] + shift_mm) for box in self._boxes(cue)]
        points = [point for k, point in enumerate(centres) if k == 0 or point != centres[k - 1]]
        if len(points) < 2:
            bursts = [self._burst(point, cell_mm * 0.17) for point in points if cue.kind == "shot"]
            return [*bursts, *(mark for point in points for mark in self.tag(cue.label, point, colour))]
        short = 0.36 if cue.kind == "shot" else 0.24
        start = between(points[0], points[1], 0.3 * cell_mm / math.dist(*points[:2]))
        end = between(points[-1], points[-2], short * cell_mm / math.dist(*points[-2:]))
        line = [start, *points[1:-1], end]
        marks = self._shot(line, colour) if cue.kind == "shot" else self._arrow(line, colour)
        (middle, _), *_ = along(line, math.inf)
        return [*marks, *self.tag(cue.label, middle, colour)]

    def _shot(self, line: Sequence[Point], colour: Colour) -> list[Mark]:
        width_mm = self.grid.cell_mm * 0.06
        return [
            pen(polyline(line), WHITE, width_mm * 1.8),
            pen(polyline(line), colour, width_mm, (width_mm * 2.2, width_mm * 1.3)),
            self._burst(line[-1], self.grid.cell_mm * 0.17),
        ]

    def _arrow(self, line: Sequence[Point], colour: Colour) -> list[Mark]:
        width_mm, tip = self.grid.cell_mm * 0.08, line[-1]
        (_, forward), *_ = along(line[-2:], math.inf)
        neck = aside(tip, forward, 0, -2.8 * width_mm)
        shaft = polyline((*line[:-1], neck))
        head = polygon((tip, aside(neck, forward, 1.8 * width_mm), aside(neck, forward, -1.8 * width_mm)))
        return [
            pen(shaft, WHITE, width_mm * 1.7),
            Shape(head, stroke=Stroke(WHITE, width_mm * 0.7)),
            pen(shaft, colour, width_mm),
            Shape(head, colour),
        ]
