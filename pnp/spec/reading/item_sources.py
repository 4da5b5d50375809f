"""Gives components the items that they take from a table, a folder of pictures or a product."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place, has_errors
from pnp.spec.editing.changes import dotted, with_value
from pnp.spec.model.component_base import Item
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.templates import is_picture
from pnp.spec.reading.model_errors import keys_of
from pnp.spec.reading.product import with_product
from pnp.spec.reading.text_files import beside, known_encoding, shown
from pnp.spec.tables.formats import MAX_TABLE_BYTES, chosen_sheet, read_sheets
from pnp.spec.tables.grid import CellGrid
from pnp.spec.tables.headers import ROWS_SEARCHED, StatedHeaders, folded
from pnp.spec.tables.items import Table, read_items
from pnp.spec.tables.picture_folder import read_pictures

_NAMING_A_SOURCE = ("table", "folder")
_HOW_TO_READ = ("sheet", "encoding", "headers")
SOURCE_KEYS = (*_NAMING_A_SOURCE, *_HOW_TO_READ, "product")
"""The keys of a component that decide which items it has."""
EVERY_SHEET = "all"
MAX_SHEETS = 100
_KEYS_FROM_COLUMNS = ("paths", "faces")

Fetch = Callable[[Path, int], bytes]
"""Gives a file's content, or refuses one of more than so many bytes."""


class ItemSources:
    """Reads the sources of one game. A workbook that is spread over several components is parsed once."""

    def __init__(self, fetch: Fetch) -> None:
        self.fetch = fetch
        self._parsed: dict[Path, tuple[bytes, list[CellGrid]]] = {}

    def spread(self, document: Document) -> Document:
        """Puts a component for each sheet in the place of any that has `sheet: all`."""
        for name in spread_components(document):
            path = ("components", name)
            if not (file := self._source(document, path)) or not _is_table(file):
                continue
            content = self.fetch(file, MAX_TABLE_BYTES)
            grids = list(self._sheets(document, path, file, content))
            self._parsed[file] = content, grids
            if document.get((*path, "sheet")) in (grid.sheet.strip().casefold() for grid in grids):
                # A sheet is called `All`. No sheet can be called `*`, so that means every one.
                continue
            if sheets := [grid.sheet for grid in grids if grid.sheet and grid.rows[1:]]:
                document = _with_a_deck_for_each(document, name, sheets)
        return document

    def with_items(self, document: Document, component: str) -> tuple[Document, list[Finding]]:
        """Also gives the faults that did not stop the reading."""
        path = ("components", component)
        if not (source := self._source(document, path)):
            return with_product(document, component), []
        if _is_table(source):
            content = (
                self._parsed[source][0] if source in self._parsed else self.fetch(source, MAX_TABLE_BYTES)
            )
            table = self._table(document, path, source, content)
        else:
            table = read_pictures(source, document.folder)
            content = repr(table.items).encode()  # So that a picture added is seen as an edit.
        items_path = (*path, "items")
        document = replace(
            document,
            data=with_value(document.data, items_path, table.items),
            places=document.places | {(*items_path, key): row for key, row in table.places.items()},
            notes=document.notes + [finding for finding in table.findings if not has_errors([finding])],
            sources=document.sources | {source: content},
            tables=document.tables | {component: (source, table)},
        )
        return document, [finding for finding in table.findings if has_errors([finding])]

    def _source(self, document: Document, path: KeyPath) -> Path | None:
        """The file or folder that a component names. Values of the wrong shape are left to the model."""
        given = {key: value for key in (*SOURCE_KEYS, "items") if (value := document.get((*path, key)))}
        key = next((key for key in _NAMING_A_SOURCE if key in given), None)
        if not all(isinstance(given.get(key, ""), str) for key in (*_NAMING_A_SOURCE, "sheet", "encoding")):
            return None
        source, place = None, document.place((*path, key or ""))
        if key and (rival := next((k for k in given if k not in (key, *_HOW_TO_READ)), None)):
            message = f"`{path[1]}` has both `{rival}` and a `{key}`"
            raise InputError(
                place.error("bad-value", message, "keep one, and make another component of the other")
            )
        if key and document.is_bare_table and given[key] == document.file.name:
            source = document.file
        elif key:
            source = beside(document.folder, given[key], place, or_folder=True)
        for idle in (key for key in _HOW_TO_READ if key in given and not (source and _is_table(source))):
            message = f"`{idle}` is about a table, and `{path[1]}` has none"
            hint = "remove it" if source else "add `table: FILE`"
            raise InputError(document.place((*path, idle)).error("missing-key", message, hint))
        return source

    def _sheets(self, document: Document, path: KeyPath, file: Path, content: bytes) -> Iterable[CellGrid]:
        if file in self._parsed:
            return self._parsed[file][1]
        at = (*path, "encoding")
        stated = document.get(at) and known_encoding(document.get(at), document.place(at))
        return read_sheets(content, shown(file), stated or document.encoding)

    def _table(self, document: Document, path: KeyPath, file: Path, content: bytes) -> Table:
        sheet, headers = (*path, "sheet"), (*path, "headers")
        sheets = self._sheets(document, path, file, content)
        grid = chosen_sheet(sheets, shown(file), document.get(sheet), document.place(sheet), dotted(sheet))
        stated = StatedHeaders.of(document.get(headers), document.place(headers), dotted(headers))
        if stated.renamed and file in self._parsed:  # Sheets that share `headers` may lack some columns.
            elsewhere = set().union(*map(_top_cells, self._parsed[file][1])) - _top_cells(grid)
            renamed = {old: new for old, new in stated.renamed.items() if folded(old) not in elsewhere}
            stated = stated._replace(renamed=renamed)
        return read_items(grid, () if document.is_bare_table else _KEYS_FROM_COLUMNS, keys_of(Item), stated)


def _top_cells(grid: CellGrid) -> set[str]:
    return {folded(cell) for row in grid.rows[:ROWS_SEARCHED] for cell in row.cells}


def spread_components(document: Document) -> list[str]:
    """Those that stand for every sheet of their workbook."""
    components = document.get(("components",))
    names = components if isinstance(components, dict) else ()
    return [name for name in names if document.get(("components", name, "sheet")) in (EVERY_SHEET, "*")]


def _is_table(source: Path) -> bool:
    return not source.is_dir() and not is_picture(source.name)


def _with_a_deck_for_each(document: Document, name: str, sheets: list[str]) -> Document:
    if len(sheets) > MAX_SHEETS:
        message = f"this workbook has {len(sheets):,} sheets, and the most is {MAX_SHEETS}"
        place = document.place(("components", name, "sheet"))
        raise InputError(place.error("too-large", message, "split it into smaller workbooks"))
    components, decks = document.data["components"], {}
    for sheet in sheets:
        key = re.sub(r"[\W_]+", "-", sheet.casefold()).strip("-") or "sheet"
        while key in decks or (key in components and key != name):
            key += "-2"
        decks[key] = {**components[name], "title": sheet, "sheet": sheet}
    typed: dict[KeyPath, Place] = {
        path[2:]: place for path, place in document.places.items() if path[:2] == ("components", name)
    }
    places = {("components", key, *path): place for key in decks for path, place in typed.items()}
    spread = {
        k: v for key, old in components.items() for k, v in (decks if key == name else {key: old}).items()
    }
    return replace(document, data={**document.data, "components": spread}, places=document.places | places)
