"""OpenDocument spreadsheets. They store each cell's text as shown, which table libraries throw away."""

from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from pnp.spec.tables.grid import MAX_COLUMNS, CellGrid, Merge

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_STORED_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")


def ods_sheets(archive: ZipFile, file: str) -> Iterator[CellGrid]:
    grid, line = CellGrid(file), 1
    merges: list[Merge] = []
    with archive.open("content.xml") as stream:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            if element.tag == f"{_TABLE}table" and event == "start":
                grid, line, merges = CellGrid(file, element.get(f"{_TABLE}name", "")), 1, []
            elif element.tag == f"{_TABLE}table":
                grid.fill_merged(merges)
                yield grid
            elif element.tag == f"{_TABLE}table-row" and event == "end":
                cells = _cells(grid, line, element, merges)
                repeats = max(1, int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                grid.add_sparse(line, cells, repeats)
                line += repeats
                element.clear()


def _cells(grid: CellGrid, line: int, row: ElementTree.Element, merges: list[Merge]) -> dict[int, str]:
    cells: dict[int, str] = {}
    column = 0
    for cell in (child for child in row if child.tag in _CELLS):
        if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            merges.append(Merge(column, line, line + span - 1))
        repeats = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        if (text := _cell_text(grid, line, column, cell)).strip():
            if len(cells) + repeats > MAX_COLUMNS:
                raise grid.too_large()
            cells |= dict.fromkeys(range(column, column + repeats), text)
        column += repeats
    return cells


def _cell_text(grid: CellGrid, line: int, column: int, cell: ElementTree.Element) -> str:
    if paragraphs := cell.findall(f"{_TEXT}p"):
        text = "\n".join(map(_text, paragraphs))
        return grid.error_cell(line, column, text) if cell.get(_CALC_TYPE) == "error" else text
    stored = next(
        (cell.get(_OFFICE + name) for name in _STORED_VALUES if _OFFICE + name in cell.attrib), None
    )
    if stored is None and f"{_TABLE}formula" in cell.attrib:
        return grid.uncomputed_cell(line, column)
    return (stored or "").removesuffix(".0")


def _text(element: ElementTree.Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), 100)
    if breaks := {f"{_TEXT}line-break": "\n", f"{_TEXT}tab": "\t"}.get(element.tag):
        return breaks
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
