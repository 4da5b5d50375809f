"""Works out what `{braces}` hold: a value or a sum of values, then any filters. It runs no code.

A name may hold any sign, as `hit-points` and `Cost (gold)` do, so the longest name that is known wins.
"""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from pnp.diagnostics import suggest, with_article
from pnp.spec.model.sequences import range_in
from pnp.spec.model.values import BadValue, number_in

MAX_EXPRESSION_LENGTH = 200
MAX_SIGNS = 20
MAX_DIGITS = 15
OTHERWISE = "otherwise"

ValueOf = Callable[[str], str | None]
"""The value that a name has, which may be blank; None where there is no such name."""
Lookups = Mapping[str, Mapping[str, str]]

_SIGN = re.compile(r"([-+*/%()|])")
_SUMS = {"+": operator.add, "-": operator.sub}
_PRODUCTS = {"*": operator.mul, "/": operator.truediv, "%": operator.mod}
_LARGEST = 10**MAX_DIGITS
_UNACCENTED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
_EXAMPLES = "write one such as `{power+2}`, `{(13-n)*2}` or `{title|slug}`"


class BadExpression(BadValue):
    """An expression cannot be read, or cannot be worked out with these values."""


class UnknownName(BadExpression):
    """An expression quotes something that does not exist."""

    def __init__(self, name: str) -> None:
        super().__init__(f"there is no value called `{name}`", "check its spelling")
        self.name = name


def is_derived(expression: str) -> bool:
    """Whether it may be more than one name."""
    return _SIGN.search(expression) is not None


@lru_cache(maxsize=4096)
def names_in(expression: str) -> tuple[str, ...]:
    """Every name that it could be reading, whichever of them turn out to exist."""
    pieces = _pieces(expression.partition("|")[0])[: 2 * MAX_SIGNS + 1]
    return tuple(
        dict.fromkeys([expression, *(name for at in range(len(pieces)) for name, _ in _names(pieces, at))])
    )


def evaluate(expression: str, value_of: ValueOf, lookups: Lookups) -> str:
    """Its value as text. A sum with a blank in it is blank. Raises BadExpression."""
    if (whole := value_of(expression)) is not None:
        return whole
    if len(expression) > MAX_EXPRESSION_LENGTH or len(_SIGN.findall(expression)) > MAX_SIGNS:
        cause = f"`{expression[:40]}…` has over {MAX_EXPRESSION_LENGTH} characters or {MAX_SIGNS} signs"
        raise BadExpression(cause, "work a part of it out in a field, or under `defaults`")
    head, *filters = (part.strip() for part in expression.split("|"))
    value = value_of(head) if filters else None
    if value is None:
        value = _Sum(head, value_of).text()
    for name in filters:
        value = _filtered(value, name, lookups)
    return value


def _pieces(text: str) -> list[str]:
    """Signs, and the words between them."""
    return [piece for piece in _SIGN.split(text) if piece]


def _names(pieces: list[str], start: int) -> Iterator[tuple[str, int]]:
    """What might be a name from this piece on, the longest first, with the piece that follows it."""
    if pieces[start].strip() and not is_derived(pieces[start]):
        for end in range(len(pieces), start, -1):
            if pieces[end - 1].strip() not in ("", *_SUMS, "*", "/", "("):
                yield "".join(pieces[start:end]).strip(), end


class _Sum:
    """Reads and works out arithmetic in one pass. None stands for a blank."""

    def __init__(self, typed: str, value_of: ValueOf) -> None:
        self._typed, self._value_of = typed, value_of
        self._pieces, self._at, self._has_name = _pieces(typed), 0, False

    def text(self) -> str:
        total = self._sum()
        if self._next():
            raise self._unreadable()
        if not self._has_name:  # `{2}` and `{1/2}` are a game's symbols.
            raise UnknownName(self._typed)
        return "" if total is None else _written(total)

    def _next(self) -> str:
        while self._at < len(self._pieces) and self._pieces[self._at].isspace():
            self._at += 1
        return self._pieces[self._at] if self._at < len(self._pieces) else ""

    def _sum(self) -> Fraction | None:
        return self._chain(_SUMS, lambda: self._chain(_PRODUCTS, self._term))

    def _chain(
        self,
        signs: Mapping[str, Callable[[Fraction, Fraction], Fraction]],
        term: Callable[[], Fraction | None],
    ) -> Fraction | None:
        total = term()
        while (sign := self._next()) in signs:
            self._at += 1
            other = term()
            if other == 0 and sign in "/%":
                raise BadExpression(f"`{self._typed}` divides by zero", "hide the layer then, with `if`")
            total = None if total is None or other is None else signs[sign](total, other)
            if total and abs(total) >= _LARGEST:
                raise BadExpression(f"`{self._typed}` comes to over {MAX_DIGITS} digits", "check its values")
        return total

    def _term(self) -> Fraction | None:
        piece = self._next()
        if piece in _SUMS:
            self._at += 1
            value = self._term()
            return value and _SUMS[piece](Fraction(0), value)
        if piece == "(":
            self._at += 1
            value = self._sum()
            if self._next() != ")":
                raise self._unreadable()
            self._at += 1
            return value
        if not piece or is_derived(piece):
            raise self._unreadable()
        return self._operand(piece)

    def _operand(self, piece: str) -> Fraction | None:
        for name, end in _names(self._pieces, self._at):
            if (value := self._value_of(name)) is not None:
                self._at, self._has_name = end, True
                return _number(value, f"`{name}`") if value.strip() else None
        if (number := number_in(piece)) is None:
            hyphenated = re.search(
                rf"(?:[^\W\d][\w.]*-)*{re.escape(piece.strip())}(?:-[^\W\d][\w.]*)*", self._typed
            )
            raise UnknownName(hyphenated[0] if hyphenated else piece)
        self._at += 1
        return number

    def _unreadable(self) -> BadExpression:
        return BadExpression(f"`{self._typed}` is neither a name nor a sum", _EXAMPLES)


def _number(value: str, what: str) -> Fraction:
    if (number := number_in(value)) is None:
        hint = "give it a number, or show the layer only for numbers, as with `if: cost >= 0`"
        raise BadExpression(f"{what} is `{value[:40]}`, which is not a number", hint)
    return number


def _nearest(number: Fraction) -> int:
    """Halves go away from zero, as in a spreadsheet."""
    return math.floor(abs(number) + Fraction(1, 2)) * (-1 if number < 0 else 1)


def _written(number: Fraction) -> str:
    hundredths = _nearest(number * 100)
    whole, part = divmod(abs(hundredths), 100)
    return "-" * (hundredths < 0) + f"{whole}.{part:02}".rstrip("0").rstrip(".")


def _slug(text: str) -> str:
    """Only Latin letters lose their accents: in other scripts the marks are part of the spelling."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNACCENTED))
    bare = unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+|['’]", "", letters))
    return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split())


def _one(text: str) -> str:
    """What has a number of its own, as `2d4` has, takes no article."""
    noun = text.strip()
    return with_article(noun) if noun and not noun[0].isdecimal() else noun


def _of_a_number(change: Callable[[Fraction], str]) -> Callable[[str], str]:
    return lambda text: text.strip() and change(_number(text, "the value"))


FILTERS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": lambda text: re.sub(r"[^\W_][\w'’]*", lambda word: word[0].capitalize(), text),
    "slug": _slug,
    "a": _one,
    "round": _of_a_number(lambda number: str(_nearest(number))),
    "up": _of_a_number(lambda number: str(math.ceil(number))),
    "down": _of_a_number(lambda number: str(math.floor(number))),
    "signed": _of_a_number(lambda number: "+" * (number > 0) + _written(number)),
}


def _filtered(value: str, name: str, lookups: Lookups) -> str:
    if (table := next((lookups[key] for key in lookups if is_alike(key, name)), None)) is not None:
        return _looked_up(value, name, table)
    if name.lower() not in FILTERS:
        raise BadExpression(
            f"there is no filter or look-up called `{name}`", suggest(name, [*lookups, *FILTERS])
        )
    return FILTERS[name.lower()](value)


def _looked_up(value: str, name: str, table: Mapping[str, str]) -> str:
    if value in table:
        return table[value]
    for matches in (is_alike, _is_within):
        if (key := next((key for key in table if matches(value, key)), None)) is not None:
            return table[key]
    if OTHERWISE in table:
        return table[OTHERWISE]
    if not value.strip():
        return ""
    hint = f"add it, or an entry called `{OTHERWISE}`; {suggest(value, table)}"
    raise BadExpression(f"the look-up `{name}` has no `{value[:40]}`", hint)


def _is_within(value: str, key: str) -> bool:
    """Whether a value is one of a range, such as `1..3` or `A..D`."""
    if not (run := range_in(key)):
        return False
    if run.form == "c":
        return any(is_alike(value, letter) for letter in run.values)
    number = number_in(value)
    return number is not None and number.denominator == 1 and int(number) in run.steps


def is_alike(one: str, other: str) -> bool:
    """Whether two values are the same word in any letter case, or the same number."""
    if one.strip().casefold() == other.strip().casefold():
        return True
    return (number := number_in(one)) is not None and number == number_in(other)
