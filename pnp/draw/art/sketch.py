"""Short ways to write art: outlines from text, curves through points, and drawings set in boxes."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pnp.draw.drawing import Drawing, Shape, Stroke, Use
from pnp.draw.geometry import (
    Box,
    Outline,
    Point,
    Step,
    circle,
    polyline,
    rectangle,
    scale,
    shift,
    stretched,
    turned_into,
)
from pnp.spec.model.values import Colour, Size


def trace(text: str) -> Outline:
    """Reads SVG's absolute M, L, C, Q and Z, and also `O x y radius` and `R x y width height [radius]`."""
    steps: list[Step] = []
    for verb, numbers in re.findall("([A-Z])([^A-Z]*)", text):
        at = tuple(map(float, numbers.split()))
        points = list(zip(at[::2], at[1::2], strict=False))
        if verb == "O":
            steps += circle(points[0], at[2])
        elif verb == "R":
            steps += rectangle(Box(*at[:4]), *at[4:])
        elif verb == "M":
            steps += polyline(points)
        elif verb == "L":
            steps += [("L", point) for point in points]
        elif verb == "Q":
            start, (handle, end) = (steps[-1][1][-2], steps[-1][1][-1]), points
            steps.append(("C", (*between(start, handle, 2 / 3), *between(end, handle, 2 / 3), *end)))
        else:
            steps.append((verb, at))
    return tuple(steps)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Degrees run clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def star_points(centre: Point, outer: float, inner: float, spikes: int) -> list[Point]:
    return [polar(centre, inner if step % 2 else outer, step * 180 / spikes) for step in range(2 * spikes)]


def smooth(points: Sequence[Point], closed: bool = False) -> Outline:
    """A Catmull-Rom curve through the points."""
    ring = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    steps: list[Step] = [("M", points[0])]
    for before, start, end, after in zip(ring, ring[1:], ring[2:], ring[3:], strict=False):
        leave = (start[0] + (end[0] - before[0]) / 6, start[1] + (end[1] - before[1]) / 6)
        arrive = (end[0] - (after[0] - start[0]) / 6, end[1] - (after[1] - start[1]) / 6)
        steps.append(("C", (*leave, *arrive, *end)))
    return (*steps, ("Z", ())) if closed else tuple(steps)


def along(points: Sequence[Point], gap: float) -> list[tuple[Point, Point]]:
    """Evenly spaced stations on a line, about `gap` apart: each a point and the unit step forward there."""
    legs = [(start, end, math.dist(start, end)) for start, end in pairwise(points) if start != end]
    total = math.fsum(length for _, _, length in legs)  # `sum` rounds differently from Python 3.12 on.
    step = total / max(1, round(total / gap))
    stations, ahead = [], step / 2
    for start, end, length in legs:
        forward = ((end[0] - start[0]) / length, (end[1] - start[1]) / length)
        while ahead < length:
            stations.append((between(start, end, ahead / length), forward))
            ahead += step
        ahead -= length
    return stations


def aside(point: Point, forward: Point, right: float, ahead: float = 0) -> Point:
    """The point to the right of, and ahead of, someone who stands at `point` facing `forward`."""
    return (
        point[0] - forward[1] * right + forward[0] * ahead,
        point[1] + forward[0] * right + forward[1] * ahead,
    )


def joined(outlines: Iterable[Outline]) -> Outline:
    return tuple(step for outline in outlines for step in outline)


def pen(outline: Outline, colour: Colour, width_mm: float, dash_mm: tuple[float, ...] = ()) -> Shape:
    return Shape(outline, stroke=Stroke(colour, width_mm, "butt" if dash_mm else "round", dash_mm=dash_mm))


def corner_ticks(box: Box, share: float) -> Outline:
    """An L in each corner, whose arms are this share of the sides."""
    corners = box.corners
    return joined(
        polyline((between(corner, corners[k - 1], share), corner, between(corner, corners[k - 3], share)))
        for k, corner in enumerate(corners)
    )


def inked(outline: Outline, fill: Colour, colour: Colour, width_mm: float) -> Shape:
    return Shape(outline, fill, Stroke(colour, width_mm))


def put(drawing: Drawing, x_mm: float, y_mm: float, factor: float = 1) -> Use:
    return Use(drawing, scale(factor).then(shift(x_mm, y_mm)))


def fit_factor(drawing: Drawing, box: Box) -> float:
    return min(box.width_mm / drawing.width_mm, box.height_mm / drawing.height_mm)


def fitted(drawing: Drawing, box: Box) -> Use:
    """Places a drawing in the middle of a box, as large as fits."""
    factor = fit_factor(drawing, box)
    width_mm, height_mm = drawing.width_mm * factor, drawing.height_mm * factor
    return Use(drawing, scale(factor).then(turned_into(box, width_mm, height_mm, 0)))


def square_at(centre: Point, side_mm: float) -> Box:
    return Box(*centre, 0, 0).inset(-side_mm / 2)


def resized(drawing: Drawing, size: Size) -> Drawing:
    """Art that was drawn in its own units, stretched to a size."""
    return Drawing(*size, (Use(drawing, stretched(drawing.box, Box(0, 0, *size))),))


def rounded_off(outline: Outline) -> Outline:
    """To a fiftieth of a millimetre, which no printer shows and which keeps files small."""
    return tuple((verb, tuple(round(value * 50) / 50 for value in at)) for verb, at in outline)
