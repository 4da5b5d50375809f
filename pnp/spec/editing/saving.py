"""Saves new values into the designer's own files, changing nothing else in them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pnp.diagnostics import InputError, Place
from pnp.files import bundled, write_together
from pnp.spec.editing.changes import as_typed, dotted, with_value
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.game import Game
from pnp.spec.reading.text_files import decode, read_bytes, shown
from pnp.spec.reading.yaml_tree import Tree, parse_yaml
from pnp.spec.tables.delimited import read_delimited, with_cell
from pnp.spec.tables.formats import MAX_TABLE_BYTES
from pnp.spec.tables.headers import header_index
from pnp.spec.tables.items import Table


def check_editable(game: Game) -> None:
    """An installed game would be lost at the next upgrade, and is not the designer's own."""
    specs = bundled("specs")
    if specs.parent.name == "_data" and game.file.resolve().is_relative_to(specs.resolve()):
        hint = f"make your own copy with `pnp new my-game --from {game.name}`"
        raise InputError(
            Place(shown(game.file)).error("cannot-edit", "this game is part of pnp itself", hint)
        )


def refuse_to_overwrite(game: Game, *destinations: str | Path | None) -> None:
    """For options that name a file to write: `--csv cards.csv` is an easy slip."""
    for destination in map(Path, filter(None, destinations)):
        with suppress(OSError):  # There is nothing there to lose.
            if any(map(destination.samefile, game.document.sources)):
                message, hint = "this file is part of the game, and would be lost", "choose another name"
                raise InputError(Place(str(destination)).error("file-in-the-way", message, hint))


def write_values(game: Game, values: Mapping[KeyPath, Any]) -> None:
    """Each file is replaced whole or not at all, and never over an edit made since `game` was loaded."""
    check_editable(game)
    document = game.document
    contents: dict[Path, bytes] = {}
    for path in values:
        file = document.tables[str(path[1])][0] if _is_in_table(document, path) else document.file
        contents[file] = _edited(
            document, contents.get(file) or document.sources.get(file, b""), path, values[path]
        )
    for component, (file, table) in document.tables.items():
        if file in contents:
            contents[file] = _with_total(contents[file], table, ("components", component, "items"), values)
            _check_reads_alike(contents[file], table)
    for file in contents:
        if read_bytes(file, MAX_TABLE_BYTES) != document.sources[file]:
            message, hint = (
                "this file was edited meanwhile, so it was left alone",
                "try again on the new version",
            )
            raise InputError(Place(shown(file)).error("edited-meanwhile", message, hint))
    write_together({file: new for file, new in contents.items() if new != document.sources[file]})


def _with_total(content: bytes, table: Table, items_path: KeyPath, values: Mapping[KeyPath, Any]) -> bytes:
    """A last row that no longer held the total would be printed as a card."""
    if table.total is None:
        return content
    counts = (
        values.get((*items_path, key, "count"), row.get("count", 1)) for key, row in table.items.items()
    )
    column = next(column for column, name in table.columns.items() if name == "count")
    source = decode(content, table.grid.file, table.grid.encoding)
    total = str(sum(map(int, counts)))
    text = with_cell(source.text, table.grid.separator, table.total.line, table.grid.column_of(column), total)
    return source.mark + text.encode(source.encoding)


def _check_reads_alike(content: bytes, table: Table) -> None:
    """The separator and the headers are found by their looks, which one cell can tip in a ragged file."""
    old, grid = table.grid, read_delimited(content, table.grid.file, table.grid.encoding)
    if (grid.separator, header_index(grid.rows)) != (old.separator, header_index(old.rows)):
        message = "with the new values this table would be read differently, so it was left alone"
        hint = "save it again from a spreadsheet program, with the headers in the first row"
        raise InputError(Place(grid.file).error("cannot-edit", message, hint))


def _is_in_table(document: Document, path: KeyPath) -> bool:
    return path[:1] == ("components",) and path[2:3] == ("items",) and path[1] in document.tables


def _cannot_edit(document: Document, path: KeyPath, value: Any, reason: str) -> InputError:
    message = f"cannot save `{dotted(path)}`: {reason}"
    return InputError(document.place(path).error("cannot-edit", message, f"set it to {_flow(value)} by hand"))


def _edited(document: Document, content: bytes, path: KeyPath, value: Any) -> bytes:
    value = as_typed(value)
    if _is_in_table(document, path):
        table = document.tables[str(path[1])][1]
        column = next((column for column, name in table.columns.items() if (name,) == path[4:]), None)
        line = table.places[str(path[3])].line if path[3:] and path[3] in table.places else None
        if not table.grid.separator:
            raise _cannot_edit(
                document, path, value, "pnp writes into CSV tables, but not into workbooks, lists or folders"
            )
        if column is None or line is None or not re.fullmatch(r"[\w.%-]+", str(value)):
            raise _cannot_edit(document, path, value, f"the table has no `{path[-1]}` column that takes it")
        source = decode(content, table.grid.file, table.grid.encoding)
        text = with_cell(source.text, table.grid.separator, line, table.grid.column_of(column), value)
    elif document.is_bare_table:
        raise _cannot_edit(
            document, path, value, "a spreadsheet has no place for it, and `pnp new` makes a spec"
        )
    else:
        source = decode(content, shown(document.file), document.encoding)
        text = with_yaml_value(source.text, path, value) or ""
        if not text:
            raise _cannot_edit(
                document, path, value, "other values share it through an alias, and would change too"
            )
    try:
        return source.mark + text.encode(source.encoding)
    except UnicodeEncodeError as error:
        raise _cannot_edit(
            document, path, value, "the file's old encoding lacks some of its letters"
        ) from error


def with_yaml_value(text: str, path: KeyPath, value: Any) -> str | None:
    """The text with one value set or added, or None where that cannot be done without changing another."""
    tree = parse_yaml(text, None)
    wanted = with_value(tree.data, path, value)
    if wanted == tree.data:
        return text
    start, end, replacement = _splice(text, tree, path, value)
    edited = text[:start] + replacement + text[end:]
    try:
        return edited if parse_yaml(edited, None).data == wanted else None
    except InputError:
        return None


def _splice(text: str, tree: Tree, path: KeyPath, value: Any) -> tuple[int, int, str]:
    depth = next(depth for depth in range(len(path), -1, -1) if path[:depth] in tree.spans)
    start, end = tree.spans[path[:depth]]
    if anchor := re.match(r"&\S+\s+", text[start:end]):
        start += anchor.end()
    old, missing = text[start:end], path[depth:]
    if not missing or old in ("", "~", "null"):
        new = _flow(with_value(None, missing, value))
        return start, end, f" {new}" if text[start - 1] == ":" else new
    entry = f"{_flow(str(missing[0]))}: {_flow(with_value(None, missing[1:], value))}"
    if old.startswith("*"):
        return start, end, f"{{<<: {old}, {entry}}}"
    if old.startswith("{"):
        return start + 1, start + 1, f"{entry}, " if old[1:-1].strip() else entry
    line_end = "\r\n" if "\r\n" in text else "\n"
    indent = re.sub(r"\S", " ", text[text.rfind("\n", 0, start) + 1 : start])
    if text[end - 1] == "\n":  # Block text takes in its own line end.
        return end, end, f"{indent}{entry}{line_end}"
    end += len(re.split("[\r\n]", text[end:], maxsplit=1)[0])
    return end, end, f"{line_end}{indent}{entry}"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if value is None:
        return "null"
    is_plain = re.fullmatch(r"\w([\w .%/-]*[\w%])?", value) and value != "null"
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
