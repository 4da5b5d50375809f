"""Tells a table's format from its content, since suffixes lie, and picks the sheet to read."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pnp.diagnostics import InputError, Place, suggest
from pnp.spec.model.document import LIST_SUFFIXES
from pnp.spec.reading.text_files import MB
from pnp.spec.tables.delimited import read_delimited
from pnp.spec.tables.grid import CellGrid
from pnp.spec.tables.headers import header_index, usual_headers
from pnp.spec.tables.lists import list_sheets

MAX_TABLE_BYTES = 30 * MB
_ZIP_START, _XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LIST_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*\{|\{\s*"|- +(\{|\w+: ))')
_PICTURE_START = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff[\xe0\xe1]..(JFIF|Exif)", re.DOTALL)


def read_sheets(content: bytes, file: str, encoding: str | None) -> Iterator[CellGrid]:
    """The sheets of a table file, each read when it is asked for. A CSV file is one sheet with no name."""
    if content.startswith((_ZIP_START, _XLS_START)):
        yield from _workbook_sheets(content, file)
    elif file.lower().endswith(LIST_SUFFIXES) or _LIST_START.match(content):
        yield from list_sheets(content, file, encoding)
    else:
        yield read_delimited(content, file, encoding)


def _workbook_sheets(content: bytes, file: str) -> Iterator[CellGrid]:
    sheets = _xls_sheets if content.startswith(_XLS_START) else _zipped_sheets
    try:
        yield from sheets(content, file)
    except InputError:
        raise
    except Exception as error:  # The readers raise whatever a damaged file happens to lead them into.
        message = "this workbook is damaged, locked with a password, or not XLSX, XLS or ODS"
        hint = "open it in a spreadsheet program, and save it as XLSX or CSV without a password"
        raise InputError(Place(file).error("not-a-table", message, hint)) from error


def _xls_sheets(content: bytes, file: str) -> Iterator[CellGrid]:
    from pnp.spec.tables.workbook_size import check_xls_size
    from pnp.spec.tables.xls import xls_sheets

    check_xls_size(content, file)
    return _noting_pictures(xls_sheets(content, file), _PICTURE_START.search(content) is not None)


def _zipped_sheets(content: bytes, file: str) -> Iterator[CellGrid]:
    from zipfile import ZipFile

    from pnp.spec.tables.ods import ods_sheets
    from pnp.spec.tables.workbook_size import check_zipped_size
    from pnp.spec.tables.xlsx import xlsx_sheets

    archive = ZipFile(io.BytesIO(content))
    check_zipped_size(archive, file)
    names = archive.namelist()
    has_pictures = any(re.match("(xl/media|Pictures)/.", name) for name in names)
    return _noting_pictures(
        (ods_sheets if "content.xml" in names else xlsx_sheets)(archive, file), has_pictures
    )


def _noting_pictures(sheets: Iterator[CellGrid], has_pictures: bool) -> Iterator[CellGrid]:
    for grid in sheets:
        if has_pictures:
            message = "the pictures inside this workbook are not printed"
            hint = "save each as a file beside the table, and type its name in an `image` column"
            grid.findings.append(Place(grid.file).finding("note", "pictures-left-out", message, hint))
        yield grid


def chosen_sheet(
    sheets: Iterable[CellGrid], file: str, wanted: str | None, place: Place, sheet_path: str
) -> CellGrid:
    """With none `wanted`, the sheet that looks most like a list of items, and a warning that says so."""
    grids = []
    for grid in sheets:
        if wanted is not None and grid.sheet.strip().casefold() == wanted.strip().casefold():
            return grid
        grids.append(grid)
    if wanted is not None and not any(grid.sheet for grid in grids):
        raise InputError(place.error("bad-value", f"{file} has no sheets", "remove `sheet`"))
    if wanted is not None:
        hint = suggest(wanted, [grid.sheet for grid in grids])
        raise InputError(place.error("unknown-name", f"{file} has no sheet `{wanted}`", hint))
    filled = [grid for grid in grids if grid.rows]
    if len(filled) < 2:
        return filled[0] if filled else CellGrid(file)
    best = max(filled, key=lambda grid: min(usual_headers(grid.rows[header_index(grid.rows)]), 2))
    others = ", ".join(f"`{grid.sheet}`" for grid in filled if grid is not best)
    note = Place(file).warning(
        "sheets-left-out",
        f"read the sheet `{best.sheet}`, and not {others}",
        f"to choose, use `--set {sheet_path}=NAME`; the name `all` makes a deck of each",
        page_hint=f"to choose, name one at `{sheet_path}` in the spec, or remove the others",
    )
    return replace(best, findings=[*best.findings, note])
