"""A sheet as rows of text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.model.scene import column_name
from pnp.spec.tables.number_formats import UnknownFormat, formatted, stand_in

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
    """One sheet's rows that have something in them.

    `separator` is a CSV file's, `encoding` any text's. Where it `is_list`, its first row holds the keys.
    A column past MAX_COLUMNS takes the next free index from there, so that blank ones cost nothing.
    """

    file: str
    sheet: str = ""
    separator: str = ""
    encoding: str | None = None
    is_list: bool = False
    rows: list[CellRow] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    _far_columns: dict[int, int] = field(default_factory=dict)
    _width: int = 0
    _characters: int = 0

    def add(self, line: int, cells: Sequence[str]) -> None:
        if len(cells) > MAX_COLUMNS:
            self.add_sparse(line, {column: cell for column, cell in enumerate(cells) if cell})
        else:
            self._add(line, cells, 1)

    def add_sparse(self, line: int, by_column: Mapping[int, str], repeats: int = 1) -> None:
        cells: list[str] = []
        for column, text in by_column.items():
            if column >= MAX_COLUMNS:
                if not tidy(text):
                    continue
                column = self._far_columns.setdefault(column, MAX_COLUMNS + len(self._far_columns))
                if len(self._far_columns) > MAX_COLUMNS:
                    raise self.too_large()
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        self._add(line, cells, repeats)

    def column_of(self, index: int) -> int:
        """The sheet's own column, from 0, for an index into a row's cells."""
        return next((column for column, at in self._far_columns.items() if at == index), index)

    def letter(self, index: int) -> str:
        return column_letter(self.column_of(index))

    def cell_name(self, line: int, column: int) -> str:
        return f"cell {column_letter(column)}{line}" + (f" of sheet `{self.sheet}`" if self.sheet else "")

    def too_large(self) -> InputError:
        return too_large(self.file, self.sheet)

    def _add(self, line: int, cells: Sequence[str], repeats: int) -> None:
        if not any(cells):
            return
        self._count(characters := sum(map(len, cells)))
        row = CellRow(line, tuple([cell and tidy(cell) for cell in cells]))
        if filled := row.filled:
            self._width = max(self._width, filled)
            if is_too_large(len(self.rows) + repeats, self._width):
                raise self.too_large()
            self._count(characters * (repeats - 1))
            self.rows.append(row)
            for repeat in range(1, repeats):
                self.rows.append(CellRow(line + repeat, row.cells))

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_CHARACTERS:
            message = f"the cells of {_called(self.sheet)} hold more than {MAX_CHARACTERS:,} characters"
            raise InputError(Place(self.file).error("too-large", message, "split it into smaller tables"))

    def fill_merged(self, merges: Iterable[Merge]) -> None:
        """A cell merged down several rows is seen beside each of them."""
        index_of = {row.line: index for index, row in enumerate(self.rows)}
        filled_to: dict[int, int] = {}
        for column, first_line, last_line in sorted(merges):
            if column >= MAX_COLUMNS:
                column = self._far_columns.get(column, 2 * MAX_COLUMNS)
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
        excerpt = f"{self.sheet}: {excerpt}" if self.sheet else excerpt
        return Place(self.file, row.line, excerpt if len(excerpt) <= 100 else excerpt[:97] + "...")

    def number_cell(self, line: int, column: int, number: float, code: str, epoch: datetime) -> str:
        """A number as its cell shows it. Excel stores the bare number beside its format."""
        try:
            return formatted(number, code, epoch)
        except UnknownFormat:
            text = stand_in(number, code, epoch)
            message = (
                f"{self.cell_name(line, column)} prints as {text}: pnp cannot follow its format `{code}`"
            )
            hint = "if that is not what the sheet shows, type the cell as text"
            self.findings.append(Place(self.file, line).warning("unknown-cell-format", message, hint))
            return text

    def bad_cell(self, line: int, column: int, cause: str, hint: str) -> str:
        """Reports a cell that has no value to print, and gives the blank that stands in for it."""
        message = f"{self.cell_name(line, column)} {cause}"
        self.findings.append(Place(self.file, line).error("bad-cell", message, hint))
        return ""

    def error_cell(self, line: int, column: int, error: str) -> str:
        return self.bad_cell(line, column, f"shows the error {error}", "mend its formula")

    def uncomputed_cell(self, line: int, column: int) -> str:
        hint = "open the workbook in a spreadsheet program and save it again"
        return self.bad_cell(line, column, "has a formula with no stored result", hint)


def is_too_large(rows: int, columns: int) -> bool:
    """Whether a table is past the limits. One of its rows is the headers."""
    return rows - 1 > MAX_ROWS or columns > MAX_COLUMNS or (rows - 1) * columns > MAX_CELLS


def _called(sheet: str) -> str:
    return f"the sheet `{sheet}`" if sheet else "this table"


def too_large(file: str, sheet: str) -> InputError:
    message = (
        f"{_called(sheet)} has more than {MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells"
    )
    return InputError(Place(file).error("too-large", message, "split it into smaller tables"))


def column_letter(column: int) -> str:
    return column_name(column).upper()


def tidy(cell: str) -> str:
    if "\r" in cell or "\v" in cell:
        cell = re.sub("\r{0,2}\n|[\r\v]", "\n", cell)
    return unicodedata.normalize("NFC", cell.strip(_UNSEEN))
