"""What lies about in no man's land: craters, shattered trees, marsh and wire."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from pnp.draw.art.palette import BUFF, CONTOUR, DARK_EARTH, EARTH, INK, OLIVE, PAPER, SAND, SOFT_INK, WATER
from pnp.draw.art.sketch import (
    along,
    aside,
    between,
    inked,
    joined,
    pen,
    polar,
    rounded_off,
    smooth,
    trace,
)
from pnp.draw.drawing import Drawing, Mark, Shape, Use, ornament
from pnp.draw.geometry import Box, Outline, Point, circle, polygon, polyline, rectangle, scale, shift
from pnp.games.trench_art import BLEED, SQUARE
from pnp.spec.model.values import Colour, Size

_MAX_LANDMARKS = 600  # Bounds the work on a very large board.
_RIM = 0.45
DEAD_TREES = (
    "M-1.6 1 -0.8 -3 -0.7 -8 -3.4 -11 -3.9 -14 -2.8 -11.6 -0.6 -9.8 -0.5"
    " -17 0.1 -15.4 0.6 -18.4 0.8 -12.4 3 -14.4"
    " 0.8 -10.8 1 -3 1.9 1Z",
    "M-1.5 1 -0.8 -2 -1 -9 -0.3 -7.6 0.2 -10.4 0.7 -6 2.6 -7.2 4.4 -6.8 2.7 -6.4 0.8 -4.6 1.6 1Z",
    "M-1.4 1 -0.6 -4 0.4 -13 0.9 -11.6 1.6 -14 1.1 -4 1.5 1Z M-0.2 -7 -2.8 -9.6 0 -8.4Z",
)


@cache
def crater(variant: int) -> Drawing:
    """About 10 across, around the origin. Its hachures point downhill, as on a map."""
    random = Random(variant)
    radii = [random.uniform(3.9, 5.4) for _ in range(10)]
    rim = [polar((0, 0), radius, 36 * step) for step, radius in enumerate(radii)]
    hachures = []
    for number, (point, forward) in enumerate(along([*rim, rim[0]], 0.95)):
        shade = 0.3 - (point[0] + point[1]) / 32  # Lit from the north-west, so that it reads as a hollow.
        tip = between(point, (0, 0), shade * (1 if number % 2 else 0.65))
        hachures.append(polygon((aside(point, forward, 0, -0.2), aside(point, forward, 0, 0.2), tip)))
    spoil = (polar((0, 0), random.uniform(5.7, 7.4), random.uniform(0, 360)) for _ in range(22))
    floor = smooth([between((0.9, 1.0), point, 0.4) for point in rim[::2]], closed=True)
    marks = (
        inked(smooth(rim, closed=True), BUFF.mixed(SAND, 0.4), EARTH, 0.22),
        Shape(rounded_off(joined(hachures)), EARTH),
        Shape(floor, WATER if variant % 2 else SAND),
        pen(dots(list(spoil)), CONTOUR, 0.42),
    )
    return Drawing(10, 10, marks)


def blank(size: Size, colour: Colour) -> Drawing:
    """A piece's ground, with a slightly darker rim that tells it from its neighbours on the table."""
    box = Box(0, 0, *size)
    rim = Shape(rectangle(box.inset(-BLEED)), colour.mixed(DARK_EARTH, 0.13))
    return Drawing(*size, (ornament(rim), Shape(rectangle(box.inset(_RIM)), colour)))


def dots(points: Sequence[Point]) -> Outline:
    """An outline that a round pen draws as dots: far shorter in a file than circles."""
    return rounded_off(joined(polyline(((x, y), (x + 0.04, y))) for x, y in points))


@cache
def _shattered_wood() -> Drawing:
    places = ((0, -3.8, 2), (1, -0.6, 4.4), (2, 0.8, 0), (0, 4.2, 3.4))
    trunks = (scale(0.36).then(shift(x, y)).outline(trace(DEAD_TREES[kind])) for kind, x, y in places)
    roots = joined(polyline(((x - 1.2, y + 0.3), (x + 2, y + 0.3))) for _, x, y in places)
    colour = BUFF.mixed(SOFT_INK, 0.8)
    return Drawing(10, 10, (*(Shape(trunk, colour) for trunk in trunks), pen(roots, colour, 0.18)))


@cache
def _marsh() -> Drawing:
    tuft = trace("M-1.7 0 1.7 0 M0 -0.4 0 -1.7 M-0.6 -0.4 -1.1 -1.4 M0.6 -0.4 1.1 -1.4")
    tufts = joined(shift(x, y).outline(tuft) for x, y in ((-3, 0), (2, -1.8), (1.4, 2.6)))
    return Drawing(10, 10, (pen(tufts, BUFF.mixed(OLIVE, 0.8), 0.2),))


@cache
def _ruin() -> Drawing:
    walls = trace("M-1 2.2 -4.2 2.8 -5 -1.6 0.4 -2.6 M2 -2.9 3.6 -3.2 4.4 1.2 1.6 1.7 M-1.6 -2.2 -1.2 0")
    rubble = dots([(0.4, 2.4), (0.9, 3.3), (-0.3, 3.4), (1.2, -3.6), (0.9, -1.6), (2, 0)])
    return Drawing(10, 10, (pen(walls, BUFF.mixed(SOFT_INK, 0.7), 0.55), pen(rubble, EARTH, 0.5)))


def landmarks(box: Box, seed: int, is_free: Callable[[Point], bool] = lambda _: True) -> list[Mark]:
    """Scattered over the box without touching one another."""
    random = Random(seed)
    kinds = [*map(crater, range(4)), *map(crater, range(2)), _shattered_wood(), _marsh(), _marsh(), _ruin()]
    wanted = min(_MAX_LANDMARKS, round(box.width_mm * box.height_mm / SQUARE**2 * 0.95))
    taken: list[Point] = []
    marks: list[Mark] = []
    for _ in range(wanted * 2):
        point = (random.uniform(box.x_mm, box.right_mm), random.uniform(box.y_mm, box.bottom_mm))
        if len(taken) < wanted and is_free(point) and all(math.dist(point, other) > 15 for other in taken):
            kind = len(taken) % len(kinds)
            factor = random.uniform(0.5, 1.1) if kind < 6 else 1
            marks.append(Use(kinds[kind], scale(factor).then(shift(*point))))
            taken.append(point)
    return [ornament(*marks)]


@cache
def wire() -> Drawing:
    """A coil between crossed pickets, along y = 0. Lengths of it join end to end."""
    loops = round(SQUARE / 2.5)
    coil = []
    for step in range(loops * 6 + 1):
        angle = step * math.tau / 6
        coil.append((SQUARE * step / (loops * 6) + 1.05 * math.sin(angle), 1.15 * math.cos(angle)))
    picket = trace("M-1.3 -1.8 1.3 1.8 M1.3 -1.8 -1.3 1.8")
    pickets = joined(shift(*point).outline(picket) for point, _ in along([(0, 0), (SQUARE, 0)], 10))
    return Drawing(
        SQUARE, 4, (ornament(pen(rounded_off(smooth(coil)), SOFT_INK, 0.16), pen(pickets, INK, 0.36)),)
    )


@cache
def compass_rose() -> Drawing:
    """Draws a compass rose in a box of 20. North has the long point."""
    centre = (10, 11)
    dark, light = [], []
    for bearing, reach in (*((45 + 90 * k, 5) for k in range(4)), (90, 8), (180, 8), (270, 8), (0, 11)):
        tip = polar(centre, reach, bearing)
        dark.append(polygon((centre, tip, polar(centre, 2.2, bearing + 45))))
        light.append(polygon((centre, tip, polar(centre, 2.2, bearing - 45))))
    marks = [pen(circle(centre, 5.8), SOFT_INK, 0.3)]
    for points in (slice(4), slice(4, 8)):
        marks += [inked(joined(light[points]), PAPER, INK, 0.25), inked(joined(dark[points]), INK, INK, 0.25)]
    return Drawing(20, 20, (ornament(*marks),))
