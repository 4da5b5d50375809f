"""The conditions of `if` and `unless`, in a template or a rulebook."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from pnp.spec.model.expressions import BadExpression, is_alike
from pnp.spec.model.values import BadValue, OneOrMany, number_in, typed_as

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_IN_BRACES = re.compile(r"\{([^{}]+)\}")


class Condition(NamedTuple):
    """`flying`, `cost+1 >= 3`, `n <= hit_points` or `type = spell or trap`. `field` is an expression."""

    field: str
    test: str = ""
    choices: tuple[str, ...] = ()

    @property
    def expressions(self) -> list[str]:
        """Those that must have a meaning: its own, and a limit that is no plain number."""
        is_derived = self.test in _ORDERINGS and number_in(self.choices[0]) is None
        return [self.field, without_braces(self.choices[0])] if is_derived else [self.field]

    @property
    def quoted_choices(self) -> list[str]:
        """What has braces after `=` or `!=`. One that names nothing is a game's symbol, such as `{T}`."""
        choices = () if self.test in _ORDERINGS else self.choices
        return [without_braces(choice) for choice in choices if "{" in choice]

    def is_met(self, work_out: Callable[[str], str]) -> bool:
        """Whether it holds, given how to work an expression out. A sum that has no answer counts as blank."""

        def value_of(expression: str) -> str:
            with suppress(BadExpression):
                return work_out(expression)
            return ""

        value, *limit = map(value_of, self.expressions)
        choices = limit or [
            ("{" in choice and value_of(without_braces(choice))) or choice for choice in self.choices
        ]
        if not self.test:
            return value.strip().casefold() not in ("", "no", "false")
        if self.test in _ORDERINGS:  # What is not a number is neither more nor less than one.
            number, bound = number_in(value), number_in(choices[0])
            return number is not None and bound is not None and _ORDERINGS[self.test](number, bound)
        return any(is_alike(value, choice) for choice in choices) == (self.test == "=")


def without_braces(side: str) -> str:
    """A side needs no braces, and may have them: `{power}+{cost}` is `power+cost`."""
    whole = _IN_BRACES.fullmatch(side.strip())
    return (whole[1] if whole else _IN_BRACES.sub(r"(\1)", side)).strip(" {}")


def parse_condition(value: object) -> Condition:
    """Reads a condition as it is typed. Raises BadValue."""
    match = isinstance(value, str) and re.fullmatch(r"([^=!<>]+)(?:(==?|!=|[<>]=?)([^=<>]+))?", value.strip())
    if not match:
        raise BadValue(
            f"`{value}` is not a condition",
            "write one such as `flying`, `cost > 2` or `type = spell or trap`; put several in a [list]",
        )
    field, test, wanted = (
        without_braces(match[1]),
        (match[2] or "").replace("==", "="),
        (match[3] or "").strip(),
    )
    if test in _ORDERINGS and " or " in wanted:
        raise BadValue(f"`{wanted}` is not a number", f"`{test}` compares numbers; use `=` or `!=` for words")
    return Condition(field, test, tuple(choice.strip(" \"'") for choice in wanted.split(" or ")))


OneCondition = Annotated[Condition, PlainValidator(parse_condition), typed_as("string", example="cost > 2")]
Conditions = Annotated[tuple[OneCondition, ...], OneOrMany]
