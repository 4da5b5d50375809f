"""Draws the contour lines of a height field, for maps and the first page.

The marching squares are our own because every build draws contours, and contourpy brings in numpy, which a
build does not otherwise load. Measured in CPU time: that import takes 0.19 s and 12 MB, of a 2.1 s build;
all the contours of a 240 x 180 mm board take 0.035 s here.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from random import Random

from pnp.draw.art.palette import CONTOUR
from pnp.draw.art.sketch import between, joined, pen, rounded_off, smooth
from pnp.draw.drawing import Shape
from pnp.draw.geometry import Box, Outline, Point

Height = Callable[[float, float], float]
_Node = tuple[int, int]
_Edge = tuple[_Node, _Node]
_MIN_STEP = 5
_MAX_STEPS = 90  # Bounds the work on a very large board.
_INDEX_EVERY = 4  # Maps draw every few contours heavier.


@cache
def rolling_ground(seed: int, wavelength: float) -> Height:
    """Low hills about `wavelength` apart, a few contours high."""
    random = Random(seed)
    waves = []
    for number, share in enumerate((1.3, 1.0, 0.8, 0.55, 0.4, 0.27, 0.19)):
        angle, rate = number * 2.4 + random.random(), math.tau / (wavelength * share)
        waves.append((rate * math.cos(angle), rate * math.sin(angle), random.random() * math.tau, share**1.5))
    return lambda x, y: 2.7 * sum(size * math.sin(a * x + b * y + phase) for a, b, phase, size in waves)


@lru_cache(maxsize=8)  # The studio draws the board again after every edit.
def contours(height: Height, box: Box) -> Sequence[Shape]:
    """A line at each whole height. They run a little past the box."""
    step = max(_MIN_STEP, max(box.width_mm, box.height_mm) / _MAX_STEPS)
    columns, rows = math.ceil(box.width_mm / step), math.ceil(box.height_mm / step)
    points = {
        (i, j): (box.x_mm + i * step, box.y_mm + j * step)
        for i in range(columns + 1)
        for j in range(rows + 1)
    }
    heights = {node: height(*point) for node, point in points.items()}

    def crossing(edge: _Edge, level: int) -> Point:
        start, end = edge
        return between(points[start], points[end], (level - heights[start]) / (heights[end] - heights[start]))

    lines: dict[bool, list[Outline]] = {False: [], True: []}
    for level, links in sorted(_links(heights, columns, rows).items()):
        for chain in _chains(links):
            closed = chain[0] == chain[-1]
            line = _thinned([crossing(edge, level) for edge in chain], step * 0.6)
            if len(line) > 4 or (len(line) > 1 and not closed):
                lines[level % _INDEX_EVERY == 0].append(smooth(line[:-1] if closed else line, closed))
    return [
        pen(rounded_off(joined(outlines)), CONTOUR, 0.3 if heavy else 0.14)
        for heavy, outlines in lines.items()
        if outlines
    ]


def _links(heights: dict[_Node, float], columns: int, rows: int) -> dict[int, dict[_Edge, _Edge]]:
    """For each level, the grid edge by which its line leaves the cell that it enters by another."""
    links: dict[int, dict[_Edge, _Edge]] = defaultdict(dict)
    for i in range(columns):
        for j in range(rows):
            ring = ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))
            around = [heights[node] for node in ring]
            for level in range(math.floor(min(around)) + 1, math.floor(max(around)) + 1):
                sides = [(ring[k - 1], ring[k]) for k in range(4)]
                rising = [(a, b) for a, b in sides if heights[a] < level <= heights[b]]
                falling = [(b, a) for a, b in sides if heights[b] < level <= heights[a]]
                links[level].update(zip(rising, falling, strict=True))
    return links


def _chains(links: dict[_Edge, _Edge]) -> Iterator[list[_Edge]]:
    entered = set(links.values())
    for first in sorted(links, key=entered.__contains__):  # Open lines first, from their ends.
        chain = [first]
        while chain[-1] in links:
            chain.append(links.pop(chain[-1]))
        if chain[1:]:
            yield chain


def _thinned(points: list[Point], gap: float) -> list[Point]:
    """Without points that crowd their neighbours, which would put kinks in the curve."""
    kept = points[:1]
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) > gap and math.dist(point, points[-1]) > gap:
            kept.append(point)
    return [*kept, points[-1]]
