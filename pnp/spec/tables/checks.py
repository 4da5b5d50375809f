"""Signs that a table is not what its designer meant."""

import re
from collections.abc import Iterator, Sequence

from pnp.diagnostics import Finding, counted, listed
from pnp.spec.tables.delimited import SEPARATORS
from pnp.spec.tables.grid import CellGrid, CellRow
from pnp.spec.tables.headers import COUNT_HEADERS, folded, usual_headers

# UTF-8 read as Windows-1252: `ñ` turns into `Ã±`, and a curly quote into three signs.
_GARBLED = re.compile(r"Ã[\xa1-\xbc]|â€[™œ“”˜¦]")
_MAX_ROWS_LISTED = 20
ADD_HEADERS = "add a row of headers above it, such as `title, text, count`"


def table_faults(grid: CellGrid, header: CellRow, names: CellRow, body: list[CellRow]) -> Iterator[Finding]:
    """Finds what is amiss in a table. `names` is its `header` as the spec renames it."""
    yield from _repeated_columns(grid, names)
    yield from _cells_without_headers(grid, header, body)
    yield from _rows_in_one_cell(grid, header, body)
    yield from _garbled_text(grid, body)


def some_rows(lines: Sequence[int | None], unit: str = "row") -> str:
    """As in "rows 2, 4 and 9"."""
    numbers = list(dict.fromkeys(lines))
    more = [f"{len(numbers) - _MAX_ROWS_LISTED:,} more"] * (len(numbers) > _MAX_ROWS_LISTED)
    return f"{unit}{'s' * (len(numbers) > 1)} {listed([*numbers[:_MAX_ROWS_LISTED], *more])}"


def section_headings(grid: CellGrid, rows: list[CellRow], picture_columns: list[int]) -> Iterator[Finding]:
    """Asks about rows of one cell that stand above fuller ones."""
    full = [row for row in rows if row.filled > 1]
    lone = [
        row
        for row in rows
        if row.filled == 1
        and full
        and row.line < full[-1].line
        and not any("".join(row.cells[column : column + 1]) for column in picture_columns)
    ]
    if not lone or len(lone) > len(full) or grid.is_list:
        return
    # Among rows of two cells, a card with no text is too usual to ask about, unless sections start the table.
    if max(row.filled for row in full) > 2 or (lone[1:] and lone[0] is rows[0]):
        names = listed([f"`{''.join(row.cells)[:40]}`" for row in lone[:5]] + ["others"] * bool(lone[5:]))
        message = f"only one cell is filled in {some_rows([row.line for row in lone])} ({names})"
        hint = "each prints as a card: give a section's heading a count of 0, and a real card a count of 1"
        yield grid.place(lone[0]).warning("section-heading", message, hint)


def _repeated_columns(grid: CellGrid, header: CellRow) -> Iterator[Finding]:
    seen: dict[str, int] = {}
    for column, name in enumerate(header.cells):
        meaning = "count" if folded(name) in COUNT_HEADERS else folded(name)
        if name and (first := seen.setdefault(meaning, column)) != column:
            if not usual_headers(header) and any(cell.isdecimal() for cell in header.cells):
                message = "this table has no headers: its first row looks like a card"
                yield grid.place(header).error("no-headers", message, ADD_HEADERS)
                return
            both = " and ".join(f"{grid.letter(at)} (`{header.cells[at]}`)" for at in (first, column))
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
        message = f"column {grid.letter(column)} has no header, so it is not printed"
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
