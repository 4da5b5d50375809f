"""Says whether a game, or one layout of it, is playable."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import SILENT, CheckError, Finding, Progress, has_errors
from pnp.draw.pieces import pieces_of
from pnp.games.family import Family, art_of, family_of
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.matches import check_run, playing_family
from pnp.jobs.print_options import printable_size
from pnp.jobs.proofs import prove
from pnp.playtest.validation.analyst import Effort
from pnp.playtest.validation.findings import (
    odds_findings,
    odds_readings,
    restraint_findings,
    target_findings,
    with_favour,
)
from pnp.playtest.validation.verdict import Verdict
from pnp.spec.model.game import Game
from pnp.spec.model.layout import LayoutLike, read_layout

_SEVERITIES = ("error", "warning", "note")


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
    verdict = _proved(game, effort, family)
    if layout is not None:
        playing_family(game)
        verdict = replace(verdict, layout=read_layout(game, layout))
    if family:
        yield verdict
        try:
            for sharper in _played(game, family, verdict, effort):
                yield (verdict := sharper)
        except CheckError as unplayable:
            verdict = _with(verdict, unplayable.findings)
    yield replace(verdict, complete=True)


def _with(verdict: Verdict, findings: Iterable[Finding]) -> Verdict:
    merged = dict.fromkeys([*verdict.findings, *findings])
    return replace(verdict, findings=tuple(sorted(merged, key=lambda f: _SEVERITIES.index(f.severity))))


def _proved(game: Game, effort: Effort, family: Family | None) -> Verdict:
    odds = odds_readings(game)
    pieces = pieces_of(game, art_of(game))
    findings = [*game.notes, *prove(game, pieces, printable_size(game)), *odds_findings(game, odds)]
    if not family and (names := list(game.targets.named)):
        message = f"`{names[0]}` is measured by play, and this game has no `rules` for bots to play by"
        hint = "remove this target, or add `rules`; a target under `odds` needs none"
        findings.append(game.place("targets", names[0]).warning("target-needs-rules", message, hint))
    return _with(Verdict(game.name, game.title, effort.seed, effort.thorough, (), odds=odds), findings)


def _played(game: Game, family: Family, verdict: Verdict, effort: Effort) -> Iterator[Verdict]:
    from pnp.play.compiled.compiling import announcing_compilation
    from pnp.playtest.validation.bot_games import Examination

    analyst, layout = family.analyst(game), verdict.layout
    if layout:
        with announcing_compilation(effort.progress):
            analysis = analyst.judge(layout, effort)
        yield (verdict := _with(replace(verdict, analysis=analysis), analysis.findings))
        if not analysis.is_set_up or has_errors(analysis.findings):
            return
    engine = family.engine(game)
    examination = Examination(game, engine, effort, (engine.read_layout(layout),) if layout else ())
    unplayed, titles = verdict, [game.side_title(side) for side in engine.sides]
    for readings, self_play in examination.readings():
        verdict = replace(unplayed, readings=readings, self_play=self_play)
        if layout:
            verdict = replace(verdict, analysis=with_favour(analysis, titles, readings))
        yield (verdict := _with(verdict, target_findings(game, analyst, verdict)))
    if layout:
        return
    with announcing_compilation(effort.progress):
        analysis = analyst.survey(effort)
    yield (verdict := _with(replace(verdict, analysis=analysis), analysis.findings))
    if verdict.self_play and not verdict.self_play.decided:
        return  # No bot can beat another at a game that nobody wins.
    ladder, restraints = examination.ladder(), examination.restraints(analyst.restraints())
    yield _with(replace(verdict, ladder=ladder, restraints=restraints), restraint_findings(restraints))
