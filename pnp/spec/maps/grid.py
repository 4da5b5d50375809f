"""The shape of a board of squares or hexagons: what its squares are called, and which of them touch."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pnp.spec.model.map_keys import Coordinates
from pnp.spec.model.scene import Square, column_name, parse_square
from pnp.spec.model.values import BadValue

Tiling = Literal["square", "flat", "pointy"]
"""Squares, or hexagons with a flat or a pointed top."""

_SIDES = {
    "square": ("N", "E", "S", "W"),
    "flat": ("N", "NE", "SE", "S", "SW", "NW"),
    "pointy": ("NE", "E", "SE", "SW", "W", "NW"),
}
# Columns east and rows north, for each side: from a square that is in line, and from one set half a step on.
_STEPS = {
    "square": (((0, 1), (1, 0), (0, -1), (-1, 0)),) * 2,
    "flat": (
        ((0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)),
        ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)),
    ),
    "pointy": (
        ((0, 1), (1, 0), (0, -1), (-1, -1), (-1, 0), (-1, 1)),
        ((1, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (0, 1)),
    ),
}
_HEX_PITCH = math.sqrt(3) / 2


@dataclass(frozen=True)
class Grid:
    """Columns and rows. Every second column of hexagons is half a step south, or every second row east."""

    columns: int
    rows: int
    tiling: Tiling = "square"
    coordinates: Coordinates = "a0"

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    def __iter__(self) -> Iterator[Square]:
        """As a map is read: the north row first, from the west."""
        return (Square(column, row) for row in reversed(range(self.rows)) for column in range(self.columns))

    @property
    def sides(self) -> tuple[str, ...]:
        """The compass names of a square's sides, clockwise."""
        return _SIDES[self.tiling]

    def around(self, square: Square) -> list[Square]:
        """What lies beyond each of `sides`, on the board or off it."""
        column, row = square
        steps = _STEPS[self.tiling][self._is_set_on(square)]
        return [Square(column + east, row + north) for east, north in steps]

    def centre(self, square: Square) -> tuple[float, float]:
        """How many steps east and south it lies of the north-west square."""
        south, half = self.rows - 1 - square.row, self._is_set_on(square) / 2
        if self.tiling == "flat":
            return square.column * _HEX_PITCH, south + half
        return square.column + half, south * (_HEX_PITCH if self.tiling == "pointy" else 1)

    def _is_set_on(self, square: Square) -> bool:
        if self.tiling == "square":
            return False
        return (square.column if self.tiling == "flat" else self.rows - 1 - square.row) % 2 == 1

    def line(self, start: Square, end: Square) -> list[Square]:
        """The straightest run of touching squares from one to the other, both included."""
        (x0, y0), (x1, y1) = self.centre(start), self.centre(end)

        def straying(square: Square) -> tuple[bool, float, float]:
            x, y = self.centre(square)
            off_line = abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))
            return square not in self, round(off_line, 6), math.dist((x, y), (x1, y1))

        run = [start]
        while run[-1] != end:
            steps_left = self.steps_between(run[-1], end)
            nearer = (s for s in self.around(run[-1]) if self.steps_between(s, end) < steps_left)
            run.append(min(nearer, key=straying))
        return run

    def steps_between(self, first: Square, second: Square) -> int:
        """Over open ground."""
        (x0, y0), (x1, y1) = self.centre(first), self.centre(second)
        across, along = abs(x1 - x0), abs(y1 - y0)
        if self.tiling == "square":
            return round(across + along)
        if self.tiling == "pointy":
            across, along = along, across
        lines = across / _HEX_PITCH
        return round(lines + max(0, along - lines / 2))

    def column_label(self, column: int) -> str:
        return f"{column + 1:0{self._digits}}" if self.coordinates == "0101" else column_name(column)

    def row_label(self, row: int) -> str:
        if self.coordinates == "0101":
            return f"{self.rows - row:0{self._digits}}"
        return str(row + (self.coordinates == "a1"))

    @property
    def _digits(self) -> int:
        return max(2, len(str(max(self.columns, self.rows))))

    def name(self, square: Square) -> str:
        """What the board prints. With no coordinates, squares are named as for `a0`."""
        return self.column_label(square.column) + self.row_label(square.row)

    def square(self, name: str) -> Square:
        """The square of that printed name. Raises BadValue where the board has none."""
        corners = [self.name(Square(0, 0)), self.name(Square(self.columns - 1, self.rows - 1))]
        hint = f"the squares run from `{corners[0]}` in the south-west to `{corners[1]}` in the north-east"
        typed, digits = name.strip(), self._digits
        if self.coordinates == "0101" and re.fullmatch(f"[0-9]{{{2 * digits}}}", typed):
            square = Square(int(typed[:digits]) - 1, self.rows - int(typed[digits:]))
        elif self.coordinates != "0101" and re.fullmatch("[a-zA-Z]{1,2}[0-9]{1,3}", typed):
            column, row = parse_square(typed)
            square = Square(column, row - (self.coordinates == "a1"))
        else:
            raise BadValue(f"`{name[:40]}` is not the name of a square", hint)
        if square not in self:
            raise BadValue(f"the square `{name}` is off the board", hint)
        return square
