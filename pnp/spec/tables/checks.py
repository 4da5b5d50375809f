"""Signs that a table is not what its designer meant."""

import re
from collections.abc import Iterator

from pnp.diagnostics import Finding, counted
from pnp.spec.tables.delimited import SEPARATORS
from pnp.spec.tables.grid import CellGrid, CellRow, column_letter
from pnp.spec.tables.headers import COUNT_HEADERS, folded, usual_headers

# UTF-8 read as Windows-1252: `ñ` turns into `Ã±`, and a curly quote into three signs.
_GARBLED = re.compile(r"Ã[\xa1-\xbc]|â€[™œ“”˜¦]")


def table_faults(grid: CellGrid, header: CellRow, body: list[CellRow]) -> Iterator[Finding]:
    yield from _repeated_columns(grid, header)
    yield from _cells_without_headers(grid, header, body)
    yield from _rows_in_one_cell(grid, header, body)
    yield from _garbled_text(grid, body)


def _repeated_columns(grid: CellGrid, header: CellRow) -> Iterator[Finding]:
    seen: dict[str, int] = {}
    for column, name in enumerate(header.cells):
        meaning = "count" if folded(name) in COUNT_HEADERS else folded(name)
        if name and (first := seen.setdefault(meaning, column)) != column:
            both = " and ".join(f"{column_letter(at)} (`{header.cells[at]}`)" for at in (first, column))
            yield grid.place(header).error(
                "duplicate-column", f"columns {both} mean the same", "rename one of them"
            )


def _cells_without_headers(grid: CellGrid, header: CellRow, body: list[CellRow]) -> Iterator[Finding]:
    width = len(header.cells)
    blank_columns = [column for column, name in enumerate(header.cells) if not name]
    unheaded: dict[int, CellRow] = {}
    for row in body:
        if grid.separator and any(row.cells[width:]):
            message = f"this row has {len(row.cells)} cells, but there are {counted(width, 'header')}"
            hint = f"put text that holds {SEPARATORS.get(grid.separator, 'separators')} in double quotes"
            yield grid.place(row).error("bad-table", message, hint)
            continue
        for column in (*blank_columns, *range(width, len(row.cells))):
            if any(row.cells[column : column + 1]):
                unheaded.setdefault(column, row)
    for column, row in unheaded.items():
        message = f"column {column_letter(column)} has no header, so it is not printed"
        yield grid.place(row).warning("column-left-out", message, "give it a header to use it")


def _rows_in_one_cell(grid: CellGrid, header: CellRow, body: list[CellRow]) -> Iterator[Finding]:
    """A spreadsheet that expects semicolons opens a file of commas as one column, and saves it so.

    In a text file, that shows only on the rows that had quotes: they come back quoted as a whole.
    """
    hint = "in the spreadsheet, split the column with Data > Text to Columns, and save it again"
    if header.filled == 1 and usual_headers(CellRow(0, tuple(re.split("[,;]", "".join(header.cells))))) > 1:
        yield grid.place(header).error("bad-table", "all of the headers are in one cell", hint)
    elif grid.separator and header.filled > 1:
        between = re.escape(grid.separator)
        cell = rf'(?:"(?:[^"]|"")*+"|[^"{between}]*+)'
        whole_row = re.compile(f"{cell}(?:{between}{cell}){{{len(header.cells) - 1}}}")
        for row in body:
            if len(row.cells) == 1 and '"' in row.cells[0] and whole_row.fullmatch(row.cells[0]):
                yield grid.place(row).error("bad-table", "this whole row is in one cell", hint)


def _garbled_text(grid: CellGrid, body: list[CellRow]) -> Iterator[Finding]:
    for row in body:
        if found := _GARBLED.search("\n".join(row.cells)):
            meant = found[0].encode("cp1252").decode("utf-8")
            message = f"`{found[0]}` looks like `{meant}`, opened in the wrong encoding"
            hint = "import the original file again as UTF-8, or retype such letters"
            yield grid.place(row).warning("garbled-text", message, hint)
            return
