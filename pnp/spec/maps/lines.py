"""Reads the edges, roads and tracks of a board, whose squares are already known."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from pnp.diagnostics import InputError, Place, suggest
from pnp.spec.maps.board_map import BoardMap, Edge, EdgeLine, Road, Track, edge_between
from pnp.spec.maps.grid import Grid
from pnp.spec.maps.places import SpecLines
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.map_keys import EdgeKind, RoadKind, TrackKeys
from pnp.spec.model.scene import Square
from pnp.spec.model.values import BadValue

MAX_LINE_STEPS = 30_000
_WORD = re.compile(r"[^\s,;>→–-]+")
_COMPASS_WORDS = {"NORTH": "N", "EAST": "E", "SOUTH": "S", "WEST": "W"}


def _rows(grid: Grid) -> list[Square]:
    return list(grid)


def _snake(grid: Grid) -> list[Square]:
    return sorted(grid, key=lambda square: (square.row, square.column * (-1) ** square.row))


def _spiral(grid: Grid) -> list[Square]:
    """Clockwise from the south-west corner, and inwards."""
    rest = [[Square(column, row) for row in range(grid.rows)] for column in range(grid.columns)]
    squares: list[Square] = []
    while rest:
        squares += rest[0]
        rest = [list(line) for line in zip(*rest[1:], strict=True)][::-1]
    return squares


def _rim(grid: Grid) -> list[Square]:
    return [s for s in _spiral(grid) if s.column in (0, grid.columns - 1) or s.row in (0, grid.rows - 1)]


_TRACK_SHAPES: dict[str, Callable[[Grid], list[Square]]] = {
    "snake": _snake,
    "rows": _rows,
    "spiral": _spiral,
    "rim": _rim,
}


class LineReader:
    """Each method raises InputError for the first fault in its line. `path` leads to the board."""

    def __init__(self, document: Document, lines: SpecLines, path: KeyPath, board: BoardMap) -> None:
        self._document, self._lines, self._path, self._board = document, lines, path, board
        self._steps = 0

    def edge_line(self, name: str, kind: EdgeKind) -> EdgeLine:
        path = (*self._path, "edges", name)
        edges = [
            edge
            for index, text in enumerate(kind.along)
            for edge in self._edges(text, (*path, "along", index))
        ]
        place = self._document.place(path)
        if not edges:
            raise InputError(place.error("bad-value", f"`{name}` runs along no edge", self._edge_hint))
        self._count(len(edges), place)
        return EdgeLine(name, kind, tuple(dict.fromkeys(edges)), place)

    def road(self, name: str, kind: RoadKind) -> Road:
        path = (*self._path, "roads", name)
        routes = self._routes(kind.through, path)
        if not routes or min(map(len, routes)) < 2:
            message, hint = f"`{name}` leads nowhere", "give each route two squares or more: `through: a0 c3`"
            raise InputError(self._document.place(path).error("bad-value", message, hint))
        return Road(name, kind, tuple(map(tuple, routes)), self._document.place(path))

    def track(self, name: str, keys: TrackKeys) -> Track:
        path = (*self._path, "tracks", name)
        place = self._document.place(path)
        if shape := _TRACK_SHAPES.get("".join(keys.through).lower()):
            squares = [square for square in shape(self._board.grid) if square in self._board.squares]
            self._count(len(squares), place)
        elif re.fullmatch("[a-zA-Z]*", typed := "".join(keys.through)):
            hint = f"{suggest(typed, _TRACK_SHAPES).rstrip('?')}; or list the squares at which it turns"
            raise InputError(place.error("bad-value", f"a track cannot run through `{typed}`", hint))
        else:
            squares = [square for route in self._routes(keys.through, path) for square in route]
        if len(squares) > 1 and squares[0] == squares[-1]:
            squares.pop()  # A circuit, typed back to its start.
        seen: set[Square] = set()
        for square in squares:
            if square in seen:
                message = f"`{name}` passes `{self._board.grid.name(square)}` twice"
                raise InputError(place.error("bad-value", message, "a square has one number: go round it"))
            seen.add(square)
        numbered = dict(enumerate(squares, keys.first))
        return Track(name, keys, numbered, self._jumps(keys, numbered, (*path, "jumps")), place)

    def _jumps(self, keys: TrackKeys, numbered: dict[int, Square], path: KeyPath) -> dict[int, int]:
        jumps = {}
        hint = f"jump between two of its numbers, {keys.first} to {keys.first + len(numbered) - 1}"
        for start, end in keys.jumps.items():
            for typed in (start, str(end)):
                if not re.fullmatch("-?[0-9]{1,6}", typed) or int(typed) not in numbered:
                    place = self._lines.of_word((*path, start), typed)
                    raise InputError(place.error("off-board", f"the track has no number `{typed}`", hint))
            if int(start) == end:
                place = self._lines.of_word((*path, start), start)
                raise InputError(place.error("bad-value", f"{start} jumps to itself", hint))
            jumps[int(start)] = end
        return jumps

    def _routes(self, entries: tuple[str, ...], path: KeyPath) -> list[list[Square]]:
        """A list of single squares is one route. Otherwise each entry, or each of its lines, is one."""
        routes = [
            [(word, (*path, "through", index)) for word in words]
            for index, entry in enumerate(entries)
            for line in entry.splitlines()
            if (words := _WORD.findall(line))
        ]
        if routes and all(len(route) == 1 for route in routes):
            routes = [[stop for (stop,) in routes]]
        return [self._route(stops) for stops in routes]

    def _route(self, stops: list[tuple[str, KeyPath]]) -> list[Square]:
        route = [self._square(*stops[0])]
        for (before, _), (word, path) in pairwise(stops):
            stretch = self._board.grid.line(route[-1], self._square(word, path))[1:]
            self._count(len(stretch), self._document.place(path))
            if any(square not in self._board.squares for square in stretch):
                message = f"the straight way from `{before}` to `{word}` leaves the board's outline"
                raise self._fault(path, word, "off-board", message, "name a square between them to go by")
            route += stretch
        return route

    def _edges(self, text: str, path: KeyPath) -> Iterator[Edge]:
        grid = self._board.grid
        text = re.sub(r"(?i)(north|south)[ -](?=east|west)", r"\1", text)
        square, bare_name = None, ""
        for word in re.findall(r"[^\s,;:]+", re.sub(r"\s*([/|])\s*", r"\1", text)):
            side = re.sub("|".join(_COMPASS_WORDS), lambda found: _COMPASS_WORDS[found[0]], word.upper())
            if square and re.fullmatch("[NESW]{1,2}", side):
                if side not in grid.sides:
                    hint = f"its sides are {', '.join(grid.sides)}"
                    raise self._fault(path, word, "bad-value", f"a square here has no side `{word}`", hint)
                yield edge_between(square, grid.around(square)[grid.sides.index(side)])
                bare_name = ""
            elif bare_name:
                break
            elif len(names := re.split("[/|-]", word)) == 2:
                first, second = (self._square(name, path) for name in names)
                if second not in grid.around(first):
                    touching = ", ".join(f"`{grid.name(s)}`" for s in self._board.neighbours(first))
                    message = f"`{names[0]}` and `{names[1]}` share no edge"
                    raise self._fault(path, word, "bad-value", message, f"`{names[0]}` touches {touching}")
                yield edge_between(first, second)
                square = None
            else:
                square, bare_name = self._square(word, path), word
        if bare_name:
            raise self._fault(path, bare_name, "bad-value", f"`{bare_name}` is not an edge", self._edge_hint)

    @property
    def _edge_hint(self) -> str:
        grid = self._board.grid
        first, second = grid.name(Square(0, 0)), grid.name(Square(1, 0))
        return f"name two squares, `{first}/{second}`, or one and its sides, `{first} {grid.sides[0]}`"

    def _square(self, name: str, path: KeyPath) -> Square:
        try:
            return self._board.named(name).square
        except BadValue as fault:
            raise self._fault(path, name, "off-board", fault.cause, fault.hint) from fault

    def _fault(self, path: KeyPath, word: str, code: str, message: str, hint: str) -> InputError:
        return InputError(self._lines.of_word(path, word).error(code, message, hint))

    def _count(self, steps: int, place: Place) -> None:
        self._steps += steps
        if self._steps > MAX_LINE_STEPS:
            message = f"the edges, roads and tracks of this board come to more than {MAX_LINE_STEPS:,} steps"
            raise InputError(place.error("too-large", message, "draw fewer, or split the board"))
