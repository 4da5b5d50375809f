"""Leaves out of a drawing what lies outside a window, so that each page of a map holds only its own part."""

import math
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from pnp.draw.drawing import Drawing, GlyphRun, Group, Mark, Picture, Shape, Use
from pnp.draw.geometry import IDENTITY, Box, Outline, Step, Transform, box_around
from pnp.draw.piece import LazyDrawing
from pnp.spec.model.values import MM_PER_PT

_KEPT_WHOLE_MM = 100  # Anything smaller stays as it is, and so is still stored once however often it is used.


_STRETCH_STEPS = 5
_MARGIN_MM = 12  # Widths are rounded up to it, so that an outline with several pens is measured once.


class _Stretch(NamedTuple):
    """A few steps of an outline, and a box that holds them and the point that they start from."""

    box: Box
    steps: Outline


class _Trail(NamedTuple):
    """One unbroken part of an outline."""

    box: Box
    stretches: list[_Stretch]


class _Node(NamedTuple):
    """A mark and a box that holds it, with its `parts` and the `trails` of a long outline or a clip."""

    box: Box
    mark: Mark
    parts: "tuple[_Node, ...]" = ()
    trails: tuple[_Trail, ...] = ()


class Cropper:
    """Measures the drawing once, for any number of windows."""

    def __init__(self, art: LazyDrawing) -> None:
        self._art, self._extent, self._trails = art, cache(self._measure), cache(_trails)
        self._strip = cache(self._level_with)

    def within(self, window: Box) -> Drawing:
        """It looks the same inside the window."""
        art = self._art()
        return Drawing(
            *art.size, _marks(_near(self._strip(window.y_mm, window.height_mm), window), window), art.findings
        )

    @cached_property
    def _nodes(self) -> tuple[_Node, ...]:
        return self._parts(self._art().marks, IDENTITY)

    def _level_with(self, top_mm: float, height_mm: float) -> tuple[_Node, ...]:
        """The pages of one row start from the same few marks."""
        return _near(self._nodes, self._art().box._replace(y_mm=top_mm, height_mm=height_mm))

    def _measure(self, drawing: Drawing) -> Box:
        return _around(part.box for part in self._parts(drawing.marks, IDENTITY))

    def _parts(self, marks: tuple[Mark, ...], onto: Transform) -> tuple[_Node, ...]:
        return tuple(self._node(mark, onto) for mark in marks)

    def _node(self, mark: Mark, onto: Transform) -> _Node:
        match mark:
            case GlyphRun():
                baseline = Box(mark.x_mm, mark.y_mm, mark.width_mm, 0)
                return _Node(_moved(baseline.inset(-1.5 * mark.size_pt * MM_PER_PT), onto), mark)
            case Picture():
                return _Node(_moved(mark.box, onto), mark)
            case Shape():
                margin_mm = _MARGIN_MM * math.ceil(mark.stroke.width_mm / _MARGIN_MM if mark.stroke else 0)
                trails = self._trails(mark.outline, onto, margin_mm)
                box = _around(trail.box for trail in trails)
                is_dashed = mark.stroke and mark.stroke.dash_mm  # A shortcut would shift its dashes.
                return _Node(box, mark, (), () if is_dashed or max(box.size) < _KEPT_WHOLE_MM else trails)
            case Group():
                onto = mark.transform.then(onto)
                parts = self._parts(mark.marks, onto)
                return _Node(
                    _around(part.box for part in parts), mark, parts, self._trails(mark.clip or (), onto, 0)
                )
            case Use():
                onto = mark.transform.then(onto)
                if max(mark.drawing.size) < _KEPT_WHOLE_MM:
                    return _Node(_moved(self._extent(mark.drawing), onto), mark)
                return self._node(Group(mark.drawing.marks), onto)._replace(mark=Group((), mark.transform))


def _near(nodes: tuple[_Node, ...], window: Box) -> tuple[_Node, ...]:
    """Without the marks and trails that lie wholly outside the window."""
    kept = []
    for node in nodes:
        if _sides_beyond(node.box, window):
            continue
        if not (node.parts or node.trails):
            kept.append(node)
            continue
        parts = _near(node.parts, window)
        trails = tuple(trail for trail in node.trails if not _sides_beyond(trail.box, window))
        if bool(parts) == bool(node.parts) and bool(trails) == bool(node.trails):
            kept.append(node._replace(parts=parts, trails=trails))
    return tuple(kept)


def _marks(nodes: tuple[_Node, ...], window: Box) -> tuple[Mark, ...]:
    marks: list[Mark] = []
    for _, mark, parts, trails in nodes:
        outline = tuple(step for trail in trails for step in _shortened(trail.stretches, window))
        if isinstance(mark, Group):
            marks.append(mark._replace(marks=_marks(parts, window), clip=outline or None))
        else:
            marks.append(mark._replace(outline=outline) if outline and isinstance(mark, Shape) else mark)
    return tuple(marks)


def _sides_beyond(box: Box, window: Box) -> int:
    """A bit for each side of the window that the box lies wholly beyond."""
    x, y, width, height = box
    left, top, across, down = window
    return (x > left + across) | (y > top + down) << 1 | (x + width < left) << 2 | (y + height < top) << 3


def _shortened(trail: list[_Stretch], window: Box) -> list[Step]:
    """While it stays beyond one side of the window, it may as well go straight."""
    steps = [trail[0].steps[0]]
    sides = _sides_beyond(trail[0].box, window)
    for box, stretch in trail[1:]:
        beyond = _sides_beyond(box, window)
        if not beyond or stretch[0][0] == "Z":
            steps += stretch
            sides = 0
            continue
        if sides & beyond and len(steps) > 1:
            steps.pop()
            beyond &= sides
        steps.append(("L", stretch[-1][1][-2:]))
        sides = beyond
    return steps


def _trails(outline: Outline, onto: Transform, margin_mm: float) -> tuple[_Trail, ...]:
    """The step that begins a trail is a stretch by itself, and so is one that closes it."""
    trails: list[list[_Stretch]] = []
    first = here = outline[0][1] if outline else ()
    for verb, run in groupby(outline, lambda step: step[0] if step[0] in "MZ" else ""):
        steps, length = tuple(run), 1 if verb else _STRETCH_STEPS
        for stretch in (steps[start : start + length] for start in range(0, len(steps), length)):
            if verb == "M":
                trails.append([])
                first = here = stretch[0][1]
            numbers = [*here, *(number for _, at in stretch for number in at or first)]
            xs, ys, here = numbers[::2], numbers[1::2], tuple(numbers[-2:])
            box = Box(left := min(xs), top := min(ys), max(xs) - left, max(ys) - top)
            trails[-1].append(_Stretch(_moved(box.inset(-margin_mm), onto), stretch))
    return tuple(_Trail(_around(stretch.box for stretch in trail), trail) for trail in trails)


def _moved(box: Box, onto: Transform) -> Box:
    """As `onto.box`, and several times quicker."""
    x, y, width, height = box
    a, b, c, d, e, f = onto
    left = a * x + c * y + e + min(0, a * width) + min(0, c * height)
    top = b * x + d * y + f + min(0, b * width) + min(0, d * height)
    return Box(left, top, abs(a) * width + abs(c) * height, abs(b) * width + abs(d) * height)


def _around(boxes: Iterable[Box]) -> Box:
    corners = [corner for x, y, width, height in boxes for corner in ((x, y), (x + width, y + height))]
    return box_around(corners or [(0, 0)])
