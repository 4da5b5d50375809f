"""Plays two versions of a game on the same seeds."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import SILENT, Progress
from pnp.jobs.load import GameLike, as_game, load, load_committed
from pnp.jobs.matches import BotsLike, check_run, default_games, long_run, match_of, proved_errors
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
    values: Mapping[str, Any] | None = None,
    counts: Mapping[str, Any] | None = None,
    games: int | None = None,
    bots: BotsLike = "greedy",
    seed: int = 0,
    layout: LayoutLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> "Comparison":
    """`game` with `other`, or with itself after `values` and `counts`, or else with its last git commit.

    Each version plays `games` games: 8,000 unless told, or 100 with a `search` bot.
    """
    check_run(seed=seed, games=games, jobs=jobs)
    game = as_game(game, players)
    if other is None and not values and not counts:
        before, after, names = load_committed(game), game, (f"{_name(game)} as last committed", _name(game))
    else:
        before, after = (
            game,
            load(game if other is None else other, values=values, counts=counts, players=players),
        )
        names = _name(before), _name(after)
    matches = [match_of(version, bots=bots, seed=seed, layout=layout) for version in (before, after)]

    from pnp.playtest.experiments.comparison import Comparison, edits, shifts
    from pnp.playtest.experiments.versions import Gauge, Version, every_measure

    pair = matches[0].bots
    games = games or default_games(matches[0], GAMES)
    same_play = matches[0].fingerprint == matches[1].fingerprint
    versions = [Version(match.engine, match.layouts) for match in matches]
    with long_run("compare", jobs, scheduler, progress) as runner:
        gauge = Gauge(runner, every_measure(after.targets, pair[0]), seed, pair[1])
        found = shifts(gauge, versions[0], versions[0 if same_play else 1], games)
    changes = tuple(edits(before.document.data, after.document.data))
    return Comparison(*names, pair, seed, games, same_play, changes, found, proved_errors(after))


def _name(game: Game) -> str:
    return shown(game.file) + (" with changes" if game.document.changes else "")
