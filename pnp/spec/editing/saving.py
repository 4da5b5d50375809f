"""Saves new values into the designer's own files, changing nothing else in them."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pnp.diagnostics import InputError, Place
from pnp.files import bundled, write_together
from pnp.spec.editing.changes import REMOVED, as_typed, dotted
from pnp.spec.editing.list_edits import with_entries
from pnp.spec.editing.table_edits import with_rows
from pnp.spec.editing.yaml_edits import flow_text, with_yaml_value
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.game import Game
from pnp.spec.model.values import BadValue
from pnp.spec.reading.text_files import TextFile, decode, read_bytes, shown
from pnp.spec.tables.delimited import read_delimited
from pnp.spec.tables.formats import MAX_TABLE_BYTES
from pnp.spec.tables.headers import header_index
from pnp.spec.tables.items import Table

_ONE_AT_A_TIME = "save the changes to one of them at a time"


def check_editable(game: Game) -> None:
    """An installed game would be lost at the next upgrade, and is not the designer's own."""
    specs = bundled("specs")
    if specs.parent.name == "_data" and game.file.resolve().is_relative_to(specs.resolve()):
        hint = f"make your own copy with `pnp new my-game --from {game.name}`"
        page_hint = "start a project from a copy of it, in the studio's list of games"
        place, message = Place(shown(game.file)), "this game is part of pnp itself"
        raise InputError(place.finding("error", "cannot-edit", message, hint, page_hint=page_hint))


def refuse_to_overwrite(game: Game, *destinations: str | Path | None) -> None:
    """For options that name a file to write: `--csv cards.csv` is an easy slip."""
    for destination in map(Path, filter(None, destinations)):
        with suppress(OSError):  # There is nothing there to lose.
            if any(map(destination.samefile, game.document.sources)):
                message, hint = "this file is part of the game, and would be lost", "choose another name"
                raise InputError(Place(str(destination)).error("file-in-the-way", message, hint))


def write_values(game: Game, values: Mapping[KeyPath, Any]) -> tuple[Path, ...]:
    """Sets, adds or removes these, and returns the files that hold them.

    Each file is replaced whole or not at all, and never over a newer edit.
    """
    check_editable(game)
    document, values = game.document, {path: as_typed(value) for path, value in values.items()}
    contents: dict[Path, bytes] = {}
    for component, (file, table) in document.tables.items():
        items = ("components", component, "items")
        if edits := {path[3:]: values.pop(path) for path in list(values) if path[:3] == items}:
            if file in contents:
                raise _cannot_edit(Place(shown(file)), "two components share this table", _ONE_AT_A_TIME)
            contents[file] = _edited_table(document.sources.get(file, b""), table, edits)
    if values:
        contents[document.file] = _edited_spec(document, values)
    for file in contents:
        if read_bytes(file, MAX_TABLE_BYTES) != document.sources[file]:
            message = "this file was edited meanwhile, so it was left alone"
            raise InputError(
                Place(shown(file)).error("edited-meanwhile", message, "try again on the new version")
            )
    write_together({file: new for file, new in contents.items() if new != document.sources[file]})
    return tuple(contents)


def _cannot_edit(place: Place, reason: str, hint: str, page_hint: str = "") -> InputError:
    return InputError(place.error("cannot-edit", f"cannot save this: {reason}", hint, page_hint=page_hint))


def _by_hand(edits: Mapping[KeyPath, Any]) -> str:
    """Lists the changes, which may be all that is left of a long search."""
    changes = (
        f"remove `{dotted(path)}`" if value is REMOVED else f"set `{dotted(path)}` to {flow_text(value)}"
        for path, value in edits.items()
    )
    return f"save the table as CSV, or make the change there by hand: {', '.join(changes)}"


def _edited_table(content: bytes, table: Table, edits: Mapping[KeyPath, Any]) -> bytes:
    old, place = table.grid, Place(table.grid.file)
    if old.is_list:
        source = decode(content, old.file, old.encoding)
        if (text := with_entries(source.text, table, edits)) is None:
            raise _cannot_edit(
                place, "in a list, pnp changes only the plain values of cards", _by_hand(edits)
            )
        return _encoded(source, text, place)
    if not old.separator:
        reason = "pnp writes into CSV tables and lists of cards, but not into workbooks or folders"
        raise _cannot_edit(place, reason, _by_hand(edits))
    source = decode(content, old.file, old.encoding)
    try:
        content = _encoded(source, with_rows(source.text, table, edits), place)
    except BadValue as error:
        raise _cannot_edit(place, error.cause, error.hint) from None
    # The separator and the headers are found by their looks, which one cell can tip in a ragged file.
    new = read_delimited(content, old.file, old.encoding)
    if not new.rows or (new.separator, header_index(new.rows)) != (old.separator, header_index(old.rows)):
        hint = "save it again from a spreadsheet program, with the headers in the first row"
        raise _cannot_edit(place, "with the new values this table would be read differently", hint)
    return content


def _edited_spec(document: Document, values: Mapping[KeyPath, Any]) -> bytes:
    place = Place(shown(document.file))
    if document.is_bare_table:
        reason = f"a spreadsheet has no place for `{dotted(next(iter(values)))}`"
        page_hint = "to give it a spec, drop it on the studio's list of games"
        raise _cannot_edit(place, reason, "make a spec for it with `pnp new`", page_hint)
    source = decode(document.sources[document.file], shown(document.file), document.encoding)
    text = source.text
    for path, value in sorted(values.items(), key=lambda edit: edit[1] is REMOVED):
        if (edited := with_yaml_value(text, path, value)) is None:
            reason = f"other values share `{dotted(path)}` through an alias, and would change too"
            hint = "remove it by hand" if value is REMOVED else f"set it to {flow_text(value)} by hand"
            raise _cannot_edit(document.place(path), reason, hint)
        text = edited
    return _encoded(source, text, place)


def _encoded(source: TextFile, text: str, place: Place) -> bytes:
    try:
        return source.mark + text.encode(source.encoding)
    except UnicodeEncodeError as error:
        reason = f"the file's old encoding has no {text[error.start]!r}"
        raise _cannot_edit(place, reason, "save the file as UTF-8 first") from None
