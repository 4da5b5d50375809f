"""Reads ranges, and the values that a layer is drawn for: those of a `repeat`, and the cells of a `grid`."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from pnp.spec.model.values import BadValue, typed_as, with_braces_restored

MAX_REPEATS = 100
MAX_CELLS = 2500
NO_CELL = "."

Grid = tuple[tuple[str, ...], ...]
"""Rows of values, from the top."""

_RANGE = re.compile(
    r"(?:(?P<first>-?\d{1,9}) *(?:\.{2,3}|…) *(?P<last>-?\d{1,9})|(?P<letters>[A-Z]\.\.[A-Z]|[a-z]\.\.[a-z]))"
    r"(?:(?::| +by +| +step +)(?P<step>[1-9]\d{0,8}))?"
)
_SHAPE = re.compile(r"(\d{1,9}) *(?:[xX×*]|by) *(\d{1,9})")
_ENTRY_END = (
    "\x1f"  # A YAML list becomes one text, to quote fields as any other. Its entries may hold commas.
)


class Range(NamedTuple):
    """`2..12`, `10..50 by 10`, `01..20` or `A..H`. It is counted before it is written out."""

    steps: range
    form: str

    @property
    def values(self) -> list[str]:
        return [format(step, self.form) for step in self.steps]


@lru_cache(maxsize=1024)
def range_in(text: str) -> Range | None:
    """The range that a text is, if it is one."""
    if not (match := _RANGE.fullmatch(text.strip())):
        return None
    if letters := match["letters"]:
        first, last, form = ord(letters[0]), ord(letters[-1]), "c"
    else:
        first, last = int(match["first"]), int(match["last"])
        form = f"0{max((len(end) for end in match.group('first', 'last') if end[0] == '0'), default=1)}"
    way = 1 if first <= last else -1
    return Range(range(first, last + way, way * int(match["step"] or 1)), form)


@lru_cache(maxsize=256)
def parse_repeat(text: str) -> tuple[str, ...]:
    """The values of `{n}` for a count such as `3`, a range such as `2..12`, or a list."""
    text = text.strip(" \n")
    if re.fullmatch("[0-9]{0,9}", text):
        return _values(f"1..{text}") if int(text or 0) else ()
    if not (_RANGE.fullmatch(text) or _ENTRY_END in text or "," in text):
        hint = (
            f"use a whole number up to {MAX_REPEATS}, a range such as `2..12`, or a list such as `[10, 6, 2]`"
        )
        raise BadValue(f"a layer cannot be repeated `{text[:40]}` times", hint)
    return _values(text)


@lru_cache(maxsize=64)
def parse_grid(text: str) -> Grid:
    """The cells for `6 x 4`, which are numbered, or for rows of values, one to a line."""
    if shape := _SHAPE.fullmatch(text.strip()):
        columns, rows = int(shape[1]), int(shape[2])
        _check_cells(columns, rows)
        return tuple(tuple(str(row * columns + n + 1) for n in range(columns)) for row in range(rows))
    lines = [line for line in text.split("\n") if line.strip(" \t\r")]
    if len(lines) == 1 and not re.search(rf"[\s,{_ENTRY_END}]|\.\.", lines[0].strip(" ")):
        hint = "give columns x rows, such as `6 x 4`, or a list of rows, such as `[2..12, 12..2]`"
        raise BadValue(f"`{text[:40]}` is not a grid", hint)
    _check_cells(1, len(lines))
    grid = tuple(map(_values, lines))
    _check_cells(max(map(len, grid), default=0), len(grid))
    return grid


def _check_cells(columns: int, rows: int) -> None:
    if columns * rows > MAX_CELLS or max(columns, rows) > MAX_REPEATS:
        limit = f"the most is {MAX_CELLS:,} cells, and {MAX_REPEATS} in a row or a column"
        raise BadValue(f"a grid of {columns:,} x {rows:,} is too large", limit)


def _values(text: str) -> tuple[str, ...]:
    """Entries are parted by commas or, where there are none, by spaces. Any of them may be a range."""
    if _ENTRY_END in text:
        entries = text.split(_ENTRY_END)[:-1]
    else:
        entries = text.split(",") if "," in text or _RANGE.fullmatch(text.strip()) else text.split()
    values: list[str] = []
    for entry in map(str.strip, entries):
        run = range_in(entry)
        if (total := len(values) + (len(run.steps) if run else 1)) > MAX_REPEATS:
            cause = f"a layer cannot be repeated {total:,} times"
            raise BadValue(cause, f"the most is {MAX_REPEATS}; a `grid` takes more")
        values += run.values if run else [entry]
    return tuple(values)


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return "".join(_one_value(entry).replace("\n", " ") + _ENTRY_END for entry in value)
    return _one_value(value)


def _one_value(value: object) -> str:
    if isinstance(value := with_braces_restored(value), dict | list):
        raise BadValue("a single value is needed here", "write one such as `3` or `2..12`")
    return "" if value is None else str(value)


def _typed_repeat(value: object) -> str:
    if "{" not in (text := _as_text(value)):
        parse_repeat(text)
    return text


def _typed_grid(value: object) -> str:
    text = "\n".join(map(_as_text, value)) if isinstance(value, list | tuple) else _one_value(value)
    if "{" not in text:
        parse_grid(text)
    return text


RepeatValue = Annotated[
    str, PlainValidator(_typed_repeat), typed_as("string", "integer", "array", example="2..12")
]
GridValue = Annotated[str, PlainValidator(_typed_grid), typed_as("string", "array", example="6 x 4")]
