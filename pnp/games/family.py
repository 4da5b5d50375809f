"""Finds a family of rules and its parts.

A family is a package beside this file that has a `schema.py`, named as its `engine` with `_` for `-`. Each
part is a module of that package, imported on first use, so that printing a game never loads numba.
"""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from pnp.diagnostics import Finding
from pnp.spec.model.engine_schema import EngineSchema
from pnp.spec.model.game import Game

if TYPE_CHECKING:
    from pnp.draw.art.game_art import GameArt
    from pnp.play.engine import Engine
    from pnp.playtest.validation.analyst import Analyst


@dataclass(frozen=True)
class Family:
    name: str

    def _part(self, module: str, attribute: str) -> Any:
        package = self.name.replace("-", "_")
        return getattr(importlib.import_module(f"{__package__}.{package}.{module}"), attribute)

    @property
    def schema(self) -> EngineSchema:
        return cast(EngineSchema, self._part("schema", "SCHEMA"))

    def art(self, game: Game) -> "GameArt":
        return cast("GameArt", self._part("art", "Art")(game))

    def prove(self, game: Game) -> list[Finding]:
        """The checks that need no play. Plain Python: they run in every build."""
        return list(self._part("proofs", "prove")(game))

    def engine(self, game: Game) -> "Engine":
        return cast("Engine", self._part("engine", "make_engine")(game))

    def analyst(self, game: Game) -> "Analyst":
        return cast("Analyst", self._part("analysis", "make_analyst")(game))


def families() -> dict[str, Family]:
    names = sorted(
        schema.parent.name.replace("_", "-") for schema in Path(__file__).parent.glob("*/schema.py")
    )
    return {name: Family(name) for name in names}


def family_of(game: Game) -> Family | None:
    return Family(game.rules.engine) if game.rules else None


def art_of(game: Game) -> "GameArt":
    """Its family's, or the plain art of a game with no rules."""
    from pnp.draw.art.game_art import GameArt

    return family.art(game) if (family := family_of(game)) else GameArt(game)
