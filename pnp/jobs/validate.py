"""Says whether a game, or one layout of it, is playable."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import SILENT, CheckError, Finding, Progress
from pnp.draw.pieces import pieces_of
from pnp.games.family import Family, art_of, family_of
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.matches import check_run, playing_family
from pnp.jobs.print_options import printable_size
from pnp.jobs.proofs import prove
from pnp.playtest.proofs.board_checks import board_findings
from pnp.playtest.validation.analyst import Effort
from pnp.playtest.validation.odds_targets import odds_findings, odds_readings
from pnp.playtest.validation.verdict import Verdict
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike, read_layout


def validate(
    game: GameLike,
    *,
    players: int | None = None,
    layout: LayoutLike | None = None,
    seed: int = 0,
    thorough: bool = False,
    report: str | Path | None = None,
    jobs: int | None = None,
    progress: Progress = SILENT,
) -> Verdict:
    """Proves what can be proved, has bots play for the rest, and writes an HTML page to `report` if asked.

    A game that fails is not an exception: see the verdict's `ok` and `findings`.
    """
    check_run(seed=seed, jobs=jobs)
    game = as_game(game, players)
    if report is not None:
        from pnp.jobs.report import check_destination, write_report

        check_destination(Path(report))
    *_, verdict = verdicts(game, layout, Effort(seed, thorough, jobs, progress))
    if report is not None:
        write_report(game, verdict, Path(report))
    return verdict


def verdicts(game: Game, layout: LayoutLike | None, effort: Effort) -> Iterator[Verdict]:
    """Ever sharper verdicts: the proofs, one for each look at the games, and last of all a `complete` one."""
    family = family_of(game)
    layout = None if layout is None else read_layout(game, layout)
    game, set_up = laid_out(game, layout)
    if set_up:
        playing_family(game)
    verdict = replace(_proved(game, effort, family), layout=layout)
    if family:
        yield verdict
        from pnp.playtest.validation.validator import played_verdicts

        try:
            engine, analyst = family.engine(game), family.analyst(game)
            for sharper in played_verdicts(game, engine, analyst, verdict, set_up, effort):
                yield (verdict := sharper)
        except CheckError as unplayable:
            verdict = verdict.with_findings(unplayable.findings)
    yield replace(verdict, complete=True)


def _proved(game: Game, effort: Effort, family: Family | None) -> Verdict:
    odds = odds_readings(game)
    pieces = pieces_of(game, art_of(game))
    findings = [*game.notes, *prove(game, pieces, printable_size(game)), *odds_findings(game, odds)]
    findings += board_findings(game)
    if not family:
        findings.append(_not_played(game))
    if not family and (names := list(game.targets.named)):
        message = f"`{names[0]}` is measured by play, and this game has no `rules` for bots to play by"
        hint = "remove this target, or add `rules`; a target under `odds` needs none"
        findings.append(game.place("targets", names[0]).warning("target-needs-rules", message, hint))
    return Verdict(game.name, game.title, effort.seed, effort.thorough, (), odds=odds).with_findings(findings)


def _not_played(game: Game) -> Finding:
    return game.place("rules").finding(
        "note",
        "not-played",
        "this game has no `rules`, so nothing is known of how it plays",
        "only its pieces and any `odds` were checked; bots can play it once it has `rules`",
    )
