"""Plays until each interval is clear of its target, or its budget of games is spent."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pnp.play.match import Match
from pnp.play.runner import Runner, Work
from pnp.play.tally import Tally
from pnp.playtest.measuring.measures import standing
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation.verdict import VERDICT_CONFIDENCE
from pnp.spec.model.targets import Target


@dataclass(frozen=True)
class Budget:
    """The games are looked at after `first_games`, and again each time that their number has doubled."""

    first_games: int
    looks: int

    def games_at(self, look: int) -> int:
        return self.first_games << look

    @property
    def confidence(self) -> float:
        """Each look is another chance to be wrong, so they share the risk between them (Bonferroni)."""
        return 1 - (1 - VERDICT_CONFIDENCE) / self.looks


class Trial(NamedTuple):
    """Trials with the same match and budget share their games. One with no target needs only one look."""

    match: Match
    budget: Budget
    estimate: Callable[[Tally, float], Estimate | None]
    target: Target | None


class Outcome(NamedTuple):
    tally: Tally
    estimate: Estimate | None


def run_trials(trials: Sequence[Trial], runner: Runner, task: str) -> Iterator[list[Outcome]]:
    """Yields every trial's outcome after each look. The last is final."""
    tallies = {(trial.match, trial.budget): Tally.empty() for trial in trials}
    unsettled, look = list(tallies), 0
    while unsettled:
        works = [
            Work(match, range(tallies[match, budget].games + 1, budget.games_at(look) + 1))
            for match, budget in unsettled
        ]
        for key, tally in zip(unsettled, runner.play_all(works, task), strict=True):
            tallies[key] += tally
        outcomes = [_outcome(trial, tallies[trial.match, trial.budget]) for trial in trials]
        yield outcomes
        look += 1
        wanting = (t for t, outcome in zip(trials, outcomes, strict=True) if _wants_more(t, outcome, look))
        unsettled = list(dict.fromkeys((trial.match, trial.budget) for trial in wanting))


def _outcome(trial: Trial, tally: Tally) -> Outcome:
    return Outcome(tally, trial.estimate(tally, trial.budget.confidence))


def _wants_more(trial: Trial, outcome: Outcome, look: int) -> bool:
    """With nothing to estimate from, as when every game is drawn, more of the same would not help."""
    if trial.target is None or outcome.estimate is None or look >= trial.budget.looks:
        return False
    return standing(outcome.estimate, trial.target) == "too close to call"
