"""Title art: the two armies on their banks at dawn, and the runners going forward."""

import math

from pnp.draw.art.palette import DARK_EARTH, DEEP_WATER, EARTH, INK, PAPER, SAND, WATER
from pnp.draw.art.sketch import fitted, inked, joined, pen, resized, smooth, square_at
from pnp.draw.drawing import Drawing, Mark, Shape, Use
from pnp.draw.geometry import Box, Transform, polyline, rectangle, shift, turn
from pnp.draw.icons.bundled_icons import emblem, icon
from pnp.games.skirmish.armies import SIDES
from pnp.games.trench_art.landmarks import wire
from pnp.games.trench_art.skyline import HEIGHT, biplane, distance, framed, land, ridge, standing
from pnp.games.trench_art.works import sandbags
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size

_HORIZON = 52.0


def banner(game: Game, size: Size) -> Drawing:
    width = HEIGHT * size.width_mm / size.height_mm
    middle, rough = width / 2, ridge(0, 0.35, 8)

    def bank(x: float) -> float:
        away = abs(x - middle)
        return 73.5 - 5 * away / middle + 13 * math.exp(-((away / 15) ** 2)) + rough(away * 3)

    marks: list[Mark] = [
        *distance(width, _HORIZON),
        Shape(land(ridge(63, 1, 2), width), SAND),
        *_river(middle),
    ]
    marks.append(biplane((width * 0.76, 40)))
    marks.append(inked(land(bank, width), SAND.mixed(EARTH, 0.45), DARK_EARTH, 0.7))
    for side, facing in zip(SIDES, (Transform(), Transform(a=-1, e=width)), strict=True):
        colour, x = game.sides[side].colour, [middle * share for share in (0.05, 0.19, 0.43, 0.6, 0.77)]
        flag = Box(x[0], bank(x[0]) - 32, 11, 8)
        army: list[Mark] = [
            pen(polyline((flag[:2], (x[0], bank(x[0])))), INK, 0.6),
            Shape(rectangle(flag), colour),
            fitted(emblem(game, side, colour=PAPER), square_at(flag.centre, 6)),
            standing("cannon", INK, (x[1], bank(x[1])), 25),
            standing("machine-gun", INK, (x[2], bank(x[2]) + 0.3), 15),
            standing("runner", colour, (x[3], bank(x[3]) - 1), 18),
            standing("runner", colour, (x[4], bank(x[4]) - 1.2), 22),
            fitted(icon("bomb"), square_at((x[4] - 5.2, bank(x[4]) - 10.2), 4.6)),
            *sandbags([(-2, bank(0) + 2), (x[2] - 6, bank(x[2]) + 2.2)], 1.3),
            *sandbags([(-4.4, bank(0) + 4.6), (x[2] - 3.6, bank(x[2]) + 4.8)], 1.3),
            Use(wire(), turn(3).then(shift(x[2] + 1, bank(x[2]) + 4.6))),
        ]
        marks.append(Use(Drawing(width, HEIGHT, tuple(army)), facing))
    return resized(framed(width, marks), size)


def _river(middle: float) -> list[Mark]:
    """It winds out of the distance, widening."""
    course = ((62.4, 2, 1.2), (65, -3, 3), (69, 3, 6.5), (75, -1, 13), (86, 0, 24))
    left = smooth([(middle + bend - half, y) for y, bend, half in course])
    right = smooth([(middle + bend + half, y) for y, bend, half in reversed(course)])
    ripples = ((-1, 70, 5), (-7, 73, 6), (1, 75.5, 6), (-5, 78, 7))
    return [
        inked((*left, ("L", right[0][1]), *right[1:], ("Z", ())), WATER, DEEP_WATER, 0.3),
        pen(
            joined(polyline(((middle + x, y), (middle + x + run, y))) for x, y, run in ripples),
            DEEP_WATER,
            0.3,
        ),
    ]
