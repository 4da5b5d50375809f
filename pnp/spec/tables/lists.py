"""Reads JSON and YAML lists of cards as sheets: an entry is a row, and each of its keys a column."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from pnp.diagnostics import InputError, Place
from pnp.spec.model.document import KeyPath
from pnp.spec.reading.text_files import decode, without_fence
from pnp.spec.reading.yaml_tree import Tree, parse_yaml
from pnp.spec.tables.grid import MAX_COLUMNS, CellGrid
from pnp.spec.tables.headers import USUAL_FIELDS, folded

ESCAPED_HALVES = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.IGNORECASE)


def is_json(file: str) -> bool:
    return ".json" in file.lower()[-9:]


def parse_data(text: str, file: str) -> Tree:
    """Parses YAML or JSON. YAML's parser reads both, and alone gives the line of each value."""
    if not is_json(file):
        return parse_yaml(text, file)
    # JSON escapes an emoji in two halves, which YAML refuses.
    text = ESCAPED_HALVES.sub(lambda escape: json.loads(f'"{escape[1]}"') if escape[1] else escape[0], text)
    try:
        return parse_yaml(text, file)
    except InputError as error:
        raise _as_json_sees_it(error, text, file) from None


def _as_json_sees_it(error: InputError, text: str, file: str) -> InputError:
    try:
        if error.findings[-1].code == "bad-yaml":
            json.loads(without_fence(text))
    except json.JSONDecodeError as fault:
        line = text.split("\n")[fault.lineno - 1]
        place = Place(file, fault.lineno, line[max(0, fault.colno - 60) : fault.colno + 40].strip())
        hint = "check the commas, quotes and brackets: JSON takes one list, and no comments"
        return InputError(place.error("bad-json", f"this is not JSON: {fault.msg.lower()}", hint))
    except (RecursionError, ValueError):
        pass
    return error


def lists_in(data: Any, spec_keys: Collection[str] = ()) -> dict[str, KeyPath]:
    """Where the cards are, by the name of each list: at the top, under keys, or each under its own title."""
    if isinstance(data, list):
        return {"": ()} if data else {}
    if not isinstance(data, dict) or (spec_keys and {"format", "components"} & data.keys()):
        return {}
    named: dict[str, KeyPath] = {
        key: (key,)
        for key, value in data.items()
        if key not in spec_keys and isinstance(value, list) and any(isinstance(one, dict) for one in value)
    }
    is_by_title = data and all(
        isinstance(value, dict) and key not in spec_keys for key, value in data.items()
    )
    if is_by_title and all(isinstance(card, dict) for cards in data.values() for card in cards.values()):
        return {key: (key,) for key in data}
    return named or ({"": ()} if is_by_title else {})


def list_sheets(content: bytes, file: str, encoding: str | None) -> Iterator[CellGrid]:
    source = decode(content, file, encoding)
    tree = parse_data(source.text, file)
    if not (lists := lists_in(tree.data)):
        hint = 'write a list with an entry for each card, such as `[{"title": "Moth", "count": 2}]`'
        raise InputError(Place(file, 1).error("not-a-table", "this holds no list of cards", hint))
    for name, path in lists.items():
        findings = [*source.notes, *tree.faults]
        yield _filled(CellGrid(file, name, encoding=encoding, findings=findings, is_list=True), tree, path)


def _filled(grid: CellGrid, tree: Tree, path: KeyPath) -> CellGrid:
    entries = tree.data[path[0]] if path else tree.data
    keys = entries if isinstance(entries, dict) else range(len(entries))
    lines = [tree.places[(*path, key)].line or 1 for key in keys]
    if isinstance(entries, list) and all(isinstance(entry, list) for entry in entries):
        grid.is_list = False  # Rows of cells, the first of them the headers.
        for line, entry in zip(lines, entries, strict=True):
            grid.add(line, [" ".join(text for _, text in _cells("", value)) for value in entry])
        return grid
    headers: dict[str, str] = {}
    rows = []
    for key, line in zip(keys, lines, strict=True):
        entry = entries[key] if isinstance(entries[key], dict) else {"title": entries[key]}
        if isinstance(key, str) and all(USUAL_FIELDS.get(folded(name)) != "title" for name in entry):
            entry = {"title": key, **entry}
        row: dict[str, str] = {}
        for name, text in _cells("", entry):
            if (header := headers.setdefault(folded(name), name)) in row:
                message, hint = f"`{name}` and `{header}` mean the same", "rename one of them"
                grid.findings.append(Place(grid.file, line).error("duplicate-column", message, hint))
            row[header] = text
        rows.append(row)
        if len(headers) > MAX_COLUMNS:
            raise grid.too_large()
    grid.add(lines[0] if lines else 1, list(headers.values()))
    for line, row in zip(lines, rows, strict=True):
        grid.add(line, [row.get(header, "") for header in headers.values()])
    return grid


def _cells(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """Flattens a value: `stats: {hp: 3}` is the column `stats hp`, and a list of words is one cell."""
    if isinstance(value, list) and not any(isinstance(inner, dict | list) for inner in value):
        yield name, ", ".join(filter(None, value))
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _cells(f"{name} {key}".strip(), inner)
    else:
        yield name, value or ""
