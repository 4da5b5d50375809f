"""XLSX and XLS. Both store a bare number beside a format, and we must put the two together."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any
from xml.etree import ElementTree

from pnp.diagnostics import Place
from pnp.spec.tables.grid import MAX_COLUMNS, Grid, Merge, check_size, column_letter, too_large
from pnp.spec.tables.number_formats import EPOCH_1900, EPOCH_1904, UnknownFormat, formatted, plain

_XLSX = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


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
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        yield _xlsx_grid(Grid(file, sheet.title), sheet, book.epoch)


def _xlsx_grid(grid: Grid, sheet: Any, epoch: datetime) -> Grid:
    """`iter_rows` hides merged cells, tells of formulas or their results but not both, and pads every gap."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.utils import range_boundaries
    from openpyxl.worksheet._reader import WorkSheetParser

    merges = []
    with sheet._get_source() as source:
        parser: Any = WorkSheetParser(source, sheet._shared_strings, data_only=True)
        for _, element in ElementTree.iterparse(source):
            if element.tag == f"{_XLSX}row":
                line, cells = parser.parse_row(element)
                texts = {
                    cell["column"]: _xlsx_text(grid, ReadOnlyCell(sheet, **cell), epoch)
                    for cell, xml in zip(cells, element, strict=True)
                    if cell["value"] is not None or xml.find(f"{_XLSX}f") is not None
                }
                last = max((column for column, text in texts.items() if text.strip()), default=0)
                if last > MAX_COLUMNS:
                    raise too_large(grid.file)
                grid.add(line, [texts.get(column, "") for column in range(1, last + 1)])
                element.clear()
                parser.row_dimensions.clear()
            elif element.tag == f"{_XLSX}mergeCell":
                column, first_line, _, last_line = range_boundaries(element.attrib["ref"])
                if column and first_line and last_line:
                    merges.append(Merge(column - 1, first_line, last_line))
    grid.fill_merged(merges)
    return grid


def _xlsx_text(grid: Grid, cell: Any, epoch: datetime) -> str:
    """Of a cell that has a value or a formula."""
    from openpyxl.utils.datetime import to_excel
    from openpyxl.utils.escape import unescape

    value, line, column = cell.value, cell.row, cell.column - 1
    if value is None:
        return grid.uncomputed_cell(line, column) if cell.data_type == "n" else ""
    if cell.data_type == "e":
        return grid.error_cell(line, column, value)
    if isinstance(value, str):
        # An emoji may be escaped as the two halves of its UTF-16 form.
        return str(unescape(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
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
        widths = [sum(value != "" for value in sheet.row_values(index)) for index in range(sheet.nrows)]
        check_size(len(widths) - widths.count(0), max(widths, default=0), file)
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
