"""Finds promising versions with the quick bots.

CMA-ES, which goes by ranks and averages over a population, finds the region in spite of the noise.
Successive halving then spends games on the few candidates that might be the best.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from cmaes import CMA  # type: ignore[import-untyped]

from pnp.diagnostics import Finding, PnpError
from pnp.play.engine import Engine
from pnp.playtest.experiments.tuning.scoring import WANTED_ROOM, dead_weight, sameness, shortfall
from pnp.playtest.experiments.tuning.search_space import Candidate, Space
from pnp.playtest.experiments.versions import Version, VersionMeter
from pnp.playtest.measuring.readings import Goal, Reading
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation.unused_options import bulky_pieces

Key = Callable[[Candidate], float]

_POPULATION = 12
_MAX_LISTED = 100
_RIVALS = 8
_NEIGHBOURS = 15
_SHORTFALL_WEIGHT = 15
"""Against a change as large as the space allows, which costs about 1."""
_SAMENESS_WEIGHT = 5
_RULED_OUT = 1000.0


@dataclass(frozen=True)
class Exploration:
    """How much effort one search gets.

    `games` is a candidate's first sample; a race doubles it at each stage.
    """

    generations: int
    polishes: int
    games: int


class Explorer:
    """Searches a Space. `realise` makes a candidate's engine, or raises PnpError for one that is ruled out.

    A bot that searches is too slow to play here. `offsets` holds how its figure for a goal has differed from
    that of the first bot with the same measure, and a candidate must meet the goal with that added.
    """

    def __init__(
        self,
        space: Space,
        realise: Callable[[Candidate], Engine],
        meter: VersionMeter,
        effort: Exploration,
        seed: int,
    ) -> None:
        self._space, self._realise, self._meter, self._effort = space, realise, meter, effort
        self._random = random.Random(seed)
        self._spreads = np.array([_spread(len(knob.choices), space) for knob in space.knobs])
        self.goals = meter.goals
        self.versions: dict[Candidate, Version] = {}
        self.ruled_out: dict[Candidate, Finding] = {}
        self.offsets: dict[Goal, float] = {}
        self._wanted_room = WANTED_ROOM

    def aim_further_inside(self) -> None:
        """For another, shorter search, when the last one's answers proved too close to a target's end."""
        self._wanted_room += WANTED_ROOM
        self._effort = replace(self._effort, generations=self._effort.generations * 2 // 3, polishes=1)

    def finalists(self, origin: Candidate) -> list[Candidate]:
        """The smallest change that seems to work, the one with most to spare, and one unlike either."""
        if (everything := self._space.listed(_MAX_LISTED)) is None:
            self._evolve(origin)
        self._play(everything or [origin], self._effort.games, "Trying each")
        if not self.versions:
            return []
        best = self._race([origin, *self._leaders(self._cost)], self._cost, "Racing the best")
        for step in range(1, self._effort.polishes + 1):
            best = self._race([best, *self._around(best)], self._cost, f"Refining, step {step}")
        found = [best]
        for key in (self._want_of_room, self._cost):
            unlike = [c for c in self.versions if all(self._differ(c, other) for other in found)]
            unlike = unlike or [candidate for candidate in self.versions if candidate not in found]
            if unlike:
                found.append(self._race(self._leaders(key, unlike), key, "Looking for other answers"))
        return found

    def shortfall(self, candidate: Candidate, wanted: float) -> float:
        if candidate not in self.versions:
            return _RULED_OUT
        version = self.versions[candidate]
        readings = list(self._meter.readings(version))
        for goal, offset in self.offsets.items():
            stand_in = next((r for r in readings if r.measure == goal.measure), None)
            if stand_in and stand_in.estimate:
                value = stand_in.estimate.value + offset
                readings.append(Reading(*goal, Estimate(value, value, value), stand_in.games))
        bulky = bulky_pieces(version.engine, self._meter.tally(version, self.goals[0]))
        return shortfall(readings, wanted) + dead_weight(
            use for use in bulky if self._space.may_shun(use.component, use.item)
        )

    def _size(self, candidate: Candidate) -> float:
        return self._space.steps(candidate) / (3 * float(self._spreads.sum()) or 1)

    def _cost(self, candidate: Candidate) -> float:
        """A real miss counts three times, so that no saving in size makes up for it."""
        lack = self.shortfall(candidate, self._wanted_room) + 2 * self.shortfall(candidate, wanted=0)
        return (
            _SHORTFALL_WEIGHT * lack
            + self._size(candidate)
            + _SAMENESS_WEIGHT * sameness(self._space.mix_counts(candidate))
        )

    def _want_of_room(self, candidate: Candidate) -> float:
        return self._cost(candidate) + _SHORTFALL_WEIGHT * self.shortfall(candidate, 3 * WANTED_ROOM)

    def _differ(self, one: Candidate, other: Candidate) -> bool:
        return bool(np.abs(np.subtract(one, other)).sum() >= self._spreads.sum() / 4)

    def _leaders(self, key: Key, among: Iterable[Candidate] | None = None) -> list[Candidate]:
        return sorted(among or self.versions, key=key)[:_RIVALS]

    def _playable(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        distinct = list(dict.fromkeys(candidates))
        for candidate in distinct:
            if candidate not in self.versions and candidate not in self.ruled_out:
                try:
                    self.versions[candidate] = Version(self._realise(candidate))
                except PnpError as error:
                    self.ruled_out[candidate] = error.findings[0]
        return [candidate for candidate in distinct if candidate in self.versions]

    def _play(self, candidates: Iterable[Candidate], games: int, task: str) -> None:
        self._meter.top_up(
            [(self.versions[candidate], games) for candidate in self._playable(candidates)], task
        )

    def _evolve(self, origin: Candidate) -> None:
        """A candidate that comes up again plays more games, so the noise falls as the search closes in."""
        space, effort = self._space, self._effort
        seed = self._random.getrandbits(31)
        optimiser = CMA(np.zeros(len(origin)), sigma=1, seed=seed, population_size=_POPULATION)
        for generation in range(1, effort.generations + 1):
            moves = [optimiser.ask() for _ in range(_POPULATION)]
            points = [(origin + move * self._spreads).tolist() for move in moves]
            candidates = [space.nearest(point) or origin for point in points]
            versions = [self.versions[candidate] for candidate in self._playable(candidates)]
            task = f"Exploring, round {generation} of {effort.generations}"
            self._meter.top_up([(version, version.games + effort.games) for version in versions], task)
            costs = (
                self._cost(c) + self._straying(c, point) for c, point in zip(candidates, points, strict=True)
            )
            optimiser.tell(list(zip(moves, costs, strict=True)))

    def _straying(self, candidate: Candidate, point: Sequence[float]) -> float:
        """Keeps the search from drifting outside the limits, where every point gives the same candidate."""
        return 0.05 * float(np.mean((np.subtract(candidate, point) / np.maximum(self._spreads, 1)) ** 2))

    def _around(self, best: Candidate) -> list[Candidate]:
        """Some of its neighbours: where it is good enough already, those that undo part of its change."""
        space = self._space
        near = space.neighbours(best)
        self._random.shuffle(near)
        if not self.shortfall(best, self._wanted_room):
            back = np.subtract(space.start, best)
            partway = (space.nearest((best + back * share).tolist()) for share in (0.1, 0.2, 0.3, 0.5, 0.75))
            near = [c for c in (*partway, *near) if c and space.steps(c) < space.steps(best)]
        return near[:_NEIGHBOURS]

    def _race(self, candidates: Iterable[Candidate], key: Key, task: str) -> Candidate:
        """Those that come in with many games keep them: the winner has always had the longest look."""
        field = self._playable(candidates)
        for stage in range(3, -1, -1):
            self._play(field[: 2 << stage], self._effort.games * (16 >> stage) // 2, task)
            field = sorted(field[: 2 << stage], key=key)
        return field[0]

    def commonest_fault(self) -> tuple[Finding, int] | None:
        """The finding that ruled out most candidates, and how many."""
        for code, count in Counter(finding.code for finding in self.ruled_out.values()).most_common(1):
            return next(finding for finding in self.ruled_out.values() if finding.code == code), count
        return None


def _spread(choices: int, space: Space) -> float:
    """How far the first round strays along a knob, in its steps. A mix's items share out their range."""
    summed = max((len(limit.knobs) for limit in space.sums), default=0)
    return 0.0 if choices == 1 else max(0.6, choices / max(4, 1.5 * math.sqrt(summed) + summed))
