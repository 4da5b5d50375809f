"""Turns a CellGrid's rows into items, and says how each column was read."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pnp.diagnostics import Finding, InputError, Place, counted
from pnp.spec.tables.checks import table_faults
from pnp.spec.tables.grid import CellGrid, CellRow
from pnp.spec.tables.headers import USUAL_FIELDS, folded, header_index, looks_like_a_count, usual_headers

_MEANINGS = {"title": "the title", "text": "the text", "cost": "the cost", "type": "the type"} | {
    "image": "the picture",
    "back": "the back if it names a picture",
    "icon": "the icon",
    "colour": "the colour",
    "color": "the colour",
    "count": "the number of copies",
}


@dataclass
class Table:
    """`columns` gives the item key or field of each column that is read, by the column's index."""

    grid: CellGrid
    header: CellRow
    total: CellRow | None = None
    columns: dict[int, str] = field(default_factory=dict)
    items: dict[str, dict[str, Any]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def read_items(grid: CellGrid, item_keys: Collection[str], reserved: Collection[str]) -> Table:
    """A column named in `item_keys` sets that key of the item. One named in `reserved` is only a field."""
    top = header_index(grid.rows) if grid.rows else 0
    if len(grid.rows) < top + 2:
        message, hint = (
            "there is nothing to print: this table has no rows",
            "add a row of headers and a row a card",
        )
        raise InputError(*grid.findings, Place(grid.file).error("nothing-to-print", message, hint))
    table = Table(grid, grid.rows[top], findings=[*grid.findings])
    for row in grid.rows[:top]:
        _skip(table, row, "it is above the headers")
    table.findings += table_faults(grid, table.header, grid.rows[top + 1 :])
    _name_columns(table, item_keys, reserved)
    for row in grid.rows[top + 1 :]:
        if row.cells == table.header.cells and usual_headers(row):
            _skip(table, row, "it repeats the headers")
        elif row is grid.rows[top + 1] and all(re.fullmatch("(:?--+:?)?", cell) for cell in row.cells):
            _skip(table, row, "it is the line under the headers")
        elif row is grid.rows[-1] and _is_total(table, row):
            table.total = row
            _skip(table, row, "it is the total")
        else:
            _add_item(table, row)
    table.findings.append(_account(table))
    return table


def _skip(table: Table, row: CellRow, reason: str) -> None:
    table.findings.append(
        table.grid.place(row).finding("note", "row-left-out", f"left out this row: {reason}", "")
    )


def _name_columns(table: Table, item_keys: Collection[str], reserved: Collection[str]) -> None:
    headers = {column: " ".join(header.split()) for column, header in enumerate(table.header.cells) if header}
    column_of = {folded(header): column for column, header in reversed(headers.items())}
    usual: dict[int, str] = {}
    for header, name in (USUAL_FIELDS | {key: key for key in item_keys}).items():
        if header in column_of and name not in usual.values():
            usual[column_of[header]] = name
    others = [column for column in headers if column not in usual]
    place = table.grid.place(table.header)
    if not usual:
        hint = "if this row is a card, add a row of headers above it, such as `title, text, count`"
        table.findings.append(place.warning("unusual-headers", "none of these headers is a usual one", hint))
    for column in others if "count" not in usual.values() else ():
        if looks_like_a_count(headers[column]):
            message = f"`{headers[column]}` is shown as a value, and does not set the number of copies"
            table.findings.append(place.warning("unusual-headers", message, "if it should, head it `count`"))
    if others and "title" not in usual.values() and others[0] < min(usual, default=others[0] + 1):
        usual[others[0]] = "title"
    for column, header in headers.items():
        table.columns[column] = usual.get(column) or (header.capitalize() if header in reserved else header)


def _values(table: Table, row: CellRow) -> dict[str, str]:
    return {
        name: row.cells[column] if column < len(row.cells) else "" for column, name in table.columns.items()
    }


def _is_total(table: Table, row: CellRow) -> bool:
    if folded(next(cell for cell in row.cells if cell)) not in ("total", "totals", "sum", "grand total"):
        return False
    values = _values(table, row)
    copies = sum(int(item.get("count", 1)) for item in table.items.values())
    if not values.get("count") or values.get("text"):
        return False
    if values["count"] != str(copies):
        message = f"this row is printed, since it is not the total of the others, which is {copies}"
        hint = "if it is meant as the total, correct it or remove it"
        table.findings.append(table.grid.place(row).warning("wrong-total", message, hint))
    return values["count"] == str(copies)


def _add_item(table: Table, row: CellRow) -> None:
    item: dict[str, Any] = dict(_values(table, row))
    place = table.grid.place(row)
    if count := item.pop("count", ""):
        if whole := re.fullmatch(r"[x×+]? ?(\d{1,9})(?:[.,]00?)? ?[x×]?", count):
            item["count"] = str(int(whole[1]))
        else:
            hint = "write a whole number, such as 2; a blank means 1"
            table.findings.append(place.error("bad-value", f"`{count}` is not a number of copies", hint))
    if "paths" in item:
        item["paths"] = re.findall(r"[^\s,;\[\]]+", item["paths"])
    name = key = item.get("title") or f"row {row.line}"
    while key in table.items:
        key = f"{key} (row {row.line})"
    table.items[key], table.places[key] = {**item, "name": name}, place


def _account(table: Table) -> Finding:
    readings = (
        f"`{' '.join(table.header.cells[column].split())}` as {_MEANINGS.get(name.lower(), 'a named value')}"
        for column, name in table.columns.items()
    )
    message = f"read {counted(len(table.items), 'row')}, with {', '.join(readings)}"
    return Place(table.grid.file, table.header.line).finding("note", "columns-read", message, "")
