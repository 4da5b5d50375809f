"""Has the bots play what a verdict needs: the targets, the ladder of skill, and the restrained bots."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pnp.diagnostics import InputError
from pnp.play.bots.names import read_bot
from pnp.play.engine import Engine, LayoutCode
from pnp.play.match import Match
from pnp.play.runner import Runner, first
from pnp.play.tally import Tally
from pnp.playtest.measuring.measures import MEASURES, Goal, first_bot_share, goals, standing
from pnp.playtest.measuring.sequential import Budget, Trial, run_trials
from pnp.playtest.validation.analyst import Effort, Restraint
from pnp.playtest.validation.verdict import Duel, Reading
from pnp.spec.model.game import Game
from pnp.spec.model.targets import Target

CLEAR_EDGE = Target(min=0.55)
"""A bot is the better one if it wins this share of decided games: any less is as level as a fair game."""
_PLAIN_BOT, _STRONG_BOT = "greedy", "search"
_MIRROR_GAMES = 200


@dataclass(frozen=True)
class Budgets:
    """`search` is for any match with a bot that searches; with None, such matches are not played."""

    targets: Budget
    duels: Budget
    search: Budget | None


QUICK = Budgets(targets=Budget(1000, looks=6), duels=Budget(1000, looks=2), search=None)
THOROUGH = Budgets(targets=Budget(16_000, looks=5), duels=Budget(4000, looks=4), search=Budget(50, looks=4))


class Examination:
    def __init__(self, game: Game, engine: Engine, effort: Effort, layouts: tuple[LayoutCode, ...]) -> None:
        self.game, self.engine, self.seed, self.layouts = game, engine, effort.seed, layouts
        self.budgets = THOROUGH if effort.thorough else QUICK
        self.runner = Runner(effort.jobs, effort.progress)
        self.goals = goals(game.targets, untargeted=True)
        self._check_bots()

    def _check_bots(self) -> None:
        """Puts an unknown bot's name at the line of the spec where it was typed."""
        for goal in self.goals:
            try:
                read_bot(self.engine, goal.bot)
            except InputError as error:
                own = ("targets", goal.measure.name, "bots")
                place = self.game.place(*own if self.game.document.get(own) else ("targets", "bots"))
                raise InputError(*(place.error(f.code, f.message, f.hint) for f in error.findings)) from None

    def _budget(self, match: Match, usual: Budget) -> Budget | None:
        """A search with half the usual iterations gets twice the games, and the other way about."""
        iterations = max(read_bot(self.engine, name).iterations for name in match.bots)
        if not iterations:
            return usual
        if not (budget := self.budgets.search):
            return None
        extra_looks = math.floor(math.log2(self.engine.search_iterations / iterations))
        return replace(budget, looks=max(1, budget.looks + extra_looks))

    def _match(self, goal: Goal) -> Match:
        return goal.measure.match(self.engine, goal.bot, self.seed, self.layouts)

    def readings(self) -> Iterator[tuple[tuple[Reading, ...], Tally | None]]:
        """After each look: a reading for every goal, and the first bot's games against itself."""
        trials = {
            goal: Trial(self._match(goal), budget, goal.measure.estimate, goal.target)
            for goal in self.goals
            if (budget := self._budget(self._match(goal), self.budgets.targets))
        }
        self_play = self._match(Goal(MEASURES["turns_mean"], self.game.targets.bots[0], None))
        readings = {goal: Reading(*goal) for goal in self.goals}
        if not trials:
            yield tuple(readings.values()), None
        for outcomes in run_trials(list(trials.values()), self.runner, "Judging the targets"):
            tallies = {}
            for (goal, trial), (tally, estimate) in zip(trials.items(), outcomes, strict=True):
                readings[goal], tallies[trial.match] = Reading(*goal, estimate, tally.games), tally
            yield tuple(readings.values()), tallies.get(self_play)

    def ladder(self) -> tuple[Duel, ...]:
        return self._duels([(_PLAIN_BOT, "random"), (_STRONG_BOT, _PLAIN_BOT)], "Climbing the ladder of bots")

    def restraints(self, restraints: Sequence[Restraint]) -> tuple[Duel, ...]:
        """Where the plain bot cannot beat a scripted strategy, a thorough run lets the strong one try."""
        by_bot = {restraint.bot: restraint for restraint in restraints}
        duels = self._duels([(_PLAIN_BOT, bot) for bot in by_bot], "Trying restrained bots")
        scripted = [duel for duel in duels if duel.opponent in self.engine.strategies]
        unbeaten = [duel.opponent for duel in scripted if duel.standing != "pass"]
        duels += self._duels([(_STRONG_BOT, bot) for bot in unbeaten], "Searching for an answer")
        lengths = {duel.opponent: self._mirror_turns(duel.opponent) for duel in scripted}
        return tuple(
            replace(duel, restraint=by_bot[duel.opponent], mirror_turns=lengths.get(duel.opponent))
            for duel in duels
        )

    def _mirror_turns(self, bot: str) -> float:
        tally = self.runner.play(
            Match(self.engine, (bot, bot), self.seed, self.layouts), first(_MIRROR_GAMES)
        )
        return tally.total("turns") / tally.games

    def _duels(self, pairs: Sequence[tuple[str, str]], task: str) -> tuple[Duel, ...]:
        matches = (Match(self.engine, pair, self.seed, self.layouts, alternate=True) for pair in pairs)
        trials = [
            Trial(match, budget, first_bot_share, CLEAR_EDGE)
            for match in matches
            if (budget := self._budget(match, self.budgets.duels))
        ]
        if not trials:
            return ()
        *_, outcomes = run_trials(trials, self.runner, task)
        return tuple(
            Duel(*trial.match.bots, estimate, tally.games, standing(estimate, CLEAR_EDGE))
            for trial, (tally, estimate) in zip(trials, outcomes, strict=True)
        )
