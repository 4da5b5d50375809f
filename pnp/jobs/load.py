"""Loads a game, with the families of rules at hand."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pnp.games.family import families
from pnp.spec.changes import Change, as_typed, dotted, read_changes, with_change
from pnp.spec.document import KeyPath
from pnp.spec.game import Game
from pnp.spec.loader import Engines, make_game
from pnp.spec.locate import locate
from pnp.spec.reader import read_document

GameLike = Game | str | Path


def engines() -> Engines:
    return {name: partial(getattr, family, "schema") for name, family in families().items()}


def load(
    game: GameLike, *, values: Mapping[str, Any] | None = None, counts: Mapping[str, Any] | None = None
) -> Game:
    """Reads a spec, its folder, a spreadsheet, or a game by name. Raises InputError with every mistake.

    `values` and `counts` are `--set` and `--count`: `load("the-trenches", counts={"runner": 4})`.
    """
    document, faults = (game.document, []) if isinstance(game, Game) else read_document(locate(game))
    document, option_faults = read_changes(document, values or {}, counts or {})
    return make_game(document, engines(), faults + option_faults)


def as_game(game: GameLike) -> Game:
    return game if isinstance(game, Game) else load(game)


def changed(game: Game, values: Mapping[KeyPath, Any]) -> Game:
    """The same game with other values at these YAML paths. No file is read or written."""
    document = game.document
    for path, value in values.items():
        document = with_change(document, Change(path, as_typed(value), f"--set {dotted(path)}={value}"))
    return make_game(document, engines())
