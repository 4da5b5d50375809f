"""Tables for a spreadsheet to open."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

Rows = Iterable[Iterable[object]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NEGATIVE_NUMBER = re.compile(r"-[0-9.]+(e[-+]?[0-9]+)?")


def csv_table(header: Sequence[str], rows: Rows) -> bytes:
    """Excel misreads UTF-8 without a byte order mark, and scripts trip on one, so it comes only if needed."""
    content = csv_rows([header, *rows])
    return content if content.isascii() else codecs.BOM_UTF8 + content


def csv_rows(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    path.write_bytes(csv_table(header, rows))


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_risky = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_risky and not _NEGATIVE_NUMBER.fullmatch(str(cell)) else cell
