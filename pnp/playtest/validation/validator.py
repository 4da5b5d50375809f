"""The stages of a verdict that need play, each sharper than the last."""

from collections.abc import Iterator
from dataclasses import replace

from pnp.diagnostics import has_errors
from pnp.play.engine import Engine
from pnp.play.runner import Runner
from pnp.playtest.validation.analyst import Analyst, Effort
from pnp.playtest.validation.bot_games import BotGames
from pnp.playtest.validation.target_findings import TargetFindings, budget_findings, with_favour
from pnp.playtest.validation.unused_options import dead_weight_findings, restraint_findings
from pnp.playtest.validation.verdict import Verdict
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout


def played_verdicts(
    game: Game, engine: Engine, analyst: Analyst, verdict: Verdict, set_up: Layout | None, effort: Effort
) -> Iterator[Verdict]:
    """`verdict` holds what was proved, and any layout to judge. `set_up` is all of that but its terrain."""
    if layout := verdict.layout:
        with engine.explaining_waits(effort.progress):
            analysis = analyst.judge(set_up, effort) if set_up else analyst.survey(effort)
        yield (verdict := replace(verdict, analysis=analysis).with_findings(analysis.findings))
        if not analysis.is_set_up or has_errors(analysis.findings):
            return
    layouts = (engine.read_layout(set_up),) if set_up else ()
    runner = Runner(effort.jobs, effort.progress)
    games = BotGames(game, engine, runner, effort.seed, thorough=effort.thorough, layouts=layouts)
    for sharper in target_verdicts(game, engine, analyst, games, verdict):
        yield (verdict := sharper)
    if layout or verdict.goal_is_never_reached:  # Then no layout or bot is worth ranking.
        return
    with engine.explaining_waits(effort.progress):
        analysis = analyst.survey(effort)
    yield (verdict := replace(verdict, analysis=analysis).with_findings(analysis.findings))
    yield (verdict := replace(verdict, ladder=games.ladder(), styles=games.styles()))
    restraints = games.restraints(analyst.restraints())
    yield replace(verdict, restraints=restraints).with_findings(
        restraint_findings(restraints, engine.panel[-1])
    )


def target_verdicts(
    game: Game, engine: Engine, analyst: Analyst, games: BotGames, unplayed: Verdict
) -> Iterator[Verdict]:
    """One after each look at the panel's games. No later stage can change whether the game is playable."""
    for readings, self_play in games.readings():
        verdict = replace(unplayed, engine=engine, readings=readings, self_play=self_play)
        findings = [
            *TargetFindings(game, engine, analyst, verdict),
            *budget_findings(game, games.cuts, verdict),
        ]
        if verdict.layout:
            titles = [game.side_title(side) for side in engine.sides]
            verdict = replace(verdict, analysis=with_favour(verdict.analysis, titles, verdict))
        elif self_play and not verdict.goal_is_never_reached:
            findings += dead_weight_findings(game, engine, *next(iter(self_play.items())))
        yield verdict.with_findings(findings)
        if verdict.goal_is_never_reached and not unplayed.ok:
            return  # It is proved that nobody can, so a stronger player would only take longer to show it.
