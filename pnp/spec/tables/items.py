"""Turns a CellGrid's rows into items, and says how each column was read."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pnp.diagnostics import Finding, InputError, Place, counted, suggest
from pnp.spec.tables.checks import ADD_HEADERS, section_headings, table_faults
from pnp.spec.tables.grid import CellGrid, CellRow
from pnp.spec.tables.headers import (
    ROWS_SEARCHED,
    USUAL_FIELDS,
    StatedHeaders,
    folded,
    header_index,
    may_hold_counts,
    usual_headers,
)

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
    """A sheet read as items. `columns` gives the key or field of each column that is read, by its index."""

    grid: CellGrid
    header: CellRow
    total: CellRow | None = None
    columns: dict[int, str] = field(default_factory=dict)
    items: dict[str, dict[str, Any]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def read_items(
    grid: CellGrid, item_keys: Collection[str], reserved: Collection[str], stated: StatedHeaders
) -> Table:
    """Makes an item of each row.

    A column named in `item_keys` sets that key of the item. One named in `reserved` is only a field.
    """
    if stated.row and not grid.is_list:
        above, header, body = [], CellRow(0, stated.row), grid.rows
    else:
        top = _header_index(grid, stated)
        above, header, body = grid.rows[:top], (grid.rows or [CellRow(0, ())])[top], grid.rows[top + 1 :]
    if not body:
        message = "there is nothing to print: this table has no rows"
        hint = "add a row of headers and a row a card"
        raise InputError(*grid.findings, Place(grid.file).error("nothing-to-print", message, hint))
    table = Table(grid, header, findings=[*grid.findings])
    for row in above:
        _skip(table, row, "it is above the headers")
    names = _renamed(table, stated)
    table.findings += table_faults(grid, header, names, body)
    _name_columns(table, names, item_keys, reserved)
    if "count" not in table.columns.values():
        _ask_about_counts(table, body, stated)
    kept = []
    for row in body:
        if row.cells == table.header.cells and usual_headers(row):
            _skip(table, row, "it repeats the headers")
        elif row is body[0] and all(re.fullmatch("(:?--+:?)?", cell) for cell in row.cells):
            _skip(table, row, "it is the line under the headers")
        elif row is grid.rows[-1] and _is_total(table, row):
            table.total = row
            _skip(table, row, "it is the total")
        else:
            kept.append(row)
            _add_item(table, row, len(kept) if grid.is_list else row.line)
    pictures = [column for column, name in table.columns.items() if name == "image"]
    table.findings += section_headings(grid, kept, pictures)
    table.findings.append(_account(table))
    return table


def _skip(table: Table, row: CellRow, reason: str) -> None:
    table.findings.append(
        table.grid.place(row).finding("note", "row-left-out", f"left out this row: {reason}", "")
    )


def _header_index(grid: CellGrid, stated: StatedHeaders) -> int:
    if grid.is_list or not grid.rows:
        return 0
    renamed = set(map(folded, stated.renamed))
    top = enumerate(grid.rows[:ROWS_SEARCHED] if renamed else ())
    return next((at for at, row in top if renamed <= set(map(folded, row.cells))), header_index(grid.rows))


def _renamed(table: Table, stated: StatedHeaders) -> CellRow:
    """The headers as the spec would have them. A blank one leaves its column out."""
    cells, typed = list(table.header.cells), [folded(cell) for cell in table.header.cells]
    given = {folded(old): new for old, new in stated.renamed.items()}
    for column, header in enumerate(typed):
        if header in given:
            cells[column] = given[header]
    for old in stated.renamed:
        if folded(old) not in typed:
            message = f"{table.grid.file} has no column `{old}`"
            hint = suggest(old, filter(None, table.header.cells))
            table.findings.append(stated.place.error("unknown-name", message, hint))
    if stated.row and table.grid.is_list:
        message, hint = "a list of cards has its own headers", "rename them, as in `{Num: count}`"
        table.findings.append(stated.place.error("bad-value", message, hint))
    return CellRow(table.header.line, tuple(cells))


def _ask_about_counts(table: Table, body: list[CellRow], stated: StatedHeaders) -> None:
    for column, name in table.columns.items():
        header = " ".join(table.header.cells[column].split())
        is_open = name not in _MEANINGS and folded(header) not in map(folded, (*stated.renamed, *stated.row))
        if is_open and may_hold_counts(header, ["".join(row.cells[column : column + 1]) for row in body]):
            message = f"`{header}` is shown as a value, and does not set the number of copies"
            change = f"={{'{header}': count}}" if "." in header else f".{header}=count"
            hint = f'if it should, head it `count`, or use `--set "{stated.path}{change}"`'
            place, page_hint = table.grid.place(table.header), "if it should, head it `count`"
            table.findings.append(place.warning("unusual-headers", message, hint, page_hint=page_hint))


def _name_columns(
    table: Table, names: CellRow, item_keys: Collection[str], reserved: Collection[str]
) -> None:
    headers = {column: " ".join(header.split()) for column, header in enumerate(names.cells) if header}
    column_of = {folded(header): column for column, header in reversed(headers.items())}
    usual: dict[int, str] = {}
    for header, name in (USUAL_FIELDS | {key: key for key in item_keys}).items():
        if header in column_of and name not in usual.values():
            usual[column_of[header]] = name
    others = [column for column in headers if column not in usual]
    place = table.grid.place(table.header)
    if not usual and not table.grid.is_list and names == table.header and names.line:
        hint = f"if this row is a card, {ADD_HEADERS}"
        table.findings.append(place.warning("unusual-headers", "none of these headers is a usual one", hint))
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


def _add_item(table: Table, row: CellRow, number: int) -> None:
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
    name = key = item.get("title") or f"row {number}"
    while key in table.items:
        key = f"{key} (row {number})"
    table.items[key], table.places[key] = {**item, "name": name}, place


def _account(table: Table) -> Finding:
    readings = []
    for column, name in table.columns.items():
        header = " ".join(table.header.cells[column].split())
        meaning = "a named value" if folded(name) == folded(header) else f"`{name}`"
        readings.append(f"`{header}` as {_MEANINGS.get(name.lower(), meaning)}")
    sheet = f" of `{table.grid.sheet}`" if table.grid.sheet else ""
    gist = f"read {counted(len(table.items), 'row')}{sheet}"
    place = Place(table.grid.file, table.header.line or None)
    return place.finding("note", "columns-read", f"{gist}, with {', '.join(readings)}", "", gist=gist)
