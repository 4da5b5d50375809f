"""A sheet as rows of text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.model.scene import column_name
from pnp.spec.tables.number_formats import UnknownFormat, formatted, plain

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 500_000
MAX_CHARACTERS = 30_000_000  # A workbook stores a text once, however many cells show it.
_UNSEEN = " \t\n\xa0\u2007\u202f\u3000\u200b\u200e\u200f\ufeff\x1a"


class CellRow(NamedTuple):
    """`line` is the row's number in a workbook, or the line on which it starts in a text file."""

    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Merge(NamedTuple):
    """Cells of one column, merged down from `first_line`. Columns count from 0."""

    column: int
    first_line: int
    last_line: int


@dataclass
class CellGrid:
    """Holds only the rows that have something in them. `separator` is empty for a workbook."""

    file: str
    sheet: str = ""
    separator: str = ""
    rows: list[CellRow] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    _width: int = 0
    _characters: int = 0

    def add(self, line: int, cells: Sequence[str], repeats: int = 1) -> None:
        if not any(cells):
            return
        self._count(characters := sum(map(len, cells)))
        row = CellRow(line, tuple([cell and tidy(cell) for cell in cells[:MAX_COLUMNS]]))
        if len(cells) > MAX_COLUMNS and any(map(tidy, filter(None, cells[MAX_COLUMNS:]))):
            raise too_large(self.file)
        if filled := row.filled:
            self._width = max(self._width, filled)
            check_size(len(self.rows) + repeats, self._width, self.file)
            self._count(characters * (repeats - 1))
            self.rows.append(row)
            for repeat in range(1, repeats):
                self.rows.append(CellRow(line + repeat, row.cells))

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_CHARACTERS:
            message = f"the cells of this table hold more than {MAX_CHARACTERS:,} characters"
            raise InputError(Place(self.file).error("too-large", message, "split it into smaller tables"))

    def fill_merged(self, merges: Iterable[Merge]) -> None:
        """A cell merged down several rows is seen beside each of them."""
        index_of = {row.line: index for index, row in enumerate(self.rows)}
        filled_to: dict[int, int] = {}
        for column, first_line, last_line in sorted(merges):
            if first_line not in index_of or column >= len(self.rows[index_of[first_line]].cells):
                continue
            if first_line <= filled_to.get(column, 0):  # Merges overlap only in a damaged file.
                continue
            index, filled_to[column] = index_of[first_line], last_line
            text = self.rows[index].cells[column]
            while (index := index + 1) < len(self.rows) and self.rows[index].line <= last_line:
                self._count(len(text))
                line, cells = self.rows[index]
                cells += ("",) * (column + 1 - len(cells))
                self.rows[index] = CellRow(line, (*cells[:column], text, *cells[column + 1 :]))

    def place(self, row: CellRow) -> Place:
        excerpt = " | ".join(row.cells).replace("\n", " ").rstrip(" |")
        return Place(self.file, row.line, excerpt if len(excerpt) <= 100 else excerpt[:97] + "...")

    def number_cell(self, line: int, column: int, number: float, code: str, epoch: datetime) -> str:
        """Excel stores a bare number beside its format, and we must put the two together."""
        try:
            return formatted(number, code, epoch)
        except UnknownFormat:
            cell = f"{column_letter(column)}{line}"
            message = f"cell {cell} prints as {plain(number)}: its format `{code}` is new to pnp"
            hint = "if that is not what the sheet shows, type the cell as text"
            self.findings.append(Place(self.file, line).warning("unknown-cell-format", message, hint))
            return plain(number)

    def bad_cell(self, line: int, column: int, cause: str, hint: str) -> str:
        """Reports a cell that has no value to print, and gives the blank that stands in for it."""
        where = f" of sheet `{self.sheet}`" if self.sheet else ""
        message = f"cell {column_letter(column)}{line}{where} {cause}"
        self.findings.append(Place(self.file, line).error("bad-cell", message, hint))
        return ""

    def error_cell(self, line: int, column: int, error: str) -> str:
        return self.bad_cell(line, column, f"shows the error {error}", "mend its formula")

    def uncomputed_cell(self, line: int, column: int) -> str:
        hint = "open the workbook in a spreadsheet program and save it again"
        return self.bad_cell(line, column, "has a formula with no stored result", hint)


def check_size(rows: int, columns: int, file: str) -> None:
    """One of the rows is the headers."""
    if rows - 1 > MAX_ROWS or columns > MAX_COLUMNS or (rows - 1) * columns > MAX_CELLS:
        raise too_large(file)


def too_large(file: str) -> InputError:
    message = f"this table has more than {MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells"
    return InputError(Place(file).error("too-large", message, "split it into smaller tables"))


def column_letter(column: int) -> str:
    return column_name(column).upper()


def tidy(cell: str) -> str:
    if "\r" in cell or "\v" in cell:
        cell = re.sub("\r{0,2}\n|[\r\v]", "\n", cell)
    return unicodedata.normalize("NFC", cell.strip(_UNSEEN))
