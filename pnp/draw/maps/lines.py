"""Draws rivers, walls and borders along edges, roads through squares, and the bridges where they cross."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from pnp.draw.art.palette import DEEP_WATER, INK, PAPER, STONE, veil
from pnp.draw.art.sketch import along, aside, between, inked, joined, pen, rounded_off
from pnp.draw.drawing import Group, Mark, Shape, Stroke, ornament
from pnp.draw.geometry import Outline, Point, circle, polygon, polyline, strokes
from pnp.draw.maps.looks import edge_look, ink_on, road_look
from pnp.draw.maps.plan import STEP, Plan, chains, curved, warped
from pnp.spec.maps.board_map import EdgeLine, Road
from pnp.spec.model.scene import Square
from pnp.spec.model.values import Colour

Course = list[Point]
WIDTHS = {
    "river": 3.4, "wall": 2.6, "hedge": 2.4, "cliff": 2.6, "border": 0.7, "line": 2.2,
    "road": 2.6, "trail": 0.7, "rail": 1.8,
}  # fmt: skip
_SPRING_LENGTH = 2 * STEP


@dataclass
class Lines:
    """`banks` go under lakes and seas, and `marks` over them, so that a river opens into them.

    `courses` are for textures to keep clear of.
    """

    banks: list[Mark] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    courses: list[Course] = field(default_factory=list)


def shore_ink(water: Colour) -> Colour:
    return water.mixed(DEEP_WATER, 0.8).mixed(INK, 0.35)


def shallows(water: Colour) -> Colour:
    return water.mixed(PAPER, 0.22)


def draw_lines(plan: Plan, waters: Collection[Square], mm_per_unit: float) -> Lines:
    """`waters` are the squares that a river may flow into."""
    lines, board = Lines(), plan.board

    def width_of(each: EdgeLine | Road, look: str) -> float:
        return each.kind.width_mm / mm_per_unit if each.kind.width_mm else WIDTHS[look]

    rivers = [line for line in board.edge_lines if edge_look(line)[0] == "river"]
    meeting = Counter(end for river in rivers for edge in river.edges for end in plan.ends(edge))
    for line in board.edge_lines:
        look, colour = edge_look(line)
        courses = chains(map(plan.ends, line.edges))
        if look == "river":
            outlets = _outlets(plan, line, waters)
            springs = {end for end, edges in meeting.items() if edges == 1 and end not in outlets}
            water = joined(_river(course, outlets, springs, width_of(line, look)) for course in courses)
            lines.banks.append(pen(water, shore_ink(colour), 0.7))
            lines.marks.insert(0, Shape(water, shallows(colour)))
        else:
            lines.marks += line_marks(look, colour, width_of(line, look), courses)
        lines.courses += map(curved, courses)
    casings: list[Mark] = []
    surfaces: list[Mark] = []
    for road in board.roads:
        road_kind, colour = road_look(road)
        courses = [_road(plan, chain) for chain in chains(road.edges)]
        width = width_of(road, road_kind)
        for edge in road.edges:
            for crossed in board.lines_between(*edge):
                if crossed in rivers:
                    lines.marks += _bridge(plan, edge, width, width_of(crossed, "river"))
        casing, *surface = line_marks(road_kind, colour, width, courses)
        casings.append(casing)
        surfaces += surface
        lines.courses += courses
    lines.marks += [Group((*casings, *surfaces), clip=plan.outline)] if casings else []
    return lines


def line_marks(look: str, colour: Colour, width: float, courses: Sequence[Course]) -> list[Mark]:
    """The first is its outer edge, which goes under those of any lines that join it."""
    line = rounded_off(joined(map(polyline, courses)))
    match look:
        case "river":
            return [pen(line, shore_ink(colour), width + 0.7), pen(line, shallows(colour), width)]
        case "road":
            return [pen(line, colour.mixed(INK, 0.75), width), pen(line, colour, width * 0.74)]
        case "trail":
            return [ornament(pen(line, veil(PAPER, 0.6), width * 2.4)), pen(line, colour, width, (2.2, 1.3))]
        case "rail":
            return [
                pen(_ticks(courses, 2.6, -width / 1.6, width / 1.6), colour, 0.35),
                pen(line, colour, width / 3),
            ]
        case "wall":
            joints = _ticks(courses, 2.5, -width * 0.4, width * 0.4)
            return [
                Shape(line, stroke=Stroke(INK, width, "square", "miter")),
                Shape(line, stroke=Stroke(colour, width * 0.7, "square", "miter")),
                pen(joints, INK, 0.22),
            ]
        case "hedge":
            stations = (at for course in courses for at, _ in along(course, max(1, width * 0.62)))
            bushes = joined(
                circle(at, width * (0.5 + 0.12 * math.sin(k * 2.4))) for k, at in enumerate(stations)
            )
            return [pen(rounded_off(bushes), ink_on(colour, 0.7), 0.5), Shape(rounded_off(bushes), colour)]
        case "cliff":
            return [pen(_ticks(courses, 1.4, 0, width), colour, 0.4), pen(line, colour, 0.7)]
        case "border":
            posts = pen(_ticks(courses, STEP / 4, -width * 2, width * 2), colour, 0.35)
            dashes = (width * 5, width * 1.6, width, width * 1.6)
            return [
                ornament(pen(line, veil(colour, 0.2), width * 4.5)),
                pen(line, colour, width, dashes),
                posts,
            ]
    return [pen(line, colour, width)]


def _ticks(courses: Sequence[Course], gap: float, left: float, right: float) -> Outline:
    stations = (station for course in courses for station in along(course, gap))
    return rounded_off(strokes((aside(*station, left), aside(*station, right)) for station in stations))


def _outlets(plan: Plan, river: EdgeLine, waters: Collection[Square]) -> dict[Point, Point]:
    """The corners at which it meets open water or the rim, each with where it would flow on to."""
    outlets = {}
    for square in {near for edge in river.edges for side in edge for near in plan.grid.around(side)}:
        if square in waters or square not in plan.board.squares:
            for corner in plan.corners(square):
                outlets[corner] = between(corner, plan.centre(square), 0.3 * (square in waters))
    return outlets


def _river(corners: Course, outlets: dict[Point, Point], springs: set[Point], width: float) -> Outline:
    """The outline of its water, which narrows towards a spring and widens at a mouth."""
    first, last = corners[0], corners[-1]
    course = [
        warped(at) for at in curved([outlets.get(first, first), *corners[1:-1], outlets.get(last, last)])
    ]
    run = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(course))]
    left, right = [], []
    for index, at in enumerate(course):
        half = width / 2 * (1 + 0.13 * math.sin(at[0] / 4.1 + at[1] / 3.3))
        for end, away in ((first, run[index]), (last, run[-1] - run[index])):
            if end in springs:
                half *= min(1, 0.15 + away / min(_SPRING_LENGTH, run[-1] / 2))
            elif outlets.get(end, end) != end:
                half *= 1 + max(0, 1 - away / 14) ** 2
        forward = _heading(course[max(0, index - 1)], course[min(index + 1, len(course) - 1)])
        left.append(aside(at, forward, -half))
        right.append(aside(at, forward, half))
    joints = (
        circle(warped(end), width / 2) for end in (first, last) if end not in springs and end not in outlets
    )
    return rounded_off(joined((polygon([*left, *right[::-1]]), *joints)))


def _road(plan: Plan, squares: list[Square]) -> Course:
    """One that ends by heading off the board, and not at something, runs on to the rim."""
    points = list(map(plan.centre, squares))
    for end, before in ((0, 1), (-1, -2)):
        here, around = plan.board.squares[squares[end]], plan.grid.around(squares[end])
        ahead = around[around.index(squares[before]) - len(around) // 2]
        is_junction = sum(bool(plan.board.roads_between(here.square, other)) for other in around) > 1
        if ahead not in plan.board.squares and not (is_junction or here.text or here.start or here.goal):
            points[end] = between(points[end], plan.centre(ahead), 0.62)
    return [warped(at) for at in curved(points)]


def _bridge(plan: Plan, edge: tuple[Square, Square], road_width: float, river_width: float) -> list[Mark]:
    start, end = map(plan.centre, edge)
    at = warped(between(start, end, 0.5))
    forward = _heading(warped(between(start, end, 0.42)), warped(between(start, end, 0.58)))
    wide, long = road_width / 2 + 0.8, river_width / 2 + 1.3
    rails = [
        [
            aside(at, forward, hand * (wide + flare), way * (long + flare))
            for way, flare in ((-1, 1), (-1, 0), (1, 0), (1, 1))
        ]
        for hand in (-1, 1)
    ]
    deck = polygon([*rails[0][1:3], *rails[1][2:0:-1]])
    return [inked(deck, STONE.mixed(PAPER, 0.5), INK, 0.1), pen(joined(map(polyline, rails)), INK, 0.55)]


def _heading(start: Point, end: Point) -> Point:
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length
