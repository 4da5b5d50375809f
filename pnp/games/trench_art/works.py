"""What the armies built: fire trenches and sandbags."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from pnp.draw.art.palette import DARK_EARTH, EARTH, PAPER, SAND, TIMBER
from pnp.draw.art.sketch import along, aside, inked, joined, pen, rounded_off, trace
from pnp.draw.drawing import Drawing, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Outline, Point, Transform, polygon, polyline, scale
from pnp.games.trench_art import SQUARE

BAY_Y = 16.0
"""The middle of the fire bay, which faces the top of its square."""
TRENCH_WIDTH = 6.4
_LINE = [(0, 22.5), (3.6, 22.5), (8.4, BAY_Y), (21.6, BAY_Y), (26.4, 22.5), (SQUARE, 22.5)]
_PARAPET = (((1.0, 18.4), (6.0, 11.6)), ((6.0, 11.6), (24.0, 11.6)), ((24.0, 11.6), (29.0, 18.4)))


@cache
def sandbag() -> Drawing:
    """About 3.8 by 2.2, around the origin."""
    bag = trace("M-1.8 -0.8 Q0 -1.45 1.8 -0.8 Q2.1 0 1.8 0.8 Q0 1.45 -1.8 0.8 Q-2.1 0 -1.8 -0.8Z")
    seam = trace("M-1.1 0.42 Q0 0.72 1.1 0.42")
    return Drawing(3.8, 2.2, (inked(bag, PAPER.mixed(SAND, 0.7), DARK_EARTH, 0.2), pen(seam, EARTH, 0.13)))


def sandbags(line: Sequence[Point], factor: float = 1) -> list[Mark]:
    """A row of them, end to end."""
    return [
        Use(sandbag(), scale(factor).then(Transform(dx, dy, -dy, dx, *point)))
        for point, (dx, dy) in along(line, sandbag().width_mm * factor)
    ]


def hachures(line: Sequence[Point], offset: float, length: float) -> Outline:
    """Wedges that taper away from a line: on its right, or on its left if `offset` is negative."""
    wedges = []
    for number, (point, forward) in enumerate(along(line, 1.25)):
        reach = offset + math.copysign(length * (0.6 if number % 2 else 1), offset)
        corners = ((offset, -0.26), (offset, 0.26), (reach, 0))
        wedges.append(polygon(aside(point, forward, *corner) for corner in corners))
    return rounded_off(joined(wedges))


def rungs(lines: Iterable[Sequence[Point]], gap: float, start: float, end: float) -> Outline:
    """Strokes across each line, from `start` to `end` on its right."""
    stations = (station for line in lines for station in along(line, gap))
    return rounded_off(joined(polyline((aside(*at, start), aside(*at, end))) for at in stations))


@cache
def fire_trench(overrun: float = 0.05) -> Drawing:
    """One square of trench: a bay between two traverses. Its ends overrun, to leave no seam."""
    middle = polyline([(-overrun, _LINE[0][1]), *_LINE, (SQUARE + overrun, _LINE[0][1])])
    marks = (
        ornament(
            Shape(hachures(_LINE, TRENCH_WIDTH / 2 - 0.1, 2.6), EARTH),
            *(Shape(hachures(line, -1, 2.3), EARTH) for line in _PARAPET),
        ),
        Shape(middle, stroke=Stroke(DARK_EARTH, TRENCH_WIDTH, join="miter")),
        Shape(middle, stroke=Stroke(SAND, TRENCH_WIDTH - 1.5, join="miter")),
        ornament(
            Shape(middle, stroke=Stroke(TIMBER, 3, join="miter")),
            pen(rungs([_LINE], 1.15, -1.55, 1.55), DARK_EARTH, 0.2),
            *(bag for line in _PARAPET for bag in sandbags(line)),
        ),
    )
    return Drawing(SQUARE, SQUARE, marks)
