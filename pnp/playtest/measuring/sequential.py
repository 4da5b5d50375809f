"""Plays until each interval is clear of its target, or its budget of games is spent."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pnp.play.match import Match
from pnp.play.runner import Runner, Work
from pnp.play.tally import Tally
from pnp.playtest.measuring.budgets import Budget
from pnp.playtest.measuring.measures import standing
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.targets import Target


class Trial(NamedTuple):
    """One figure to estimate from a match.

    Trials with the same match and budget share their games. One with no target needs only one look.
    """

    match: Match
    budget: Budget
    estimate: Callable[[Tally, float], Estimate | None]
    target: Target | None


class Sample(NamedTuple):
    """A trial's games so far, and what they show."""

    tally: Tally
    estimate: Estimate | None


def run_trials(trials: Sequence[Trial], runner: Runner, task: str) -> Iterator[list[Sample]]:
    """Yields every trial's sample after each look. The last is final."""
    tallies = {(trial.match, trial.budget): Tally.empty() for trial in trials}
    unsettled, look = list(tallies), 0
    while unsettled:
        works = [
            Work(match, range(tallies[match, budget].games + 1, budget.games_at(look) + 1))
            for match, budget in unsettled
        ]
        for key, tally in zip(unsettled, runner.play_all(works, task), strict=True):
            tallies[key] += tally
        samples = [_sample(trial, tallies[trial.match, trial.budget]) for trial in trials]
        yield samples
        look += 1
        wanting = (t for t, sample in zip(trials, samples, strict=True) if _wants_more(t, sample, look))
        unsettled = list(dict.fromkeys((trial.match, trial.budget) for trial in wanting))


def _sample(trial: Trial, tally: Tally) -> Sample:
    return Sample(tally, trial.estimate(tally, trial.budget.confidence))


def _wants_more(trial: Trial, sample: Sample, look: int) -> bool:
    """With nothing to estimate from, as when every game is drawn, more of the same would not help."""
    if trial.target is None or sample.estimate is None or look >= trial.budget.looks:
        return False
    return standing(sample.estimate, trial.target) == "too close to call"
