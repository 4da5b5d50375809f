"""The `tune` section: what the tuner may change, and within what limits."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field, PlainValidator

from pnp.diagnostics import InputError
from pnp.spec.editing.changes import count_path, value_path
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.values import BadValue, OneOrMany, SpecModel, Text, typed_as

MAX_CHOICES = 200
MAX_NUMBER = 999_999
_DICE = (4, 6, 8, 10, 12, 20)
_NUMBER = r"\d{1,6}"


class Limits(NamedTuple):
    """Whole numbers, ends included. `most` is None where there is no upper limit."""

    least: int = 0
    most: int | None = None

    def __str__(self) -> str:
        if self.least == self.most:
            return str(self.least)
        return f"at least {self.least}" if self.most is None else f"{self.least} to {self.most}"


def parse_limits(value: object) -> Limits:
    """`56`, `4..20`, `8..`, `..5`, `any`, or `{min: 4, max: 20}`."""
    text = str(value).replace(" ", "")
    if isinstance(value, dict) and value and value.keys() <= {"min", "max"}:
        text = f"{value.get('min', '')}..{value.get('max', '')}"
    if re.fullmatch(_NUMBER, text):
        return Limits(int(text), int(text))
    match = re.fullmatch(rf"({_NUMBER})?\.\.({_NUMBER})?|any", text)
    if not match:
        _refuse_long_numbers(text)
        raise BadValue(f"`{value}` is not a number or a range", "write `56`, `4..20`, `8..` or `any`")
    limits = Limits(int(match[1] or 0), int(match[2]) if match[2] else None)
    if limits.most is not None and limits.least > limits.most:
        raise BadValue(f"the range `{text}` runs backwards", f"write `{limits.most}..{limits.least}`")
    return limits


def parse_choices(value: object) -> tuple[str, ...]:
    """`2..5`, `4..20:2` (in steps of 2), `d4..d12` (the usual dice), `match,free`, or a list."""
    if isinstance(value, dict):
        limits = parse_limits(value)
        value = f"{limits.least}..{'' if limits.most is None else limits.most}"
    parts = value if isinstance(value, list | tuple | range) else str(value).split(",")
    if len(parts) > MAX_CHOICES:
        raise _too_many()
    choices = tuple(dict.fromkeys(choice for part in parts for choice in _expanded(str(part).strip())))
    if not choices or not all(choices):
        raise BadValue("a value to try is missing", "write a range such as `2..5`, or a list: `match,free`")
    if len(choices) > MAX_CHOICES:
        raise _too_many()
    return choices


def _expanded(text: str) -> list[str]:
    if re.fullmatch(r"d?[0-9]+-d?[0-9]+", text):
        raise BadValue(f"`{text}` is not a range", f"write `{text.replace('-', '..')}`")
    if ".." not in text:
        return [text]
    match = re.fullmatch(rf"(d?)({_NUMBER}) *\.\. *\1({_NUMBER})(?:(?::| by )([1-9]\d{{0,5}}))?", text)
    if not match:
        _refuse_long_numbers(text)
        raise BadValue(f"`{text}` is not a range", "give both ends, as in `2..5`, `4..20:2` or `d4..d12`")
    die, low, high = match[1], int(match[2]), int(match[3])
    if low > high:
        raise BadValue(f"the range `{text}` runs backwards", f"write `{die}{high}..{die}{low}`")
    numbers = range(low, high + 1, int(match[4] or 1))
    if die and not match[4]:
        return [f"d{faces}" for faces in sorted({low, high, *(n for n in _DICE if n in numbers)})]
    if len(numbers) > MAX_CHOICES:
        raise _too_many()
    return [f"{die}{number}" for number in numbers]


def _refuse_long_numbers(text: str) -> None:
    if re.search(r"\d{7}", text):
        raise BadValue(f"`{text}` has a number over {MAX_NUMBER:,}, which is the limit", "use a smaller one")


def _too_many() -> BadValue:
    return BadValue(f"this is over {MAX_CHOICES} values", "narrow it, or take steps, as in `0..1000:50`")


LimitsValue = Annotated[
    Limits, PlainValidator(parse_limits), typed_as("string", "integer", "object", example="4..20")
]
Choices = Annotated[
    tuple[str, ...],
    PlainValidator(parse_choices),
    typed_as("string", "integer", "array", "object", example="2..5"),
]
Names = Annotated[tuple[Text, ...], OneOrMany]


class Group(SpecModel):
    items: Annotated[Names, Field(min_length=1)]
    total: LimitsValue
    """What their counts must add up to, such as `8..` for at least 8."""


class Tuning(SpecModel):
    mix: str | None = None
    """The component whose counts are searched. The default is the one whose items the rules leave to you."""
    total: LimitsValue | None = None
    """What the mix must add up to: `56`, `50..60` or `any`. The default is what it adds up to now."""
    each: LimitsValue | None = None
    """Limits for every item of the mix. The default keeps one of each item that there is now."""
    vary: dict[str, Choices] = Field(default_factory=dict)
    """Values to try, for an item's count (`curve: 4..20`), its field (`cannon.die: d6..d12`) or any path."""
    lock: Names = ()
    """Items, values or whole components to leave as they are."""
    groups: tuple[Group, ...] = ()
    """Limits on several items together."""
    dead_weight: bool = False
    """Allow answers in which a common piece is thrown away more often than it is used."""


class Axis(NamedTuple):
    """A value to vary: what the user called it, its place in the YAML, and what to try there."""

    name: str
    path: KeyPath
    choices: tuple[str, ...]


def varied_path(document: Document, name: str) -> KeyPath:
    """Reads ITEM (its count), ITEM.FIELD or a dotted path."""
    if name.partition(".")[0] in document.data:
        return value_path(document, name)
    item, _, field = name.rpartition(".")
    try:
        return count_path(document, name)
    except InputError:
        if not item or item in document.data["components"]:
            raise
    return (*count_path(document, item)[:-1], field)
