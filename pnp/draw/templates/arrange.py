"""Where layers go: in a room of their own, in rows and columns, or repeated as pips."""

import math
from collections.abc import Sequence

from pnp.draw.geometry import Box
from pnp.spec.model.layers import Extent, Layer

Anchor = tuple[float, float]
"""The share of spare room that goes to the left, and above."""

_SHARES = {"start": 0.0, "left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}
_Keys = tuple[Extent | None, Extent | None, Extent | None]


def anchor_of(align: str | None, valign: str | None, default: float) -> Anchor:
    return _SHARES.get(align, 0.5) if align else default, _SHARES.get(valign, 0.5) if valign else default


def anchored(box: Box, width_mm: float, height_mm: float, anchor: Anchor = (0.5, 0.5)) -> Box:
    spare_x_mm, spare_y_mm = box.width_mm - width_mm, box.height_mm - height_mm
    return Box(box.x_mm + spare_x_mm * anchor[0], box.y_mm + spare_y_mm * anchor[1], width_mm, height_mm)


def largest_within(box: Box, aspect: float, anchor: Anchor = (0.5, 0.5)) -> Box:
    """The largest box within another whose width over height is `aspect`."""
    height_mm = min(box.height_mm, box.width_mm / aspect)
    return anchored(box, height_mm * aspect, height_mm, anchor)


def padded(box: Box, padding: Extent) -> Box:
    """The room inside a padding. A share is of the shorter side, so that the border is even."""
    shorter_mm = min(box.width_mm, box.height_mm)
    return box.inset(min(padding.of(shorter_mm), shorter_mm / 2))


def placed(layer: Layer, room: Box, whole: Box) -> Box:
    """The box that a layer's keys give it in its room.

    `whole` is what shares are of: the room itself, or all of the rows or columns.
    """
    room = padded(room, layer.margin)
    x_mm, width_mm = _span(_keys(layer, True), room.x_mm, room.width_mm, whole.width_mm)
    y_mm, height_mm = _span(_keys(layer, False), room.y_mm, room.height_mm, whole.height_mm)
    return Box(x_mm, y_mm, width_mm, height_mm)


def _keys(layer: Layer, across: bool) -> _Keys:
    return (layer.left, layer.right, layer.width) if across else (layer.top, layer.bottom, layer.height)


def _span(keys: _Keys, start_mm: float, room_mm: float, whole_mm: float) -> tuple[float, float]:
    """With a size and neither distance, a layer is centred."""
    near, far, size = keys
    near_mm, far_mm = near.of(whole_mm) if near else 0, far.of(whole_mm) if far else 0
    if size is None:
        return start_mm + near_mm, max(0, room_mm - near_mm - far_mm)
    size_mm = size.of(whole_mm)
    if near is None:
        near_mm = room_mm - far_mm - size_mm if far else (room_mm - size_mm) / 2
    return start_mm + near_mm, size_mm


def shared_out(layers: Sequence[Layer], box: Box, across: bool, gap_mm: float, anchor: Anchor) -> list[Box]:
    """The room for each column or row. Together they run past `box` if their own sizes are too large."""
    start_mm, whole_mm = (box.x_mm, box.width_mm) if across else (box.y_mm, box.height_mm)
    wanted = [_wanted_mm(layer, across, whole_mm) for layer in layers]
    spare_mm = max(0, whole_mm - gap_mm * (len(layers) - 1) - sum(length or 0 for length in wanted))
    if not (sharers := wanted.count(None)):
        start_mm += spare_mm * anchor[0 if across else 1]
    rooms = []
    for length in wanted:
        length_mm = spare_mm / sharers if length is None else length
        rooms.append(
            Box(start_mm, box.y_mm, length_mm, box.height_mm)
            if across
            else Box(box.x_mm, start_mm, box.width_mm, length_mm)
        )
        start_mm += length_mm + gap_mm
    return rooms


def _wanted_mm(layer: Layer, across: bool, whole_mm: float) -> float | None:
    keys = _keys(layer, across)
    if keys[-1] is None:
        return None
    return sum(key.of(whole_mm) for key in keys if key) + 2 * layer.margin.length_mm


def pips(count: int, box: Box, gap_mm: float, anchor: Anchor) -> list[Box]:
    """Equal squares, as large as fit, in as many rows as that takes."""
    if not count:
        return []

    def side_with(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min((box.width_mm + gap_mm) / columns, (box.height_mm + gap_mm) / rows) - gap_mm

    rows = math.ceil(count / max(range(count, 0, -1), key=lambda columns: round(side_with(columns), 6)))
    columns = math.ceil(count / rows)
    step_mm = max(0, side_with(columns)) + gap_mm
    squares = []
    for row in range(rows):
        in_row = min(columns, count - row * columns)
        left_mm, top_mm, *_ = anchored(box, in_row * step_mm - gap_mm, rows * step_mm - gap_mm, anchor)
        corners = ((left_mm + column * step_mm, top_mm + row * step_mm) for column in range(in_row))
        squares += [Box(*corner, step_mm - gap_mm, step_mm - gap_mm) for corner in corners]
    return squares


def cells(columns: int, rows: int, box: Box, gap_mm: float) -> list[list[Box]]:
    """Rows of equal boxes that together fill `box`."""
    across_mm, down_mm = (box.width_mm + gap_mm) / columns, (box.height_mm + gap_mm) / rows
    size = max(0, across_mm - gap_mm), max(0, down_mm - gap_mm)
    return [
        [Box(box.x_mm + column * across_mm, box.y_mm + row * down_mm, *size) for column in range(columns)]
        for row in range(rows)
    ]
