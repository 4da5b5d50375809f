"""A question about a hand, once it has been read. Each part prints as it was understood."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from pnp.spec.model.game import Game
from pnp.spec.model.values import number_in

NAME = "name"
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
    """The copies of one item. Field names and values are `plain`; `names` are its key and its name."""

    count: int
    names: frozenset[str]
    fields: Mapping[str, str]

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
class Count:
    """How many pieces of the hand pass a test from every one of `groups`."""

    bounds: Bounds
    groups: tuple[tuple[Test, ...], ...]

    def worth(self, kind: Kind) -> Fraction:
        return Fraction(all(any(test.passes(kind) for test in group) for group in self.groups))

    def __str__(self) -> str:
        groups = [" or ".join(map(str, group)) for group in self.groups]
        if len(groups) > 1:
            groups = [
                f"({text})" if group[1:] else text for text, group in zip(groups, self.groups, strict=True)
            ]
        return (
            f"{self.bounds} {'piece' if self.bounds.largest == 1 else 'pieces'} whose {' and '.join(groups)}"
        )


@dataclass(frozen=True)
class Total:
    """The sum of one field over the hand."""

    bounds: Bounds
    field: str

    def worth(self, kind: Kind) -> Fraction:
        return kind.number(self.field) or Fraction(0)

    def __str__(self) -> str:
        return f"a total {self.field} of {self.bounds}"


Condition = Count | Total


@dataclass(frozen=True)
class Question:
    """All of `conditions` must hold of the hand, or, with `any_will_do`, at least one."""

    component: str
    hand: int
    conditions: tuple[Condition, ...]
    any_will_do: bool = False

    @property
    def numeric_fields(self) -> list[str]:
        totals = [condition.field for condition in self.conditions if isinstance(condition, Total)]
        counts = [condition for condition in self.conditions if isinstance(condition, Count)]
        tests = [test for count in counts for group in count.groups for test in group]
        return list(dict.fromkeys(totals + [test.field for test in tests if isinstance(test.wanted, Bounds)]))

    def __str__(self) -> str:
        conditions = (", or " if self.any_will_do else ", and ").join(map(str, self.conditions))
        return f"{conditions}, in a hand of {self.hand} from {self.component}"
