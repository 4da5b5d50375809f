"""Measures several versions of a game on the same seeds."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pnp.play.bots.names import read_bot
from pnp.play.engine import Engine, LayoutCode
from pnp.play.match import Match
from pnp.play.runner import Runner, Work
from pnp.play.tally import Tally
from pnp.playtest.measuring.readings import Goal, Reading
from pnp.playtest.measuring.statistics import CONFIDENCE

_SHARE_AGAINST_RANDOM = 0.25
"""Of the games that a bot plays against itself. Beating `random` is seldom a close thing."""
_PANEL_SHARE = 0.25
_SEARCH_SHARE = 1 / 15_000
"""For each of the engine's `search_games`: 160 of 8,000 games, where a verdict plays 300."""


@dataclass(eq=False)
class Version:
    """One version of a game, and its games so far."""

    engine: Engine
    layouts: tuple[LayoutCode, ...] = ()
    games: int = 0
    tallies: dict[Match, Tally] = field(default_factory=dict)


class VersionMeter:
    """Plays versions for the same goals. A bot that does not decide plays only a share of the games.

    `table` names the bots of each seat, where those that decide are not simply to play themselves.
    """

    def __init__(self, runner: Runner, goals: Sequence[Goal], seed: int, table: tuple[str, ...] = ()) -> None:
        self._runner, self.goals, self._seed, self._table = runner, goals, seed, table
        self._follow_lead = {goal.bot for goal in goals if goal.measure.tracks_lead}

    def match(self, version: Version, goal: Goal) -> Match:
        """Following the lead changes no game, so one match serves all the measures of self-play."""
        match = goal.measure.match(version.engine, goal.bot, seed=self._seed, layouts=version.layouts)
        if goal.measure.against_random:
            return match
        is_seated = goal.decides and len(self._table) == len(match.bots)
        return replace(
            match, bots=self._table if is_seated else match.bots, track_lead=goal.bot in self._follow_lead
        )

    def top_up(self, wanted: Iterable[tuple[Version, int]], task: str) -> None:
        """Plays on until each version has had its number of games."""
        owners, works = [], []
        for version, games in wanted:
            version.games = max(version.games, games)
            shares: dict[Match, float] = {}
            for goal in self.goals:
                match = self.match(version, goal)
                shares[match] = max(shares.get(match, 0), _share(version.engine, goal))
            for match, share in shares.items():
                played = version.tallies.setdefault(match, Tally.empty()).games
                owners.append(version)
                works.append(Work(match, range(played + 1, math.ceil(version.games * share) + 1)))
        for version, work, tally in zip(owners, works, self._runner.play_all(works, task), strict=True):
            version.tallies[work.match] += tally

    def tally(self, version: Version, goal: Goal) -> Tally:
        return version.tallies[self.match(version, goal)]

    def readings(self, version: Version, confidence: float = CONFIDENCE) -> tuple[Reading, ...]:
        tallies = ((goal, self.tally(version, goal)) for goal in self.goals)
        return tuple(
            Reading(*goal, goal.measure.estimate(version.engine, tally, confidence), tally.games)
            for goal, tally in tallies
        )


def _share(engine: Engine, goal: Goal) -> float:
    if goal.decides:
        return _SHARE_AGAINST_RANDOM if goal.measure.against_random else 1
    if read_bot(engine, goal.bot).iterations:
        return _SEARCH_SHARE * engine.search_games / engine.turn_cost
    return _PANEL_SHARE
