"""Plays a game, and counts its odds targets, at every step of one or two of its values."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pnp.diagnostics import NOWHERE, SILENT, Finding, InputError, Place, PnpError, Progress
from pnp.files import write_atomically
from pnp.jobs.load import GameLike, as_game, changed
from pnp.jobs.matches import (
    BotsLike,
    check_run,
    default_games,
    experiment_goals,
    long_run,
    match_of,
    playing_family,
    proved_errors,
    unsimulated,
    varied,
)
from pnp.spec.editing.saving import refuse_to_overwrite
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike
from pnp.spec.model.tuning import Axis

if TYPE_CHECKING:
    from pnp.play.match import Match
    from pnp.playtest.experiments.sweep import Sweep
    from pnp.playtest.measuring.readings import Reading

    Readings = tuple[Reading, ...]

GAMES = 2_000
MAX_POINTS = 1_000
_PLOT_FORMATS = ("png", "svg", "pdf")


class _Step(NamedTuple):
    """One version before any play: its match, if it can be played, and its odds targets."""

    values: dict[str, str]
    match: "Match | None"
    odds: "Readings"
    findings: tuple[Finding, ...]


def sweep(
    game: GameLike,
    *,
    players: int | None = None,
    vary: Mapping[str, Any],
    games: int | None = None,
    bots: BotsLike | None = None,
    seed: int = 0,
    layout: LayoutLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    csv: str | Path | None = None,
    plot: str | Path | None = None,
    progress: Progress = SILENT,
) -> "Sweep":
    """`vary` is `{"curve": "4..20"}` or `{"rules.hand": [2, 3, 4]}`, with one entry or two.

    Each point plays `games` games on the same seeds: 2,000 unless told, or 100 with a bot that searches.
    Unless `bots` are named, the rest of the panel plays a share of that.
    """
    check_run(seed=seed, games=games, jobs=jobs)
    game = loaded = as_game(game, players)
    refuse_to_overwrite(game, csv, plot)

    from pnp.playtest.experiments.exact_odds import has_odds_alone
    from pnp.playtest.experiments.sweep import Point, Sweep
    from pnp.playtest.experiments.versions import Version, VersionMeter

    if not has_odds_alone(game):
        playing_family(game)
    axes = _axes(game, vary)
    plot_format = None if plot is None else _plot_format(Path(plot))
    tried = {axis.name: axis.choices for axis in axes}
    steps = [_step(game, axes, values, bots, layout) for values in product(*tried.values())]
    if not any(step.match or step.odds for step in steps):
        raise InputError(*steps[0].findings)

    def finished(table: tuple[str, ...], games: int, played: "Mapping[Match | None, Readings]") -> "Sweep":
        from pnp.reports.sweep_csv import sweep_csv

        points = (Point(step.values, played.get(step.match, ()) + step.odds, step.findings) for step in steps)
        result = Sweep(loaded.name, loaded.title, table, seed, games, tried, tuple(points))
        if csv is not None:
            write_atomically(Path(csv), sweep_csv(result))
        if plot is not None and plot_format:
            from pnp.reports import sweep_plot

            write_atomically(Path(plot), sweep_plot.plot(result, plot_format))
        return result

    if not (matches := [step.match for step in steps if step.match]):
        return finished((), 0, {})
    table = matches[0].bots
    games = games or default_games(matches[0], GAMES)
    versions = {match: Version(match.engine, match.layouts) for match in matches}
    with long_run("sweep", jobs, scheduler, progress) as runner:
        meter = VersionMeter(runner, experiment_goals(game, matches, with_panel=bots is None), seed, table)
        meter.top_up(((version, games) for version in versions.values()), "Sweeping")
        # Inside the run, so that the games are not lost if a file cannot be written.
        return finished(table, games, {match: meter.readings(version) for match, version in versions.items()})


def _axes(game: Game, vary: Mapping[str, Any]) -> list[Axis]:
    if len(vary) not in (1, 2):
        hint = "give `--vary` once or twice, as in `--vary rules.hand=2..5`; `pnp tune` searches more at once"
        raise InputError(NOWHERE.error("bad-option", "a sweep varies one value or two", hint))
    axes = varied(game, vary)
    if (points := math.prod(len(axis.choices) for axis in axes)) > MAX_POINTS:
        message = f"this sweep has {points:,} points, and the most is {MAX_POINTS:,}"
        raise InputError(NOWHERE.error("bad-option", message, "take steps, as in `4..40:4`"))
    return axes


def _plot_format(path: Path) -> str:
    if (suffix := path.suffix.lower().lstrip(".")) in _PLOT_FORMATS:
        return suffix
    hint = "end its name in " + " or ".join(f".{suffix}" for suffix in _PLOT_FORMATS)
    raise InputError(
        Place(str(path)).error("bad-option", "a plot cannot be saved as this kind of file", hint)
    )


def _step(
    game: Game, axes: Sequence[Axis], values: Sequence[str], bots: BotsLike | None, layout: LayoutLike | None
) -> _Step:
    """A step that cannot be played is a row that says why, and does not end the sweep."""
    from pnp.playtest.experiments.exact_odds import exact_readings, has_odds_alone

    named = {axis.name: value for axis, value in zip(axes, values, strict=True)}
    try:
        version = changed(game, {axis.path: named[axis.name] for axis in axes})
        if has_odds_alone(version):
            return _Step(named, None, exact_readings(version), ())
        findings = (*proved_errors(version), *unsimulated(version))
        return _Step(named, match_of(version, bots=bots, layout=layout), exact_readings(version), findings)
    except PnpError as error:
        return _Step(named, None, (), error.findings)
