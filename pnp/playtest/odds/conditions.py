"""Reads the conditions of a question, word by word, in the words of one deck."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from pnp.diagnostics import suggest
from pnp.playtest.odds.question import NAME, VALUE, Bounds, Condition, HowMany, Kind, Test, Total
from pnp.spec.model.values import BadValue, number_in

EXAMPLE = "at least one card of cost 2 or less in a hand of 5"
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
RANKING_FIELDS = ("rank", VALUE, "number")
_COURT_RANKS = {"ace": "a", "king": "k", "queen": "q", "jack": "j"}
_NOUNS = {noun + ending for noun in ("card", "tile", "token", "piece") for ending in ("", "s")}
_FILLERS = {"with", "of", "whose", "that", "which", "has", "have", "is", "are", "a", "an", "the", *_NOUNS}
_BEFORE_NUMBER = {
    "at least": ("at least", ">=", "≥", "no fewer than", "no less than"),
    "at most": ("at most", "<=", "≤", "no more than", "up to"),
    "more than": ("more than", ">", "over", "above", "greater than"),
    "less than": ("less than", "<", "under", "below", "fewer than"),
    "exactly": ("exactly",),
}
_AFTER_NUMBER = {
    "at least": ("or more", "or higher", "or above", "or over", "+"),
    "at most": ("or less", "or fewer", "or lower", "or below", "or under"),
}
_TOKEN = re.compile(r"""["“”][^"“”]*["“”]|[<>!=]=|[<>=≤≥]|(?<=\d)\+|[^\s<>=≤≥!,"“”]*[^\s<>=≤≥!,"“”+]|\S""")


def tokens_of(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token != ","]


class SumReader:
    """Reads counts and totals. Raises BadValue, and `position` then says how far it got."""

    nouns = ("piece", "pieces")

    def __init__(self, tokens: Sequence[str], kinds: Sequence[Kind], hand: int) -> None:
        self.tokens, self.kinds, self.hand, self.position = tokens, kinds, hand, 0
        fields = dict.fromkeys([NAME, *(field for kind in kinds for field in kind.fields)])
        self.values = {field: {v for kind in kinds for v in kind.values(field)} - {""} for field in fields}

    def conditions(self) -> tuple[tuple[Condition, ...], bool]:
        """The conditions, and whether any one of them will do."""
        conditions, joiners = [self._condition()], set()
        while joiner := self._take("and", "or"):
            joiners.add(joiner)
            conditions.append(self._condition())
        if len(joiners) > 1:
            raise BadValue("the question joins its parts with both `and` and `or`", "use just one of them")
        return tuple(conditions), "or" in joiners

    @property
    def _next(self) -> str:
        return self.tokens[self.position] if self.position < len(self.tokens) else ""

    def _take(self, *phrases: str) -> str | None:
        for phrase in phrases:
            words = phrase.split()
            if list(self.tokens[self.position : self.position + len(words)]) == words:
                self.position += len(words)
                return phrase
        return None

    def _take_known(self, known: Collection[str]) -> str | None:
        """The longest run of words that is one of `known`, or its plural, or `costing` for `cost`."""
        for end in range(min(len(self.tokens), self.position + 12), self.position, -1):
            text = " ".join(self.tokens[self.position : end]).strip('"“”')
            stems = (text.removesuffix(ending) for ending in ("", "s", "es", "ing"))
            for form in (*stems, re.sub("ies$", "y", text)):
                if form in known:
                    self.position = end
                    return form
        return None

    def _number(self) -> Fraction | None:
        word = self._next
        number = Fraction(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else number_in(word)
        self.position += number is not None
        return number

    def _needed_number(self) -> Fraction:
        if (number := self._number()) is None:
            raise BadValue(f"a number must follow `{self.tokens[self.position - 1]}`", f"as in `{EXAMPLE}`")
        return number

    def _bounds(self, *, bare_is_exact: bool) -> Bounds | None:
        for order, phrases in _BEFORE_NUMBER.items():
            if self._take(*phrases):
                return Bounds(((order, self._needed_number()),))
        start, between = self.position, self._take("between", "from")
        if (number := self._number()) is not None:
            if self._take("to") or (between and self._take("and")):
                low, high = sorted((number, self._needed_number()))
                return Bounds((("at least", low), ("at most", high)))
            for order, phrases in _AFTER_NUMBER.items():
                if self._take(*phrases):
                    return Bounds(((order, number),))
            if bare_is_exact and not between:
                return Bounds((("exactly", number),))
        self.position = start
        return None

    def _quantity(self) -> Bounds | None:
        if bounds := self._bounds(bare_is_exact=False):
            return bounds
        if self._take("no", "none"):
            return Bounds((("exactly", Fraction(0)),))
        if self._take("all", "only"):
            return Bounds((("exactly", Fraction(self.hand)),))
        is_article = not self._is_at_a_letter() and self._take("a", "an", "any")
        return Bounds((("at least", Fraction(1)),)) if is_article else None

    def _is_at_a_letter(self) -> bool:
        """Whether the next word is an `a` that can be no article, as in `A or K` and `A of hearts`."""
        word, following, *_ = (*self.tokens[self.position : self.position + 2], "", "")
        return word == "a" and following in ("", "or", "and", "of")

    def _condition(self) -> Condition:
        if self._take("a total", "the total", "total"):
            return self._total()
        if not (bounds := self._quantity()):
            if (number := self._number()) is not None:
                hint = f"write `at least {number}` or `exactly {number}`"
                raise BadValue(f"`{number}` alone could mean at least or exactly that many", hint)
            hint = "start with `at least 1`, `at most 2`, `exactly 3`, `no`, `all` or `total`"
            raise BadValue("the question does not say how many are wanted", hint)
        groups = [self._alternatives()]
        while not self._at_end_of_condition():
            if self._take(*_NOUNS):
                continue
            self._take("and", "but")
            groups.append(self._alternatives())
        return HowMany(bounds, tuple(groups), self.nouns)

    def _total(self) -> Total:
        if not (field := self._take_known(self.values)):
            raise BadValue(f"`{self._next}` is not a field to add up", suggest(self._next, self.values))
        self._take("of", "is", "=")
        if not (bounds := self._bounds(bare_is_exact=True)):
            raise BadValue(f"the total {field} is compared with nothing", f"write `total {field} at least 6`")
        if self._next not in ("", "and", "or"):
            raise BadValue(f"`{self._next}` cannot follow a total", "join the parts with `and` or `or`")
        return Total(self._numeric(field, bounds), field)

    def _at_end_of_condition(self) -> bool:
        """`and` or `or` ends it where a quantity follows, and otherwise joins two tests."""
        start = self.position
        ends = not self._next or bool(self._take("and", "or") and self._starts_a_condition())
        self.position = start
        return ends

    def _starts_a_condition(self) -> bool:
        return bool(self._take("total") or self._quantity())

    def _alternatives(self) -> tuple[Test, ...]:
        tests = [self._test()]
        while self._next == "or" and not self._at_end_of_condition():
            self._take("or")
            tests.append(self._value_of(tests[-1].field, tests[-1].contains) or self._test())
        if tests[1:] and any(test.negated for test in tests):
            raise BadValue("`not` with `or` could mean two things", "write `not this and not that`")
        return tuple(tests)

    def _test(self) -> Test:
        negated = False
        while self._next:
            if test := self._field_test() or self._bare_value() or self._number_and_field() or self._rank():
                return replace(test, negated=test.negated != negated)
            if self._take("not", "non", "without", "other than"):
                negated = not negated
            elif not self._take(*_FILLERS, "named", "called"):
                raise self._unknown_word()
        raise BadValue("the question does not say which pieces count", f"name them, as in `{EXAMPLE}`")

    def _unknown_word(self) -> BadValue:
        word, number = self._next, self._next.removesuffix("s")
        if field := next((field for field, values in self.values.items() if number in values), None):
            return BadValue(f"`{word}` does not say which field has it", f"write `{field} {number}`")
        words = [*self.values, *(v for values in self.values.values() for v in sorted(values)[:500])]
        return BadValue(
            f"`{word}` is not the name of an item, a field or a field's value", suggest(word, words)
        )

    def _rank(self) -> Test | None:
        """A rank as players say it: `a 7`, `two 7s`, `an ace`."""
        field = next((name for name in RANKING_FIELDS if self.values.get(name)), None)
        if field is None or self._next == "a":
            return None
        ranks = {rank: rank for rank in self.values[field]}
        ranks |= {word: rank for word, rank in _COURT_RANKS.items() if rank in ranks}
        return Test(field, ranks[word]) if (word := self._take_known(ranks)) else None

    def _field_test(self) -> Test | None:
        start = self.position
        if not (field := self._take_known(self.values)):
            return None
        negated = bool(self._take("is not", "not", "!=", "does not"))
        self._take("is", "of", "==", "=")
        contains = bool(self._take("contains", "contain", "containing", "includes", "mentions"))
        if test := self._value_of(field, contains):
            return replace(test, negated=negated)
        word, self.position = self._next, start
        if test := self._bare_value():
            return test
        self.position = start + 1
        raise BadValue(f"no piece has `{word}` as its {field}", suggest(word, sorted(self.values[field])))

    def _number_and_field(self) -> Test | None:
        """As in `a 2-cost card`."""
        start = self.position
        if (bounds := self._bounds(bare_is_exact=True)) and (field := self._take_known(self.values)):
            return Test(field, self._numeric(field, bounds))
        self.position = start
        return None

    def _value_of(self, field: str, contains: bool) -> Test | None:
        if contains and (word := self._next.strip('"“”')):
            self.position += 1
            return Test(field, word, contains=True)
        if field != NAME and (bounds := self._bounds(bare_is_exact=True)):
            return Test(field, self._numeric(field, bounds))
        return Test(field, value) if (value := self._take_known(self.values[field])) else None

    def _numeric(self, field: str, bounds: Bounds) -> Bounds:
        if all(number_in(value) is None for value in self.values[field]):
            hint = suggest("", sorted(self.values[field]))
            raise BadValue(f"no piece has a number as its {field}", hint)
        return bounds

    def _bare_value(self) -> Test | None:
        """A name, or a value without its field, as `spell` for `type spell`. The longest match wins."""
        start, found, is_letter = self.position, [], self._is_at_a_letter()
        for field, values in self.values.items():
            self.position = start
            value = self._take_known(values)
            if value and (value not in _FILLERS or is_letter) and (field == NAME or number_in(value) is None):
                found.append((self.position, Test(field, value)))
        self.position = max((end for end, _ in found), default=start)
        tests = [test for end, test in found if end == self.position]
        if len({tuple(map(test.passes, self.kinds)) for test in tests}) > 1:
            ways = " or ".join(f"`{test.field} {test.wanted}`" for test in tests)
            raise BadValue(f"`{tests[0].wanted}` could mean two things", f"write {ways}")
        return tests[0] if tests else None
