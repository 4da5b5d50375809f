"""The front, seen from the side, for title art. It is HEIGHT high, and its upper half is sky for a title."""

import math
from collections.abc import Callable
from random import Random

from pnp.draw.art.palette import BUFF, CONTOUR, PAPER, SAND
from pnp.draw.art.sketch import joined, polar, rounded_off, smooth, trace
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Use
from pnp.draw.geometry import Box, Outline, Point, Transform, circle, polygon, rectangle, scale, shift, turn
from pnp.draw.icons.bundled_icons import icon
from pnp.games.trench_art import BLEED
from pnp.games.trench_art.landmarks import DEAD_TREES
from pnp.spec.model.values import Colour

HEIGHT = 80.0
Profile = Callable[[float], float]

_CHURCH = (
    "M-9 1 -9 -13 -7.8 -15.6 -6.9 -13.6 -5.6 -17 -4 -12.6 -4 -7.4 0 -7.4 1"
    " -5.2 2.6 -6 3.6 -3 6 -3.8 7 -6.4 9 -5.4 9 1Z"
    "M-7.3 -8 -7.3 -10.6 Q-6.5 -12.4 -5.7 -10.6 L-5.7 -8Z M-2.6 -2 -2.6 -4.4 Q-1.8 -6 -1 -4.4 L-1 -2Z"
)
_BIPLANE = (
    "M-7 -0.5 -7.6 -2.6 -6 -2.6 -4.8 -0.7 4.4 -1.1 5 -0.4 5 0.8 4.2 1.3 -1"
    " 1.1Z R-0.4 -3.1 4.6 0.6 0.3 R-1 1 4.4 0.6 0.3"
    "R0.4 -2.8 0.3 2 R3 -2.8 0.3 2 R5.3 -2 0.3 4.4 R2.5 1.4 0.3 1.2 O2.65 2.9 0.8"
)


def ridge(level: float, roughness: float, seed: int) -> Profile:
    first, second, third = (Random(seed + k).uniform(0, math.tau) for k in range(3))
    return lambda x: (
        level
        + roughness
        * (math.sin(x / 27 + first) + 0.45 * math.sin(x / 10.5 + second) + 0.15 * math.sin(x / 3.7 + third))
    )


def land(profile: Profile, width: float) -> Outline:
    """Everything below a profile."""
    xs = [step * 3 - BLEED for step in range(int((width + 2 * BLEED) / 3) + 2)]
    top = rounded_off(smooth([(x, profile(x)) for x in xs]))
    return (*top, ("L", (xs[-1], HEIGHT + BLEED)), ("L", (xs[0], HEIGHT + BLEED)), ("Z", ()))


def distance(width: float, horizon: float) -> list[Mark]:
    """A dawn sky over two far ridges, with what the guns have left on them."""
    sun = (width / 2, horizon + 2)
    rays = (
        polygon((sun, polar(sun, 2 * width, a - 3.2), polar(sun, 2 * width, a + 3.2)))
        for a in range(-84, 85, 14)
    )
    far, near = ridge(horizon, 1.8, 11), ridge(horizon + 5, 1.6, 5)
    far_colour, near_colour = SAND.mixed(CONTOUR, 0.2), SAND.mixed(CONTOUR, 0.75)
    church = scale(0.8).then(shift(width * 0.66, far(width * 0.66) + 0.6)).outline(trace(_CHURCH))
    return [
        Shape(rectangle(Box(0, 0, width, HEIGHT).inset(-BLEED)), PAPER),
        Shape(joined(rays), BUFF),
        Shape(circle(sun, 13), BUFF.mixed(SAND, 0.55)),
        Shape(land(far, width), far_colour),
        Shape(church, far_colour, even_odd=True),
        *(Shape(tree, far_colour) for tree in _trees(far, width, 17, 0.4)),
        *(Shape((*part,), near_colour) for part in (land(near, width), *_trees(near, width, 37, 0.68))),
    ]


def _trees(profile: Profile, width: float, gap: float, factor: float) -> list[Outline]:
    random = Random(round(gap))
    xs = (step * gap + random.uniform(0, gap * 0.7) for step in range(int(width / gap) + 1))
    return [
        rounded_off(
            scale(factor * random.uniform(0.75, 1.2))
            .then(shift(x, profile(x) + 0.4))
            .outline(trace(DEAD_TREES[k % 3]))
        )
        for k, x in enumerate(xs)
    ]


def biplane(at: Point) -> Shape:
    return Shape(turn(-8).then(shift(*at)).outline(trace(_BIPLANE)), CONTOUR)


def standing(name: str, colour: Colour, feet: Point, size: float, faces_left: bool = False) -> Use:
    """An icon as a silhouette on the ground."""
    flip = Transform(a=-1) if faces_left else Transform()
    return Use(icon(name, colour), shift(-5, -9.2).then(scale(size / 10)).then(flip).then(shift(*feet)))


def framed(width: float, marks: list[Mark]) -> Drawing:
    return Drawing(
        width, HEIGHT, (Group(tuple(marks), clip=rectangle(Box(0, 0, width, HEIGHT).inset(-BLEED))),)
    )
