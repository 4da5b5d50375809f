"""Reads a game's files into one Document."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.editing.changes import dotted, with_value
from pnp.spec.model.component_base import Item
from pnp.spec.model.document import Document
from pnp.spec.model.game import FORMAT
from pnp.spec.reading.model_errors import keys_of
from pnp.spec.reading.text_files import MB, beside, decode, shown
from pnp.spec.reading.yaml_tree import parse_yaml
from pnp.spec.tables.formats import MAX_TABLE_BYTES, read_grid
from pnp.spec.tables.grid import MAX_ROWS
from pnp.spec.tables.items import read_items

MAX_SPEC_BYTES = 2 * MB
BARE_DECK = "cards"
_KEYS_FROM_COLUMNS = ("paths", "faces")

Fetch = Callable[[Path, int], bytes]
"""Gives a file's content, or refuses one of more than so many bytes."""


def read_document(file: Path, fetch: Fetch) -> tuple[Document, list[Finding]]:
    """Also gives the faults that did not stop the reading. Tables are left for `with_tables`."""
    file, name = file.absolute(), shown(file)
    deck = {BARE_DECK: {"type": "cards", "table": file.name}}
    data = {"format": str(FORMAT), "title": file.stem, "components": deck}
    if (document := Document(file, file.stem, data, {(): Place(name)})).is_bare_table:
        return document, []
    content = fetch(file, MAX_SPEC_BYTES)
    source = decode(content, name)
    tree = parse_yaml(source.text, name)
    if not isinstance(tree.data, dict):
        hint = f"a spec starts with the line `format: {FORMAT}`; `pnp new` writes one to start from"
        raise InputError(Place(name, 1).error("not-a-spec", "this is not a game's spec", hint))
    folder_name = file.parent.resolve().name or file.stem
    return Document(file, folder_name, tree.data, tree.places, [*source.notes], {file: content}), tree.faults


def with_tables(document: Document, fetch: Fetch) -> tuple[Document, list[Finding]]:
    """Gives each component that names a `table` its rows as `items`."""
    faults: list[Finding] = []
    components = document.get(("components",))
    for name in components if isinstance(components, dict) else ():
        try:
            document, table_faults = _with_table(document, name, fetch)
            faults += table_faults
        except InputError as error:
            faults += error.findings
        if sum(len(table.items) for _, table in document.tables.values()) > MAX_ROWS:
            message = f"the tables come to more than {MAX_ROWS:,} rows in all"
            place = document.place(("components", name, "table"))
            raise InputError(place.error("too-large", message, "split the game into several specs"))
    return document, faults


def _with_table(document: Document, component: str, fetch: Fetch) -> tuple[Document, list[Finding]]:
    table_path, sheet_path, items_path = (
        ("components", component, key) for key in ("table", "sheet", "items")
    )
    name, sheet, place = document.get(table_path), document.get(sheet_path), document.place(table_path)
    if sheet is not None and name is None:
        message = "`sheet` names a sheet of no workbook"
        raise InputError(document.place(sheet_path).error("missing-key", message, "add `table: FILE`"))
    if not isinstance(name, str) or not isinstance(sheet, str | None):
        return document, []
    if document.get(items_path):
        message = f"`{component}` has both `items` and a `table`"
        raise InputError(place.error("bad-value", message, "move the items into the table, or remove it"))
    file = document.file if document.is_bare_table else beside(document.file.parent, name, place)
    content = fetch(file, MAX_TABLE_BYTES)
    grid = read_grid(content, shown(file), sheet, document.place(sheet_path), dotted(sheet_path))
    table = read_items(grid, () if document.is_bare_table else _KEYS_FROM_COLUMNS, keys_of(Item))
    document = replace(
        document,
        data=with_value(document.data, items_path, table.items),
        places=document.places | {(*items_path, key): row for key, row in table.places.items()},
        notes=document.notes + [finding for finding in table.findings if finding.severity != "error"],
        sources=document.sources | {file: content},
        tables=document.tables | {component: (file, table)},
    )
    return document, [finding for finding in table.findings if finding.severity == "error"]


def committed_bytes(file: Path, most_bytes: int) -> bytes:
    """A Fetch from the last git commit."""
    import subprocess

    command = ["git", "-C", str(file.parent), "show", f"HEAD:./{file.name}"]
    hint = "commit it with git first, or name two specs, or give `--count` or `--set` changes"
    try:
        content = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        message = "this file has no last git commit to compare with"
        raise InputError(Place(shown(file)).error("no-commit", message, hint)) from error
    if len(content) > most_bytes:
        raise InputError(
            Place(shown(file)).error("too-large", "the committed file is too large to read", hint)
        )
    return content
