"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from pnp.diagnostics import InputError, Place
from pnp.spec.tables.grid import MAX_ROWS, Grid, too_large
from pnp.spec.tables.headers import ROWS_SEARCHED, header_index, usual_headers
from pnp.spec.text_files import decode, without_fence

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_EXCEL_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # How exports keep Excel from dropping leading zeros.


def read_delimited(content: bytes, file: str) -> Grid:
    source = decode(content, file)
    text = without_fence(source.text)
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        hint = "open it in a spreadsheet program and save it as XLSX or CSV"
        raise InputError(Place(file).error("not-a-table", "this is a web page or XML, not a table", hint))
    if max(text.count("\n"), text.count("\r")) > 40 * MAX_ROWS:
        raise too_large(file)
    if declared := _EXCEL_SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text, candidate))
    try:
        grid = _read(text, separator, file)
    except InputError:
        grid = _read(re.sub(rf'" +(?={re.escape(separator)}|[\r\n]|\Z)', '"', text), separator, file)
    grid.findings += source.notes
    return grid


def _read(text: str, separator: str, file: str) -> Grid:
    grid = Grid(file, separator=separator)
    for line, cells in _records(text, separator, file, strict=True):
        grid.add(line, (_without_formula(cell) if cell.startswith("=") else cell for cell in cells))
    return grid


def _without_formula(cell: str) -> str:
    match = _EXCEL_TEXT_FORMULA.fullmatch(cell)
    return match[1] if match else cell


def _records(text: str, separator: str, file: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    line = 1
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
        )
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        message = "a cell that starts with a quote does not end with one"
        hint = 'put the whole cell in quotes and double the quotes inside it: """Run!"" he said"'
        if "limit" in str(error):
            message, hint = "a cell here is far too long", "check for a quote that is never closed"
        raise InputError(Place(file, line).error("bad-table", message, hint)) from error


def _fit(text: str, separator: str) -> tuple[int, bool, int, int]:
    """`csv.Sniffer` picks spaces and letters on plain tables, so judge a separator by the header it gives."""
    grid = Grid("")
    try:
        for line, cells in islice(_records(text[:200_000], separator, "", strict=False), 10 * ROWS_SEARCHED):
            grid.add(line, cells)
    except InputError:
        pass  # The rows so far are enough to judge by; the real reading reports the fault.
    if not grid.rows:
        return 0, False, 0, 0
    header, *body = grid.rows[header_index(grid.rows) :]
    width = len(header.cells)
    misfits = sum(len(row.cells) != width for row in body)
    return usual_headers(header), width > 1 and misfits * 2 <= len(body), -misfits, width


def with_cell(text: str, separator: str, line: int, column: int, value: str) -> str:
    """The file's text with one cell replaced, and every other character as it was."""
    start = sum(map(len, islice(io.StringIO(text, newline=""), line - 1)))
    cell = re.compile(
        rf' *("(?:[^"]|"")*"|[^{re.escape(separator)}\r\n]*?) *(?={re.escape(separator)}|[\r\n]|\Z)'
    )
    for index in range(column + 1):
        match = cell.match(text, start)
        assert match, "the row was read before"
        if index < column and text[match.end() : match.end() + 1] != separator:
            return text[: match.end()] + separator * (column - index) + value + text[match.end() :]
        start = match.end() + 1
    assert match
    return text[: match.start(1)] + value + text[match.end(1) :]
