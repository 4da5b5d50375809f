"""Where a tile's paths run, and their plain look.

Every path leaves its edge at a right angle and at an evenly spaced place, so that it meets its neighbour
in any turn. A hex is flat-topped, and its size is that of the box around it.
"""

import math
from dataclasses import dataclass, replace
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from pnp.draw.art.palette import INK, PAPER, lightness
from pnp.draw.art.sketch import aside, between, inked, joined, polar
from pnp.draw.drawing import WHITE, Drawing, Mark, Shape, Stroke
from pnp.draw.geometry import Box, Outline, Point, circle, hexagon_corners, middle_of, polygon, polyline
from pnp.spec.model.art import PathLook
from pnp.spec.model.paths import STOPS, PortRing, Segment, Segments, TilePaths
from pnp.spec.model.values import Size

_CURVE_STEPS = 16
_STUB_SHARE = 0.29  # Of the tile: short enough to stay clear of a path through the middle.
_CITY_SHARE = 0.145  # Of the tile.
_STOP_SHARES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8)  # Of a path, the best first.
_WIDEST_EDGE_MM = 0.9
_DARK = 0.25  # A path darker than this gets a pale edge.
_PLAIN = PathLook.model_construct()


class Disc(NamedTuple):
    """A round patch of a tile that a path or a town covers."""

    centre: Point
    radius_mm: float


class Mouth(NamedTuple):
    """Where a port lies on the tile's edge, and which way is in."""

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
    """One path, laid out. `hub` is where its lanes meet, where a dead end stops, or where its `stop` is."""

    mouths: tuple[Mouth, ...]
    lanes: tuple[Lane, ...]
    hub: Point | None = None
    stop: str = ""

    @property
    def is_dead_end(self) -> bool:
        return len(self.mouths) == 1

    def discs(self, size: Size, width_mm: float) -> list[Disc]:
        """The ground that it covers."""
        covered = [Disc(point, width_mm / 2) for lane in self.lanes for point in lane.points]
        if self.stop and self.hub:
            radius_mm = _stop_radius_mm(self.stop, size, width_mm)
            covered += [Disc(place, radius_mm) for place in _places(self, radius_mm)]
        return covered

    def outline(self, bleed_mm: float) -> Outline:
        """The middle line, run on past the edges. It overlaps there, so that no seam shows."""
        run_outs = (
            polyline(aside(*mouth, 0, ahead) for ahead in (-bleed_mm, bleed_mm / 20)) for mouth in self.mouths
        )
        return joined((*(lane.outline for lane in self.lanes), *run_outs))


def mouths(ring: PortRing, size: Size) -> list[Mouth]:
    """Where each port lies, by its number."""
    box = Box(0, 0, *size)
    corners = hexagon_corners(box) if ring.edges == 6 else list(box.corners)
    found = []
    for start, end in pairwise([*corners, corners[0]]):
        length = math.dist(start, end)
        inward = ((start[1] - end[1]) / length, (end[0] - start[0]) / length)
        for position in range(1, ring.ports_per_edge + 1):
            found.append(Mouth(between(start, end, position / (ring.ports_per_edge + 1)), inward))
    return found


def routes(ring: PortRing, paths: TilePaths, size: Size, width_mm: float) -> list[Route]:
    """Lays out a tile's paths, in the order to paint them: where two cross, the later passes over."""
    all_mouths, centre = mouths(ring, size), Box(0, 0, *size).centre
    through_routes, alone = sum(len(path.ports) > 1 for path in paths), len(paths) == 1
    found = []
    for ports, stop in sorted(paths, key=lambda path: (len(path.ports) > 2, sorted(path.ports), path.stop)):
        ends = tuple(all_mouths[port] for port in sorted(ports))
        if len(ends) == 2 and not (alone and STOPS.get(stop)):
            found.append(Route(ends, (_lane_between(*ends),), stop=stop))
            continue
        if len(ends) == 1 and not alone:
            hub = aside(*ends[0], 0, _STUB_SHARE * min(size) - width_mm / 2)
        elif len(ends) == 1:
            hub = aside(*ends[0], 0, math.dist(ends[0].point, centre)) if not stop else centre
        else:
            hub = _off_centre(ends, centre) if ends and through_routes > 1 else centre
        found.append(Route(ends, tuple(_lane_to(end, hub) for end in ends), hub, stop))
    for number, route in enumerate(found):
        if route.stop and not route.hub:
            found[number] = replace(route, hub=_roomiest(route, found, size, width_mm))
    return found


def _roomiest(route: Route, every: list[Route], size: Size, width_mm: float) -> Point:
    """The place along a path for its town: the middle, unless another path or town is in the way there."""
    others = [disc for other in every if other is not route for disc in other.discs(size, width_mm)]
    wanted_mm = _stop_radius_mm(route.stop, size, width_mm) + width_mm / 4

    def room_mm(point: Point) -> float:
        gaps = (math.dist(point, disc.centre) - disc.radius_mm for disc in others)
        return min([wanted_mm, *gaps, *(math.dist(point, mouth.point) for mouth in route.mouths)])

    return max(map(route.lanes[0].at, _STOP_SHARES), key=room_mm)


def _stop_radius_mm(stop: str, size: Size, width_mm: float) -> float:
    """Of a town's dot, or of one of a city's places."""
    if not STOPS[stop]:
        return min(max(0.85 * width_mm, 0.06 * min(size)), 0.2 * min(size))
    return min(max(_CITY_SHARE * min(size), 0.7 * width_mm), 0.2 * min(size))


def _places(route: Route, radius_mm: float) -> list[Point]:
    assert route.hub
    if (count := STOPS[route.stop]) < 2:
        return [route.hub]
    reach_mm, first_deg = radius_mm / math.sin(math.pi / count), {2: 90, 3: 0, 4: 45}[count]
    return [polar(route.hub, reach_mm, first_deg + place * 360 / count) for place in range(count)]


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


def path_width_mm(ring: PortRing, size: Size, look: PathLook) -> float:
    """How wide a tile's paths are: as the spec says, but never so wide that two openings run together."""
    pitch_mm = (size.width_mm / 2 if ring.edges == 6 else min(size)) / (ring.ports_per_edge + 1)
    return min(look.width_mm, pitch_mm) if look.width_mm else min(0.17 * min(size), 0.31 * pitch_mm)


def path_art(ring: PortRing, paths: TilePaths, size: Size, look: PathLook = _PLAIN) -> Drawing:
    """Draws paths as edged roads on a clear ground. A junction has a dot, and a dead end a cap."""
    width_mm, colour = path_width_mm(ring, size, look), look.colour or PAPER
    edge = look.edge or (INK if lightness(colour) > _DARK else PAPER)
    floor_mm = max(width_mm * 0.62, width_mm - 2 * _WIDEST_EDGE_MM) if look.width_mm else width_mm * 0.62
    every = routes(ring, paths, size, width_mm)
    marks: list[Mark] = []
    for network in _networks(every):
        outline = joined(route.outline(bleed_mm=4) for route in network)
        hubs = [(route.hub, route.is_dead_end) for route in network if route.hub and not route.stop]
        marks.append(Shape(outline, stroke=Stroke(edge, width_mm)))
        marks += [Shape(circle(hub, width_mm * (0.5 if ends else 0.85)), edge) for hub, ends in hubs]
        marks.append(Shape(outline, stroke=Stroke(colour, floor_mm)))
        for hub, ends in hubs:
            if look.colour:
                marks.append(Shape(circle(hub, floor_mm / 2 + width_mm * 0.35 * (not ends)), colour))
            elif not ends:
                marks.append(inked(circle(hub, width_mm * 0.48), edge, colour, width_mm * 0.36))
    return Drawing(*size, (*marks, *stop_marks(every, size, width_mm)))


def _networks(every: list[Route]) -> list[list[Route]]:
    """Routes that share an opening are painted as one, so that they fork and neither passes over."""
    networks: list[list[Route]] = []
    for route in (route for route in every if route.lanes):
        met = [n for n in networks if any(set(route.mouths) & set(other.mouths) for other in n)]
        networks = [*(n for n in networks if n not in met), [*chain(*met), route]]
    return networks


def stop_marks(every: list[Route], size: Size, width_mm: float) -> list[Mark]:
    """Draws the towns as dots, and the cities as rings with a place for each token."""
    marks: list[Mark] = []
    for route in (route for route in every if route.stop):
        radius_mm = _stop_radius_mm(route.stop, size, width_mm)
        places = _places(route, radius_mm)
        if not STOPS[route.stop]:
            marks.append(inked(circle(places[0], radius_mm), INK, PAPER, radius_mm * 0.22))
            continue
        if places[1:]:
            marks.append(Shape(polygon(places), INK, Stroke(INK, 2.1 * radius_mm)))
        marks += [inked(circle(place, radius_mm), WHITE, INK, radius_mm * 0.12) for place in places]
    return marks
