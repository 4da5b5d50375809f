"""The versions of a game that the designer's limits allow."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import NamedTuple

from pnp.spec.model.document import KeyPath
from pnp.spec.model.tuning import Limits

Candidate = tuple[int, ...]
"""For each knob, the index of its value."""


@dataclass(frozen=True)
class Knob:
    """One count or value that the tuner may change.

    `now` is the spec's value, which the limits may rule out.
    """

    name: str
    path: KeyPath
    choices: tuple[str, ...]
    now: str

    @property
    def is_count(self) -> bool:
        return self.path[2:3] == ("items",) and self.path[4:] == ("count",)

    @property
    def start(self) -> int:
        """The index of the value nearest to the spec's."""
        if self.now in self.choices:
            return self.choices.index(self.now)
        return min(
            range(len(self.choices)), key=lambda index: abs(_size(self.choices[index]) - _size(self.now))
        )

    def steps_to(self, index: int) -> int:
        if self.is_count:
            return abs(int(self.choices[index]) - int(self.now))
        return abs(index - self.start) + (self.now not in self.choices)


def _size(value: str) -> int:
    digits = value.removeprefix("d")
    return int(digits) if digits.isdecimal() else 0


class Sum(NamedTuple):
    """Limits on what some knobs add up to. The mix's total has a `weight` of 1 and a group's has more, so
    that a step which mends a group is worth taking though it upsets the total.
    """

    knobs: tuple[int, ...]
    limits: Limits
    weight: int


@dataclass(frozen=True)
class Space:
    """All that the tuner may change, and within what limits.

    `mix` names the component whose counts are searched. `allows_dead_weight` is the designer's leave.
    """

    knobs: tuple[Knob, ...]
    sums: tuple[Sum, ...]
    mix: str = ""
    allows_dead_weight: bool = False

    def mix_counts(self, candidate: Candidate) -> list[int]:
        """Of the kinds that the limits let the mix hold."""
        counts = ((knob, int(value)) for knob, value in self.values(candidate).items() if knob.is_count)
        return [count for knob, count in counts if knob.path[1] == self.mix and int(knob.choices[-1])]

    def may_shun(self, component: str, item: str) -> bool:
        """Whether an answer is refused for holding dead weight of this kind: not if its count is fixed."""
        path = ("components", component, "items", item, "count")
        return not self.allows_dead_weight and any(k.path == path and k.choices[1:] for k in self.knobs)

    @property
    def start(self) -> Candidate:
        return tuple(knob.start for knob in self.knobs)

    def values(self, candidate: Candidate) -> dict[Knob, str]:
        return {knob: knob.choices[index] for knob, index in zip(self.knobs, candidate, strict=True)}

    def steps(self, candidate: Candidate) -> int:
        """The size of a change: each piece added or taken away is a step, as is each notch of a value."""
        return sum(knob.steps_to(index) for knob, index in zip(self.knobs, candidate, strict=True))

    def breach(self, candidate: Sequence[int]) -> int:
        breach = 0
        for knobs, (least, most), weight in self.sums:
            total = sum(int(self.knobs[knob].choices[candidate[knob]]) for knob in knobs)
            breach += weight * max(0, least - total, 0 if most is None else total - most)
        return breach

    def nearest(self, point: Sequence[float]) -> Candidate | None:
        """Rounds a point, then mends the sums a step at a time, straying from it as little as it can."""
        ends = (len(knob.choices) - 1 for knob in self.knobs)
        candidate = tuple(min(max(round(x), 0), end) for x, end in zip(point, ends, strict=True))
        while breach := self.breach(candidate):
            better = [moved for moved in self._single_steps(candidate) if self.breach(moved) < breach]
            better = better or [moved for moved in self._swaps(candidate) if self.breach(moved) < breach]
            if not better:
                return None
            candidate = min(better, key=lambda moved: math.dist(moved, point))
        return candidate

    def neighbours(self, candidate: Candidate) -> list[Candidate]:
        moves = (*self._single_steps(candidate), *self._swaps(candidate))
        return [moved for moved in moves if not self.breach(moved)]

    def listed(self, most: int) -> list[Candidate] | None:
        """Every candidate, if there are no more than `most`."""
        ranges = [range(len(knob.choices)) for knob in self.knobs]
        if math.prod(map(len, ranges)) > 200 * most:
            return None
        allowed = [candidate for candidate in product(*ranges) if not self.breach(candidate)]
        return allowed if len(allowed) <= most else None

    def _moved(self, candidate: Candidate, by: dict[int, int]) -> Iterator[Candidate]:
        if all(0 <= candidate[knob] + step < len(self.knobs[knob].choices) for knob, step in by.items()):
            yield tuple(index + by.get(knob, 0) for knob, index in enumerate(candidate))

    def _single_steps(self, candidate: Candidate) -> Iterator[Candidate]:
        for knob, step in product(range(len(candidate)), (1, -1)):
            yield from self._moved(candidate, {knob: step})

    def _swaps(self, candidate: Candidate) -> Iterator[Candidate]:
        for up, down in permutations(sorted({knob for limit in self.sums for knob in limit.knobs}), 2):
            yield from self._moved(candidate, {up: 1, down: -1})
