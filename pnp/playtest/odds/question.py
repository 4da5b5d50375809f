"""A question about a hand or a roll, once it has been read. Each part prints as it was understood."""

import operator
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from pnp.spec.model.game import Game
from pnp.spec.model.values import BadValue, number_in

NAME = "name"
VALUE = "value"
"""The field that holds the number on a die's face."""
_ORDERS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "less than": operator.lt,
    "exactly": operator.eq,
}


def plain(text: str) -> str:
    """So that `Dead-end` and `dead end` are the same word. A minus sign is kept."""
    return " ".join(re.sub(r"_|(?<=[^\W\d])-|-(?=[^\W\d])", " ", text.casefold()).split())


@dataclass(frozen=True)
class Kind:
    """The copies of one item, or the like faces of a die. Field names and values are `plain`.

    `names` are an item's key and its name. `symbols` are those on a face, each as often as it is there.
    """

    count: int
    names: frozenset[str]
    fields: Mapping[str, str]
    symbols: tuple[str, ...] = ()

    def values(self, field: str) -> frozenset[str]:
        value = frozenset([self.fields.get(field, "")])
        return self.names | value if field == NAME else value

    def number(self, field: str) -> Fraction | None:
        return number_in(self.fields.get(field, ""))


def kinds_of(game: Game, component: str) -> list[Kind]:
    """A component that each side has its own set of counts as one set."""
    return [
        Kind(
            item.count,
            frozenset({plain(key), plain(item.name or key)}),
            {plain(field): plain(value) for field, value in item.fields.items()},
        )
        for key, item in game.items(component).items()
    ]


@dataclass(frozen=True)
class Bounds:
    """Pairs such as ("at least", 2), all of which must hold."""

    limits: tuple[tuple[str, Fraction], ...]

    def admit(self, number: Fraction) -> bool:
        return all(_ORDERS[order](number, limit) for order, limit in self.limits)

    @property
    def largest(self) -> Fraction:
        return max(limit for _, limit in self.limits)

    def __str__(self) -> str:
        return " and ".join(f"{order} {float(limit):.12g}" for order, limit in self.limits)


@dataclass(frozen=True)
class Test:
    """One thing asked of a piece: a field's number is within `wanted`, or its text is or `contains` it."""

    field: str
    wanted: Bounds | str
    contains: bool = False
    negated: bool = False

    def passes(self, kind: Kind) -> bool:
        if isinstance(self.wanted, Bounds):
            number = kind.number(self.field)
            found = number is not None and self.wanted.admit(number)
        elif self.contains:
            found = any(self.wanted in value for value in kind.values(self.field))
        else:
            found = self.wanted in kind.values(self.field)
        return found != self.negated

    def __str__(self) -> str:
        verbs = ("contains", "does not contain") if self.contains else ("is", "is not")
        wanted = self.wanted if isinstance(self.wanted, Bounds) else f'"{self.wanted}"'
        return f"{self.field} {verbs[self.negated]} {wanted}"


@dataclass(frozen=True)
class HowMany:
    """How many pieces of the hand pass a test from every one of `groups`."""

    bounds: Bounds
    groups: tuple[tuple[Test, ...], ...]
    nouns: tuple[str, str] = ("piece", "pieces")

    def worth(self, kind: Kind) -> Fraction:
        return Fraction(all(any(test.passes(kind) for test in group) for group in self.groups))

    def __str__(self) -> str:
        groups = [" or ".join(map(str, group)) for group in self.groups]
        if len(groups) > 1:
            groups = [
                f"({text})" if group[1:] else text for text, group in zip(groups, self.groups, strict=True)
            ]
        return f"{self.bounds} {self.nouns[self.bounds.largest != 1]} whose {' and '.join(groups)}"


@dataclass(frozen=True)
class Total:
    """The sum of one field over the hand."""

    bounds: Bounds
    field: str

    def worth(self, kind: Kind) -> Fraction:
        return kind.number(self.field) or Fraction(0)

    def __str__(self) -> str:
        return f"a total {self.field} of {self.bounds}"


@dataclass(frozen=True)
class Symbols:
    """How many of these symbols the dice show. One face may have several."""

    bounds: Bounds
    names: tuple[str, ...]

    def worth(self, kind: Kind) -> Fraction:
        return Fraction(sum(symbol in self.names for symbol in kind.symbols))

    def __str__(self) -> str:
        return f"{self.bounds} of the symbol " + " or ".join(f'"{name}"' for name in self.names)


@dataclass(frozen=True)
class Sets:
    """Groups that share a field's value, each of at least its size: (3, 2) is a full house."""

    field: str
    sizes: tuple[int, ...]
    negated: bool = False

    def __str__(self) -> str:
        first, *others = self.sizes
        sets = f"{first} or more with the same {self.field}" + "".join(
            f" and {size} or more with another" for size in others
        )
        return f"not having {sets}" if self.negated else sets


@dataclass(frozen=True)
class Run:
    """At least `length` values of a field in a row: by number, or in the `order` given."""

    field: str
    length: int
    order: tuple[str, ...] = ()
    negated: bool = False

    def place(self, kind: Kind) -> Fraction | None:
        if not self.order:
            return kind.number(self.field)
        value = kind.fields.get(self.field, "")
        return Fraction(self.order.index(value)) if value in self.order else None

    def __str__(self) -> str:
        order = f" (in the order {', '.join(self.order)})" if self.order else ""
        return f"{'no' if self.negated else 'a'} run of {self.length} or more by {self.field}{order}"


Sum = HowMany | Total | Symbols
"""A condition on what the pieces add up to, each by its `worth`."""
Pattern = Sets | Run
Condition = Sum | Pattern


@dataclass(frozen=True)
class Dice:
    """Some dice of one sort."""

    number: int
    faces: tuple[Kind, ...]


@dataclass(frozen=True)
class Question:
    """All of `conditions` must hold, or, with `any_will_do`, at least one.

    For a roll, `component` is the `dice` as written, `hand` is how many, and `bonus` adds to a total.
    """

    component: str
    hand: int
    conditions: tuple[Condition, ...]
    any_will_do: bool = False
    dice: tuple[Dice, ...] = ()
    bonus: int = 0

    @property
    def sums(self) -> list[Sum]:
        return [condition for condition in self.conditions if isinstance(condition, Sum)]

    @property
    def patterns(self) -> list[Pattern]:
        return [condition for condition in self.conditions if isinstance(condition, Pattern)]

    def signature(self, kind: Kind) -> Hashable:
        """The same for pieces that this question cannot tell apart."""
        values = (kind.values(pattern.field) for pattern in self.patterns)
        return (*(condition.worth(kind) for condition in self.sums), *values)

    @property
    def numeric_fields(self) -> list[str]:
        totals = [condition.field for condition in self.conditions if isinstance(condition, Total)]
        totals += [run.field for run in self.conditions if isinstance(run, Run) and not run.order]
        counts = [condition for condition in self.conditions if isinstance(condition, HowMany)]
        tests = [test for count in counts for group in count.groups for test in group]
        return list(dict.fromkeys(totals + [test.field for test in tests if isinstance(test.wanted, Bounds)]))

    def __str__(self) -> str:
        conditions = (", or " if self.any_will_do else ", and ").join(map(str, self.conditions))
        source = "on" if self.dice else f"in a hand of {self.hand} from"
        return f"{conditions}, {source} {self.component}"


def too_many_cases() -> BadValue:
    return BadValue("this question has too many cases to count", "ask about fewer things, dice or cards")
