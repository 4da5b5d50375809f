"""The little drawings that fill a kind of terrain, such as trees and roofs, and how they are strewn."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pnp.draw.art.palette import DEEP_WATER, EARTH, INK, OLIVE, PAPER, WATER
from pnp.draw.art.sketch import between, inked, joined, pen, polar, put, smooth, trace
from pnp.draw.drawing import Drawing, Mark, Shape, ornament
from pnp.draw.geometry import Box, Point, circle, polygon, polyline, rectangle, turn
from pnp.draw.maps.looks import ink_on
from pnp.draw.maps.plan import STEP
from pnp.spec.model.map_keys import Pattern
from pnp.spec.model.values import Colour

VARIANTS = 7
_SHAPES = 4
_ROOF = Colour(190, 92, 66)
_LEAF = Colour(110, 150, 78)
_NEEDLE = Colour(66, 118, 88)


def _tree(ground: Colour, random: Random) -> list[Mark]:
    leaf, turned = ground.mixed(_LEAF, random.uniform(0.35, 0.7)), random.uniform(0, 50)
    rim = [polar((0, -0.6), random.uniform(2.3, 2.7), turned + k * 360 / 7) for k in range(7)]
    crown = [("M", rim[-1])] + [
        ("C", (*between((0, -0.6), rim[k - 1], 1.33), *between((0, -0.6), rim[k], 1.33), *rim[k]))
        for k in range(7)
    ]
    return [
        ornament(
            Shape(trace("M-1 3.4 C0 2.4 3.8 2.4 3.6 3.3 C3.4 4.1 0 4.2 -1 3.4Z"), ground.mixed(INK, 0.14))
        ),
        pen(trace("M0 1.5 0 3.4"), ink_on(ground, 0.8), 0.5),
        inked((*crown, ("Z", ())), leaf, ink_on(leaf, 0.7), 0.22),
        ornament(
            pen(trace("M0.2 1.1 Q1.6 1 1.8 -0.4 M-1.3 -0.2 Q-0.9 0.4 -0.3 0.1"), ink_on(leaf, 0.35), 0.22)
        ),
    ]


def _pine(ground: Colour, random: Random) -> list[Mark]:
    needle = ground.mixed(_NEEDLE, random.uniform(0.4, 0.75))
    right = "M0 -4.2 1.2 -1.8 0.6 -1.9 1.8 0.3 1 0.2 2.4 2.4 0 2.2"
    whole = trace(f"{right} L-2.4 2.4 -1 0.2 -1.8 0.3 -0.6 -1.9 -1.2 -1.8Z")
    return [
        pen(trace("M0 2 0 3.4"), ink_on(ground, 0.8), 0.45),
        inked(whole, PAPER, ground.mixed(INK, 0.8), 0.4),
        ornament(Shape(whole, needle), Shape(trace(f"{right}Z"), needle.mixed(INK, 0.25))),
    ]


def _hill(ground: Colour, random: Random) -> list[Mark]:
    high, top = random.uniform(2, 3.2), random.uniform(-1.2, 0.6)
    brow = trace(f"M-6 2 C-4 1.4 {top - 3} {-high} {top} {-high} C{top + 3} {-high} 4 1.2 6.2 2")
    shading = joined(
        polyline(((top + 0.9 * k, 0.8 - high + 0.13 * k * k + 0.1 * k), (top + 0.9 * k - 0.5, 0.9 + 0.2 * k)))
        for k in range(1, 5)
    )
    ink = ink_on(ground.mixed(EARTH, 0.4), 0.5)
    return [ornament(Shape(brow, ground.mixed(PAPER, 0.3))), pen(brow, ink, 0.32), pen(shading, ink, 0.16)]


def _mountain(ground: Colour, random: Random) -> list[Mark]:
    def near(x: float, y: float) -> Point:
        return x + random.uniform(-0.5, 0.5), y + random.uniform(-0.5, 0.5)

    peak = near(0, -6)
    west = [(-7, 4.4), near(-4.4, 0.2), near(-3, -0.9), near(-1.7, -3.6)]
    east = [near(2, -3), near(3.2, -2), near(4.8, 1.6), (7.2, 4.4)]
    ridge = [peak, near(-0.2, -2.6), near(1, -0.4), near(0, 2), (1.4, 5)]
    gullies = joined(
        polyline((between(peak, at, 0.9), (at[0] + 0.2, at[1] + 2.6))) for at in (*west[1:3], *east[:3])
    )
    ink = ground.mixed(INK, 0.8)
    return [
        Shape(polygon([*west, peak, *east, ridge[-1]]), ground.mixed(PAPER, 0.6)),
        ornament(Shape(polygon([*ridge[::-1], *east]), ground.mixed(INK, 0.3))),
        pen(gullies, ink, 0.14),
        pen(polyline(ridge[:-1]), ink, 0.22),
        pen(polyline([*west, peak, *east]), ink, 0.36),
    ]


def _wave(ground: Colour, random: Random) -> list[Mark]:
    crests = "M-3 0 Q-2 0.9 -1 -0.3 Q0 0.9 1 -0.3 Q2 0.9 3 0" + " M0 1.6 Q1 2.4 2 1.4 Q3 2.4 4 1.6" * (
        random.random() < 0.4
    )
    return [pen(trace(crests), ink_on(ground.mixed(DEEP_WATER, 0.8), 0.15), 0.22)]


def _reeds(ground: Colour, random: Random) -> list[Mark]:
    blades = joined(
        polyline(((k * 0.45, 0.6), polar((k * 0.45, 0.6), 2.7 - 0.5 * abs(k) + random.random() / 2, k * 17)))
        for k in range(-2, 3)
    )
    pools = trace("M-3.2 0.9 3.2 0.9 M-1.9 1.7 1.2 1.7 M-0.2 2.4 2.2 2.4")
    return [pen(pools, DEEP_WATER, 0.2), pen(blades, ink_on(ground.mixed(OLIVE, 0.6), 0.5), 0.22)]


def _puddle(ground: Colour, random: Random) -> list[Mark]:
    rim = [polar((0, 0), random.uniform(1.8, 3.5), 45 * k) for k in range(8)]
    pool = smooth([(x, y * 0.42) for x, y in rim], closed=True)
    splashes = joined(circle((random.uniform(-4, 4), random.choice((-2.3, 2.4))), 0.24) for _ in range(3))
    wet = ground.mixed(INK, 0.2) if random.random() < 0.7 else ground.mixed(WATER, 0.7)
    return [inked(pool, wet, ink_on(ground), 0.2), Shape(splashes, ink_on(ground))]


def _dune(ground: Colour, random: Random) -> list[Mark]:
    grains = joined(circle((random.uniform(-2, 3.6), random.uniform(0.2, 2)), 0.15) for _ in range(6))
    ink = ink_on(ground.mixed(EARTH, 0.6), 0.3)
    return [pen(trace("M-4 0.8 C-2 0.6 -1 -1 0.6 -1 Q2.4 -0.8 4 0.2"), ink, 0.24), Shape(grains, ink)]


def _boulder(ground: Colour, random: Random) -> list[Mark]:
    corners = ((-3.6, 2.2), (-3, -0.8), (-1, -2.8), (1.8, -2.2), (3.4, 0), (3.5, 2.3), (0.4, 2.8))
    rim = [(x + random.uniform(-0.6, 0.6), y + random.uniform(-0.5, 0.5)) for x, y in corners]
    ink, knee = ground.mixed(INK, 0.8), (random.uniform(0, 1), -0.2)
    return [
        inked(polygon(rim), ground.mixed(PAPER, 0.45), ink, 0.3),
        inked(polygon([*rim[3:], knee]), ground.mixed(INK, 0.27), ink, 0.16),
        pen(polyline((rim[1], knee)), ink, 0.14),
    ]


def _plot(ground: Colour, random: Random) -> list[Mark]:
    lie = turn(random.choice((-14, 76)) + random.uniform(-5, 5))
    furrows = joined(polyline(((-3.2, y), (3.2, y))) for y in (-2.2, -1.1, 0, 1.1, 2.2))
    crop = ground.mixed(random.choice((OLIVE, EARTH, _LEAF)), random.uniform(0.12, 0.3))
    return [
        ornament(Shape(lie.outline(trace("R-3.9 -3.2 7.8 6.4 0.5")), crop)),
        pen(lie.outline(furrows), ink_on(crop, 0.5), 0.17),
    ]


def _house(ground: Colour, random: Random) -> list[Mark]:
    roof, long = _ROOF.mixed(EARTH, random.uniform(0, 0.6)), random.uniform(1.8, 2.8)
    eaves = random.choice((-0.2, -0.2, -1.2))
    gable = f"M-2.6 2 -2.6 {eaves} -1.3 {eaves - 1.8} 0 {eaves} 0 2Z"
    return [
        inked(trace(f"M0 2 0 {eaves} {long} {eaves} {long} 2Z"), PAPER.mixed(EARTH, 0.3), INK, 0.2),
        inked(trace(gable), PAPER, INK, 0.2),
        inked(
            trace(f"M-1.3 {eaves - 1.8} {long - 1} {eaves - 1.8} {long + 0.3} {eaves} 0 {eaves}Z"),
            roof,
            INK,
            0.2,
        ),
        Shape(trace("R-1.65 0.7 0.7 1.3 R0.8 0.5 0.55 0.6"), INK),
    ]


def _tuft(ground: Colour, random: Random) -> list[Mark]:
    blades = trace("M-0.6 0.6 -1.2 -0.5 M0 0.6 0 -1 M0.6 0.6 1.3 -0.4")
    return [pen(blades, ink_on(ground.mixed(OLIVE, 0.8), 0.15), 0.2)]


def _sign(path: str) -> Callable[[Colour, Random], list[Mark]]:
    return lambda ground, _: [pen(trace(path), ink_on(ground, 0.55), 0.25)]


class _Texture(NamedTuple):
    """`gap` parts its drawings, `reach` is how far each spreads, and `disorder` varies them."""

    draw: Callable[[Colour, Random], list[Mark]]
    gap: float
    reach: float
    disorder: float = 1


_TEXTURES: dict[Pattern, _Texture] = {
    "woods": _Texture(_tree, 5.4, 2.2),
    "pines": _Texture(_pine, 4.7, 2.2),
    "hills": _Texture(_hill, 8.8, 4.6),
    "mountains": _Texture(_mountain, 8.4, 5.4),
    "water": _Texture(_wave, 10.5, 7),
    "marsh": _Texture(_reeds, 8, 3.4),
    "mud": _Texture(_puddle, 7.4, 4.2),
    "sand": _Texture(_dune, 9, 4),
    "rocks": _Texture(_boulder, 6, 4.2),
    "fields": _Texture(_plot, 8.3, 3.8, 0.3),
    "town": _Texture(_house, 4.7, 2.6, 0.6),
    "grass": _Texture(_tuft, 9, 2.5),
    "hatch": _Texture(_sign("M-1.3 1.3 1.3 -1.3"), 5, 3, 0),
    "dots": _Texture(_sign("O0 0 0.15"), 4, 3, 0),
    "crosses": _Texture(_sign("M-0.9 0 0.9 0 M0 -0.9 0 0.9"), 6, 3, 0),
    "rings": _Texture(_sign("O0 0 0.9"), 6, 3, 0),
}


class Spot(NamedTuple):
    """Where one little drawing stands, from the middle of its square."""

    y: float
    x: float
    size: float
    shape: int


def reach_of(pattern: Pattern) -> float:
    return _TEXTURES[pattern].reach


@lru_cache(maxsize=512)
def spots(pattern: Pattern, corners: tuple[Point, ...], variant: int) -> tuple[Spot, ...]:
    """From the back to the front, within a square that has these corners."""
    _, gap, reach, disorder = _TEXTURES[pattern]
    random = Random(f"{pattern} {variant}")
    outwards = [between(corners[k - 1], corners[k], 0.5) for k in range(len(corners))]
    if disorder:
        tries = [(random.uniform(-16, 16), random.uniform(-16, 16)) for _ in range(400)]
    else:
        tries = [((x + y % 2 / 2) * gap, y * gap) for x in range(-4, 5) for y in range(-4, 5)]
    points: list[Point] = []
    for x, y in tries:
        is_inside = all((x * east + y * south) / (STEP / 2) <= STEP / 2 - reach for east, south in outwards)
        if (
            is_inside
            and math.hypot(x, y) < 18.5 - reach
            and all(math.dist((x, y), at) >= gap - 0.01 for at in points)
        ):
            points.append((round(x, 2), round(y, 2)))
    sizes = (round(1 + disorder * random.uniform(-0.17, 0.15), 2) for _ in points)
    return tuple(
        sorted(
            Spot(y, x, size, random.randrange(_SHAPES)) for (x, y), size in zip(points, sizes, strict=True)
        )
    )


@lru_cache(maxsize=4096)
def stamp(pattern: Pattern, ground: Colour, standing: tuple[Spot, ...], clearing: Box | None) -> Drawing:
    """The texture of one square, about the origin. The `clearing` is painted out, for words to stand in."""
    marks = (put(_motif(pattern, ground, spot.shape), spot.x, spot.y, spot.size) for spot in standing)
    if not clearing:
        return Drawing(0.01, 0.01, tuple(marks))
    plate = rectangle(clearing, clearing.height_mm / 2)  # Low ink keeps only the paper.
    return Drawing(0.01, 0.01, (*marks, Shape(plate, PAPER), ornament(inked(plate, ground, ground, 0.2))))


def close_up(pattern: Pattern, ground: Colour) -> list[Mark]:
    """A few of its drawings about the origin, large enough to know in a legend."""
    gap = min(_TEXTURES[pattern].gap, 7.5)
    places = ((-0.45, -0.4), (0.5, -0.3), (0, 0.42))
    return [put(_motif(pattern, ground, k), 2 * gap * x, 2 * gap * y, 2) for k, (x, y) in enumerate(places)]


@lru_cache(maxsize=512)
def _motif(pattern: Pattern, ground: Colour, shape: int) -> Drawing:
    return Drawing(0.01, 0.01, tuple(_TEXTURES[pattern].draw(ground, Random(f"{pattern} {shape}"))))
