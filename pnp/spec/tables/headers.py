"""Finds a table's header row, and knows the usual headers."""

from collections.abc import Sequence

from pnp.diagnostics import closest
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
}
"""The field that each usual header stands for. Where a table has two for one field, the earlier wins."""

COUNT_HEADERS = [header for header, name in USUAL_FIELDS.items() if name == "count"]
_LIKE_COUNTS = (
    *("amount", "how many", "number of cards", "number of copies", "no. of copies", "print count"),
    *("aantal", "antal", "anzahl", "cantidad", "ilość", "quantidade", "quantità", "quantité", "количество"),
)
ROWS_SEARCHED = 30


def folded(header: str) -> str:
    return " ".join(header.replace("_", " ").replace("-", " ").casefold().split()).rstrip(".:")


def looks_like_a_count(name: str) -> bool:
    """Such a name may be a value on the card too, so it is asked about, and never taken for the count."""
    return folded(name) in _LIKE_COUNTS or closest(name, COUNT_HEADERS, 0.8) is not None


def usual_headers(row: CellRow) -> int:
    return len({USUAL_FIELDS.get(folded(cell)) for cell in row.cells} - {None})


def header_index(rows: Sequence[CellRow]) -> int:
    """Passes over a title and remarks, which are narrower than the table below them."""
    top = rows[:ROWS_SEARCHED]
    widest_above = 0
    for index, row in enumerate(top):
        usual = usual_headers(row)
        is_title_group = usual == 1 and index + 1 < len(top) and usual_headers(top[index + 1]) > 1
        if usual > 1 or (usual and row.filled > widest_above and not is_title_group):
            return index
        widest_above = max(widest_above, row.filled)
    return next(index for index, row in enumerate(top) if row.filled * 2 > widest_above)
