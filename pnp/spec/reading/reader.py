"""Reads a game's files into one Document."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.editing.changes import dotted, with_value
from pnp.spec.model.component_base import Item
from pnp.spec.model.document import LIST_SUFFIXES, Document, KeyPath, is_table_name
from pnp.spec.model.game import FORMAT, Spec
from pnp.spec.reading.model_errors import keys_of
from pnp.spec.reading.text_files import MB, beside, decode, known_encoding, shown
from pnp.spec.tables.formats import MAX_TABLE_BYTES, chosen_sheet, read_sheets
from pnp.spec.tables.grid import MAX_ROWS
from pnp.spec.tables.headers import StatedHeaders
from pnp.spec.tables.items import Table, read_items
from pnp.spec.tables.lists import lists_in, parse_data

MAX_SPEC_BYTES = 2 * MB
BARE_DECK = "cards"
TABLE_KEYS = ("table", "sheet", "encoding", "headers")
"""The keys of a component that say how its table is read."""
_KEYS_FROM_COLUMNS = ("paths", "faces")

Fetch = Callable[[Path, int], bytes]
"""Gives a file's content, or refuses one of more than so many bytes."""


def read_document(file: Path, fetch: Fetch, encoding: str | None) -> tuple[Document, list[Finding]]:
    """Reads the spec, and gives the faults that did not stop that. Tables are left for `with_tables`."""
    file, name = file.absolute(), shown(file)
    if is_table_name(file):
        return _bare_table(file, name, encoding), []
    content = fetch(file, MAX_SPEC_BYTES)
    source = decode(content, name, encoding)
    if not file.name.lower().endswith(LIST_SUFFIXES) and not re.search(
        r"(format|components)\W*:", source.text
    ):
        raise _not_a_spec(name)
    tree = parse_data(source.text, name)
    spec_keys = keys_of(Spec) if isinstance(tree.data, dict) else ()
    if lists_in(tree.data, spec_keys):
        return _bare_table(file, name, encoding), []
    if not isinstance(tree.data, dict):
        raise _not_a_spec(name)
    folder_name = file.parent.resolve().name or file.stem
    read = Document(file, folder_name, tree.data, tree.places, [*source.notes], {file: content})
    return replace(read, encoding=encoding), tree.faults


def _not_a_spec(file: str) -> InputError:
    hint = f"a spec starts with the line `format: {FORMAT}`; `pnp new` writes one to start from"
    return InputError(
        Place(file, 1).error("not-a-spec", "this is not a game's spec or a list of cards", hint)
    )


def _bare_table(file: Path, name: str, encoding: str | None) -> Document:
    deck = {BARE_DECK: {"type": "cards", "table": file.name}}
    data = {"format": str(FORMAT), "title": file.stem, "components": deck}
    return Document(file, file.stem, data, {(): Place(name)}, encoding=encoding, is_bare_table=True)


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
    path = ("components", component)
    given = {key: value for key in TABLE_KEYS if (value := document.get((*path, key))) is not None}
    if given and "table" not in given:
        key = next(iter(given))
        message = f"`{key}` is about a table, and `{component}` has none"
        raise InputError(document.place((*path, key)).error("missing-key", message, "add `table: FILE`"))
    if not given or not all(isinstance(value, str) for key, value in given.items() if key != "headers"):
        return document, []
    place, items_path = document.place((*path, "table")), (*path, "items")
    if document.get(items_path):
        message = f"`{component}` has both `items` and a `table`"
        raise InputError(place.error("bad-value", message, "move the items into the table, or remove it"))
    is_own_file = document.is_bare_table and given["table"] == document.file.name
    file = document.file if is_own_file else beside(document.file.parent, given["table"], place)
    content = fetch(file, MAX_TABLE_BYTES)
    table = _table(document, path, content, shown(file))
    document = replace(
        document,
        data=with_value(document.data, items_path, table.items),
        places=document.places | {(*items_path, key): row for key, row in table.places.items()},
        notes=document.notes + [finding for finding in table.findings if finding.severity != "error"],
        sources=document.sources | {file: content},
        tables=document.tables | {component: (file, table)},
    )
    return document, [finding for finding in table.findings if finding.severity == "error"]


def _table(document: Document, component: KeyPath, content: bytes, file: str) -> Table:
    sheet, encoding, headers = ((*component, key) for key in ("sheet", "encoding", "headers"))
    stated = document.get(encoding) and known_encoding(document.get(encoding), document.place(encoding))
    sheets = read_sheets(content, file, stated or document.encoding)
    grid = chosen_sheet(sheets, file, document.get(sheet), document.place(sheet), dotted(sheet))
    return read_items(
        grid,
        () if document.is_bare_table else _KEYS_FROM_COLUMNS,
        keys_of(Item),
        StatedHeaders.of(document.get(headers), document.place(headers), dotted(headers)),
    )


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
