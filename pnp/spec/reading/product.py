"""Writes out a component's `product`: an item for each way to take one entry from every list."""

import itertools
import math
import re
from dataclasses import replace
from typing import Any

from pnp.diagnostics import InputError, Place
from pnp.spec.editing.changes import with_value
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.sequences import range_in
from pnp.spec.tables.grid import MAX_CELLS, MAX_ROWS

_Entry = tuple[dict[str, Any], KeyPath]
"""The fields that one entry of a list gives, and where it was typed."""


def with_product(document: Document, component: str) -> Document:
    """The component's own `items` come after the product's, or change those that have the same name."""
    path, items_path = ("components", component, "product"), ("components", component, "items")
    lists, own = document.get(path), document.get(items_path) or {}
    if not lists or not isinstance(lists, dict) or not isinstance(own, dict):  # The model reports these.
        return document
    place = document.place(path)
    factors = {name: _entries(document, (*path, name)) for name in lists}
    widest = sum(max(len(fields) for fields, _ in entries) for entries in factors.values())
    if (total := math.prod(map(len, factors.values()))) > MAX_ROWS or total * widest > MAX_CELLS:
        raise _too_large(place)
    naming = [name for name, entries in factors.items() if entries[1:]] or list(factors)[:1]
    items: dict[str, Any] = {}
    places: dict[KeyPath, Place] = {}
    for entries in itertools.product(*factors.values()):
        item = {field: value for fields, _ in entries for field, value in fields.items()}
        count = math.prod(_count(document, entry) for entry in entries)
        key = " ".join(str(item[name] or "") for name in naming).strip() or component
        if key in items:
            if {**items[key], "count": None} != {**item, "count": None}:
                message = f"two different items would both be called `{key}`"
                raise InputError(place.error("duplicate-key", message, "give the entries different values"))
            count += int(items[key].get("count", 1))
        items[key] = item | ({"count": str(count)} if count != 1 or "count" in item else {})
        places[(*items_path, key)] = place
        places |= {
            (*items_path, key, field): document.place(at) for fields, at in entries for field in fields
        }
    for key, item in own.items():
        items[key] = items[key] | (item or {}) if key in items and isinstance(item, dict | None) else item
    return replace(
        document, data=with_value(document.data, items_path, items), places=places | document.places
    )


def _entries(document: Document, path: KeyPath) -> list[_Entry]:
    name, typed = str(path[-1]), document.get(path)
    listed = [(v, (*path, i)) for i, v in enumerate(typed)] if isinstance(typed, list) else [(typed, path)]
    entries: list[_Entry] = []
    for value, at in listed:
        fields = value if isinstance(value, dict) else {name: value}
        if name not in fields or isinstance(fields[name], dict):
            hint = f"write a value, or `{{{name}: VALUE}}` with any other fields that go with it"
            raise InputError(document.place(at).error("bad-value", f"this entry has no `{name}`", hint))
        entries += [(fields | {name: one}, at) for one in _spread(fields[name], document.place(at))]
        if len(entries) > MAX_ROWS:
            raise _too_large(document.place(path))
    if not entries or typed is None:
        hint = "list its values, as in `[A, 2..10, J]`"
        raise InputError(document.place(path).error("bad-value", f"`{name}` is empty", hint))
    return entries


def _spread(value: Any, place: Place) -> list[Any]:
    """`2..10` as each of its numbers, and anything else as it is."""
    if not (run := isinstance(value, str) and range_in(value)):
        return [value]
    if len(run.steps) > MAX_ROWS:
        raise _too_large(place)
    return run.values


def _count(document: Document, entry: _Entry) -> int:
    if not re.fullmatch(r"\d{1,9}", typed := str(entry[0].get("count", 1))):
        message = f"`{typed}` is not a number of copies"
        raise InputError(
            document.place(entry[1]).error("bad-value", message, "write a whole number, such as 2")
        )
    return int(typed)


def _too_large(place: Place) -> InputError:
    message = f"this product has more than {MAX_ROWS:,} items or {MAX_CELLS:,} fields"
    return InputError(place.error("too-large", message, "shorten its lists"))
