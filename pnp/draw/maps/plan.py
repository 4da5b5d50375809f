"""Where the squares of a map lie, in units of which STEP lead from one square's middle to the next."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from pnp.draw.art.sketch import between, joined, polar, smooth
from pnp.draw.geometry import Box, Line, Outline, Point, box_around, polygon
from pnp.spec.maps.board_map import BoardMap, Edge
from pnp.spec.model.scene import Square

STEP = 30.0
Node = TypeVar("Node", bound=Hashable)
_FIRST_CORNER_DEG = {"square": -45, "flat": -30, "pointy": 0}
_CURVE_POINTS = 8
_MAX_FINE_BORDERS = 1500  # A region with more gets fewer bends, which bounds the work on a very large map.
# Where along each border an outline passes, by whether the grid is square and whether the region is large.
_SHARES = {
    (False, False): (0.25, 0.75),
    (False, True): (0.5,),
    (True, False): (0.23, 0.5, 0.77),
    (True, True): (0.25, 0.75),
}


class Border(NamedTuple):
    """One side of a square, clockwise round it. `is_rim` where no square lies beyond."""

    start: Point
    end: Point
    is_rim: bool


class Region(NamedTuple):
    """Squares merged into one shape. `shore` is the part of its outline that is not the board's rim."""

    outline: Outline
    shore: Outline


class Plan:
    def __init__(self, board: BoardMap) -> None:
        self.board, self.grid = board, board.grid
        sides = len(self.grid.sides)
        radius = STEP / 2 / math.cos(math.pi / sides)
        first_deg = _FIRST_CORNER_DEG[self.grid.tiling]
        self.corners_about_middle = [polar((0, 0), radius, first_deg + 360 * k / sides) for k in range(sides)]
        self.cell = box_around(self.corners_about_middle)

    @cached_property
    def field(self) -> Box:
        """Around the whole grid, from the origin."""
        xs, ys = zip(*map(self.centre, self.grid), strict=True)
        return Box(0, 0, max(xs) + self.cell.right_mm, max(ys) + self.cell.bottom_mm)

    def centre(self, square: Square) -> Point:
        east, south = self.grid.centre(square)
        return east * STEP + self.cell.right_mm, south * STEP + self.cell.bottom_mm

    def corners(self, square: Square) -> list[Point]:
        """Clockwise. They are rounded, so that squares which share a corner give the very same point."""
        x, y = self.centre(square)
        return [(round(x + east, 2), round(y + south, 2)) for east, south in self.corners_about_middle]

    def side(self, square: Square, index: int) -> Line:
        corners = self.corners(square)
        return corners[index], corners[index + 1 - len(corners)]

    def ends(self, edge: Edge) -> Line:
        return self.side(edge[0], self.grid.around(edge[0]).index(edge[1]))

    @cached_property
    def outline(self) -> Outline:
        """Of the board, with any holes."""
        return joined(polygon(border.start for border in loop) for loop in self._loops(self.board.squares))

    def region(self, squares: Collection[Square]) -> Region:
        """Its outline wanders as a drawn one would, but never so far that a square is in doubt."""
        outlines: list[Outline] = []
        shores: list[Outline] = []
        loops = list(self._loops(squares))
        shares = _SHARES[self.grid.tiling == "square", sum(map(len, loops)) > _MAX_FINE_BORDERS]
        for loop in loops:
            if not any(border.is_rim for border in loop):
                shores.append(smooth(self._wandering([loop[-1], *loop, loop[0]], shares), closed=True))
                outlines.append(shores[-1])
                continue
            first = next(index for index, border in enumerate(loop) if border.is_rim)
            outlines.append((("M", loop[first].end),))
            run: list[Border] = []
            for border in (*loop[first + 1 :], *loop[: first + 1]):
                if not border.is_rim:
                    run.append(border)
                    continue
                if run:
                    shores.append(
                        smooth([run[0].start, *self._wandering([run[0], *run, run[-1]], shares), run[-1].end])
                    )
                    outlines.append(shores[-1][1:])
                outlines.append((("L", border.end),))
                run = []
            outlines.append((("Z", ()),))
        return Region(joined(outlines), joined(shores))

    def _wandering(self, borders: list[Border], shares: tuple[float, ...]) -> list[Point]:
        """Points along all but the first and last. Two regions that meet get the same ones."""
        easing = 0.04 if self.grid.tiling == "square" else 0.3 if shares[1:] else 0
        points = []
        for before, border, after in zip(borders, borders[1:], borders[2:], strict=False):
            start = between(border.start, between(before.start, border.end, 0.5), easing)
            end = between(border.end, between(border.start, after.end, 0.5), easing)
            points += [roughened(between(start, end, share)) for share in shares]
        return points

    def _loops(self, squares: Collection[Square]) -> Iterator[list[Border]]:
        onward: dict[Point, list[Border]] = defaultdict(list)
        for square in squares:
            around = self.grid.around(square)
            if sides := [index for index, other in enumerate(around) if other not in squares]:
                corners = self.corners(square)
                for index in sides:
                    start, end = corners[index], corners[index + 1 - len(corners)]
                    onward[start].append(Border(start, end, around[index] not in self.board.squares))
        for start, borders in onward.items():
            while borders:
                loop = [borders.pop()]
                while loop[-1].end != start:
                    choices = onward[loop[-1].end]
                    # Squares that touch only at a corner stay apart.
                    choices.sort(key=lambda border: _turning(loop[-1], border))
                    loop.append(choices.pop())
                yield loop


def _turning(before: Border, after: Border) -> float:
    """More than zero for a turn to the right."""
    (x0, y0), (x1, y1), (x2, y2) = before.start, before.end, after.end
    return (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)


def warped(point: Point) -> Point:
    """Moved a little, as by a hand. Lines that cross still cross, since each place has one way to move."""
    x, y = point
    return (
        x + 1.15 * math.sin(y / 5.3 + x / 17) + 0.6 * math.sin(y / 11.7 - x / 7.9 + 2),
        y + 1.15 * math.sin(x / 5.9 - y / 19 + 1) + 0.6 * math.sin(x / 12.3 + y / 8.3),
    )


def roughened(point: Point) -> Point:
    x, y = warped(point)
    # Steps of 0.06 give the handles of a curve through these points two decimals, which keeps files small.
    return (
        round((x + 0.55 * math.sin(1.7 * y + x)) / 0.06) * 0.06,
        round((y + 0.55 * math.sin(1.3 * x - y)) / 0.06) * 0.06,
    )


def curved(points: Sequence[Point]) -> list[Point]:
    """A line from the first point to the last that rounds the others and touches the middle of each leg."""
    line: list[Point] = []
    ring = [points[0], *points, points[-1]]
    for before, corner, after in zip(ring, ring[1:], ring[2:], strict=False):
        start, end = between(before, corner, 0.5), between(corner, after, 0.5)
        shares = (step / _CURVE_POINTS for step in range(_CURVE_POINTS))
        line += [between(between(start, corner, t), between(corner, end, t), t) for t in shares]
    return [*line, points[-1]]


def chains(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """Links joined end to end, and parted where three or more meet."""
    joins: dict[Node, list[Node]] = defaultdict(list)
    for first, second in links:
        joins[first].append(second)
        joins[second].append(first)
    stops = {node for node, others in joins.items() if len(others) != 2}
    found = []
    for node in sorted(joins, key=lambda node: node not in stops):
        while joins[node]:
            chain = [node]
            while joins[chain[-1]] and (len(chain) == 1 or chain[-1] not in stops):
                chain.append(joins[chain[-1]].pop())
                joins[chain[-1]].remove(chain[-2])
            found.append(chain)
    return found
