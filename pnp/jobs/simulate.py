"""Has the bots play a game many times."""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.diagnostics import SILENT, Progress
from pnp.export.csv_table import csv_rows, csv_table
from pnp.files import replacing
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.matches import BotsLike, check_run, default_games, match_of, tell_proved_errors
from pnp.spec.editing.saving import refuse_to_overwrite
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.layout import LayoutLike

if TYPE_CHECKING:
    from pnp.playtest.measuring.summary import Simulation

GAMES = 10_000


def simulate(
    game: GameLike,
    *,
    players: int | None = None,
    games: int | None = None,
    bots: BotsLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    layout: LayoutLike | None = None,
    alternate: bool = False,
    solo: bool = False,
    csv: str | Path | None = None,
    progress: Progress = SILENT,
) -> "Simulation":
    """Plays `games` games: 10,000 unless told, or 100 with a bot that searches. `csv` gets a row for each.

    The same seed gives the same games whatever `jobs` is. Ctrl-C ends the run early, with the results so far.
    """
    check_run(seed=seed, games=games, jobs=jobs)
    game = as_game(game, players)
    refuse_to_overwrite(game, csv)
    game, layout = laid_out(game, layout)
    match = match_of(game, bots=bots, seed=seed, layout=layout, alternate=alternate, solo=solo)
    tell_proved_errors(game, progress)

    from pnp.play.runner import Runner, first
    from pnp.play.tally import Tally
    from pnp.playtest.measuring.summary import summarise
    from pnp.reports.games_csv import game_rows, header

    games = games or default_games(match, GAMES)
    tally, interrupted = Tally.empty(), False
    with ExitStack() as stack:
        rows = None if csv is None else stack.enter_context(replacing(Path(csv)))
        if rows:
            rows.write(csv_table(header(match), ()))
        batches = stack.enter_context(closing(Runner(jobs, progress).batches(match, first(games))))
        started_s = time.perf_counter()
        try:
            for batch in batches:
                lines = csv_rows(game_rows(match, batch)) if rows else b""
                tally += Tally.of(batch)
                if rows:
                    rows.write(lines)
                progress.advance("Playing", tally.games, games)
        except KeyboardInterrupt:
            interrupted = True
        seconds = time.perf_counter() - started_s
    return summarise(game, match, tally, seconds, interrupted=interrupted)
