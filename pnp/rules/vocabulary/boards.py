"""Boards of squares or hexagons, and moving on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pnp.rules.vocabulary import HasFields, kernel
from pnp.rules.vocabulary.pieces import Piece
from pnp.rules.vocabulary.table import Player


class Square(HasFields):
    """A square or a hexagon. It has its terrain's fields, and any that you give it."""

    name: str
    """As the board prints it, such as "c2"."""
    column: int
    """From 0, in the west."""
    row: int
    """From 0, in the south."""
    terrain: str
    """Empty for plain ground."""
    step: int | None
    """Its place on the board's track, from 0."""
    jump: Square | None
    """Where the track's `jumps` send a piece that lands here."""
    cost: int
    blocks: bool
    goal: bool
    start: Player | None
    """Whose start it is."""
    neighbours: tuple[Square, ...]
    """Those that share an edge with it."""
    around: tuple[Square, ...]
    """Those that share an edge or a corner."""
    beside: tuple[Square | None, ...]
    """What lies across each edge, clockwise from the top: None at the rim."""
    pieces: tuple[Piece, ...]
    """All that lie on it."""
    tile: Piece | None
    """The top one of those that are tiles."""

    def put(self, piece: Piece, turn: int = 0) -> None:
        """Lays a piece here face up, or moves it here from another square."""
        piece.lift()
        kernel("lay_open", piece)
        piece.turn = turn % len(self.beside)
        piece.square = self
        self.pieces += (piece,)
        if piece._is_tile:
            self.tile = piece

    def offset(self, columns: int, rows: int) -> Square | None:
        """The square so far east and north of this one, or None off the board."""
        board: Board = self._board
        return board.at(self.column + columns, self.row + rows)

    def edge_to(self, other: Square) -> str:
        """The name of the river, wall or border between two neighbours. Empty if there is none."""
        name: str = self._edge_names[self.beside.index(other)]
        return name

    def road_to(self, other: Square) -> str:
        """The name of the road that joins two neighbours. Empty if there is none."""
        name: str = self._road_names[self.beside.index(other)]
        return name

    def exits(self, port: int) -> tuple[int, ...]:
        """The other ports that the tile here joins to this one."""
        tile = self.tile
        return () if tile is None else tile._exits[tile.turn][port] or ()

    def is_open(self, port: int) -> bool:
        """Whether a path of the tile here reaches that port."""
        tile = self.tile
        return tile is not None and tile._exits[tile.turn][port] is not None

    def across(self, port: int) -> tuple[Square | None, int]:
        """The square and the port that this port meets. The square is None at the rim."""
        meeting: tuple[Square | None, int] = self._across[port]
        return meeting

    def matches(self, tile: Piece, turn: int = 0) -> bool:
        """Whether that tile, so turned, would agree with each tile beside this square, in `paths` and
        `edges`.
        """
        edges = tile._edges[turn % len(self.beside)]
        for edge, other in enumerate(self.beside):
            laid = None if other is None else other.tile
            if laid and laid._has_edges and edges[edge] != laid._facing_edges[laid.turn][edge]:
                return False
        return True


class Board(HasFields):
    """One of the spec's boards."""

    columns: int
    rows: int
    squares: tuple[Square, ...]
    """Row by row, from the south-west."""
    track: tuple[Square, ...]
    """The squares of its track, from the start."""

    def __init__(self, component: str = "board") -> None:
        kernel("component", component, 14)

    def at(self, column: int, row: int) -> Square | None:
        """None off the board."""
        if 0 <= column < self.columns and 0 <= row < self.rows:
            square: Square | None = self._grid[row * self.columns + column]
            return square
        return None

    def named(self, name: str) -> Square:
        """The square that the board prints so, such as "c2"."""
        found = [square for square in self.squares if square.name == name]
        if not found:
            kernel("refuse", "the board has no square of this name", 'write a letter and a row, such as "c2"')
        return found[0]

    def row_of(self, row: int) -> list[Square]:
        """From west to east. -1 is the northernmost."""
        return [square for square in self.squares if square.row == (row + self.rows if row < 0 else row)]

    def column_of(self, column: int) -> list[Square]:
        """From south to north. -1 is the easternmost."""
        wanted = column + self.columns if column < 0 else column
        return [square for square in self.squares if square.column == wanted]


def distance(one: Square, other: Square, diagonals: bool = False) -> int:
    """In steps over open ground."""
    east: int = other._east - one._east
    north: int = other._north - one._north
    if len(one.beside) == 6:
        return max(abs(east), abs(north), abs(east + north))
    return max(abs(east), abs(north)) if diagonals else abs(east) + abs(north)


def between(one: Square, other: Square) -> list[Square]:
    """The line of sight: the squares that a straight line crosses between these two."""
    steps = distance(one, other, True)
    found: list[Square] = []
    for step in range(1, steps):
        nearest: Any = None
        least = 0
        for square in (found[-1] if found else one).around:
            east = (square._east - one._east) * steps - (other._east - one._east) * step
            north = (square._north - one._north) * steps - (other._north - one._north) * step
            off = east * east + north * north + (east * north if len(one.beside) == 6 else 0)
            if nearest is None or off < least:
                nearest, least = square, off
        found.append(nearest)
    return found


def reachable(
    start: Square, points: int, exactly: bool = False, avoiding: Sequence[Square] = ()
) -> list[Square]:
    """Where a move of up to so many points can end, or of exactly so many with no square entered twice.

    Steps obey the `cost` and `blocks` of terrain, edges and roads. None goes onto a square of `avoiding`.
    """
    ends: list[Square] = []
    range(points)  # So that a word or None is refused as not a number, before any sum is done with it.
    if exactly:
        _walk([start], points * 60, avoiding, ends)
        return ends
    ends, left, waiting = [start], [points * 60], [start]
    for square in waiting:
        for step, sixtieths in square._steps:
            rest = left[ends.index(square)] - sixtieths
            if rest < 0 or step in avoiding:
                continue
            if step not in ends:
                ends.append(step)
                left.append(-1)
            if rest > left[ends.index(step)]:
                left[ends.index(step)] = rest
                waiting.append(step)
    return ends[1:]


def _walk(path: list[Square], left: int, avoiding: Sequence[Square], ends: list[Square]) -> None:
    for step, sixtieths in path[-1]._steps:
        if sixtieths > left or step in path or step in avoiding:
            continue
        if sixtieths < left:
            path.append(step)
            _walk(path, left - sixtieths, avoiding, ends)
            path.pop()
        elif step not in ends:
            ends.append(step)
