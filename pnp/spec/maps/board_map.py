"""A board's content as one plain object, which the printer, the checks and the rules all read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from pnp.diagnostics import NOWHERE, Place
from pnp.spec.maps.grid import Grid
from pnp.spec.model.map_keys import EdgeKind, RoadKind, SquareKeys, Terrain, TrackKeys
from pnp.spec.model.scene import Square
from pnp.spec.model.values import BadValue

PLAIN_SYMBOL = "."
GAP_SYMBOL = "-"
_PLAIN = Terrain.model_construct()
_NOTHING_OF_ITS_OWN = SquareKeys.model_construct()

Edge = tuple[Square, Square]
"""The two squares that it parts, in sorted order. On the rim, one of them is off the board."""


def edge_between(first: Square, second: Square) -> Edge:
    return (first, second) if first < second else (second, first)


@dataclass(frozen=True, slots=True)
class MapSquare:
    """One square with all that is on it. `kind` names its `terrain`, and is blank for plain ground."""

    square: Square
    name: str
    kind: str = ""
    terrain: Terrain = _PLAIN
    own: SquareKeys = _NOTHING_OF_ITS_OWN
    place: Place = NOWHERE

    def value(self, key: str) -> Any:
        """A key that squares and terrain share, such as `colour`. The square's own wins."""
        return getattr(self.own if key in self.own.model_fields_set else self.terrain, key)

    @property
    def cost(self) -> int:
        return int(self.value("cost"))

    @property
    def blocks(self) -> bool:
        return bool(self.value("blocks"))

    @property
    def start(self) -> str:
        """The side that starts here, if any."""
        return str(self.value("start"))

    @property
    def goal(self) -> bool:
        return bool(self.value("goal"))

    @property
    def text(self) -> str:
        return self.own.text

    @property
    def fields(self) -> dict[str, str]:
        """The designer's own: its terrain's, and then the square's."""
        return self.terrain.fields | self.own.fields


@dataclass(frozen=True)
class EdgeLine:
    """All the edges of one kind, such as a river."""

    name: str
    kind: EdgeKind
    edges: tuple[Edge, ...]
    place: Place


@dataclass(frozen=True)
class Road:
    """All the roads of one kind. Each route lists every square that it passes, in order."""

    name: str
    kind: RoadKind
    routes: tuple[tuple[Square, ...], ...]
    place: Place

    @property
    def edges(self) -> list[Edge]:
        """Those that it crosses."""
        return list(dict.fromkeys(edge_between(*step) for route in self.routes for step in pairwise(route)))


@dataclass(frozen=True)
class Track:
    """Numbered squares. `squares` gives each by its number, in order. `jumps` joins numbers."""

    name: str
    keys: TrackKeys
    squares: Mapping[int, Square]
    jumps: Mapping[int, int]
    place: Place


@dataclass(frozen=True, eq=False)
class BoardMap:
    """A board's content. `squares` is in reading order, and lacks those outside an irregular outline."""

    grid: Grid
    squares: Mapping[Square, MapSquare]
    terrain: Mapping[str, Terrain] = field(default_factory=dict)
    edge_lines: tuple[EdgeLine, ...] = ()
    roads: tuple[Road, ...] = ()
    tracks: tuple[Track, ...] = ()

    def named(self, name: str) -> MapSquare:
        """The square of that printed name. Raises BadValue where the board has none."""
        if (square := self.grid.square(name)) not in self.squares:
            hint = f"the map has `{GAP_SYMBOL}` there, which is no square; choose another, or change the map"
            raise BadValue(f"the square `{name}` is outside the board's outline", hint)
        return self.squares[square]

    @cached_property
    def is_blank(self) -> bool:
        """Whether it is a whole grid with nothing on it."""
        is_whole = len(self.squares) == self.grid.columns * self.grid.rows
        is_marked = any(s.kind or s.own.model_fields_set - {"terrain"} for s in self.squares.values())
        return is_whole and not (is_marked or self.edge_lines or self.roads or self.tracks)

    @cached_property
    def plain_kind(self) -> str:
        """The kind of a square of which nothing is said: blank, unless some kind has the plain symbol."""
        return next((name for name, kind in self.terrain.items() if kind.symbol == PLAIN_SYMBOL), "")

    def neighbours(self, square: Square) -> list[Square]:
        """The squares that share an edge with it, whatever is on them."""
        return [other for other in self.grid.around(square) if other in self.squares]

    def lines_between(self, first: Square, second: Square) -> list[EdgeLine]:
        return self._lines_by_edge.get(edge_between(first, second), [])

    def roads_between(self, first: Square, second: Square) -> list[Road]:
        return self._roads_by_edge.get(edge_between(first, second), [])

    def step_cost(self, start: Square, end: Square) -> float | None:
        """What a step to a neighbour costs, or None where it is barred. A road bridges any edge."""
        target = self.squares[end]
        if target.blocks:
            return None
        if roads := self.roads_between(start, end):
            return min(road.kind.cost or target.cost for road in roads)
        lines = self.lines_between(start, end)
        if any(line.kind.blocks for line in lines):
            return None
        return target.cost + sum(line.kind.cost for line in lines)

    def with_terrain(self, placed: Mapping[Square, tuple[str, Place]]) -> "BoardMap":
        """The map with other kinds on some squares, each asked for at a place. A blank kind is plain."""
        squares = dict(self.squares)
        for square, (named, place) in placed.items():
            kind = named or self.plain_kind
            terrain = self.terrain[kind] if kind else _PLAIN
            squares[square] = replace(squares[square], kind=kind, terrain=terrain, place=place)
        return replace(self, squares=squares)

    @cached_property
    def _lines_by_edge(self) -> dict[Edge, list[EdgeLine]]:
        lines: dict[Edge, list[EdgeLine]] = {}
        for line in self.edge_lines:
            for edge in line.edges:
                lines.setdefault(edge, []).append(line)
        return lines

    @cached_property
    def _roads_by_edge(self) -> dict[Edge, list[Road]]:
        roads: dict[Edge, list[Road]] = {}
        for road in self.roads:
            for edge in road.edges:
                roads.setdefault(edge, []).append(road)
        return roads
