"""What a mark lies on, and how thick it is: rough measures, for choosing its ink."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from pnp.draw.geometry import Box, Outline, Point, Transform, box_around
from pnp.spec.model.values import Colour

Trail = list[Point]
_CURVE_SHARES = (1 / 3, 2 / 3, 1)


class Patch(NamedTuple):
    """An area of paint, within `box`. `colour_at` gives None for a point that it misses."""

    box: Box
    colour_at: Callable[[Point], Colour | None]


def colour_at(patches: list[Patch], point: Point) -> Colour | None:
    """The colour of the topmost patch at a point, if any. Later patches lie on top."""
    x, y = point
    for (left, top, width, height), probe in reversed(patches):
        if left <= x <= left + width and top <= y <= top + height and (colour := probe(point)):
            return colour
    return None


def filled(trails: list[Trail], colour: Colour) -> Patch:
    def probe(point: Point) -> Colour | None:
        x, y = point
        edges = (edge for trail in trails for edge in _around(trail))
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in edges
        )
        return colour if crossings % 2 else None

    return Patch(_bounds(trails), probe)


def stroked(trails: list[Trail], width: float, colour: Colour) -> Patch:
    def probe(point: Point) -> Colour | None:
        legs = (leg for trail in trails for leg in pairwise(trail))
        return colour if any(_distance(point, *leg) < width / 2 for leg in legs) else None

    return Patch(_bounds(trails).inset(-width / 2), probe)


def moved(patches: list[Patch], transform: Transform) -> Iterator[Patch]:
    """The patches as one, if there are any and the transform leaves them an area."""
    a, b, c, d, e, f = transform
    if patches and (determinant := a * d - b * c):
        back = Transform(*(value / determinant for value in (d, -b, -c, a, c * f - d * e, b * e - a * f)))
        box = box_around(corner for patch in patches for corner in patch.box.corners[::2])
        yield Patch(transform.box(box), lambda point: colour_at(patches, back.point(point)))


def trails_of(outline: Outline) -> list[Trail]:
    """Each part of an outline as straight steps."""
    trails: list[Trail] = []
    for verb, at in outline:
        if verb == "M":
            trails.append([(at[0], at[1])])
        elif verb == "C":
            start = trails[-1][-1]
            for t in _CURVE_SHARES:
                w0, w1, w2, w3 = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                x, y = (w0 * start[i] + w1 * at[i] + w2 * at[2 + i] + w3 * at[4 + i] for i in (0, 1))
                trails[-1].append((x, y))
        else:
            trails[-1].append((at[0], at[1]) if at else trails[-1][0])
    return trails


def thickness(trails: list[Trail], even_odd: bool) -> float:
    """Twice the area over the perimeter: the width of a strip, or the radius of a disc."""
    areas = [math.fsum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in _around(trail)) for trail in trails]
    if even_odd:
        areas = [abs(area) * (1 if abs(area) == max(map(abs, areas)) else -1) for area in areas]
    perimeter = math.fsum(math.dist(*edge) for trail in trails for edge in _around(trail))
    return abs(math.fsum(areas)) / perimeter if perimeter else 0


def spacing(trails: list[Trail]) -> float:
    """The gap between strokes, were they spread evenly over the box that holds them."""
    box = _bounds(trails)
    length = math.fsum(math.dist(*leg) for trail in trails for leg in pairwise(trail))
    area = box.width_mm * box.height_mm
    return min(area / (length or 1), math.sqrt(area / len(trails)))


def _around(trail: Trail) -> Iterator[tuple[Point, Point]]:
    return pairwise([*trail, trail[0]])


def _bounds(trails: list[Trail]) -> Box:
    return box_around(point for trail in trails for point in trail)


def _distance(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(1, max(0, along))
    return math.dist(point, (start[0] + share * dx, start[1] + share * dy))
