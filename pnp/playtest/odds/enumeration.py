"""Counts rolls of dice, and hands with sets or runs, with icepool."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import floor, lcm, prod
from typing import Any, NamedTuple

import icepool

from pnp.playtest.odds.question import Kind, Pattern, Question, Run, Sets, Total, too_many_cases
from pnp.spec.model.values import BadValue

MAX_SORTS = 200
_MAX_STEPS = 300_000
_MAX_SUBPOOLS = 256
_MAX_SPAN = 4_000


def totals_of(question: Question) -> dict[Fraction, Fraction]:
    """The chance of each total, for a roll whose one condition is a sum."""
    (condition,) = question.sums
    worths = [[condition.worth(face) for face in dice.faces] for dice in question.dice]
    unit = lcm(*(worth.denominator for row in worths for worth in row))
    pairs = list(zip(question.dice, worths, strict=True))
    if sum(dice.number * (max(row) - min(row)) for dice, row in pairs) * unit > _MAX_SPAN:
        raise too_many_cases()
    total = icepool.Die([question.bonus * unit if isinstance(condition, Total) else 0])
    for dice, row in pairs:
        times = [face.count for face in dice.faces]
        total += dice.number @ icepool.Die([int(worth * unit) for worth in row], times=times)
    return {Fraction(value, unit): Fraction(ways, total.denominator()) for value, ways in total.items()}


def chance_of(question: Question, kinds: Sequence[Kind]) -> Fraction:
    """The chance that a roll of the question's dice, or else a hand from these kinds, satisfies it."""
    if len({pattern.field for pattern in question.patterns}) > 1:
        raise BadValue("the sets and runs of one question must be of the same field", "ask them one by one")
    sorts = list({question.signature(kind): kind for kind in kinds}.values())
    # icepool's work on a pool grows with the ways to take some dice of each sort, before any step is counted.
    if len(sorts) > MAX_SORTS or prod(dice.number + 1 for dice in question.dice) > _MAX_SUBPOOLS:
        raise too_many_cases()
    judge = _Judge(question, sorts)
    number_of = {question.signature(kind): number for number, kind in enumerate(judge.sorts)}

    def counts(kinds: Sequence[Kind]) -> Counter[int]:
        by_number: Counter[int] = Counter()
        for kind in kinds:
            by_number[number_of[question.signature(kind)]] += kind.count
        return by_number

    if question.dice:
        dice = [icepool.Die(counts(dice.faces)) for dice in question.dice for _ in range(dice.number)]
        outcome = judge(icepool.Pool(dice))
    else:
        outcome = judge(icepool.Deck(counts(kinds)).deal(question.hand))
    return Fraction(outcome.quantity(True), outcome.denominator())


class _State(NamedTuple):
    """What is known after some sorts of piece. `held` is how many of the latest value there are so far.

    `marks` has, for each Sets, its largest groups; for each Run, the last place, the length, and success.
    """

    sums: tuple[int, ...]
    held: int
    marks: tuple[tuple[Any, ...], ...]


class _Judge(icepool.MultisetEvaluator[int, bool]):  # type: ignore[misc]
    """Takes the sorts of piece in turn, those of one value together and the values in rising order."""

    def __init__(self, question: Question, sorts: Sequence[Kind]) -> None:
        self._question, self._sums, self._patterns = question, question.sums, question.patterns
        runs = [pattern for pattern in self._patterns if isinstance(pattern, Run)]
        self._place = runs[0].place if runs else lambda kind: None
        self.sorts = sorted(sorts, key=lambda kind: (self._place(kind) or 0, self._value(kind)))
        values = [self._value(kind) for kind in self.sorts]
        self._ends_a_value = [
            value != after for value, after in zip(values, [*values[1:], None], strict=True)
        ]
        self._is_blank = [not value for value in values]
        self._places = list(map(self._place, self.sorts))
        worths = [[condition.worth(kind) for condition in self._sums] for kind in self.sorts]
        self._unit = lcm(*(worth.denominator for row in worths for worth in row))
        self._worths = [[int(worth * self._unit) for worth in row] for row in worths]
        self._bonuses = [question.bonus * isinstance(condition, Total) for condition in self._sums]
        # A sum that can only grow is settled once it is past every limit.
        self._caps = [
            max(0, floor((condition.bounds.largest - bonus) * self._unit) + 1)
            if all(row[index] >= 0 for row in worths)
            else float("inf")
            for index, (condition, bonus) in enumerate(zip(self._sums, self._bonuses, strict=True))
        ]
        self._steps = 0

    def _value(self, kind: Kind) -> list[str]:
        return sorted(kind.values(self._patterns[0].field) - {""}) if self._patterns else []

    def initial_state(self, order: icepool.Order, *_: Any, **__: Hashable) -> _State:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        marks = tuple(() if isinstance(pattern, Sets) else (None, 0, False) for pattern in self._patterns)
        return _State((0,) * len(self._sums), 0, marks)

    def next_state(self, state: Any, order: icepool.Order, sort: int, /, *counts: int) -> _State:
        if (steps := self._steps + 1) > _MAX_STEPS:
            raise too_many_cases()
        self._steps, (sums, held, marks) = steps, state
        added = zip(sums, self._worths[sort], self._caps, strict=True)
        sums = tuple(min(total + counts[0] * worth, cap) for total, worth, cap in added)
        held += 0 if self._is_blank[sort] else counts[0]
        if not self._ends_a_value[sort]:
            return _State(sums, held, marks)
        pairs = zip(self._patterns, marks, strict=True)
        return _State(
            sums, 0, tuple(_marked(*pair, held, self._places[sort]) for pair in pairs) if held else marks
        )

    def final_outcome(self, state: Any, *_: Any, **__: Hashable) -> bool:
        totals = zip(self._sums, state.sums, self._bonuses, strict=True)
        holds = [one.bounds.admit(Fraction(total, self._unit) + bonus) for one, total, bonus in totals]
        holds += [
            _is_there(*pair) != pair[0].negated for pair in zip(self._patterns, state.marks, strict=True)
        ]
        return any(holds) if self._question.any_will_do else all(holds)


def _marked(pattern: Pattern, mark: tuple[Any, ...], held: int, place: Fraction | None) -> tuple[Any, ...]:
    """A pattern's mark, once `held` pieces of one more value are known."""
    if isinstance(pattern, Sets):
        if held < pattern.sizes[-1]:
            return mark
        return tuple(sorted((*mark, min(held, pattern.sizes[0])), reverse=True)[: len(pattern.sizes)])
    last, length, is_found = mark
    if place is None or place == last or is_found:
        return mark
    length = length + 1 if last == place - 1 else 1
    return (None, 0, True) if length >= pattern.length else (place, length, False)


def _is_there(pattern: Pattern, mark: tuple[Any, ...]) -> bool:
    if isinstance(pattern, Run):
        return bool(mark[2])
    return len(mark) == len(pattern.sizes) and all(map(int.__ge__, mark, pattern.sizes))
