"""Answers a question, by counting the hands or rolls that satisfy it without listing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, floor, lcm
from typing import Any

from pnp.diagnostics import Finding, InputError, Place, counted
from pnp.playtest.odds.parsing import read_question
from pnp.playtest.odds.question import HowMany, Kind, Question, kinds_of, too_many_cases
from pnp.spec.model.game import Game
from pnp.spec.model.values import BadValue

_MAX_STEPS = 2_000_000
Sums = tuple[int, ...]


@dataclass(frozen=True)
class Odds:
    """An answer. `question` is how it was understood, and `chance` is exact.

    Where the question counts one sort of piece, `matching` is how many the deck holds, and `spread[k]` is
    the chance of drawing exactly k of them. For a roll, `component` is the dice, `pieces` and `hand` are how
    many, and `totals` has the chance of each total, where the question is about one.
    """

    question: str
    component: str
    pieces: int
    hand: int
    chance: Fraction
    matching: int | None
    spread: tuple[float, ...]
    findings: tuple[Finding, ...]
    is_roll: bool = False
    totals: tuple[tuple[float, float], ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "component": self.component,
            "pieces": self.pieces,
            "hand": self.hand,
            "chance": float(self.chance),
            "fraction": f"{self.chance.numerator}/{self.chance.denominator}",
            "matching": self.matching,
            "spread": list(self.spread),
            "totals": [{"total": total, "chance": chance} for total, chance in self.totals],
            "findings": [finding.to_json() for finding in self.findings],
        }


def answer(game: Game | None, text: str, place: Place) -> Odds:
    """Dice such as `2d6` need no game."""
    try:
        question = read_question(game, text)
        if question.dice or game is None:
            return _roll_odds(question)
        kinds = [kind for kind in kinds_of(game, question.component) if kind.count]
        chance = hand_chance(question, kinds)
    except BadValue as fault:
        raise InputError(place.error("bad-question", fault.cause, fault.hint)) from None
    pieces, hand = sum(kind.count for kind in kinds), question.hand
    all_hands = comb(pieces, hand)
    matching, spread = None, []
    if len(question.conditions) == 1 and isinstance(count := question.conditions[0], HowMany):
        matching = sum(kind.count for kind in kinds if count.worth(kind))
        for drawn in range(min(hand, matching) + 1):
            spread.append(comb(matching, drawn) * comb(pieces - matching, hand - drawn) / all_hands)
    findings = _unread_numbers(question, kinds, place)
    return Odds(str(question), question.component, pieces, hand, chance, matching, tuple(spread), findings)


def hand_chance(question: Question, kinds: Sequence[Kind]) -> Fraction:
    """The chance of a hand from these kinds, which must be enough for one. Raises BadValue."""
    if question.patterns:
        from pnp.playtest.odds.enumeration import chance_of  # icepool takes 50 ms to import.

        return chance_of(question, kinds)
    return Fraction(
        _hands_that_satisfy(question, kinds), comb(sum(kind.count for kind in kinds), question.hand)
    )


def _roll_odds(question: Question) -> Odds:
    from pnp.playtest.odds.enumeration import chance_of, totals_of

    totals: dict[Fraction, Fraction] = {}
    if question.patterns or question.conditions[1:]:
        chance = chance_of(question, [face for dice in question.dice for face in dice.faces])
    else:
        totals = totals_of(question)
        chance = Fraction(
            sum(share for total, share in totals.items() if question.sums[0].bounds.admit(total))
        )
    listed = tuple((float(total), float(share)) for total, share in totals.items())
    number = question.hand
    return Odds(str(question), question.component, number, number, chance, None, (), (), True, listed)


def _hands_that_satisfy(question: Question, kinds: Sequence[Kind]) -> int:
    """Sums alone are counted here, since the tuner asks thousands of times and a hand may hold 1,000."""
    conditions = question.sums
    worths = [[condition.worth(kind) for condition in conditions] for kind in kinds]
    unit = lcm(*(worth.denominator for row in worths for worth in row))  # Whole numbers add up faster.
    classes: Counter[Sums] = Counter()
    for kind, row in zip(kinds, worths, strict=True):
        classes[tuple(int(worth * unit) for worth in row)] += kind.count
    # A sum that can only grow is settled once it is past every limit.
    caps = [
        max(floor(condition.bounds.largest * unit) + 1, 0) if all(s[index] >= 0 for s in classes) else None
        for index, condition in enumerate(conditions)
    ]
    combine = any if question.any_will_do else all
    return sum(
        ways
        for sums, ways in _ways_by_sums(classes, question.hand, caps).items()
        if combine(c.bounds.admit(Fraction(total, unit)) for c, total in zip(conditions, sums, strict=True))
    )


def _ways_by_sums(classes: Counter[Sums], hand: int, caps: Sequence[int | None]) -> dict[Sums, int]:
    """Takes each class of like pieces in turn, keeping the number of ways to each (pieces drawn, sums)."""
    ways: dict[tuple[int, Sums], int] = {(0, (0,) * len(caps)): 1}
    left, steps = classes.total(), 0
    for worths, size in sorted(classes.items(), key=lambda pair: pair[1]):
        left -= size
        steps += len(ways) * (min(size, hand, left) + 1)
        if steps > _MAX_STEPS:
            raise too_many_cases()
        choices = [comb(size, taken) for taken in range(min(size, hand) + 1)]
        after: Counter[tuple[int, Sums]] = Counter()
        for (drawn, sums), so_far in ways.items():
            for taken in range(max(0, hand - drawn - left), min(size, hand - drawn) + 1):
                added = (total + taken * worth for total, worth in zip(sums, worths, strict=True))
                capped = tuple(n if cap is None else min(n, cap) for n, cap in zip(added, caps, strict=True))
                after[drawn + taken, capped] += so_far * choices[taken]
        ways = after
    return {sums: count for (_, sums), count in ways.items()}


def _unread_numbers(question: Question, kinds: Sequence[Kind], place: Place) -> tuple[Finding, ...]:
    findings = []
    for field in question.numeric_fields:
        if odd := [kind for kind in kinds if kind.number(field) is None]:
            pieces = counted(sum(kind.count for kind in odd), "piece")
            message = f"the {field} is blank or not a number for {pieces}, such as `{min(odd[0].names)}`"
            hint = "these are within no range and add nothing to a total; give them a number to count them"
            findings.append(place.warning("not-a-number", message, hint))
    return tuple(findings)
