"""Loads a game, with the families of rules at hand."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pnp.diagnostics import Place
from pnp.games.family import families
from pnp.spec.editing.changes import Change, as_typed, dotted, read_changes, with_change
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game
from pnp.spec.reading.loader import Engines, make_game
from pnp.spec.reading.locate import locate
from pnp.spec.reading.reader import TABLE_KEYS, Fetch, committed_bytes, read_document, with_tables
from pnp.spec.reading.text_files import known_encoding, read_bytes

GameLike = Game | str | Path


def engines() -> Engines:
    return {name: partial(getattr, family, "schema") for name, family in families().items()}


def load(
    game: GameLike,
    *,
    values: Mapping[str, Any] | None = None,
    counts: Mapping[str, Any] | None = None,
    players: int | None = None,
    encoding: str | None = None,
) -> Game:
    """Reads a spec, its folder, a table, or a game by name. Raises InputError with every mistake.

    `values` and `counts` are `--set` and `--count`: `load("the-trenches", counts={"runner": 4})`.
    `players` defaults to the fewest that the game takes. `encoding` is that of the files not in UTF-8.
    """
    values, counts = values or {}, counts or {}
    if encoding is not None:
        encoding = known_encoding(encoding, Place(excerpt=f"--encoding {encoding}"))
    if not isinstance(game, Game):
        return _read(locate(game), values, counts, players, encoding, read_bytes)
    players = game.document.players if players is None else players
    encoding = encoding or game.document.encoding
    if any(map(_picks_a_table, values)) or encoding != game.document.encoding:
        earlier = {dotted(path): value for path, value in game.document.changes.items()}
        return _read(game.file, {**earlier, **values}, counts, players, encoding, read_bytes)
    document, faults = read_changes(game.document, values, counts)
    return make_game(replace(document, players=players), engines(), faults)


def _picks_a_table(name: str) -> bool:
    return re.match(rf"components\.[^.]+\.({'|'.join(TABLE_KEYS)})(\.|$)", name) is not None


def _read(
    file: Path,
    values: Mapping[str, Any],
    counts: Mapping[str, Any],
    players: int | None,
    encoding: str | None,
    fetch: Fetch,
) -> Game:
    # Tables are chosen before they are read, and their rows can be changed only afterwards.
    early = {name: value for name, value in values.items() if _picks_a_table(name)}
    late = {name: value for name, value in values.items() if name not in early}
    document, spec_faults = read_document(file, fetch, encoding)
    document, early_faults = read_changes(document, early, {})
    document, table_faults = with_tables(document, fetch)
    document, late_faults = read_changes(document, late, counts)
    faults = spec_faults + early_faults + table_faults + late_faults
    return make_game(replace(document, players=players), engines(), faults)


def load_committed(game: Game) -> Game:
    """The game as its last git commit has it."""
    return _read(game.file, {}, {}, game.document.players, game.document.encoding, committed_bytes)


def as_game(game: GameLike, players: int | None = None, encoding: str | None = None) -> Game:
    is_ready = players is None and encoding is None
    return game if isinstance(game, Game) and is_ready else load(game, players=players, encoding=encoding)


def changed(game: Game, values: Mapping[KeyPath, Any]) -> Game:
    """The same game with other values at these YAML paths. No file is read or written."""
    document = game.document
    for path, value in values.items():
        document = with_change(document, Change(path, as_typed(value), f"--set {dotted(path)}={value}"))
    return make_game(document, engines())
