"""What a tile race reads from a spec."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from pnp.diagnostics import Finding
from pnp.spec.model.boards import Board
from pnp.spec.model.components import Tiles
from pnp.spec.model.engine_schema import EngineSchema, NoFigures, Role, Rules
from pnp.spec.model.game import Game
from pnp.spec.model.paths import PortRing, Segments

SIDES = ("south", "north")
OUTLET_MARK, PLAIN_MARK = "o", "."


class TileRaceRules(Rules):
    hand: int = Field(default=3, ge=1, le=20)
    """Tiles that a player holds between turns."""
    edges: Literal["match", "free"] = "match"
    """Whether openings must meet openings where tunnel tiles touch."""
    turn_limit: int = Field(default=500, ge=1, le=30_000)
    """Simulation calls a draw after this many turns."""

    @property
    def edges_must_match(self) -> bool:
        return self.edges == "match"


@dataclass(frozen=True)
class TileKind:
    name: str
    count: int
    segments: Segments


@dataclass(frozen=True)
class TileRace:
    """Every figure that play depends on."""

    columns: int
    rows: int
    outlets: int
    plains: int
    kinds: tuple[TileKind, ...]
    ring: PortRing
    rules: TileRaceRules

    @property
    def field_rows(self) -> int:
        """The rows between the trenches."""
        return self.rows - len(SIDES)

    @property
    def tiles(self) -> int:
        return sum(kind.count for kind in self.kinds)


def read_race(game: Game) -> TileRace:
    board, tiles = game.components["board"], game.components["tunnel-tiles"]
    assert isinstance(board, Board) and isinstance(tiles, Tiles)
    trench = game.items("trench-tiles")
    kinds = (TileKind(key, item.count, tiles.segments(item)) for key, item in tiles.items.items())
    return TileRace(
        columns=board.columns,
        rows=board.rows,
        outlets=trench["outlet"].count,
        plains=trench["plain"].count,
        kinds=tuple(kinds),
        ring=tiles.ring,
        rules=game.rules_as(TileRaceRules),
    )


def _faults(game: Game) -> Iterator[Finding]:
    race = read_race(game)
    if race.rows < 3:
        yield game.place("components", "board", "rows").error(
            "bad-value", "the board has no field between its two trenches", "give it at least 3 rows"
        )
    if race.ring.ports != 4:
        yield game.place("components", "tunnel-tiles").error(
            "bad-value",
            "a tile race needs square tiles with one port to an edge",
            "remove `shape` and `ports`, or remove `rules` to print the tiles without playing them",
        )
    for kind in race.kinds:
        if not kind.segments:
            yield game.item_place("tunnel-tiles", kind.name).error(
                "missing-key",
                f"the tunnel tile `{kind.name}` has no paths",
                "add some, such as `paths: [NS]`",
            )
        elif sum(map(len, kind.segments)) > len(frozenset().union(*kind.segments)):
            yield game.item_place("tunnel-tiles", kind.name, "paths").error(
                "bad-value",
                f"two paths of `{kind.name}` share an opening, and in a tile race that makes them one",
                "write them as one path: `NES` for `[NE, ES]`",
            )


SCHEMA = EngineSchema(
    rules=TileRaceRules,
    roles={
        "board": Role("board"),
        "trench-tiles": Role("tiles", {"outlet": NoFigures, "plain": NoFigures}),
        "tunnel-tiles": Role("tiles"),
    },
    sides=SIDES,
    faults=_faults,
)
