"""Excel's old binary format."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from pnp.spec.tables.grid import CellGrid, Merge, is_too_large
from pnp.spec.tables.number_formats import EPOCH_1900, EPOCH_1904, built_in_format


def xls_sheets(content: bytes, file: str) -> Iterator[CellGrid]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in sorted(book.sheets(), key=lambda sheet: sheet.visibility):
        grid = CellGrid(file, sheet.name)
        widths = [sum(value != "" for value in sheet.row_values(index)) for index in range(sheet.nrows)]
        if is_too_large(len(widths) - widths.count(0), max(widths, default=0)):
            raise grid.too_large()
        for index in range(sheet.nrows):
            grid.add(index + 1, [_text(grid, index + 1, *pair, book) for pair in enumerate(sheet.row(index))])
        grid.fill_merged(Merge(column, top + 1, end) for top, end, column, _ in sheet.merged_cells)
        yield grid


def _text(grid: CellGrid, line: int, column: int, cell: Any, book: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return grid.error_cell(line, column, xlrd.error_text_from_code[cell.value])
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value)).upper()
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        format_id = book.xf_list[cell.xf_index].format_key
        code = book.format_map[format_id].format_str or built_in_format(format_id)
        return grid.number_cell(line, column, cell.value, code, EPOCH_1904 if book.datemode else EPOCH_1900)
    return str(cell.value)
