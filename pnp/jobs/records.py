"""Saves a game that was played, with the rules that it was played by, and takes one up again."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import InputError, Place, counted
from pnp.files import bundled
from pnp.jobs.load import changed, load
from pnp.jobs.matches import match_of, playing_family
from pnp.spec.editing.changes import as_typed
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.reading.text_files import shown

if TYPE_CHECKING:
    from pnp.play.record import Record
    from pnp.play.session import Session


def record_of(game: Game, session: "Session", players: tuple[str, ...] | None = None) -> "Record":
    """`players` names who sat in each seat, if they were not the match's bots."""
    from pnp.play.record import FORMAT, Record, action_words, ending_of

    layout = session.match.layout(session.number)
    is_bundled = game.file.resolve().is_relative_to(bundled("specs").resolve())
    components, roles = (
        game.document.data["components"],
        map(game.named, playing_family(game).schema.roles_in(game)),
    )
    return Record(
        format=FORMAT,
        game=game.name if is_bundled else Path(shown(game.file.resolve())).as_posix(),
        seed=session.match.seed,
        number=session.number,
        players=players or session.bots,
        solo=session.match.solo,
        layout=session.engine.layout_words(layout) if layout else None,
        ending=ending_of(session),
        actions=action_words(session),
        rules=game.document.data["rules"],
        components={name: components[name] for name in roles if name in components},
    )


def resumed(game: Game, record: "Record", place: Place) -> "tuple[Game, Session]":
    """The game as it was when the record was saved, and a session at the record's last action."""
    from pnp.play.bots.names import RANDOM, with_bars_of
    from pnp.play.record import follow
    from pnp.play.session import Session

    game = _as_saved(game, record, place)
    bots = [with_bars_of(player, RANDOM) for player in record.players]
    layout = None if record.layout is None else _layout(record.layout)
    session = Session(
        match_of(game, bots=bots, seed=record.seed, layout=layout, solo=record.solo), record.number
    )
    follow(session, record, place)
    return game, session


def _layout(words: str) -> Layout:
    """Not through `read_layout`, which would take a stranger's words for the name of a file."""
    pairs = (part.partition("=") for part in words.split())
    return Layout.of(**{key: value.split(",") for key, _, value in pairs})


def _as_saved(game: Game, record: "Record", place: Place) -> Game:
    family = playing_family(game)
    if record.rules.get("engine") != family.name:
        message = f"this is a game of `{record.game}`, whose rules are not those of {game.title}"
        raise InputError(place.error("bad-record", message, "name the game that it was saved from"))
    saved: dict[KeyPath, Any] = {("rules",): record.rules}
    saved |= {("components", name): data for name, data in record.components.items()}
    differing = {path: data for path, data in saved.items() if as_typed(data) != game.document.get(path)}
    for path in game.document.changes:
        if path[:1] in differing or path[:2] in differing:
            message = "a saved game keeps the rules and pieces that it was played with"
            raise InputError(game.place(*path).error("options-conflict", message, "leave this option out"))
    game = changed(game, differing) if differing else game
    if len(record.players) == len(game.seats):
        return game
    if game.document.players is not None:
        message = f"this game was saved with {counted(len(record.players), 'player')}"
        raise InputError(place.error("options-conflict", message, "leave out `--players`"))
    try:
        return load(game, players=len(record.players))
    except InputError as error:
        hint = "name the game that it was saved from"
        raise InputError(place.error("bad-record", error.findings[0].message, hint)) from None
