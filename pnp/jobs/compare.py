"""Compares two versions of a game: their play on the same seeds, and their odds targets."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import NOWHERE, SILENT, InputError, Progress
from pnp.jobs.load import GameLike, as_game, load, load_committed
from pnp.jobs.matches import (
    BotsLike,
    check_run,
    default_games,
    experiment_goals,
    long_run,
    match_of,
    proved_errors,
    unsimulated,
)
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike
from pnp.spec.reading.text_files import shown

if TYPE_CHECKING:
    from pnp.playtest.experiments.comparison import Comparison

GAMES = 8_000


def compare(
    game: GameLike,
    other: GameLike | None = None,
    *,
    players: int | None = None,
    encoding: str | None = None,
    values: Mapping[str, Any] | None = None,
    counts: Mapping[str, Any] | None = None,
    games: int | None = None,
    bots: BotsLike | None = None,
    seed: int = 0,
    layout: LayoutLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> "Comparison":
    """`game` with `other`, or with itself after `values` and `counts`, or else with its last git commit.

    Given only a `layout` that places terrain, it compares the board without that terrain and with it.
    Each version plays `games` games: 8,000 unless told, or 100 with a bot that searches.
    Unless `bots` are named, the rest of the panel plays a share of that.
    """
    check_run(seed=seed, games=games, jobs=jobs)
    game = as_game(game, players, encoding)
    is_alone = other is None and not values and not counts
    laid, set_up = laid_out(game, layout) if is_alone else (game, layout)
    if laid is not game:
        before, after, layout = game, laid, set_up
        names = _name(game), f"{_name(game)} with the layout's terrain"
    elif is_alone:
        before, after, names = load_committed(game), game, (f"{_name(game)} as last committed", _name(game))
    else:
        before, after = (
            game,
            load(
                game if other is None else other,
                values=values,
                counts=counts,
                players=players,
                encoding=encoding,
            ),
        )
        names = _name(before), _name(after)

    from pnp.playtest.experiments.comparison import Comparison, edits, exact_shifts, shifts
    from pnp.playtest.experiments.exact_odds import exact_readings, has_odds_alone

    changes = tuple(edits(before.document.data, after.document.data))
    exact = tuple(exact_shifts(exact_readings(before), exact_readings(after)))
    if has_odds_alone(after):
        return Comparison(*names, (), seed, 0, all(s.verdict == "same" for s in exact), changes, exact, ())
    matches = [match_of(version, bots=bots, seed=seed, layout=layout) for version in (before, after)]

    if matches[0].engine.seats != matches[1].engine.seats:
        message = "these two games seat different numbers of players"
        raise InputError(NOWHERE.error("bad-option", message, "give `--players` a number that both take"))

    from pnp.playtest.experiments.versions import Version, VersionMeter

    table = matches[0].bots
    games = games or default_games(matches[0], GAMES)
    same_play = matches[0].fingerprint == matches[1].fingerprint
    versions = [Version(match.engine, match.layouts) for match in matches]
    with long_run("compare", jobs, scheduler, progress) as runner:
        meter = VersionMeter(runner, experiment_goals(after, matches, with_panel=bots is None), seed, table)
        found = list(shifts(meter, versions[0], versions[0 if same_play else 1], games))
    own, panel = (tuple(s for s in found if s.after.decides == decides) for decides in (True, False))
    unplayed = {finding.message: finding for version in (before, after) for finding in unsimulated(version)}
    findings = (*proved_errors(after), *unplayed.values())
    return Comparison(*names, table, seed, games, same_play, changes, own + exact, panel, findings)


def _name(game: Game) -> str:
    return shown(game.file) + (" with changes" if game.document.changes else "")
