"""Boxes, transforms and outlines. Lengths are mm; y runs down the page; turns are clockwise."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pnp.spec.model.values import Size

Point = tuple[float, float]
Line = tuple[Point, Point]

Step = tuple[str, tuple[float, ...]]
"""("M", (x, y)), ("L", (x, y)), ("C", (x1, y1, x2, y2, x, y)) or ("Z", ()), as in SVG."""
Outline = tuple[Step, ...]

_ARC_HANDLE = 4 / 3 * (math.sqrt(2) - 1)  # Makes a cubic curve follow a quarter circle.
_HEXAGON = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))


class Box(NamedTuple):
    """An upright rectangle, in mm from the top left."""

    x_mm: float
    y_mm: float
    width_mm: float
    height_mm: float

    @property
    def size(self) -> Size:
        return Size(self.width_mm, self.height_mm)

    @property
    def right_mm(self) -> float:
        return self.x_mm + self.width_mm

    @property
    def bottom_mm(self) -> float:
        return self.y_mm + self.height_mm

    @property
    def centre(self) -> Point:
        return self.x_mm + self.width_mm / 2, self.y_mm + self.height_mm / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Its four corners, clockwise from the top left."""
        left, top, right, bottom = self.x_mm, self.y_mm, self.right_mm, self.bottom_mm
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def inset(self, by_mm: float) -> "Box":
        return Box(
            self.x_mm + by_mm, self.y_mm + by_mm, self.width_mm - 2 * by_mm, self.height_mm - 2 * by_mm
        )

    def grown_past(self, whole: "Box", by_mm: float, tolerance_mm: float) -> "Box":
        """Grown on just those sides that lie on the edge of `whole`."""
        left = self.x_mm - by_mm * (self.x_mm < whole.x_mm + tolerance_mm)
        top = self.y_mm - by_mm * (self.y_mm < whole.y_mm + tolerance_mm)
        right = self.right_mm + by_mm * (self.right_mm > whole.right_mm - tolerance_mm)
        bottom = self.bottom_mm + by_mm * (self.bottom_mm > whole.bottom_mm - tolerance_mm)
        return Box(left, top, right - left, bottom - top)

    def overlaps(self, other: "Box", tolerance_mm: float) -> bool:
        across_mm = min(self.right_mm, other.right_mm) - max(self.x_mm, other.x_mm)
        down_mm = min(self.bottom_mm, other.bottom_mm) - max(self.y_mm, other.y_mm)
        return min(across_mm, down_mm) > tolerance_mm

    def at(self, across: float, down: float) -> Point:
        """The point that lies these shares of the way from its top left."""
        return self.x_mm + across * self.width_mm, self.y_mm + down * self.height_mm


def box_around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def middle_of(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def hexagon_corners(box: Box, is_pointy: bool = False) -> list[Point]:
    """The corners, clockwise, of the hexagon that touches all four sides of the box."""
    return [box.at(1 - y, x) if is_pointy else box.at(x, y) for x, y in _HEXAGON]


class Transform(NamedTuple):
    """An affine matrix, in the order that SVG and PDF both use."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, other: "Transform") -> "Transform":
        a, b, c, d, e, f = self
        return Transform(
            a * other.a + b * other.c,
            a * other.b + b * other.d,
            c * other.a + d * other.c,
            c * other.b + d * other.d,
            *other.point((e, f)),
        )

    def point(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        return box_around(map(self.point, box.corners))

    def outline(self, outline: Outline) -> Outline:
        return tuple(
            (verb, tuple(v for point in zip(at[::2], at[1::2], strict=True) for v in self.point(point)))
            for verb, at in outline
        )


IDENTITY = Transform()


def shift(x_mm: float, y_mm: float) -> Transform:
    return Transform(e=x_mm, f=y_mm)


def scale(factor: float) -> Transform:
    return Transform(a=factor, d=factor)


def turn(degrees: float, about: Point = (0, 0)) -> Transform:
    # Rounding makes quarter turns exact.
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    return shift(-about[0], -about[1]).then(Transform(cos, sin, -sin, cos)).then(shift(*about))


@lru_cache(maxsize=256)  # The sheets of a deck have the same few places.
def turned_into(box: Box, width_mm: float, height_mm: float, turn_deg: float) -> Transform:
    """Centres something of this size on `box`, turned and not scaled."""
    return shift(-width_mm / 2, -height_mm / 2).then(turn(turn_deg)).then(shift(*box.centre))


def stretched(source: Box, target: Box) -> Transform:
    """Takes `source` onto `target`."""
    stretch = Transform(a=target.width_mm / source.width_mm, d=target.height_mm / source.height_mm)
    return shift(-source.x_mm, -source.y_mm).then(stretch).then(shift(target.x_mm, target.y_mm))


def polyline(points: Iterable[Point]) -> Outline:
    return tuple(("L" if index else "M", point) for index, point in enumerate(points))


def strokes(lines: Iterable[Line]) -> Outline:
    return tuple(step for line in lines for step in polyline(line))


def polygon(points: Iterable[Point]) -> Outline:
    return (*polyline(points), ("Z", ()))


def rectangle(box: Box, radius_mm: float = 0) -> Outline:
    if radius_mm <= 0:
        return polygon(box.corners)
    radius_mm = min(radius_mm, box.width_mm / 2, box.height_mm / 2)
    return _rounded(box, radius_mm, radius_mm)


def ellipse(box: Box) -> Outline:
    return _rounded(box, box.width_mm / 2, box.height_mm / 2)


def circle(centre: Point, radius_mm: float) -> Outline:
    return ellipse(Box(*centre, 0, 0).inset(-radius_mm))


def _rounded(box: Box, rx: float, ry: float) -> Outline:
    left, top, right, bottom = box.x_mm, box.y_mm, box.right_mm, box.bottom_mm
    hx, hy = rx * (1 - _ARC_HANDLE), ry * (1 - _ARC_HANDLE)
    return (
        ("M", (left + rx, top)),
        ("L", (right - rx, top)),
        ("C", (right - hx, top, right, top + hy, right, top + ry)),
        ("L", (right, bottom - ry)),
        ("C", (right, bottom - hy, right - hx, bottom, right - rx, bottom)),
        ("L", (left + rx, bottom)),
        ("C", (left + hx, bottom, left, bottom - hy, left, bottom - ry)),
        ("L", (left, top + ry)),
        ("C", (left, top + hy, left + hx, top, left + rx, top)),
        ("Z", ()),
    )
