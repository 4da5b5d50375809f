"""Reads pairs, sets and runs."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from pnp.diagnostics import suggest
from pnp.playtest.odds.conditions import RANKING_FIELDS, SumReader
from pnp.playtest.odds.question import NAME, Bounds, Condition, HowMany, Pattern, Run, Sets
from pnp.spec.model.values import BadValue, number_in

_SET_SIZES = {"pair": 2, "pairs": 2, "double": 2, "doubles": 2, "triple": 3, "triples": 3}
_ALIKE = ("of a kind", "alike", "matching", "of the same", "with the same", "the same", "of one")
_KEYWORDS = (*_SET_SIZES, "set", "sets", "run", "straight", "full house", "flush")
_SUIT_FIELDS = ("suit", "colour", "color")


class PatternReader(SumReader):
    """Reads patterns as well as sums. An item that is called `pair` or `straight` keeps its name."""

    def _condition(self) -> Condition:
        if not (found := self._pattern()):
            return super()._condition()
        if isinstance(found, Run) and self._next == "flush":
            raise BadValue(
                "one question looks at the sets and runs of one field", "ask for `a straight` or `a flush`"
            )
        if self._next not in ("", "and", "or"):
            raise BadValue(f"`{self._next}` cannot follow a set or a run", "name a field: `a pair by rank`")
        return found

    def _starts_a_condition(self) -> bool:
        return bool(self._pattern()) or super()._starts_a_condition()

    def _pattern(self) -> Condition | None:
        start, negated = self.position, bool(self._take("no"))
        order = self._take("at least", "exactly", "at most", "more than", "fewer than", "less than")
        number = Fraction(self.hand) if self._take("all") else self._number()
        order = self._take("or more") or order
        self._take("a", "an", "any", "cards", "dice", "tiles")
        if self._take("different") and number == self.hand and "different" not in self._words:
            return Sets(self._field(), (2,), negated=True)
        keyword = self._take(*(word for word in _KEYWORDS if word.removesuffix("s") not in self._words))
        if not keyword and not (number is not None and self._take(*_ALIKE)):
            self.position = start
            return None
        if order not in (None, "at least", "or more"):
            message = f"`{order}` could mean several things for a set or a run, as a larger one holds it"
            raise BadValue(message, "ask for `a pair`, `two pairs`, `3 of a kind` or `no pair`")
        times = self._whole(number, 1)
        if (
            keyword in _SET_SIZES and times == 1 and self._take("of the same", "of") == "of"
        ):  # A pair of aces.
            limit = ("less than" if negated else "at least", Fraction(_SET_SIZES[keyword]))
            return HowMany(Bounds((limit,)), (self._alternatives(),), self.nouns)
        return replace(self._shape(keyword, times), negated=negated)

    def _shape(self, keyword: str | None, times: int) -> Pattern:
        if keyword in _SET_SIZES:
            return Sets(self._field(), (_SET_SIZES[keyword],) * times)
        if keyword is None:
            return Sets(self._field(), (times,))
        size = self._whole(self._number() if self._take("of at least", "of") else None, self.hand)
        self._take("or more")
        if keyword.startswith("set"):
            return Sets(self._field(), (size,) * times)
        if times > 1:
            raise BadValue(f"pnp counts one {keyword}, and not {times}", f"ask for `a {keyword}`")
        if keyword == "flush":
            return Sets(self._field(_SUIT_FIELDS, otherwise=None), (size,))
        return Sets(self._field(), (3, 2)) if keyword == "full house" else self._run(size)

    def _whole(self, number: Fraction | None, default: int) -> int:
        if number is not None and (number.denominator > 1 or not 1 <= number <= self.hand):
            raise BadValue(
                f"there cannot be {float(number):g} among {self.hand}", f"ask for 1 to {self.hand}"
            )
        return int(number or default)

    @cached_property
    def _words(self) -> set[str]:
        return {*self.values, *(value for values in self.values.values() for value in values)}

    def _field(self, usual: tuple[str, ...] = RANKING_FIELDS, otherwise: str | None = NAME) -> str:
        """The one that is named next, or else the usual one that the pieces have."""
        is_named = self._take("of the same", "with the same", "by", "in")
        if field := self._take_known(self.values):
            return field
        if is_named:
            raise BadValue(f"`{self._next}` is not a field", suggest(self._next, self.values))
        if field := next((name for name in usual if self.values.get(name)), otherwise):
            return field
        example = next((name for name in self.values if name != NAME), "rank")
        raise BadValue("the question does not say which field to look at", f"name it, as in `by {example}`")

    def _run(self, length: int) -> Run:
        """Ranks such as A, 2, ..., K run in the order of the deck, if that keeps their numbers in a row."""
        field = self._field(otherwise=None)
        order = tuple(dict.fromkeys(value for kind in self.kinds if (value := kind.fields.get(field))))
        numbers = [number for value in order if (number := number_in(value)) is not None]
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        is_by_order = len(numbers) < len(order) and steps in (set(), {1}, {-1})
        return Run(field, length, order if is_by_order else ())
