"""Makes the BoardMap of each board in a game, and finds what is wrong with its keys."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from pnp.diagnostics import TYPO_LIKENESS, Finding, InputError, Place, closest, has_errors, suggest
from pnp.spec.editing.changes import with_value
from pnp.spec.maps.board_map import GAP_SYMBOL, PLAIN_SYMBOL, BoardMap, MapSquare
from pnp.spec.maps.grid import Grid, Tiling
from pnp.spec.maps.lines import LineReader
from pnp.spec.maps.places import SpecLines
from pnp.spec.maps.symbols import plain_symbol, read_symbols
from pnp.spec.model.boards import Board, HexBoard
from pnp.spec.model.game import Game
from pnp.spec.model.map_keys import MAX_KINDS, Terrain
from pnp.spec.model.scene import Square
from pnp.spec.model.templates import named
from pnp.spec.model.values import BadValue
from pnp.spec.reading.model_errors import keys_of

_MAX_FAULTS = 20
Keys = TypeVar("Keys")
Line = TypeVar("Line")


def grid_boards(game: Game) -> list[str]:
    """The names of its boards of squares or hexagons."""
    return [name for name, component in game.components.items() if isinstance(component, Board | HexBoard)]


def board_map(game: Game, name: str = "board") -> BoardMap:
    """The content of a board of squares or hexagons. Loading the game has checked it."""
    maps = game.document.board_maps
    if name not in maps:
        maps[name] = _Reader(game, name).read()
    return maps[name]


def with_squares(game: Game, name: str, placed: Mapping[str, tuple[str | None, Place]]) -> Game:
    """The game with other terrain on some squares of a board, as a layout asks. Nothing is checked again.

    `placed` gives each square's name, its new kind (None for plain ground), and where that was typed.
    """
    board, path = board_map(game, name), ("components", name, "squares")
    kinds = {board.named(square).square: (kind or "", place) for square, (kind, place) in placed.items()}
    typed = {board.grid.square(key): keys for key, keys in (game.document.get(path) or {}).items()}
    places = dict(game.document.places)
    for square, (kind, place) in kinds.items():
        own = typed.get(square)
        typed[square] = {**(own if isinstance(own, dict) else {}), "terrain": kind or PLAIN_SYMBOL}
        places[(*path, board.grid.name(square))] = place
    data = with_value(game.document.data, path, {board.grid.name(at): keys for at, keys in typed.items()})
    document = replace(game.document, data=data, places=places)
    document.board_maps.update({**game.document.board_maps, name: board.with_terrain(kinds)})
    return game.model_copy(update={"document": document})


def map_faults(game: Game, name: str) -> list[Finding]:
    reader = _Reader(game, name)
    if reader.keys.model_fields_set & {"terrain", "map", "map_sheet", "squares", "edges", "roads", "tracks"}:
        game.document.board_maps[name] = reader.read()
    return reader.faults[:_MAX_FAULTS]


class _Reader:
    """Reads on past a fault, leaving out what is at fault."""

    def __init__(self, game: Game, name: str) -> None:
        keys = game.components[name]
        assert isinstance(keys, Board | HexBoard)
        tiling: Tiling = keys.top if isinstance(keys, HexBoard) else "square"
        self.keys, self._game, self._path = keys, game, ("components", name)
        self._grid = Grid(keys.columns, keys.rows, tiling, keys.coordinates)
        self._lines = SpecLines(game.document)
        self.faults: list[Finding] = []

    def read(self) -> BoardMap:
        keys, grid = self.keys, self._grid
        self.faults += self._too_many_kinds()
        if self.faults:
            return BoardMap(grid, {})
        board = BoardMap(grid, self._squares(self._kinds_by_symbol()), keys.terrain)
        if not board.squares:
            hint = f"`{GAP_SYMBOL}` is no square; write `{PLAIN_SYMBOL}` for plain ground"
            self.faults.append(
                self._game.place(*self._path, "map").error("bad-value", "the map has no squares", hint)
            )
        reader = LineReader(self._game.document, self._lines, self._path, board)
        board = replace(
            board,
            edge_lines=self._each(reader.edge_line, keys.edges),
            roads=self._each(reader.road, keys.roads),
            tracks=self._each(reader.track, keys.tracks),
        )
        self.faults += self._unknown_templates()
        if not has_errors(self.faults):
            self.faults += self._likely_slips()
        return board

    def _each(self, read: Callable[[str, Keys], Line], typed: Mapping[str, Keys]) -> tuple[Line, ...]:
        lines = []
        for name, keys in typed.items():
            try:
                lines.append(read(name, keys))
            except InputError as error:
                self.faults += error.findings
        return tuple(lines)

    def _too_many_kinds(self) -> Iterator[Finding]:
        for key in ("terrain", "edges", "roads", "tracks"):
            if len(getattr(self.keys, key)) > MAX_KINDS:
                message = f"`{key}` has more than {MAX_KINDS} entries"
                yield self._game.place(*self._path, key).error("too-large", message, "join some of them")

    def _kinds_by_symbol(self) -> dict[str, str | None]:
        """A kind answers to its symbol and to its name. None is no square, and blank is plain ground."""
        kinds: dict[str, str | None] = {}
        for name, terrain in self.keys.terrain.items():
            place = self._game.place(*self._path, "terrain", name, "symbol")
            if "symbol" not in terrain.model_fields_set:
                continue
            if len((symbol := plain_symbol(terrain.symbol or "")).split()) != 1:
                hint = 'give a letter or a sign with no spaces; most signs need quotes: `symbol: "~"`'
                self.faults.append(
                    place.error("bad-value", f"the symbol of `{name}` is blank, or has a space", hint)
                )
            elif symbol in kinds:
                message = f"`{kinds[symbol]}` and `{name}` both have the symbol `{symbol}`"
                self.faults.append(place.error("bad-value", message, "give each its own"))
            else:
                kinds[symbol.strip()] = name
        names = {spelt: name for name in self.keys.terrain for spelt in (name.capitalize(), name)}
        plain = kinds.get(PLAIN_SYMBOL, "")
        return {PLAIN_SYMBOL: plain, "plain": plain, GAP_SYMBOL: None, **names, **kinds}

    def _squares(self, kinds: dict[str, str | None]) -> dict[Square, MapSquare]:
        grid, document = self._grid, self._game.document
        try:
            symbols = read_symbols(document, self._lines, self._path, self.keys, grid, kinds)
        except InputError as error:
            self.faults += error.findings
            symbols = {}
        squares, unknown = {}, set()
        terrain, plain = {"": Terrain(), **self.keys.terrain}, kinds[PLAIN_SYMBOL] or ""
        unwritten = PLAIN_SYMBOL, document.place(self._path)
        for square in grid:
            symbol, place = symbols.get(square, unwritten)
            if symbol not in kinds and symbol not in unknown:
                unknown.add(symbol)
                message = (
                    f"no terrain has the symbol `{symbol[:40]}`, which the map has at {grid.name(square)}"
                )
                self.faults.append(place.error("unknown-symbol", message, self._symbol_hint(symbol)))
            if (kind := kinds.get(symbol, plain)) is not None:
                squares[square] = MapSquare(square, grid.name(square), kind, terrain[kind], place=place)
        written: dict[Square, str] = {}
        for name, own in self.keys.squares.items():
            path = (*self._path, "squares", name)
            place = self._lines.of_word(path, name)
            try:
                square = grid.square(name) if own.terrain else BoardMap(grid, squares).named(name).square
            except BadValue as fault:
                self.faults.append(place.error("off-board", fault.cause, fault.hint))
                continue
            if written.setdefault(square, name) != name:
                message = f"`{written[square]}` and `{name}` are the same square"
                self.faults.append(place.error("duplicate-key", message, "join the two"))
            elif own.terrain is None:
                squares[square] = replace(squares[square], own=own, place=place)
            elif own.terrain not in kinds:
                message, likely = (
                    f"there is no terrain `{own.terrain}`",
                    suggest(own.terrain, self.keys.terrain),
                )
                hint = f"{likely.rstrip('?')}; for words, write `{{text: ...}}`"
                self.faults.append(
                    self._lines.of_word(path, own.terrain).error("unknown-name", message, hint)
                )
            elif (kind := kinds[own.terrain]) is None:
                squares.pop(square, None)
            else:
                squares[square] = MapSquare(square, grid.name(square), kind, terrain[kind], own, place)
        return {square: squares[square] for square in grid if square in squares}

    def _symbol_hint(self, symbol: str) -> str:
        known = [f"`{kind.symbol}` for {name}" for name, kind in self.keys.terrain.items() if kind.symbol]
        choices = ", ".join(
            [*known[:12], f"`{PLAIN_SYMBOL}` for plain ground", f"`{GAP_SYMBOL}` for no square"]
        )
        return f'use {choices}; or give a kind under `terrain` the key `symbol: "{symbol[:40]}"`'

    def _unknown_templates(self) -> Iterator[Finding]:
        known = self._game.document.get(("templates",)) or ()
        for section in ("terrain", "squares"):
            for name, keys in getattr(self.keys, section).items():
                if keys.template and not named(keys.template, known):
                    message = f"there is no template called `{keys.template}`"
                    place = self._game.place(*self._path, section, name, "template")
                    yield place.error("unknown-template", message, suggest(keys.template, known))

    def _likely_slips(self) -> Iterator[Finding]:
        """Any field is allowed, so a misspelt key can only be doubted."""
        for section in ("terrain", "squares", "edges", "roads"):
            for name, keys in getattr(self.keys, section).items():
                for field in keys.fields:
                    if likely := closest(field, keys_of(type(keys)), TYPO_LIKENESS):
                        message = f"`{field}` is taken as a field of your own, and does not act as `{likely}`"
                        place = self._game.place(*self._path, section, name, field)
                        yield place.warning("doubtful-field", message, f"did you mean `{likely}`?")


def naming_faults(game: Game, name: str) -> Iterator[Finding]:
    """For a board that a bundled family plays on, whose stories and layouts have one way to name squares."""
    if getattr(game.components.get(name), "coordinates", "a0") not in ("a0", "none"):
        message = "these rules name their squares from `a0`, so the board must too"
        place = game.place("components", name, "coordinates")
        yield place.error("bad-value", message, "remove `coordinates`, or write `none`")
