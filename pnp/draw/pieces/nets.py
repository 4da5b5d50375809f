"""Unfolds a regular solid into a flat net with glue tabs, by rolling it across the page."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from pnp.draw.geometry import Box, Line, Point, box_around, middle_of, turn

Vertex = tuple[float, ...]
Roll = tuple[int, int]
"""A facet already laid, and which of its edges to roll over. Edges count clockwise from its own hinge."""

_GOLDEN = (1 + math.sqrt(5)) / 2
_TAB_DEPTH_PER_EDGE = 0.24


def _signs(*vertex: float) -> list[Vertex]:
    return sorted(set(product(*((value, -value) for value in vertex))))


def _cycled(x: float, y: float, z: float) -> list[Vertex]:
    return [*_signs(x, y, z), *_signs(y, z, x), *_signs(z, x, y)]


def _strip(triangles: int) -> list[Roll]:
    return [(0, 0), *((index, 1 + index % 2) for index in range(1, triangles - 1))]


class Solid(NamedTuple):
    """The shape of one kind of die.

    `shoulder_deg` is the slope of a tab's ends, which must fit the narrowest gap in the net.
    """

    vertices: list[Vertex]
    rolls: list[Roll]
    edge_mm: float
    shoulder_deg: float = 45


SOLIDS = {
    4: Solid([vertex for vertex in _signs(1, 1, 1) if math.prod(vertex) > 0], [(0, 0), (0, 1), (0, 2)], 28),
    6: Solid(_signs(1, 1, 1), [(0, 0), (0, 1), (0, 2), (0, 3), (2, 2)], 18),
    8: Solid(_cycled(1, 0, 0), [*_strip(6), (2, 2), (3, 1)], 22),
    12: Solid(
        [*_signs(1, 1, 1), *_cycled(0, 1 / _GOLDEN, _GOLDEN)],
        [*((0, edge) for edge in range(5)), (2, 2), (6, 3), *((7, edge) for edge in range(1, 5))],
        14,
        30,
    ),
    20: Solid(_cycled(0, 1, _GOLDEN), [*_strip(10), (0, 1), *((at, 2 - at % 2) for at in range(1, 10))], 17),
}


class Facet(NamedTuple):
    """One face as it lies on the page. `corners` run clockwise; `vertices` numbers them on the solid."""

    corners: tuple[Point, ...]
    vertices: tuple[int, ...]

    @property
    def centre(self) -> Point:
        return middle_of(self.corners)

    def edge(self, index: int) -> Line:
        return self.corners[index], self.corners[(index + 1) % len(self.corners)]

    def ends(self, index: int) -> tuple[int, int]:
        return self.vertices[index], self.vertices[(index + 1) % len(self.vertices)]


@dataclass(frozen=True)
class Net:
    """A die, unfolded flat.

    `numbers` gives each facet's number: opposite ones add up to one more than the highest.
    """

    facets: tuple[Facet, ...]
    numbers: tuple[int, ...]
    tabs: tuple[tuple[Point, ...], ...]
    folds: tuple[Line, ...]
    cut: tuple[Point, ...]

    @property
    def facets_box(self) -> Box:
        return box_around(corner for facet in self.facets for corner in facet.corners)


@cache
def unfold(sides: int, edge_mm: float) -> Net:
    solid = SOLIDS[sides]
    rings = _rings(solid.vertices)
    facets = [_laid(rings[0], _first_edge(len(rings[0]), edge_mm))]
    for parent, edge in solid.rolls:
        start, end = facets[parent].ends(edge)
        ring = next(ring for ring in rings if ring[:2] == (end, start))
        facets.append(_laid(ring, facets[parent].edge(edge)[::-1]))
    rim = list(_rim(solid.rolls, len(rings[0]), 0))
    tabs = _tabs(facets, rim, solid.shoulder_deg)
    cut = [point for at in rim for point in (tabs[at] if at in tabs else facets[at[0]].edge(at[1]))[:-1]]
    return Net(
        tuple(facets),
        _numbers(facets, solid.vertices),
        tuple(tabs.values()),
        tuple(facets[facet].edge(edge) for facet, edge in (*solid.rolls, *tabs)),
        tuple(cut),
    )


def _rings(vertices: list[Vertex]) -> list[tuple[int, ...]]:
    """Each face's vertices, clockwise from outside, once from each starting vertex."""
    edge = min(math.dist(*pair) for pair in combinations(vertices, 2))
    numbers = range(len(vertices))
    near = [[b for b in numbers if math.isclose(math.dist(vertices[a], vertices[b]), edge)] for a in numbers]

    def next_after(a: int, b: int) -> int:
        to_the_right = [c for c in near[b] if _volume(vertices[a], vertices[b], vertices[c]) < -1e-9]
        return min(to_the_right, key=lambda c: math.dist(vertices[a], vertices[c]))

    rings = [[a, b] for a in numbers for b in near[a]]
    for ring in rings:
        while (following := next_after(*ring[-2:])) != ring[0]:
            ring.append(following)
    return [tuple(ring) for ring in rings]


def _volume(a: Vertex, b: Vertex, c: Vertex) -> float:
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3))


def _first_edge(corners: int, edge_mm: float) -> Line:
    """Sets the first facet on a level base."""
    return (0, 0), turn(180 / corners if corners % 2 else 0).point((edge_mm, 0))


def _laid(ring: tuple[int, ...], first_edge: tuple[Point, ...]) -> Facet:
    corners = list(first_edge)
    while len(corners) < len(ring):
        corners.append(turn(360 / len(ring) - 180, corners[-1]).point(corners[-2]))
    return Facet(tuple(corners), ring)


def _rim(rolls: list[Roll], corners: int, facet: int) -> Iterator[Roll]:
    """The edges that the scissors follow, clockwise."""
    for edge in range(1 if facet else 0, corners):
        if (facet, edge) in rolls:
            yield from _rim(rolls, corners, rolls.index((facet, edge)) + 1)
        else:
            yield facet, edge


def _tabs(facets: list[Facet], rim: list[Roll], shoulder_deg: float) -> dict[Roll, tuple[Point, ...]]:
    """One for each seam, where it costs least paper. The last facet has none, so that it closes as a lid."""
    corners = [corner for facet in facets for corner in facet.corners]
    shapes = {(facet, edge): _tab(facets[facet].edge(edge), shoulder_deg) for facet, edge in rim}

    def cost(at: Roll) -> tuple[bool, float]:
        box = box_around([*corners, *shapes[at]])
        return at[0] == len(facets) - 1, round(box.width_mm * box.height_mm, 3)

    seams: dict[frozenset[int], list[Roll]] = {}
    for facet, edge in rim:
        seams.setdefault(frozenset(facets[facet].ends(edge)), []).append((facet, edge))
    return {at: shapes[at] for at in (min(sides, key=cost) for sides in seams.values())}


def _tab(edge: Line, shoulder_deg: float) -> tuple[Point, ...]:
    (x0, y0), (x1, y1) = edge
    along_x, along_y = x1 - x0, y1 - y0
    out_x, out_y = along_y * _TAB_DEPTH_PER_EDGE, -along_x * _TAB_DEPTH_PER_EDGE
    inset = _TAB_DEPTH_PER_EDGE / math.tan(math.radians(shoulder_deg))
    shoulders = ((x0 + along_x * share + out_x, y0 + along_y * share + out_y) for share in (inset, 1 - inset))
    return edge[0], *shoulders, edge[1]


def _numbers(facets: list[Facet], vertices: list[Vertex]) -> tuple[int, ...]:
    """A tetrahedron has no opposite faces, so its facets are simply counted."""
    middles = [
        tuple(round(sum(axis), 6) for axis in zip(*(vertices[at] for at in facet.vertices), strict=True))
        for facet in facets
    ]
    numbers: dict[Vertex, int] = {}
    for middle in middles:
        if middle not in numbers:
            opposite = tuple(-axis for axis in middle)
            if opposite in middles:
                low = len(numbers) // 2 + 1
                # Odd and even take turns at being high, which spreads the high numbers around the die.
                numbers[middle] = low if low % 2 else len(facets) + 1 - low
                numbers[opposite] = len(facets) + 1 - numbers[middle]
            else:
                numbers[middle] = len(numbers) + 1
    return tuple(numbers[middle] for middle in middles)
