"""Finds a family of rules and its parts.

A family is a package in `pnp.games` that has a `schema.py` and an `engine.py`, named as its `engine` with `_`
for `-`. Its other parts are optional. Each is imported on first use, so that printing never loads numba.
"""

import importlib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import pnp.games
from pnp.diagnostics import Finding
from pnp.spec.maps.reading import grid_boards
from pnp.spec.model.engine_schema import EngineSchema
from pnp.spec.model.game import Game

if TYPE_CHECKING:
    from pnp.draw.art.game_art import GameArt
    from pnp.games.layout_editor import LayoutEditor
    from pnp.play.engine import Engine
    from pnp.playtest.validation.analyst import Analyst


@dataclass(frozen=True)
class Family:
    """One kind of rules. Each of its parts is imported only when it is asked for."""

    name: str

    def _part(self, module: str, attribute: str) -> Any:
        """None where the family has no such module."""
        package = f"{__package__}.{self.name.replace('-', '_')}"
        is_there = find_spec(f"{package}.{module.partition('.')[0]}")
        return is_there and getattr(importlib.import_module(f"{package}.{module}"), attribute)

    @property
    def schema(self) -> EngineSchema:
        return cast(EngineSchema, self._part("schema", "SCHEMA"))

    def engine(self, game: Game) -> "Engine":
        return cast("Engine", self._part("engine", "make_engine")(game))

    def art(self, game: Game) -> "GameArt":
        from pnp.draw.art.game_art import GameArt

        return cast(GameArt, (self._part("art", "Art") or GameArt)(game))

    def prove(self, game: Game) -> list[Finding]:
        """The checks that need no play. Plain Python: they run in every build."""
        return list(prove(game)) if (prove := self._part("proofs", "prove")) else []

    def analyst(self, game: Game) -> "Analyst":
        from pnp.playtest.validation.analyst import Analyst

        return make(game) if (make := self._part("analysis.analyst", "make_analyst")) else Analyst()

    @property
    def has_layout_editor(self) -> bool:
        """Known without importing it, which may load numba."""
        return find_spec(f"{__package__}.{self.name.replace('-', '_')}.layout_editor") is not None

    def layout_editor(self, game: Game) -> "LayoutEditor | None":
        return make(game) if (make := self._part("layout_editor", "make_layout_editor")) else None


def families() -> dict[str, Family]:
    schemas = (schema for folder in pnp.games.__path__ for schema in Path(folder).glob("*/schema.py"))
    return {name: Family(name) for name in sorted(s.parent.name.replace("_", "-") for s in schemas)}


def family_of(game: Game) -> Family | None:
    return Family(game.rules.engine) if game.rules else None


def art_of(game: Game) -> "GameArt":
    """Its family's, or the plain art of a game with no rules."""
    from pnp.draw.art.game_art import GameArt

    return family.art(game) if (family := family_of(game)) else GameArt(game)


def has_board(game: Game) -> bool:
    """Whether its rules play on a board, so that a position can be drawn."""
    family = family_of(game)
    is_used = family is not None and "board" in family.schema.roles_in(game)
    return is_used and game.named("board") in grid_boards(game)
