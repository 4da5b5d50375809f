"""Things on the table, and where each goes. The unit is an inch; x runs east, y up and z north."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pnp.spec.model.values import MM_PER_INCH, Colour

State = dict[str, Any]
"""One object, as the file holds it."""

_TABLE_TOP = 1.0
_DROP = 0.5  # Loose objects settle from this height.
_GAP = 0.5
_MIN_SHELF = 14.0
_FACING_SOUTH_DEG = 180


class TableObject(NamedTuple):
    """An object and the room that it needs on the table."""

    state: State
    width: float
    depth: float


def units(length_mm: float) -> float:
    return length_mm / MM_PER_INCH


def new_state(
    name: str,
    nickname: str,
    scale: tuple[float, float, float],
    *,
    face_down: bool = False,
    turn_deg: int = 0,
    colour: Colour | None = None,
    **fields: Any,
) -> State:
    """`turn_deg` is clockwise from above."""
    transform = {"posX": 0, "posY": 0, "posZ": 0}
    transform |= {"rotX": 0, "rotY": (_FACING_SOUTH_DEG + turn_deg) % 360, "rotZ": 180 * face_down}
    scales = {f"scale{axis}": round(factor, 5) for axis, factor in zip("XYZ", scale, strict=True)}
    tint = [round(level / 255, 3) for level in colour[:3]] if colour else [1, 1, 1]
    return {
        "Name": name,
        "Nickname": nickname,
        "Transform": transform | scales,
        "ColorDiffuse": dict(zip("rgb", tint, strict=True)),
        **fields,
    }


def set_out(
    boards: Sequence[TableObject], groups: Sequence[Sequence[TableObject]], zones: Sequence[TableObject]
) -> list[State]:
    """Gives everything its place. The boards lie side by side, with rows of the rest east of them.

    Each group is kept together. The zones lie south and north of it all, by turns.
    """
    objects = [each for group in groups for each in group]
    area = sum((each.width + _GAP) * (each.depth + _GAP) for each in objects)
    rows = list(_rows(groups, max(_MIN_SHELF, 1.3 * math.sqrt(area))))
    west = -(_width(boards) + max(map(_width, rows), default=0)) / 2
    _line_up(boards, west, 0)
    depths = [max(each.depth for each in row) + _GAP for row in rows]
    north = sum(depths) / 2
    for row, depth in zip(rows, depths, strict=True):
        _line_up(row, west + _width(boards), north - depth / 2)
        north -= depth
    reach = max([sum(depths), *(board.depth + _GAP for board in boards)]) / 2
    for edge, sign in ((zones[::2], -1), (zones[1::2], 1)):
        if edge:
            _line_up(edge, -_width(edge) / 2, sign * (reach + (edge[0].depth + _GAP) / 2))
    for zone in zones:  # Its position is its middle, and it must reach just under the table's top.
        zone.state["Transform"]["posY"] += zone.state["Transform"]["scaleY"] / 2 - _DROP
    return [each.state for each in (*boards, *objects, *zones)]


def _width(row: Sequence[TableObject]) -> float:
    return sum(each.width + _GAP for each in row)


def _rows(groups: Sequence[Sequence[TableObject]], room: float) -> Iterator[list[TableObject]]:
    row: list[TableObject] = []
    for group in groups:
        for index, each in enumerate(group):
            if row and _width(row) + _width([each] if index else group) > room:
                yield row
                row = []
            row.append(each)
    if row:
        yield row


def _line_up(row: Sequence[TableObject], west: float, z: float) -> None:
    for each in row:
        x, y = west + (each.width + _GAP) / 2, _TABLE_TOP + (0 if each.state.get("Locked") else _DROP)
        each.state["Transform"] |= {"posX": round(x, 4), "posY": y, "posZ": round(z, 4)}
        west += each.width + _GAP
