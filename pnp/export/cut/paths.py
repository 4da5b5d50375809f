"""Turns outlines that touch into paths that go over each stretch once."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pnp.draw.geometry import Outline, Point, polyline
from pnp.spec.model.values import Size

_NEAR_MM = 0.005
_NEAR_RADIANS = 1e-6

Stretch = tuple[Point, ...]
"""A line's two ends, or a curve's four points."""


class SheetCuts(NamedTuple):
    """The paths for one sheet, each list in the order to run them."""

    paper: Size
    scores: list[Outline]
    cuts: list[Outline]


class _Span(NamedTuple):
    """A line, by its direction, its distance from the origin, and how far along that direction it lies."""

    radians: float
    offset_mm: float
    start_mm: float
    end_mm: float
    start: Point
    end: Point
    shared_mm: float = 0

    @property
    def is_shared(self) -> bool:
        return self.shared_mm > _NEAR_MM

    @property
    def alone_mm(self) -> float:
        return round(self.end_mm - self.start_mm - self.shared_mm, 2)


def single_pass(outlines: Iterable[Outline]) -> list[Outline]:
    """Shared edges come before rims, since a piece is free to move once its rim is cut."""
    stretches = [stretch for outline in outlines for stretch in _stretches(outline)]
    runs = list(_merged(_span(*stretch) for stretch in stretches if len(stretch) == 2))
    shared = sorted((run for run in runs if run.is_shared), key=lambda run: run.alone_mm)
    alone = [(run.start, run.end) for run in runs if not run.is_shared]
    rims = _chained([*alone, *(stretch for stretch in stretches if len(stretch) > 2)])
    inner = (polyline((run.start, run.end)) for run in shared)
    return [*inner, *sorted(rims, key=lambda path: path[-1][0] == "Z")]


def _stretches(outline: Outline) -> Iterator[Stretch]:
    first = pen = (0.0, 0.0)
    for verb, at in outline:
        points = [first] if verb == "Z" else list(zip(at[::2], at[1::2], strict=True))
        if verb == "M":
            first = points[0]
        elif math.dist(pen, points[-1]) > _NEAR_MM:
            yield (pen, *points)
        pen = points[-1]


def _span(start: Point, end: Point) -> _Span:
    radians = (math.atan2(end[1] - start[1], end[0] - start[0]) + _NEAR_RADIANS) % math.pi - _NEAR_RADIANS
    cos, sin = math.cos(radians), math.sin(radians)
    (start_mm, start), (end_mm, end) = sorted((x * cos + y * sin, (x, y)) for x, y in (start, end))
    return _Span(radians, start[1] * cos - start[0] * sin, start_mm, end_mm, start, end)


def _alike(spans: Iterable[_Span], measure: Callable[[_Span], float], near: float) -> list[list[_Span]]:
    """Rounding would part two values on either side of a step, however close."""
    groups: list[list[_Span]] = []
    for span in sorted(spans, key=measure):
        if not groups or measure(span) - measure(groups[-1][-1]) > near:
            groups.append([])
        groups[-1].append(span)
    return groups


def _merged(spans: Iterable[_Span]) -> Iterator[_Span]:
    for parallel in _alike(spans, lambda span: span.radians, _NEAR_RADIANS):
        for in_line in _alike(parallel, lambda span: span.offset_mm, _NEAR_MM):
            run, *others = sorted(in_line, key=lambda span: span.start_mm)
            for span in others:
                if span.start_mm > run.end_mm + _NEAR_MM:
                    yield run
                    run = span
                    continue
                run = run._replace(shared_mm=run.shared_mm + min(run.end_mm, span.end_mm) - span.start_mm)
                if span.end_mm > run.end_mm:
                    run = run._replace(end_mm=span.end_mm, end=span.end)
            yield run


def _key(point: Point) -> tuple[int, int]:
    """The odd shift keeps the round figures of a layout away from the steps."""
    return round(point[0] / _NEAR_MM + 0.123), round(point[1] / _NEAR_MM + 0.123)


def _chained(stretches: list[Stretch]) -> Iterator[Outline]:
    """Joins stretches end to end, so that the blade lifts seldom."""
    unused = dict(enumerate(stretches))
    leaving: dict[tuple[int, int], list[tuple[int, Stretch]]] = defaultdict(list)
    for index, stretch in unused.items():
        for way in (stretch, stretch[::-1]):
            leaving[_key(way[0])].append((index, way))

    def onwards(point: Point) -> Iterator[Stretch]:
        while choices := [choice for choice in leaving[_key(point)] if choice[0] in unused]:
            index, way = choices[0]
            del unused[index]
            point = way[-1]
            yield way

    for index, stretch in enumerate(stretches):
        if unused.pop(index, None):
            after, before = list(onwards(stretch[-1])), list(onwards(stretch[0]))
            yield _outline([*(way[::-1] for way in reversed(before)), stretch, *after])


def _outline(chain: list[Stretch]) -> Outline:
    steps = [("L" if len(way) == 2 else "C", tuple(mm for point in way[1:] for mm in point)) for way in chain]
    is_closed = _key(chain[0][0]) == _key(chain[-1][-1])
    return (("M", chain[0][0]), *steps, *([("Z", ())] if is_closed else []))
