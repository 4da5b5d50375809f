"""XLSX and XLS. Both store a bare number beside a format, and we must put the two together."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from pnp.diagnostics import Place
from pnp.spec.tables.grid import MAX_COLUMNS, Grid, Merge, column_letter
from pnp.spec.tables.number_formats import EPOCH_1900, EPOCH_1904, UnknownFormat, formatted, plain


def _shown(grid: Grid, line: int, column: int, number: float, code: str, epoch: datetime) -> str:
    try:
        return formatted(number, code, epoch)
    except UnknownFormat:
        message = (
            f"cell {column_letter(column)}{line} prints as {plain(number)}: its format `{code}` is new to pnp"
        )
        hint = "if that is not what the sheet shows, type the cell as text"
        grid.findings.append(Place(grid.file, line).warning("unknown-cell-format", message, hint))
        return plain(number)


def xlsx_sheets(content: bytes, file: str) -> Iterator[Grid]:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of features that it would lose on saving; we only read.
        results = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    for sheet in sorted(results.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            grid = _xlsx_grid(Grid(file, sheet.title), sheet, formulas[sheet.title], results.epoch)
        yield grid


def _xlsx_grid(grid: Grid, sheet: Any, formula_sheet: Any, epoch: datetime) -> Grid:
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:  # A streamed sheet has no public way to its merged cells.
        xml = source.read()
    formulas = set()
    if re.search(rb"<(\w+:)?f[ >/]", xml):
        cells = (cell for row in _xlsx_rows(formula_sheet) for cell in row)
        formulas = {(cell.row, cell.column) for cell in cells if cell.data_type == "f"}
    for line, row in enumerate(_xlsx_rows(sheet), 1):
        if row:
            grid.add(line, [_xlsx_text(grid, line, *pair, formulas, epoch) for pair in enumerate(row)])
    ranges = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml)
    grid.fill_merged(Merge(column_index_from_string(c.decode()) - 1, int(a), int(b)) for c, a, b in ranges)
    return grid


def _xlsx_rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs write a size that is too small.
    for row in sheet.iter_rows():
        yield row if any(cell.value is not None for cell in row[MAX_COLUMNS:]) else row[:MAX_COLUMNS]


def _xlsx_text(
    grid: Grid, line: int, column: int, cell: Any, formulas: set[tuple[int, int]], epoch: datetime
) -> str:
    from openpyxl.utils.datetime import to_excel
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        is_uncomputed = (line, column + 1) in formulas and cell.data_type == "n"
        return grid.uncomputed_cell(line, column) if is_uncomputed else ""
    if cell.data_type == "e":
        return grid.error_cell(line, column, value)
    if isinstance(value, str):
        return str(unescape(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        value = to_excel(value, epoch)
    return _shown(grid, line, column, value, cell.number_format, epoch)


def xls_sheets(content: bytes, file: str) -> Iterator[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in sorted(book.sheets(), key=lambda sheet: sheet.visibility):
        grid = Grid(file, sheet.name)
        for index in range(sheet.nrows):
            grid.add(
                index + 1, [_xls_text(grid, index + 1, *pair, book) for pair in enumerate(sheet.row(index))]
            )
        grid.fill_merged(Merge(column, top + 1, end) for top, end, column, _ in sheet.merged_cells)
        yield grid


def _xls_text(grid: Grid, line: int, column: int, cell: Any, book: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_ERROR:
        return grid.error_cell(line, column, xlrd.error_text_from_code[cell.value])
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value)).upper()
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return _shown(grid, line, column, cell.value, code or "", EPOCH_1904 if book.datemode else EPOCH_1900)
    return str(cell.value)
