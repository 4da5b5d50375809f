"""Things on the table, and where each goes. The unit is an inch; x runs east, y up and z north."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pnp.spec.model.values import MM_PER_INCH, Colour

State = dict[str, Any]
"""One object, as the file holds it."""

_TABLE_TOP = 1.0
_DROP = 0.5  # Loose things settle from this height.
_GAP = 0.5
_MIN_SHELF = 14.0
_FACING_SOUTH_DEG = 180


class Thing(NamedTuple):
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


def set_out(boards: Sequence[Thing], groups: Sequence[Sequence[Thing]]) -> list[State]:
    """The boards lie side by side. East of them are rows of the rest, with each group kept together."""
    things = [thing for group in groups for thing in group]
    area = sum((thing.width + _GAP) * (thing.depth + _GAP) for thing in things)
    rows = list(_rows(groups, max(_MIN_SHELF, 1.3 * math.sqrt(area))))
    west = -(_width(boards) + max(map(_width, rows), default=0)) / 2
    _line_up(boards, west, 0)
    depths = [max(thing.depth for thing in row) + _GAP for row in rows]
    north = sum(depths) / 2
    for row, depth in zip(rows, depths, strict=True):
        _line_up(row, west + _width(boards), north - depth / 2)
        north -= depth
    return [thing.state for thing in (*boards, *things)]


def _width(row: Sequence[Thing]) -> float:
    return sum(thing.width + _GAP for thing in row)


def _rows(groups: Sequence[Sequence[Thing]], room: float) -> Iterator[list[Thing]]:
    row: list[Thing] = []
    for group in groups:
        for index, thing in enumerate(group):
            if row and _width(row) + _width([thing] if index else group) > room:
                yield row
                row = []
            row.append(thing)
    if row:
        yield row


def _line_up(row: Sequence[Thing], west: float, z: float) -> None:
    for thing in row:
        x, y = west + (thing.width + _GAP) / 2, _TABLE_TOP + (0 if thing.state.get("Locked") else _DROP)
        thing.state["Transform"] |= {"posX": round(x, 4), "posY": y, "posZ": round(z, 4)}
        west += thing.width + _GAP
