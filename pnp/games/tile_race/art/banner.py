"""Title art: the ground cut open, and two tunnels feeling their way past each other."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from pnp.draw.art.palette import CONTOUR, DARK_EARTH, EARTH, FLASH, INK, PAPER, SAND, TIMBER, tint
from pnp.draw.art.sketch import fitted, inked, pen, resized, square_at, trace
from pnp.draw.drawing import Drawing, Mark, Shape, Stroke, Use
from pnp.draw.geometry import Point, Transform, circle, polyline, rectangle, scale, shift
from pnp.draw.icons.bundled_icons import emblem, icon
from pnp.games.tile_race.schema import SIDES
from pnp.games.trench_art.landmarks import dots, wire
from pnp.games.trench_art.skyline import HEIGHT, distance, framed, land, ridge
from pnp.games.trench_art.works import rungs, sandbags
from pnp.spec.model.game import Game
from pnp.spec.model.values import Colour, Size

_SURFACE = 50.0
_BORE = 10.0


class _Army(NamedTuple):
    """How one side is shown in the title art."""

    colour: Colour
    badge: Drawing


def banner(game: Game, size: Size) -> Drawing:
    south, north = (_Army(game.sides[side].colour, emblem(game, side, colour=PAPER)) for side in SIDES)
    return resized(_cutaway(HEIGHT * size.width_mm / size.height_mm, south, north), size)


@lru_cache(maxsize=8)
def _cutaway(width: float, south: _Army, north: _Army) -> Drawing:
    surface, random = ridge(_SURFACE, 0.35, 3), Random(5)
    specks = [
        (random.uniform(0, width), random.uniform(_SURFACE + 2, HEIGHT)) for _ in range(round(width * 2))
    ]
    marks: list[Mark] = [*distance(width, _SURFACE - 7.5), inked(land(surface, width), SAND, DARK_EARTH, 0.9)]
    marks += [pen(land(ridge(level, 1.2, level), width), CONTOUR, 0.25) for level in (57, 64, 71, 77)]
    marks.append(pen(dots(specks), CONTOUR, 0.5))
    marks.append(Use(_workings(south, width * 0.6, 72.5)))
    marks.append(Use(_workings(north, width * 0.56, 59.5), Transform(a=-1, e=width)))
    return framed(width, marks)


def _workings(side: _Army, reach: float, depth: float) -> Drawing:
    """A trench at the left, with its flag and wire, and a gallery from it to a miner at the face."""
    foot = 20 + (depth - 58) * 1.5
    line: list[Point] = [
        (14, _SURFACE - 0.5),
        (14, 58),
        (20, 58),
        (foot, depth),
        (max(reach, foot + 16), depth),
    ]
    face = line[-1][0]
    gallery, level = polyline(line), [(foot + 2, depth), (face - 12, depth)]
    marks: list[Mark] = [
        Shape(gallery, stroke=Stroke(DARK_EARTH, _BORE + 1.8)),
        Shape(circle(line[-1], _BORE / 2 + 0.9), DARK_EARTH),
        Shape(polyline([(14, _SURFACE - 1), *line[1:]]), stroke=Stroke(PAPER, _BORE)),
        Shape(circle(line[-1], _BORE / 2), tint(FLASH, 0.4)),
        Shape(rungs([level], 8, -_BORE / 2, _BORE / 2), stroke=Stroke(TIMBER, 1)),
        pen(
            trace("M11 48 11 62 M14 48 14 62") + rungs([[(12.5, 49), (12.5, 62)]], 2, -1.5, 1.5), EARTH, 0.45
        ),
        Use(icon("miner", side.colour), scale(0.98).then(shift(face - 5.6, depth - 4.7))),
        Use(icon("trolley", INK), scale(0.7).then(shift(face - 24, depth - 1.6))),
        *sandbags([(19, _SURFACE - 1.2), (30.4, _SURFACE - 1.2)]),
        *sandbags([(19.6, _SURFACE - 3.2), (27.2, _SURFACE - 3.2)]),
        Use(wire(), shift(33, _SURFACE - 2.1)),
        pen(trace(f"M5 {_SURFACE} 5 {_SURFACE - 17}"), INK, 0.55),
        Shape(rectangle(square_at((9.6, _SURFACE - 13.4), 7)._replace(x_mm=5.3, width_mm=9)), side.colour),
        fitted(side.badge, square_at((9.8, _SURFACE - 13.4), 5.2)),
    ]
    return Drawing(reach, HEIGHT, tuple(marks))
