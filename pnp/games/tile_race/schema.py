"""What a tile race reads from a spec."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from pnp.diagnostics import Finding, counted, suggest
from pnp.games.tile_race.words import RaceWords, race_words
from pnp.games.unread_figures import unread_figures, unread_ground
from pnp.spec.maps.reading import board_map
from pnp.spec.model.boards import Board
from pnp.spec.model.components import Tiles
from pnp.spec.model.engine_schema import EngineSchema, NoFigures, Role, Rules
from pnp.spec.model.game import Game
from pnp.spec.model.paths import COMPASS, PortRing, Segments
from pnp.spec.model.scene import Laid, Square, SquareValue
from pnp.spec.model.values import MayBeBlank, Text

SIDES = ("south", "north")
BOARD, TRENCH_TILES, TUNNEL_TILES = "board", "trench-tiles", "tunnel-tiles"
QUARTER_TURN_DEG = 90
OUTLET_MARK, PLAIN_MARK = "o", "."


class TileRaceRules(Rules):
    """The `rules` section of a tile race."""

    hand: int = Field(default=3, ge=1, le=20)
    """Tiles that a player holds between turns."""
    edges: Literal["match", "free"] = "match"
    """Whether openings must meet openings where tunnel tiles touch."""
    stalemate: Literal["draw", "farthest"] = "draw"
    """When nobody can dig any more, it is a `draw`, or whoever has dug `farthest` wins."""
    laid_tiles: Annotated[dict[SquareValue, Text], MayBeBlank] = Field(default_factory=dict)
    """Tunnel tiles that lie on the field before play, each with any clockwise turn: `{d3: curve 90}`."""
    turn_limit: int = Field(default=500, ge=1, le=30_000)
    """Simulation calls a draw after this many turns."""

    @property
    def edges_must_match(self) -> bool:
        return self.edges == "match"


@dataclass(frozen=True)
class TileKind:
    """One kind of tunnel tile. `count` is what goes in the bag, once any have been laid before play."""

    name: str
    count: int
    segments: Segments


class LaidTile(NamedTuple):
    """A tile that lies on the field before play. `kind` is an index into `TileRace.kinds`."""

    kind: int
    turn_deg: int
    segments: Segments


@dataclass(frozen=True)
class TileRace:
    """Every figure that play depends on. `blocked` gives the terrain of each square that takes no tile.

    `trench_tiles` and `tunnel_tiles` are what the spec calls those components.
    """

    columns: int
    rows: int
    outlets: int
    plains: int
    kinds: tuple[TileKind, ...]
    ring: PortRing
    rules: TileRaceRules
    blocked: Mapping[Square, str]
    laid: Mapping[Square, LaidTile]
    trench_tiles: str
    tunnel_tiles: str
    words: RaceWords

    @property
    def field_rows(self) -> int:
        """The rows between the trenches."""
        return self.rows - len(SIDES)

    @property
    def laid_pieces(self) -> tuple[Laid, ...]:
        tiles = self.laid.items()
        return tuple(
            Laid(self.tunnel_tiles, self.kinds[t.kind].name, s, turn_deg=t.turn_deg) for s, t in tiles
        )

    @property
    def open_squares(self) -> list[Square]:
        """Those of the field on which a player could place a tile."""
        field = (Square(column, row) for row in range(1, self.rows - 1) for column in range(self.columns))
        return [square for square in field if square not in self.blocked and square not in self.laid]

    @property
    def tiles(self) -> int:
        return sum(kind.count for kind in self.kinds)


def read_race(game: Game) -> TileRace:
    board, tiles = (game.components[game.named(role)] for role in (BOARD, TUNNEL_TILES))
    assert isinstance(board, Board) and isinstance(tiles, Tiles)
    trench, rules, keys = (
        game.items(game.named(TRENCH_TILES)),
        game.rules_as(TileRaceRules),
        list(tiles.items),
    )
    laid = {}
    for square, (key, turn_deg) in (
        (square, _key_and_turn(text)) for square, text in rules.laid_tiles.items()
    ):
        if key in keys:
            segments = tiles.ring.turned(tiles.segments(tiles.items[key]), turn_deg // QUARTER_TURN_DEG)
            laid[square] = LaidTile(keys.index(key), turn_deg, segments)
    used = [tile.kind for tile in laid.values()]
    return TileRace(
        columns=board.columns,
        rows=board.rows,
        outlets=trench["outlet"].count,
        plains=trench["plain"].count,
        kinds=tuple(
            TileKind(key, item.count - used.count(number), tiles.segments(item))
            for number, (key, item) in enumerate(tiles.items.items())
        ),
        ring=tiles.ring,
        rules=rules,
        blocked=_blocked(game),
        laid=laid,
        trench_tiles=game.named(TRENCH_TILES),
        tunnel_tiles=game.named(TUNNEL_TILES),
        words=race_words(game, game.named(TRENCH_TILES), game.named(TUNNEL_TILES)),
    )


def _blocked(game: Game) -> dict[Square, str]:
    board = board_map(game, game.named(BOARD))
    every = (Square(column, row) for row in range(board.grid.rows) for column in range(board.grid.columns))
    gaps = {square: "the gaps in the board" for square in every if square not in board.squares}
    return gaps | {
        at: one.kind or one.text or "a shut square" for at, one in board.squares.items() if one.blocks
    }


def _key_and_turn(text: str) -> tuple[str, int]:
    turned = re.fullmatch(r"(.*?)[\s,]+(?:turned\s+)?(0|90|180|270)°?", text.strip())
    return (turned[1], int(turned[2])) if turned else (text.strip(), 0)


def share_an_opening(segments: Segments) -> bool:
    return sum(map(len, segments)) > len(frozenset().union(*segments))


def _faults(game: Game) -> Iterator[Finding]:
    race = read_race(game)
    if race.rows < 3:
        yield game.place("components", game.named(BOARD), "rows").error(
            "bad-value",
            f"the board has no field between its two {race.words.homes}",
            "give it at least 3 rows",
        )
    if race.ring.ports != 4:
        yield game.place("components", race.tunnel_tiles).error(
            "bad-value",
            "a tile race needs square tiles with one port to an edge",
            "remove `shape` and `ports`, or remove `rules` to print the tiles without playing them",
        )
    for kind in race.kinds:
        if share_an_opening(kind.segments):
            yield game.item_place(race.tunnel_tiles, kind.name, "paths").error(
                "bad-value",
                f"two paths of `{kind.name}` share an opening, which a tile race cannot play",
                "paths that meet are one path, such as `NES`; "
                "or remove `rules` to print the tiles without playing them",
            )
        if kind.count < 0:
            held = game.item(race.tunnel_tiles, kind.name).count
            yield game.place("rules", "laid_tiles").error(
                "bad-value",
                f"this lays {counted(held - kind.count, f'`{kind.name}` tile')}, and the game has {held}",
                "lay fewer, or raise the count: laid tiles come out of the mix",
            )
    yield from _laid_tile_faults(game, race)
    yield from unread_ground(game, game.named(BOARD), ["blocks"])
    for component in (race.trench_tiles, race.tunnel_tiles):
        yield from unread_figures(game, component)


def _laid_tile_faults(game: Game, race: TileRace) -> Iterator[Finding]:
    field = f"choose a square from {Square(0, 1)} to {Square(race.columns - 1, race.field_rows)}"
    for square, text in race.rules.laid_tiles.items():
        place, tile = game.place("rules", "laid_tiles", str(square)), race.laid.get(square)
        if not tile:
            hint = suggest(_key_and_turn(text)[0], [kind.name for kind in race.kinds])
            message = (
                f"`{text}` is not {race.words.a_path} tile, nor one followed by a turn of 90, 180 or 270"
            )
            yield place.error("unknown-name", message, hint)
        elif square.column >= race.columns or not 0 < square.row <= race.field_rows:
            message = f"{square} is not on the field between the {race.words.homes}"
            yield place.error("bad-value", message, field)
        elif square in race.blocked:
            yield place.error("bad-value", f"{square} is {race.blocked[square]}, which takes no tile", field)
        elif any(
            square.row == row and COMPASS.index(edge) in segment
            for row, edge in ((1, "S"), (race.field_rows, "N"))
            for segment in tile.segments
        ):
            message = (
                f"the tile on {square} opens on {race.words.a_home}, "
                f"so it would be {race.words.a_path} that nobody had {race.words.built}"
            )
            yield place.error("bad-value", message, "turn it, or lay it a row further out")


SCHEMA = EngineSchema(
    rules=TileRaceRules,
    roles={
        BOARD: Role("board"),
        TRENCH_TILES: Role("tiles", {"outlet": NoFigures, "plain": NoFigures}),
        TUNNEL_TILES: Role("tiles"),
    },
    sides=SIDES,
    faults=_faults,
    takes_any_names=True,
)
