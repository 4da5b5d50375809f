"""Where a tile's paths run, and their plain look.

Every path leaves its edge at a right angle and at an evenly spaced place, so that it meets its neighbour
in any turn. A hex is flat-topped, and its size is that of the box around it.
"""

import math
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from pnp.draw.art.palette import INK, PAPER
from pnp.draw.art.sketch import aside, between, inked, joined
from pnp.draw.drawing import Drawing, Mark, Shape, Stroke
from pnp.draw.geometry import Box, Outline, Point, circle, hexagon_corners, middle_of, polyline
from pnp.spec.model.paths import PortRing, Segment, Segments
from pnp.spec.model.values import Size

_CURVE_STEPS = 16
_STUB_SHARE = 0.29  # Of the tile: short enough to stay clear of a path through the middle.


class Mouth(NamedTuple):
    point: Point
    inward: Point


class Lane(NamedTuple):
    """A cubic curve that starts on an edge."""

    start: Point
    leave: Point
    arrive: Point
    end: Point

    @property
    def outline(self) -> Outline:
        return ("M", self.start), ("C", (*self.leave, *self.arrive, *self.end))

    def at(self, share: float) -> Point:
        points: list[Point] = list(self)
        while len(points) > 1:
            points = [between(start, end, share) for start, end in pairwise(points)]
        return points[0]

    @property
    def points(self) -> list[Point]:
        return [self.at(step / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1)]


@dataclass(frozen=True)
class Route:
    """One segment. `hub` is where three or more of its lanes meet, or where a dead end stops."""

    mouths: tuple[Mouth, ...]
    lanes: tuple[Lane, ...]
    hub: Point | None = None

    @property
    def is_dead_end(self) -> bool:
        return len(self.mouths) == 1

    def outline(self, bleed_mm: float) -> Outline:
        """The middle line, run on past the edges. It overlaps there, so that no seam shows."""
        run_outs = (
            polyline(aside(*mouth, 0, ahead) for ahead in (-bleed_mm, bleed_mm / 20)) for mouth in self.mouths
        )
        return joined((*(lane.outline for lane in self.lanes), *run_outs))


def mouths(ring: PortRing, size: Size) -> list[Mouth]:
    """By port number."""
    box = Box(0, 0, *size)
    corners = hexagon_corners(box) if ring.edges == 6 else list(box.corners)
    found = []
    for start, end in pairwise([*corners, corners[0]]):
        length = math.dist(start, end)
        inward = ((start[1] - end[1]) / length, (end[0] - start[0]) / length)
        for position in range(1, ring.ports_per_edge + 1):
            found.append(Mouth(between(start, end, position / (ring.ports_per_edge + 1)), inward))
    return found


def routes(ring: PortRing, segments: Segments, size: Size, width_mm: float) -> list[Route]:
    """In the order to paint them: where two cross, the later passes over."""
    all_mouths, centre = mouths(ring, size), Box(0, 0, *size).centre
    through_routes = sum(len(segment) > 1 for segment in segments)
    found = []
    for segment in sorted(segments, key=lambda ports: (len(ports) > 2, sorted(ports))):
        ends = tuple(all_mouths[port] for port in sorted(segment))
        if len(ends) == 1:
            alone = len(segments) == 1
            depth = math.dist(ends[0].point, centre) if alone else _STUB_SHARE * min(size) - width_mm / 2
            hub = aside(*ends[0], 0, depth)
            found.append(Route(ends, (_lane_to(ends[0], hub),), hub))
        elif len(ends) == 2:
            found.append(Route(ends, (_lane_between(*ends),)))
        else:
            hub = _off_centre(ends, centre) if through_routes > 1 else centre
            found.append(Route(ends, tuple(_lane_to(end, hub) for end in ends), hub))
    return found


def _off_centre(ends: tuple[Mouth, ...], centre: Point) -> Point:
    """A place for a junction that leaves the middle to other paths."""
    mean = middle_of(end.point for end in ends)
    is_central = math.dist(mean, centre) < math.dist(ends[0].point, centre) / 4
    return between(centre, ends[0].point, 0.5) if is_central else between(centre, mean, 0.7)


def _lane_to(mouth: Mouth, hub: Point) -> Lane:
    leave = aside(*mouth, 0, math.dist(mouth.point, hub) * 0.4)
    return Lane(mouth.point, leave, between(leave, hub, 0.5), hub)


def _lane_between(first: Mouth, second: Mouth) -> Lane:
    """An arc of an ellipse where the two mouths face a common point, and otherwise an S or a U."""
    (ax, ay), (bx, by) = first.inward, second.inward
    dx, dy = second.point[0] - first.point[0], second.point[1] - first.point[1]
    bend = math.acos(max(-1, min(1, -(ax * bx + ay * by))))
    handles = [math.hypot(dx, dy) * (0.4 if bend < 3 else 0.8)] * 2
    if abs(cross := ax * by - ay * bx) > 1e-6:
        reaches = ((dx * by - dy * bx) / cross, (dx * ay - dy * ax) / cross)
        if min(reaches) > 0:
            handles = [reach * 4 / 3 * math.tan(bend / 4) / math.tan(bend / 2) for reach in reaches]
    return Lane(first.point, aside(*first, 0, handles[0]), aside(*second, 0, handles[1]), second.point)


def crosses(segments: Segments) -> bool:
    """Whether some two of the segments must pass one another."""
    return any(_interleaved(first, second) for first, second in combinations(segments, 2))


def _interleaved(first: Segment, second: Segment) -> bool:
    owners = [port in first for port in sorted(first | second)]
    return sum(before != after for before, after in pairwise(owners)) > 2


def path_art(ring: PortRing, segments: Segments, size: Size) -> Drawing:
    """Cased roads on a clear ground. A junction has a dot, and a dead end a dark cap."""
    edge_mm = size.width_mm / 2 if ring.edges == 6 else min(size)
    width_mm = min(0.17 * min(size), 0.31 * edge_mm / (ring.ports_per_edge + 1))
    marks: list[Mark] = []
    for route in routes(ring, segments, size, width_mm):
        outline = route.outline(bleed_mm=4)
        marks.append(Shape(outline, stroke=Stroke(INK, width_mm)))
        if route.hub:
            marks.append(Shape(circle(route.hub, width_mm * (0.5 if route.is_dead_end else 0.85)), INK))
        marks.append(Shape(outline, stroke=Stroke(PAPER, width_mm * 0.62)))
        if route.hub and not route.is_dead_end:
            marks.append(inked(circle(route.hub, width_mm * 0.48), INK, PAPER, width_mm * 0.36))
    return Drawing(*size, tuple(marks))
