"""Searches layouts for the fairest: the best so far breed, and play on so that luck cannot keep one ahead."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from pnp.diagnostics import Finding, PnpError
from pnp.playtest.experiments.tuning.scoring import shortfall
from pnp.playtest.experiments.versions import Version, VersionMeter
from pnp.playtest.measuring.measures import seat_shares
from pnp.playtest.measuring.readings import Reading, panel_json
from pnp.spec.model.layout import Layout

FAIRNESS = ("first_player_share", "seat_edge")
_BROOD = 14
_PARENTS = 5
_MAX_NUDGES = 3
_TRIES_FOR_EACH = 20


class Sketch(NamedTuple):
    """A layout to try. `marks` holds each thing that it places, with its square."""

    layout: Layout
    marks: frozenset[Hashable]

    def is_unlike(self, other: "Sketch") -> bool:
        """At least half of its things stand elsewhere."""
        return 2 * len(self.marks - other.marks) >= max(len(self.marks), 1)


@dataclass(frozen=True)
class FoundLayout:
    """A layout that the search offers.

    `readings` are those of `validate --layout` on a fresh seed. `worries` are the targets missed.
    """

    layout: Layout
    picture: str
    readings: tuple[Reading, ...]
    worries: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "layout": str(self.layout),
            "met": not self.worries,
            "worries": list(self.worries),
            "targets": [reading.to_json() for reading in self.readings if reading.decides and reading.target],
            "panel": panel_json(self.readings),
        }


@dataclass(frozen=True)
class FoundLayouts:
    """The result of a search for layouts.

    The fairest first. `start` is the game with no layout. `written` names those that were saved.
    """

    game: str
    seed: int
    tried: int
    start: FoundLayout
    layouts: tuple[FoundLayout, ...]
    findings: tuple[Finding, ...] = ()
    written: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.layouts[0].worries

    def to_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "game": self.game,
            "seed": self.seed,
            "tried": self.tried,
            "layouts": [found.to_json() for found in self.layouts],
            "start": self.start.to_json(),
            "written": list(self.written),
            "findings": [finding.to_json() for finding in self.findings],
        }


class LayoutSearch:
    """Finds a game's fairest layouts.

    `realise` raises PnpError for a layout that cannot be played. `games` is a layout's first sample.
    """

    def __init__(
        self,
        nudged: Callable[[Sketch, Random], Sketch],
        realise: Callable[[Layout], Version],
        meter: VersionMeter,
        games: int,
        seed: int,
    ) -> None:
        self._nudged, self._realise, self._meter, self._games = nudged, realise, meter, games
        self._luck = Random(seed)
        self._sketches: dict[frozenset[Hashable], Sketch] = {}
        self.versions: dict[frozenset[Hashable], Version] = {}
        self.faults: list[Finding] = []

    def fairest(self, start: Sketch, wanted: int, generations: int) -> list[Sketch]:
        """Up to `wanted`, each unlike those before it. None if no layout tried can be played."""
        self._admit(start)
        parents, nudges = [start], 3 * len(start.marks)
        for generation in range(1, generations + 1):
            brood = self._brood(parents, nudges)
            self._play([*brood, *parents], f"Trying layouts, round {generation} of {generations}")
            parents, nudges = self._leaders(max(_PARENTS, wanted), []) or parents, _MAX_NUDGES
        found: list[Sketch] = []
        while len(found) < wanted and (field := self._leaders(_PARENTS, found)):
            for stage in (2, 4):
                self._play(field, "Racing the best", stage)
                field = sorted(field, key=self._cost)[:2]
            found.append(field[0])
        return found

    def _admit(self, sketch: Sketch) -> bool:
        """Whether it is new, and can be played."""
        if sketch.marks in self._sketches:
            return False
        self._sketches[sketch.marks] = sketch
        try:
            self.versions[sketch.marks] = self._realise(sketch.layout)
        except PnpError as error:
            self.faults.append(error.findings[0])
        return sketch.marks in self.versions

    def _brood(self, parents: Sequence[Sketch], max_nudges: int) -> list[Sketch]:
        brood: list[Sketch] = []
        for _ in range(_BROOD * _TRIES_FOR_EACH):
            child = self._luck.choice(parents)
            for _ in range(self._luck.randint(1, max(max_nudges, 1))):
                child = self._nudged(child, self._luck)
            brood += [child] * self._admit(child)
            if len(brood) == _BROOD:
                break
        return brood

    def _play(self, sketches: Iterable[Sketch], task: str, samples: int = 1) -> None:
        versions = [self.versions[sketch.marks] for sketch in sketches if sketch.marks in self.versions]
        self._meter.top_up([(version, version.games + samples * self._games) for version in versions], task)

    def _leaders(self, count: int, found: Sequence[Sketch]) -> list[Sketch]:
        """The best that are unlike those found. Half are unlike each other too, to keep the search wide."""
        played = (self._sketches[marks] for marks, version in self.versions.items() if version.games)
        ranked = sorted((one for one in played if all(map(one.is_unlike, found))), key=self._cost)
        leaders = ranked[: count // 2]
        for sketch in ranked:
            if len(leaders) < count and all(map(sketch.is_unlike, leaders)):
                leaders.append(sketch)
        return leaders

    def _cost(self, sketch: Sketch) -> float:
        """How uneven the seats are, for the first bot and over the panel, plus any other missed target."""
        version, meter = self.versions[sketch.marks], self._meter
        seats, edges = version.engine.seats, []
        for goal in {goal.bot: goal for goal in meter.goals if not goal.measure.against_random}.values():
            shares = seat_shares(meter.tally(version, goal), seats)
            edges.append(max((abs(seat.value - 1 / seats) for seat in shares), default=1.0))
        others = (reading for reading in meter.readings(version) if reading.measure.name not in FAIRNESS)
        doubt = 0.5 / version.games**0.5  # One standard error, or the least played would look the best.
        return float(edges[0] + fmean(edges) + shortfall(others, wanted=0) + doubt)
