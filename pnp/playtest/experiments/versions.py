"""Measures several versions of a game on the same seeds."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pnp.play.engine import Engine, LayoutCode
from pnp.play.match import Match
from pnp.play.runner import Runner, Work
from pnp.play.tally import Tally
from pnp.playtest.measuring.measures import MEASURES, Goal
from pnp.playtest.measuring.statistics import CONFIDENCE
from pnp.playtest.validation.verdict import Reading
from pnp.spec.model.targets import Targets

_SHARE_AGAINST_RANDOM = 0.25
"""Of the games that a bot plays against itself. Beating `random` is seldom a close thing."""


def every_measure(targets: Targets, bot: str) -> list[Goal]:
    """For one bot, whichever bots the targets name."""
    return [Goal(measure, bot, targets.played.get(name)) for name, measure in MEASURES.items()]


@dataclass(eq=False)
class Version:
    """One version of a game, and its games so far."""

    engine: Engine
    layouts: tuple[LayoutCode, ...] = ()
    games: int = 0
    tallies: dict[Match, Tally] = field(default_factory=dict)


class Gauge:
    """`opponent` takes the second seat where a measure would have a bot play itself."""

    def __init__(self, runner: Runner, goals: Sequence[Goal], seed: int, opponent: str | None = None) -> None:
        self._runner, self.goals, self._seed, self._opponent = runner, goals, seed, opponent
        self._tracks_lead = any(goal.measure.tracks_lead for goal in goals)

    def match(self, version: Version, goal: Goal) -> Match:
        """Following the lead changes no game, so one match serves all the measures of self-play."""
        match = goal.measure.match(version.engine, goal.bot, self._seed, version.layouts)
        if goal.measure.opponent:
            return match
        return replace(match, bots=(goal.bot, self._opponent or goal.bot), track_lead=self._tracks_lead)

    def top_up(self, wanted: Iterable[tuple[Version, int]], task: str) -> None:
        """Plays on until each version has had its number of games."""
        owners, works = [], []
        for version, games in wanted:
            version.games = max(version.games, games)
            shares = {
                self.match(version, g): _SHARE_AGAINST_RANDOM if g.measure.opponent else 1 for g in self.goals
            }
            for match, share in shares.items():
                played = version.tallies.setdefault(match, Tally.empty()).games
                owners.append(version)
                works.append(Work(match, range(played + 1, math.ceil(version.games * share) + 1)))
        for version, work, tally in zip(owners, works, self._runner.play_all(works, task), strict=True):
            version.tallies[work.match] += tally

    def readings(self, version: Version, confidence: float = CONFIDENCE) -> tuple[Reading, ...]:
        tallies = ((goal, version.tallies[self.match(version, goal)]) for goal in self.goals)
        return tuple(Reading(*goal, goal.measure.estimate(t, confidence), t.games) for goal, t in tallies)
