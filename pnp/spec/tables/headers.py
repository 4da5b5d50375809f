"""Finds a table's header row, and knows the usual headers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pnp.diagnostics import Place, closest
from pnp.spec.tables.grid import CellRow

USUAL_FIELDS = {
    "title": "title",
    "name": "title",
    "card name": "title",
    "card title": "title",
    "text": "text",
    "description": "text",
    "card text": "text",
    "cost": "cost",
    "type": "type",
    "image": "image",
    "art": "image",
    "count": "count",
    "qty": "count",
    "quantity": "count",
    "copies": "count",
    "card count": "count",
    "cardcount": "count",
    "card qty": "count",
    "card quantity": "count",
    "copy count": "count",
    "print count": "count",
    "num copies": "count",
    "number of copies": "count",
    "no. of copies": "count",
    "# of copies": "count",
}
"""The field that each usual header stands for. Where a table has two for one field, the earlier wins."""

COUNT_HEADERS = ("count", "qty", "quantity", "copies")
_LIKE_COUNTS = (
    *("amount", "how many", "number of cards"),
    *("aantal", "antal", "anzahl", "cantidad", "ilość", "quantidade", "quantità", "quantité", "количество"),
)
_WORD_OF_COUNTING = re.compile(
    r"\b(counts?|cnt|qty|qnty|quant\w*|cop(y|ies)|num\w*|amount|amt|freq\w*|dup\w*|repeats?|times|in deck)\b"
    r"|^(no|nr|nb|n|x|cards|deck|prints?|total|pcs|pieces|menge|stück|nombre|枚数|数量)$|#"
)
ROWS_SEARCHED = 30


class StatedHeaders(NamedTuple):
    """A component's `headers`: a `row` for a table that has none, or `renamed` ones by the file's own.

    `path` is the key as `--set` takes it.
    """

    row: tuple[str, ...]
    renamed: dict[str, str]
    place: Place
    path: str

    @classmethod
    def of(cls, typed: object, place: Place, path: str) -> "StatedHeaders":
        """Passes over values of the wrong shape, which the spec's model reports."""
        row = [name if isinstance(name, str) else "" for name in typed] if isinstance(typed, list) else ()
        pairs = typed.items() if isinstance(typed, dict) else ()
        renamed = {old: new or "" for old, new in pairs if isinstance(new, str | None)}
        return cls(tuple(row), renamed, place, path)


def folded(header: str) -> str:
    return " ".join(header.replace("_", " ").replace("-", " ").casefold().split()).rstrip(".:")


def looks_like_a_count(name: str) -> bool:
    """Whether to ask about a field as a count. It may be a value on the card, so it is never taken as one."""
    is_listed = folded(name) in _LIKE_COUNTS or USUAL_FIELDS.get(folded(name)) == "count"
    return is_listed or closest(name, COUNT_HEADERS, 0.8) is not None


def may_hold_counts(header: str, cells: Sequence[str]) -> bool:
    """Whether to ask about a column as the counts. Numbers that climb from 1, row by row, are serial."""
    if looks_like_a_count(header):
        return True
    if not _WORD_OF_COUNTING.search(folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", header))):
        return False
    filled = [cell.strip("x× ") for cell in cells if cell]
    if not all(re.fullmatch(r"0|[1-9]\d{0,2}", cell) for cell in filled):
        return False
    numbers = list(map(int, filled))
    return numbers != list(range(1, len(numbers) + 1)) and set(numbers) != {1}


def usual_headers(row: CellRow) -> int:
    return len({USUAL_FIELDS.get(folded(cell)) for cell in row.cells} - {None})


def header_index(rows: Sequence[CellRow]) -> int:
    """Which row holds the headers. A title and remarks above them are narrower than the table."""
    top = rows[:ROWS_SEARCHED]
    widest_above = 0
    for index, row in enumerate(top):
        usual = usual_headers(row)
        is_title_group = usual == 1 and index + 1 < len(top) and usual_headers(top[index + 1]) > 1
        if usual > 1 or (usual and row.filled > widest_above and not is_title_group):
            return index
        widest_above = max(widest_above, row.filled)
    return next(index for index, row in enumerate(top) if row.filled * 2 > widest_above)
