"""Reads a board's `map`, typed in the spec or kept in a file, as a symbol for each square."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, Place, counted
from pnp.spec.editing.changes import dotted
from pnp.spec.maps.board_map import GAP_SYMBOL, PLAIN_SYMBOL
from pnp.spec.maps.grid import Grid
from pnp.spec.maps.places import SpecLines, in_column
from pnp.spec.model.document import Document, KeyPath, is_table_name
from pnp.spec.model.map_keys import MapKeys
from pnp.spec.model.scene import Square
from pnp.spec.reading.text_files import beside, decode, read_bytes, shown, without_fence
from pnp.spec.tables.formats import MAX_TABLE_BYTES, chosen_sheet, read_sheets
from pnp.spec.tables.grid import CellGrid, column_letter

_AUTOCORRECTED = str.maketrans({"…": "...", "–": "-", "—": "-", "\ufe0f": "", "\u200b": "", "\x1a": ""})


class Symbol(NamedTuple):
    text: str
    place: Place


class _Row(NamedTuple):
    """`end` is where one more symbol would go."""

    symbols: list[Symbol]
    end: Place


def names_a_file(typed: object) -> bool:
    """Whether a `map` is the name of a text file or a spreadsheet."""
    return isinstance(typed, str) and "\n" not in typed.strip() and is_table_name(Path(typed.strip()))


def plain_symbol(typed: str) -> str:
    """A symbol without what an editor may have done to it."""
    return unicodedata.normalize("NFC", typed).translate(_AUTOCORRECTED)


def read_symbols(
    document: Document, lines: SpecLines, path: KeyPath, keys: MapKeys, grid: Grid, known: Collection[str]
) -> dict[Square, Symbol]:
    """`path` leads to the board. Raises InputError where the map is not the size of the board."""
    map_path, sheet_path = (*path, "map"), (*path, "map_sheet")
    place = document.place(map_path)
    if keys.map_sheet is not None and not names_a_file(keys.map):
        message = "`map_sheet` names a sheet of no workbook"
        raise InputError(document.place(sheet_path).error("missing-key", message, "add `map: FILE`"))
    if keys.map is None:
        return {}
    if isinstance(keys.map, tuple):
        typed = [(row, *lines.of_rows((*map_path, index), [row])[0]) for index, row in enumerate(keys.map)]
    elif names_a_file(keys.map):
        file = beside(document.file.parent, keys.map, place)
        content, name = document.sources.get(file) or read_bytes(file, MAX_TABLE_BYTES), shown(file)
        if file.suffix.lower() != ".txt":
            sheets, asked_at = read_sheets(content, name, document.encoding), document.place(sheet_path)
            if keys.map_sheet is None:
                sheet = next((each for each in sheets if each.rows), CellGrid(name))
            else:
                sheet = chosen_sheet(sheets, name, keys.map_sheet, asked_at, dotted(sheet_path))
            document.notes += [finding for finding in sheet.findings if finding.severity != "error"]
            return _from_sheet(sheet, grid)
        numbered = enumerate(without_fence(decode(content, name, document.encoding).text).splitlines(), 1)
        typed = [(row, Place(name, number, row[:300].strip()), 0) for number, row in numbered]
    else:
        texts = keys.map.splitlines()
        typed = [(row, *at) for row, at in zip(texts, lines.of_rows(map_path, texts), strict=True)]
    rows = [_split(*row, grid, known) for row in typed if row[0].strip()]
    if faults := list(_size_faults(rows, grid, place)):
        raise InputError(*faults[:10])
    return dict(zip(grid, (symbol for row in rows for symbol in row.symbols), strict=True))


def _split(text: str, place: Place, indent: int, grid: Grid, known: Collection[str]) -> _Row:
    """Symbols of one character need no spaces between them."""
    words = list(re.finditer(r"\S+" if "," in known else r"[^\s,]+", text))
    symbols = []
    for word in words:
        typed, column = plain_symbol(word[0]), indent + word.start() + 1
        is_run = typed not in known and (len(words) == 1 < grid.columns or all(c in known for c in typed))
        parts = enumerate(typed) if is_run else [(0, typed)]
        symbols += [Symbol(part, in_column(place, column + offset)) for offset, part in parts if part]
    return _Row(symbols, in_column(place, indent + len(text.rstrip()) + 1))


def _size_faults(rows: list[_Row], grid: Grid, place: Place) -> Iterator[Finding]:
    widths = {len(row.symbols) for row in rows}
    if len(rows) == 1 < grid.rows and widths != {grid.columns}:
        hint = "write `map: |`, and then each row on a line of its own; or name a TXT, CSV, XLSX or ODS file"
        yield place.error("ragged-map", "the map is all on one line", hint)
        return
    for row in rows[:1] if len(widths) == 1 else rows:
        if (width := len(row.symbols)) != grid.columns:
            at = row.symbols[grid.columns].place if width > grid.columns else row.end
            message = (
                f"{'each' if len(widths) == 1 else 'this'} row of the map has {counted(width, 'square')}"
            )
            hint = f"give each {grid.columns}: `{PLAIN_SYMBOL}` is plain ground, and `{GAP_SYMBOL}` no square"
            hint += f"; or write `columns: {width}`" * (len(widths) == 1)
            yield at.error(
                "ragged-map", f"{message}, but the board has {counted(grid.columns, 'column')}", hint
            )
    if len(rows) != grid.rows:
        at = rows[min(grid.rows, len(rows) - 1)].end if rows else place
        message = f"the map has {counted(len(rows), 'row')}, but the board has {grid.rows}"
        yield at.error("ragged-map", message, "add or remove rows, or change `rows`")


def _from_sheet(sheet: CellGrid, grid: Grid) -> dict[Square, Symbol]:
    """A blank cell is plain ground. The map starts at A1, unless it fits only from its first filled cell."""
    if faults := [finding for finding in sheet.findings if finding.severity == "error"]:
        raise InputError(*faults)
    if not sheet.rows:
        raise InputError(
            Place(sheet.file).error("ragged-map", "this map is empty", "type a symbol in each cell")
        )
    filled = [(row, column) for row in sheet.rows for column, cell in enumerate(row.cells) if cell]
    columns = [column for _, column in filled]
    top = sheet.rows[0].line if sheet.rows[-1].line > grid.rows else 1
    has_every_row = len(sheet.rows) == grid.rows  # Then a blank line between two is no row of the map.
    depths = {row.line: index if has_every_row else row.line - top for index, row in enumerate(sheet.rows)}
    left = min(columns) if max(columns) >= grid.columns else 0
    places = {row.line: sheet.place(row) for row in sheet.rows}
    widest = max(len(row.cells) for row in sheet.rows)
    for row in sheet.rows if sheet.separator else ():
        if len(row.cells) < min(widest, grid.columns):
            message = (
                f"this row has {counted(len(row.cells), 'cell')}, but the board has {grid.columns} columns"
            )
            at = in_column(places[row.line], column_letter(len(row.cells)))
            raise InputError(
                at.error("ragged-map", message, "give it a cell for each, blank for plain ground")
            )
    symbols = {}
    for row, column in filled:
        square = Square(column - left, grid.rows - 1 - depths[row.line])
        at = in_column(places[row.line], column_letter(column))
        if square not in grid:
            message = f"this cell lies off the board, which is {grid.columns} x {grid.rows}"
            hint = "keep only the map on this sheet, with no headers; or change `columns` and `rows`"
            raise InputError(at.error("ragged-map", message, hint))
        symbols[square] = Symbol(plain_symbol(row.cells[column]), at)
    _check_not_cut_short(symbols, grid, Place(sheet.file))
    return symbols


def _check_not_cut_short(symbols: dict[Square, Symbol], grid: Grid, place: Place) -> None:
    """A map that spells out its plain ground and has no blank cell was meant to cover the board."""
    columns, rows = (len(set(each)) for each in zip(*symbols, strict=True))
    is_spelt_out = any(symbol.text == PLAIN_SYMBOL for symbol in symbols.values())
    if is_spelt_out and len(symbols) == columns * rows < grid.columns * grid.rows:
        message = f"this map is {columns} x {rows}, but the board is {grid.columns} x {grid.rows}"
        hint = f"fill the rest with `{PLAIN_SYMBOL}`, or change `columns` and `rows`"
        raise InputError(place.error("ragged-map", message, hint))
