"""Changes cells, rows and columns in a CSV file's text, and leaves every other character as it was."""

import io
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from pnp.spec.editing.changes import REMOVED
from pnp.spec.model.document import Key, KeyPath
from pnp.spec.model.values import BadValue
from pnp.spec.tables.delimited import with_cell
from pnp.spec.tables.headers import USUAL_FIELDS, folded
from pnp.spec.tables.items import Table

_Cells = dict[Key, Any]


def with_rows(text: str, table: Table, edits: Mapping[KeyPath, Any]) -> str:
    """`edits` go by `(item, field)`, or by `(item,)` to add or remove a row. Raises BadValue."""
    rows = _cells_by_item(table, edits)
    columns = {name: table.grid.column_of(index) for index, name in table.columns.items()}
    wanted = dict.fromkeys(
        str(name) for cells in rows.values() for name, value in (cells or {}).items() if value
    )
    added = [name for name in wanted if name not in columns]
    width = max(table.grid.column_of(len(row.cells) - 1) + 1 for row in table.grid.rows)
    columns |= {_new_header(table, name): width + number for number, name in enumerate(added)}

    by_line: dict[int, _Cells | None] = {}
    if added:
        by_line = {
            row.line: dict.fromkeys(added, "") for row in table.grid.rows if row.line > table.header.line
        }
        by_line[table.header.line] = {name: name for name in added}
    for key, cells in rows.items():
        if line := key in table.places and table.places[str(key)].line:
            by_line[line] = None if cells is None else (by_line.get(line) or {}) | cells
    if table.total:  # A last row that no longer held the total would be printed as a card.
        by_line[table.total.line] = (by_line.get(table.total.line) or {}) | {"count": _total(table, rows)}

    def filled(record: str, cells: _Cells) -> str:
        for name in (name for name in columns if name in cells):
            record = with_cell(record, table.grid.separator, 1, columns[name], _cell(cells[name], table))
        return record

    newline = ending[0] if (ending := re.search("\r\n?|\n", text)) else "\n"
    new_rows = (
        dict.fromkeys(columns, "") | cells for key, cells in rows.items() if cells and key not in table.items
    )
    appended = [filled("", dict(cells)) for cells in new_rows]
    last_line = max(place.line or 0 for place in table.places.values())
    by_line.setdefault(last_line, {})
    starts, parts, done = [0, *accumulate(map(len, io.StringIO(text, newline="")))], [], 0
    for line, cells in sorted(by_line.items()):
        record, line_end = _record_at(text, starts[line - 1], table.grid.separator)
        records = ([] if cells is None else [filled(record, cells)]) + (appended if line == last_line else [])
        parts += [text[done : starts[line - 1]], newline.join(records), line_end if records else ""]
        done = starts[line - 1] + len(record) + len(line_end)
    return "".join(parts) + text[done:]


def _cells_by_item(table: Table, edits: Mapping[KeyPath, Any]) -> dict[Key, _Cells | None]:
    """None for a row that goes."""
    rows: dict[Key, _Cells | None] = {}
    for path, value in edits.items():
        if len(path) == 1 and value is REMOVED:
            rows[path[0]] = None
        elif len(path) == 1 and isinstance(value, dict):
            cells = {name: cell for name, cell in value.items() if name != "name"}
            rows[path[0]] = cells if any(cells.values()) else {"count": "1"}  # A blank row is no item.
        elif len(path) == 2 and path[0] in table.items:
            rows[path[0]] = (rows.get(path[0]) or {}) | {path[1]: "" if value is REMOVED else value}
        else:
            raise BadValue("a table has no cell for it", "change the table by hand")
    return rows


def _new_header(table: Table, name: str) -> str:
    if not table.header.line:
        raise BadValue(f"the table has no `{name}` column, and no headers", "add it to `headers` in the spec")
    if USUAL_FIELDS.get(folded(name), name) != name or folded(name) in map(folded, table.header.cells):
        raise BadValue(f"a column called `{name}` would be read as another", "give the field another name")
    return name


def _total(table: Table, rows: Mapping[Key, _Cells | None]) -> str:
    counts = {key: item.get("count") for key, item in table.items.items()}
    for key, cells in rows.items():
        counts[str(key)] = "0" if cells is None else cells.get("count", counts.get(str(key)))
    return str(sum(int(count or 1) for count in counts.values()))


def _record_at(text: str, start: int, separator: str) -> tuple[str, str]:
    """A row's text, which runs over several lines where quotes hold it together, and its line end."""
    cell = rf'(?: *"(?:[^"]|"")*")?[^{re.escape(separator)}\r\n]*'
    match = re.compile(rf"({cell}(?:{re.escape(separator)}{cell})*)(\r\n?|\n|)").match(text, start)
    assert match, "it matches anything"
    return match[1], match[2]


def _cell(value: Any, table: Table) -> str:
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value or "")
    needs_quotes = any(sign in text for sign in ('"', "\r", "\n", table.grid.separator))
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
