"""The sheets of an XLSX file."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from pnp.diagnostics import Place
from pnp.spec.tables.grid import CellGrid, Merge
from pnp.spec.tables.xlsx_book import Book, unescaped

_PICTURE_FORMULA = re.compile(r"(_xlfn\.)?(IMAGE|DISPIMG)\(")


def xlsx_sheets(archive: ZipFile, file: str) -> Iterator[CellGrid]:
    book = Book(archive)
    for name, stream in book.sheets():
        yield _Sheet(book, CellGrid(file, name)).read(stream)


class _Sheet:
    def __init__(self, book: Book, grid: CellGrid) -> None:
        self.book, self.grid, self.line = book, grid, 0
        self.value_tag, self.formula_tag, self.text_tag = (book.space + tag for tag in ("v", "f", "is"))

    def read(self, stream: IO[bytes]) -> CellGrid:
        row_tag, merge_tag = f"{self.book.space}row", f"{self.book.space}mergeCell"
        merges = []
        for _, element in ElementTree.iterparse(stream):
            if element.tag == row_tag:
                self.add_row(element)
                element.clear()
            elif element.tag == merge_tag and (
                ends := re.fullmatch(r"([A-Z]+)(\d+):[A-Z]+(\d+)", element.get("ref", ""))
            ):
                merges.append(Merge(_column(ends[1]), int(ends[2]), int(ends[3])))
        self.grid.fill_merged(merges)
        return self.grid

    def add_row(self, row: Element) -> None:
        """A row or a cell that does not give its place follows the one before."""
        self.line, column = int(float(row.get("r", self.line + 1))), -1
        cells: dict[int, str] = {}
        for cell in row:
            column = _column(name.rstrip("0123456789")) if (name := cell.get("r")) else column + 1
            if len(cell) and (text := self.text(cell, column)).strip():
                cells[column] = text
        self.grid.add_sparse(self.line, cells)

    def text(self, cell: Element, column: int) -> str:
        kind, value, formula = cell.get("t", "n"), cell.findtext(self.value_tag), cell.find(self.formula_tag)
        if formula is not None:
            if _PICTURE_FORMULA.match(formula.text or ""):
                return self.picture(column)
            if kind == "n" and not value:
                return self.grid.uncomputed_cell(self.line, column)
            if value == "0" and self.book.is_uncalculated:
                self.doubt_zero(column)
        if kind == "inlineStr" and (holder := cell.find(self.text_tag)) is not None:
            return self.book.text_of(holder)
        if not value:
            return ""
        if kind == "s":
            return self.book.texts[int(value)]
        if kind in ("n", "d"):
            number = float(value) if kind == "n" else _days(value, self.book.epoch)
            code = self.book.formats.get(cell.get("s", "0"), "General")
            return self.grid.number_cell(self.line, column, number, code, self.book.epoch)
        if kind == "b":
            return str(value in ("1", "true")).upper()
        if kind == "e":  # Excel stores a picture that is placed in a cell as an error with metadata.
            is_picture = value == "#VALUE!" and "vm" in cell.attrib
            return self.picture(column) if is_picture else self.grid.error_cell(self.line, column, value)
        return unescaped(value)

    def picture(self, column: int) -> str:
        hint = "save the picture as a file beside the table, and type its name in the cell"
        return self.grid.bad_cell(self.line, column, "holds a picture", hint)

    def doubt_zero(self, column: int) -> None:
        """Programs that cannot calculate store 0, and ask the spreadsheet to do it on opening."""
        cell = self.grid.cell_name(self.line, column)
        message = f"{cell} prints as 0, but its formula may not have been worked out"
        hint = "open the workbook in a spreadsheet program, recalculate it and save it"
        self.grid.findings.append(
            Place(self.grid.file, self.line).warning("formula-not-worked-out", message, hint)
        )


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    """`A` is 0."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(letters)
    return sum((int(letter, 36) - 9) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _days(iso: str, epoch: datetime) -> float:
    """Strict files store a date or a time of day as text."""
    moment = datetime.fromisoformat(iso if iso[4:5] == "-" else f"{epoch.date()}T{iso.lstrip('T')}")
    return (moment.replace(tzinfo=None) - epoch) / timedelta(days=1)
