"""Writes a verdict as a web page, drawn with the game's own art."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pnp.diagnostics import InputError, Place
from pnp.draw.scenes.artist import SceneArtist
from pnp.files import write_atomically
from pnp.games.family import family_of, has_board
from pnp.jobs.matches import match_of
from pnp.playtest.validation.verdict import Verdict
from pnp.reports.html.page import SampleGame, report_html
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size

_BOARD_SIZE = Size(85, 150)
_STRETCHES = 6  # With the set-up and the end, eight panels.
_CANDIDATE_GAMES = 50


def check_destination(path: Path) -> None:
    """Before the games are played, and so that a slip cannot overwrite a spec."""
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        hint = "give a file name that ends in `.html`"
        raise InputError(Place(str(path)).error("bad-option", "the report is one HTML file", hint))


def write_report(game: Game, verdict: Verdict, path: Path) -> None:
    family, game = family_of(game), laid_out(game, verdict.layout)[0]
    draw = (
        partial(SceneArtist(game, family.art(game)).draw, within=_BOARD_SIZE)
        if family and has_board(game)
        else None
    )
    sample = _sample_game(game, verdict) if verdict.readings else None
    write_atomically(path, report_html(game, verdict, draw, sample).encode(errors="replace"))


def _sample_game(game: Game, verdict: Verdict) -> SampleGame:
    """Of the run's first games, the one of middle length."""
    from pnp.play.runner import first, play_batch
    from pnp.play.session import Session
    from pnp.reports.story import tell

    match = match_of(game, seed=verdict.seed, layout=verdict.layout)
    rows = sorted(play_batch(match, first(_CANDIDATE_GAMES)).rows, key=lambda row: row["turns"])
    session = Session(match, int(rows[len(rows) // 2]["number"]))
    session.play_out()
    story = tell(session)
    shown = [event for event in story.events if event.scene or not has_board(game)]
    set_up = shown[:1]
    middle = [event for event in story.middle[:-1] if event in shown[1:]]
    stretches = (
        middle[len(middle) * n // _STRETCHES : len(middle) * (n + 1) // _STRETCHES] for n in range(_STRETCHES)
    )
    turning_points = [max(reversed(events), key=lambda event: event.weight) for events in stretches if events]
    last = session.view(None).scene if has_board(game) else None
    end = [replace(event, scene=event.scene or last) for event in story.ending[:1]]
    panels = (*set_up, *turning_points, *end)
    return SampleGame(match.bots[0], session.number, panels, story.events)
