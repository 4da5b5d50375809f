"""Reads a game's files into one Document."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.maps.symbols import names_a_file
from pnp.spec.model.document import LIST_SUFFIXES, Document, is_table_name
from pnp.spec.model.game import FORMAT, Spec
from pnp.spec.model.templates import is_picture
from pnp.spec.reading.item_sources import Fetch, ItemSources
from pnp.spec.reading.model_errors import keys_of
from pnp.spec.reading.text_files import MB, beside, decode, shown
from pnp.spec.tables.formats import MAX_TABLE_BYTES
from pnp.spec.tables.grid import MAX_ROWS
from pnp.spec.tables.lists import lists_in, parse_data

MAX_SPEC_BYTES = 2 * MB
BARE_DECK = "cards"


def read_document(file: Path, fetch: Fetch, encoding: str | None) -> tuple[Document, list[Finding]]:
    """Reads the spec, and gives the faults that did not stop that. Tables are left for `with_tables`."""
    file, name = file.absolute(), shown(file)
    if is_table_name(file) or is_picture(file.name) or file.is_dir():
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
    """The spec that a table, a list, a picture or a folder of pictures stands for."""
    file, title = (file.resolve(), file.resolve().name) if file.is_dir() else (file, file.stem)
    deck = {BARE_DECK: {"type": "cards", "table": file.name or "."}}
    data = {"format": str(FORMAT), "title": title, "components": deck}
    return Document(file, title, data, {(): Place(name)}, encoding=encoding, is_bare_table=True)


def with_tables(document: Document, sources: ItemSources) -> tuple[Document, list[Finding]]:
    """Gives each component that names a `table` its rows as `items`, and fetches each board's map file."""
    faults: list[Finding] = []
    components, rows = document.get(("components",)), 0
    for name in components if isinstance(components, dict) else ():
        try:
            document, table_faults = sources.with_items(document, name)
            faults += table_faults
            document = _with_map_file(document, name, sources.fetch)
        except InputError as error:
            faults += error.findings
        items = document.get(("components", name, "items"))
        if (rows := rows + (len(items) if isinstance(items, dict) else 0)) > MAX_ROWS:
            message = f"the tables and items come to more than {MAX_ROWS:,} rows in all"
            place = document.place(("components", name, "table"))
            raise InputError(place.error("too-large", message, "split the game into several specs"))
    return document, faults


def _with_map_file(document: Document, component: str, fetch: Fetch) -> Document:
    path = ("components", component, "map")
    if not names_a_file(name := document.get(path)):
        return document
    file = beside(document.file.parent, name, document.place(path))
    return replace(document, sources=document.sources | {file: fetch(file, MAX_TABLE_BYTES)})


def with_rules_file(document: Document, fetch: Fetch) -> Document:
    """Fetches the file that `rules` names, from the same commit. Its family reports one that is missing."""
    with suppress(InputError):
        if isinstance(name := document.get(("rules", "file")), str):
            file = beside(document.file.parent, name, document.place(("rules", "file")))
            return replace(document, sources=document.sources | {file: fetch(file, MAX_SPEC_BYTES)})
    return document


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
