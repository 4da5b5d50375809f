"""Has the bots play what a verdict needs: the targets, each other, and bots that give something up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from pnp.diagnostics import InputError
from pnp.play.bots.names import RANDOM, read_bot, with_bars_of
from pnp.play.engine import Engine, LayoutCode
from pnp.play.match import Match, duel, self_play
from pnp.play.runner import Runner, first
from pnp.play.tally import Tally
from pnp.playtest.measuring.budgets import Budget, slowness
from pnp.playtest.measuring.measures import first_bot_share
from pnp.playtest.measuring.readings import Goal, Reading, deciding_bots, goals
from pnp.playtest.measuring.sequential import Trial, run_trials
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation.analyst import Restraint
from pnp.playtest.validation.verdict import Duel, clear_edge
from pnp.spec.model.game import Game

_MIRROR_GAMES = 200
_MIN_SEARCH_GAMES = 10
"""Where fewer than this can be afforded, they would show nothing, and are not played."""
_DUEL_SHARE = 0.3
"""Of the games that a bot which searches plays against itself."""


@dataclass(frozen=True)
class Budgets:
    """The games of one verdict. `targets` is for a bot that decides, and `panel` for the others.

    A bot that searches starts with `search_share` of the engine's `search_games`, and has `search_looks`.
    The strongest bot gives its opinion of up to `second_opinions` restraints.
    """

    targets: Budget
    panel: Budget
    duels: Budget
    search_share: float
    search_looks: int
    second_opinions: int


QUICK = Budgets(Budget(1000, 6), Budget(2000), Budget(500, 2), 1, search_looks=1, second_opinions=2)
THOROUGH = Budgets(Budget(16_000, 5), Budget(16_000), Budget(4000, 4), 5, search_looks=3, second_opinions=10)


def check_target_bots(game: Game, engine: Engine) -> None:
    """Puts an unknown bot's name at the line of the spec where it was typed."""
    for goal in goals(engine, game.targets):
        try:
            read_bot(engine, goal.bot)
        except InputError as error:
            own = ("targets", goal.measure.name, "bots")
            place = game.place(*own if game.document.get(own) else ("targets", "bots"))
            raise InputError(*(place.error(f.code, f.message, f.hint) for f in error.findings)) from None


class BotGames:
    """Plays the games of one verdict.

    `cuts` holds, for each bot whose games are slow, how many times fewer of them it plays.
    """

    def __init__(
        self,
        game: Game,
        engine: Engine,
        runner: Runner,
        seed: int,
        *,
        thorough: bool = False,
        layouts: tuple[LayoutCode, ...] = (),
    ) -> None:
        check_target_bots(game, engine)
        self._targets, self._engine, self._runner = game.targets, engine, runner
        self._options: dict[str, Any] = {"seed": seed, "layouts": layouts}
        self._budgets = THOROUGH if thorough else QUICK
        self._slowness: dict[str, float] = {}

    @property
    def cuts(self) -> dict[str, float]:
        return {
            bot: times for bot, times in self._slowness.items() if bot in self._engine.panel and times > 1
        }

    def searches(self, bot: str) -> bool:
        return read_bot(self._engine, bot).iterations > 0

    def _slowness_of(self, bot: str) -> float:
        """Even one game of a bot that searches may be too slow to try, so it goes by the usual bot's."""
        engine = self._engine
        if bot not in self._slowness:
            if self.searches(bot):
                self._slowness[bot] = self._slowness_of(engine.usual_bot)
            else:
                self._slowness[bot] = slowness(self._runner, self_play(engine, bot, **self._options))
        return self._slowness[bot]

    def _budget(self, match: Match, usual: Budget, search_share: float = 1) -> Budget | None:
        """A search with half the usual iterations gets twice the games, and the other way about."""
        engine, budgets = self._engine, self._budgets
        is_mirror = len(set(match.bots)) == 1
        slow = self._slowness_of(match.bots[0] if is_mirror else engine.usual_bot)
        bot = max((read_bot(engine, name) for name in match.bots), key=lambda bot: bot.iterations)
        if not bot.iterations:
            return usual.times(1 / slow)
        games = engine.search_games * budgets.search_share * search_share
        affordable = engine.bots[bot.kind].iterations / bot.iterations / slow
        if games * affordable < min(games, _MIN_SEARCH_GAMES):
            return None
        return Budget(
            min(max(round(games * affordable), 1), usual.games_at(usual.looks - 1)), budgets.search_looks
        )

    def _trial(self, goal: Goal) -> Trial | None:
        match = goal.measure.match(self._engine, goal.bot, **self._options)
        usual = self._budgets.targets if goal.decides else self._budgets.panel
        budget = self._budget(match, usual, _DUEL_SHARE if goal.measure.against_random else 1)
        if not budget:
            return None
        # Following the lead changes no game, so one match serves all the measures of a bot against itself.
        match = replace(match, track_lead=not goal.measure.against_random)
        return Trial(
            match, budget, partial(goal.measure.estimate, self._engine), goal.target if goal.decides else None
        )

    def readings(self) -> Iterator[tuple[tuple[Reading, ...], dict[str, Tally]]]:
        """After each look: a reading for every goal so far, and each bot's games against itself.

        The quick bots play first, so that there are figures to show while one that searches is at work.
        """
        every = goals(self._engine, self._targets, panel=self._engine.panel)
        readings: dict[Goal, Reading] = {}
        tallies: dict[str, Tally] = {}
        order = [*deciding_bots(self._engine, self._targets), *(goal.bot for goal in every)]
        for is_slow, task in ((False, "Judging the targets"), (True, "Asking the strongest bot")):
            trials = {goal: self._trial(goal) for goal in every if self.searches(goal.bot) == is_slow}
            readings |= {goal: Reading(*goal) for goal, trial in trials.items() if not trial}
            played = {goal: trial for goal, trial in trials.items() if trial}
            for samples in (
                run_trials(list(played.values()), self._runner, task) if played else [[]] * bool(trials)
            ):
                for goal, (tally, estimate) in zip(played, samples, strict=True):
                    readings[goal] = Reading(*goal, estimate, tally.games)
                    if (
                        not goal.measure.against_random
                        and tally.games > tallies.get(goal.bot, Tally.empty()).games
                    ):
                        tallies[goal.bot] = tally
                so_far = tuple(readings[goal] for goal in every if goal in readings)
                yield so_far, {bot: tallies[bot] for bot in order if bot in tallies}

    def ladder(self) -> tuple[Duel, ...]:
        """Each step up in skill: the usual bot against `random`, and the strongest against the usual."""
        rungs = list(dict.fromkeys([RANDOM, self._engine.usual_bot, self._engine.panel[-1]]))
        return self._duels(list(zip(rungs[1:], rungs, strict=False)), "Climbing the ladder of bots")

    def styles(self) -> tuple[Duel, ...]:
        """Each quick player of the panel against each other one."""
        quick = [bot for bot in reversed(self._engine.panel) if not self.searches(bot)]
        return self._duels(list(combinations(quick, 2)), "Matching the styles", looks=1)

    def restraints(self, restraints: Sequence[Restraint]) -> tuple[Duel, ...]:
        """The usual bot meets each. Where it gains nothing, the strongest tries too, the likeliest first."""
        usual, strongest = self._engine.usual_bot, self._engine.panel[-1]
        by_bot = {restraint.bot: restraint for restraint in restraints}
        duels = [
            replace(one, restraint=by_bot[one.opponent], mirror_turns=self._mirror_turns(one.opponent))
            for one in self._duels([(usual, bot) for bot in by_bot], "Trying restrained bots")
        ]
        doubted = [one for one in duels if one.standing == "fail" and strongest != usual]
        doubted.sort(
            key=lambda one: (by_bot[one.opponent].kind != "strategy", one.estimate and one.estimate.value)
        )
        again = {
            with_bars_of(one.opponent, strongest) if self._is_barred(one.opponent) else one.opponent: one
            for one in doubted[: self._budgets.second_opinions]
        }
        opinions = self._duels([(strongest, bot) for bot in again], "Asking the strongest player")
        return (*duels, *(replace(one, restraint=again[one.opponent].restraint) for one in opinions))

    def _is_barred(self, bot: str) -> bool:
        return read_bot(self._engine, bot).barred != 0

    def _mirror_turns(self, bot: str) -> float | None:
        """Only for a strategy of its own, whose pace is news."""
        if self._is_barred(bot):
            return None
        games = Budget(_MIRROR_GAMES).times(1 / self._slowness_of(bot)).first_games
        tally = self._runner.play(self_play(self._engine, bot, **self._options), first(games))
        return tally.total("turns") / tally.games

    def _duels(
        self, pairs: Sequence[tuple[str, str]], task: str, looks: int | None = None
    ) -> tuple[Duel, ...]:
        engine, usual = self._engine, self._budgets.duels
        if engine.seats == 1:
            return ()

        def estimate(tally: Tally, confidence: float) -> Estimate | None:
            return first_bot_share(tally, engine, confidence)

        trials = [
            Trial(match, budget, estimate, clear_edge(1 / engine.seats))
            for match in (duel(engine, *pair, **self._options) for pair in pairs)
            if (budget := self._budget(match, replace(usual, looks=looks or usual.looks), _DUEL_SHARE))
        ]
        if not trials:
            return ()
        *_, samples = run_trials(trials, self._runner, task)
        return tuple(
            Duel(trial.match.bots[0], trial.match.bots[1], found, tally.games, 1 / engine.seats)
            for trial, (tally, found) in zip(trials, samples, strict=True)
        )
