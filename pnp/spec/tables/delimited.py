"""Reads CSV and TSV, and changes one cell of such a file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from pnp.diagnostics import InputError, Place
from pnp.spec.reading.text_files import decode, without_fence
from pnp.spec.tables.grid import CellGrid, CellRow, tidy
from pnp.spec.tables.headers import ROWS_SEARCHED, header_index, usual_headers

MAX_LINES = 1_100_000  # A spreadsheet may save all of its 1,048,576 rows, blank.
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)")
_EXCEL_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # How exports keep Excel from dropping leading zeros.


def read_delimited(content: bytes, file: str, encoding: str | None = None) -> CellGrid:
    source = decode(content, file, encoding)
    text = without_fence(source.text)
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        hint = "open it in a spreadsheet program and save it as XLSX or CSV"
        raise InputError(Place(file).error("not-a-table", "this is a web page or XML, not a table", hint))
    if all(re.search(line, text[:200_000], re.MULTILINE) for line in (r"^format: *\d", "^components:")):
        hint = "rename it so that it ends in .yaml"
        raise InputError(Place(file).error("not-a-table", "this is a spec, but is named as a table", hint))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        message, hint = (
            f"this file has more than {MAX_LINES:,} lines",
            "delete the blank rows below the table",
        )
        raise InputError(Place(file).error("too-large", message, hint))
    if declared := _EXCEL_SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text, candidate))
    try:
        grid = _read(text, separator, file)
    except InputError as error:
        if error.findings[0].code != "bad-table":
            raise
        grid = _read(re.sub(rf'" +(?={re.escape(separator)}|[\r\n]|\Z)', '"', text), separator, file)
    grid.findings += source.notes
    grid.encoding = source.encoding
    return grid


def _read(text: str, separator: str, file: str) -> CellGrid:
    grid = CellGrid(file, separator=separator)
    has_formulas, has_errors = '="' in text, _SPREADSHEET_ERROR.search(text)
    for line, cells in _records(text, separator, file, strict=True):
        grid.add(line, list(map(_without_formula, cells)) if has_formulas else cells)
        for column, cell in enumerate(cells) if has_errors else ():
            if _SPREADSHEET_ERROR.fullmatch(cell):
                grid.error_cell(line, column, cell)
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
    rows = []
    try:
        for line, cells in islice(_records(text[:200_000], separator, "", strict=False), 10 * ROWS_SEARCHED):
            rows.append(CellRow(line, tuple(map(tidy, cells))))
    except InputError:
        pass  # The rows so far are enough to judge by; the real reading reports the fault.
    if not (rows := [row for row in rows if row.filled]):
        return 0, False, 0, 0
    header, *body = rows[header_index(rows) :]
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
