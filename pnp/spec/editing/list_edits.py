"""Changes the values of cards in a JSON or YAML list, and leaves every other character as it was."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pnp.spec.editing.yaml_edits import with_yaml_value
from pnp.spec.model.document import KeyPath
from pnp.spec.reading.yaml_tree import parse_yaml
from pnp.spec.tables.headers import USUAL_FIELDS, folded
from pnp.spec.tables.items import Table
from pnp.spec.tables.lists import ESCAPED_HALVES, is_json, lists_in, parse_data

_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")


def with_entries(text: str, table: Table, edits: Mapping[KeyPath, Any]) -> str | None:
    """`edits` go by `(item, field)`. None where one of them is more than a plain value of one card."""
    data = parse_data(text, table.grid.file).data
    top = lists_in(data)[table.grid.sheet]
    entries = data[top[0]] if top else data
    keys = list(entries if isinstance(entries, dict) else range(len(entries)))
    if len(keys) != len(table.items):  # An entry was left out, so the order no longer tells which is which.
        return None
    key_of = dict(zip(table.items, keys, strict=True))
    for (item, *field), value in edits.items():
        if item not in key_of or len(field) != 1 or not isinstance(value, str):
            return None
        key = key_of[str(item)]
        if not (isinstance(entries[key], dict) and (name := _key_for(str(field[0]), entries, key, table))):
            return None
        path = (*top, key, name)
        edited = (_with_json_value if is_json(table.grid.file) else with_yaml_value)(text, path, value)
        if edited is None:
            return None
        text = edited
    return text


def _key_for(field: str, entries: Any, key: Any, table: Table) -> str | None:
    """The card's own spelling of a field, or else that of the other cards, unless the value is nested."""
    header = next((table.header.cells[at] for at, name in table.columns.items() if name == field), None)
    if header is None:
        is_free = folded(field) not in map(folded, table.header.cells)
        return field if is_free and USUAL_FIELDS.get(folded(field), field) == field else None
    for card in (entries[key], *(entries.values() if isinstance(entries, dict) else entries)):
        for name, value in card.items() if isinstance(card, dict) else ():
            if folded(name) == folded(header):
                return None if isinstance(value, dict | list) else str(name)
    return None


def _with_json_value(text: str, path: KeyPath, value: str) -> str | None:
    # YAML's parser refuses an emoji in two halves. Text of the same length keeps every place as it is.
    masked = ESCAPED_HALVES.sub(
        lambda escape: escape[0].replace("\\u", "_u") if escape[1] else escape[0], text
    )
    spans = parse_yaml(masked, None).spans
    as_text = json.dumps(value, ensure_ascii=False)
    plain = value if _JSON_NUMBER.fullmatch(value) else as_text
    if path in spans:
        start, end = spans[path]
        return text[:start] + (as_text if text[start] == '"' else plain) + text[end:]
    if not (ends := [end for inner, (_, end) in spans.items() if inner and inner[:-1] == path[:-1]]):
        return None
    indent = re.match(r"\{(\s*)", text[spans[path[:-1]][0] :])
    entry = f",{(indent and indent[1]) or ' '}{json.dumps(path[-1], ensure_ascii=False)}: {plain}"
    return text[: max(ends)] + entry + text[max(ends) :]
