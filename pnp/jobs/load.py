"""Loads a game, with the families of rules at hand."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pnp.diagnostics import Place
from pnp.games.family import families
from pnp.spec.editing.changes import Change, as_typed, dotted, read_changes, with_change
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game
from pnp.spec.reading.item_sources import SOURCE_KEYS, Fetch, ItemSources, spread_components
from pnp.spec.reading.loader import Engines, make_game
from pnp.spec.reading.locate import locate
from pnp.spec.reading.reader import committed_bytes, read_document, with_rules_file, with_tables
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
    if any(map(_picks_items, values)) or encoding != game.document.encoding:
        earlier = {dotted(path): value for path, value in game.document.changes.items()}
        return _read(game.file, {**earlier, **values}, counts, players, encoding, read_bytes)
    document, faults = read_changes(game.document, values, counts)
    return make_game(replace(document, players=players), engines(), faults)


def _picks_items(name: str) -> bool:
    return re.match(rf"components\.[^.]+\.({'|'.join(SOURCE_KEYS)})(\.|$)", name) is not None


def _read(
    file: Path,
    values: Mapping[str, Any],
    counts: Mapping[str, Any],
    players: int | None,
    encoding: str | None,
    fetch: Fetch,
) -> Game:
    document, faults = read_document(file, fetch, encoding)
    sources, waiting = ItemSources(fetch), dict(values)

    def apply(is_due: Callable[[str], bool], counts: Mapping[str, Any]) -> None:
        nonlocal document
        due = {name: waiting.pop(name) for name in list(waiting) if is_due(name)}
        document, option_faults = read_changes(document, due, counts)
        faults.extend(option_faults)

    # Items are chosen before they are read, and can be changed only afterwards.
    typed = document.get(("components",))
    apply(lambda name: _picks_items(name) and _is_within(name, typed if isinstance(typed, dict) else ()), {})
    apply(partial(_is_within, components=spread_components(document)), {})
    document = sources.spread(document)
    apply(_picks_items, {})
    document, table_faults = with_tables(document, sources)
    faults += table_faults
    apply(lambda name: True, counts)
    document = with_rules_file(document, fetch)
    if document.is_of_pictures:
        from pnp.jobs.picture_deck import sized_for_its_pictures

        document = sized_for_its_pictures(document)
    return make_game(replace(document, players=players), engines(), faults)


def _is_within(name: str, components: Iterable[str]) -> bool:
    return name.startswith(tuple(f"components.{component}." for component in components))


def load_committed(game: Game) -> Game:
    """The game as its last git commit has it."""
    return _read(game.file, {}, {}, game.document.players, game.document.encoding, committed_bytes)


def as_game(game: GameLike, players: int | None = None, encoding: str | None = None) -> Game:
    is_ready = players is None and encoding is None
    return game if isinstance(game, Game) and is_ready else load(game, players=players, encoding=encoding)


def changed(game: Game, values: Mapping[KeyPath, Any]) -> Game:
    """The same game with other values at these YAML paths. No file is written."""
    if any(_picks_items(dotted(path)) for path in values):
        return load(game, values={dotted(path): value for path, value in values.items()})
    document = game.document
    for path, value in values.items():
        document = with_change(document, Change(path, as_typed(value), f"--set {dotted(path)}={value}"))
    return make_game(document, engines())
