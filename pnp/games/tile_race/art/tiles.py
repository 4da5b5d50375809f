"""Tunnel tiles, drawn from their paths, and the trench tiles that they start from."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

from pnp.draw.art.palette import BUFF, CONTOUR, DARK_EARTH, EARTH, INK, PAPER, SAND, SOFT_INK, STONE, TIMBER
from pnp.draw.art.path_art import Route, crosses, routes, stop_marks
from pnp.draw.art.sketch import (
    along,
    aside,
    fitted,
    inked,
    joined,
    pen,
    polar,
    rounded_off,
    smooth,
    square_at,
    trace,
)
from pnp.draw.drawing import Drawing, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Box, Outline, Point, circle, polygon, polyline, rectangle, shift, turn
from pnp.draw.icons.bundled_icons import icon
from pnp.games.trench_art import BLEED, SQUARE
from pnp.games.trench_art.landmarks import blank, dots, wire
from pnp.games.trench_art.works import BAY_Y, TRENCH_WIDTH, fire_trench, hachures, rungs
from pnp.spec.model.paths import PortRing, TilePaths
from pnp.spec.model.values import Size

TUNNEL_WIDTH = 9.6
_FLOOR_WIDTH = 7.2
_HALF_GAUGE = 1.35
_CHAMBER_RADIUS = 7.8
_TILE = Box(0, 0, SQUARE, SQUARE)


@cache
def _earth() -> Drawing:
    """Alike from every side, so that a tile looks right in any turn."""
    random = Random(7)
    specks = [(random.uniform(0.6, SQUARE - 0.6), random.uniform(0.6, SQUARE - 0.6)) for _ in range(110)]
    stones = []
    for centre in (
        (3.4, 4.2),
        (25.2, 3.2),
        (26.6, 25.6),
        (4.6, 26.8),
        (6, 2.2),
        (24, 27.6),
        (15, 26),
        (4, 15),
    ):
        points = [polar(centre, random.uniform(0.5, 1.15), bearing) for bearing in range(0, 360, 72)]
        stones.append(smooth(points, closed=True))
    marks = (
        *blank(Size(SQUARE, SQUARE), SAND).marks,
        ornament(pen(dots(specks), CONTOUR, 0.36), inked(rounded_off(joined(stones)), BUFF, CONTOUR, 0.2)),
    )
    return Drawing(SQUARE, SQUARE, marks)


@cache
def tunnel_tile(paths: TilePaths) -> Drawing:
    """Draws a tile's paths as galleries in the earth, with a bridge where one passes over another."""
    segments = frozenset(path.ports for path in paths)
    every = routes(PortRing(), paths, _TILE.size, TUNNEL_WIDTH)
    tunnels = [route for route in every if route.lanes]
    lines = [lane.points for tunnel in tunnels for lane in tunnel.lanes]
    slopes = (hachures(line, side * (TUNNEL_WIDTH / 2 - 0.1), 1.5) for line in lines for side in (-1, 1))
    marks: list[Mark] = [Use(_earth()), ornament(Shape(joined(slopes), EARTH))]
    for number, tunnel in enumerate(tunnels):
        bridged = number > 0 and crosses(segments)
        marks += _bridge_shadow(tunnel) if bridged else []
        marks += _gallery(tunnel, roomy=len(tunnels) == 1)
        marks += _bridge(tunnel) if bridged else []
        marks += _track([lane.points for lane in tunnel.lanes])
        if tunnel.hub and not tunnel.stop:
            marks += _rock_face(tunnel, tunnel.hub) if tunnel.is_dead_end else _turntable(tunnel.hub)
    return Drawing(SQUARE, SQUARE, (*marks, *stop_marks(every, _TILE.size, TUNNEL_WIDTH / 2)))


def _gallery(tunnel: Route, roomy: bool) -> list[Mark]:
    """Dark walls with pit props, and a pale floor. Tunnels that join open into a round chamber."""
    outline, lines = tunnel.outline(BLEED), [lane.points for lane in tunnel.lanes]
    wall = (TUNNEL_WIDTH - _FLOOR_WIDTH) / 2
    radius = _CHAMBER_RADIUS if roomy and not tunnel.is_dead_end else TUNNEL_WIDTH / 2
    ends = [tunnel.hub] if tunnel.hub else []
    props = (rungs(lines, 5, side * (_FLOOR_WIDTH / 2 - 0.6), side * _FLOOR_WIDTH / 1.9) for side in (-1, 1))
    return [
        Shape(outline, stroke=Stroke(DARK_EARTH, TUNNEL_WIDTH)),
        *(Shape(circle(end, radius), DARK_EARTH) for end in ends),
        Shape(outline, stroke=Stroke(PAPER, _FLOOR_WIDTH)),
        ornament(Shape(joined(props), stroke=Stroke(DARK_EARTH, 1))),
        *(Shape(circle(end, radius - wall), PAPER) for end in ends),
    ]


def _track(lines: Sequence[Sequence[Point]]) -> list[Mark]:
    """The trolley line, which lets the eye follow a tunnel from tile to tile."""
    rails = (_beside(line, side * _HALF_GAUGE) for line in lines for side in (-1, 1))
    return [
        ornament(Shape(rungs(lines, 2.5, -2.15, 2.15), stroke=Stroke(TIMBER, 0.85))),
        Shape(joined(rails), stroke=Stroke(SOFT_INK, 0.36)),
    ]


def _beside(line: Sequence[Point], right: float) -> Outline:
    stations = along(line, 1)
    stations = [(line[0], stations[0][1]), *stations[1:-1], (line[-1], stations[-1][1])]
    return rounded_off(polyline(aside(*station, right) for station in stations))


def _turntable(hub: Point) -> list[Mark]:
    spokes = joined(polyline((polar(hub, 3.3, bearing), polar(hub, -3.3, bearing))) for bearing in (0, 90))
    return [
        inked(circle(hub, 3.5), TIMBER, INK, 0.45),
        pen(spokes, SOFT_INK, 0.36),
        inked(circle(hub, 1.1), PAPER, INK, 0.4),
    ]


def _rock_face(tunnel: Route, end: Point) -> list[Mark]:
    """A fall of rock where the digging stopped."""
    random, forward = Random(3), tunnel.mouths[0].inward
    marks: list[Mark] = []
    for right, ahead, size in (
        (-2.1, 1.5, 1.5),
        (2.1, 1.4, 1.6),
        (0, 2.3, 1.7),
        (-1.2, -0.3, 1.3),
        (1.2, -0.2, 1.4),
    ):
        centre = aside(end, forward, right, ahead)
        corners = (polar(centre, size * random.uniform(0.85, 1.15), 60 * k + 9 * right) for k in range(6))
        marks.append(inked(polygon(corners), STONE, DARK_EARTH, 0.3))
    if math.dist(end, _TILE.centre) < 1:
        marks.append(fitted(icon("pickaxe", EARTH), square_at(aside(end, forward, 0, 9.6), 6.5)))
    return marks


def _span(tunnel: Route) -> list[Point]:
    return tunnel.lanes[0].points[3:-3]


def _bridge_shadow(tunnel: Route) -> list[Mark]:
    """The tunnel beneath goes dark as it dives."""
    ((middle, forward),) = along(_span(tunnel), math.inf)
    across = polyline(aside(middle, forward, side * (TUNNEL_WIDTH / 2 + 3.7)) for side in (-1, 1))
    return [Shape(across, stroke=Stroke(DARK_EARTH, TUNNEL_WIDTH))]


def _bridge(tunnel: Route) -> list[Mark]:
    """A plank deck between splayed parapets: a map's sign for a bridge."""
    span, reach = _span(tunnel), TUNNEL_WIDTH / 2
    (_, first), *_, (_, last) = along(span, 1)
    parapets = joined(
        polyline(
            (
                aside(span[0], first, side * (reach + 1.9), -1.9),
                aside(span[0], first, side * reach),
                aside(span[-1], last, side * reach),
                aside(span[-1], last, side * (reach + 1.9), 1.9),
            )
        )
        for side in (-1, 1)
    )
    return [
        Shape(polyline(span), stroke=Stroke(BUFF, TUNNEL_WIDTH)),
        Shape(rungs([span], 1.25, -reach, reach), stroke=Stroke(EARTH, 0.2)),
        pen(parapets, INK, 2.1),
        pen(parapets, PAPER, 1.1),
    ]


@cache
def trench_tile(has_outlet: bool) -> Drawing:
    """Draws a trench tile. It faces north, where an outlet has a tunnel mouth and a plain tile has wire."""
    marks: list[Mark] = [*blank(Size(SQUARE, SQUARE), BUFF.mixed(SAND, 0.25)).marks, Use(fire_trench(BLEED))]
    marks += _outlet() if has_outlet else [Use(wire(), shift(0, 4.4))]
    return Drawing(SQUARE, SQUARE, tuple(marks))


def _outlet() -> list[Mark]:
    middle, lip = SQUARE / 2, BAY_Y - TRENCH_WIDTH / 2
    slopes = (
        hachures([(middle, 0), (middle, 7.5)], side * (TUNNEL_WIDTH / 2 - 0.1), 1.5) for side in (-1, 1)
    )
    arrow = trace("M0 2.2 3 7 1.2 7 1.2 12.4 -1.2 12.4 -1.2 7 -3 7Z")
    posts = (rectangle(square_at((middle + side * TUNNEL_WIDTH / 2, lip - 0.9), 2.6)) for side in (-1, 1))
    return [
        ornament(Shape(joined(slopes), EARTH)),
        Shape(polyline(((middle, -BLEED), (middle, lip + 0.4))), stroke=Stroke(DARK_EARTH, TUNNEL_WIDTH)),
        Shape(polyline(((middle, -BLEED), (middle, lip + 1.6))), stroke=Stroke(PAPER, _FLOOR_WIDTH)),
        inked(joined(posts), TIMBER, INK, 0.4),
        Shape(shift(middle, 0).outline(arrow), INK),
    ]


@cache
def crossed_tools() -> Drawing:
    """The tunnellers' badge."""
    return Drawing(
        10, 10, (Use(icon("pickaxe", DARK_EARTH)), Use(icon("shovel", DARK_EARTH), turn(90, (5, 5))))
    )
