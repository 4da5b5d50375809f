"""`--set` and `--count`: changes to a spec that leave its file alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from pnp.diagnostics import Finding, InputError, Place, suggest
from pnp.spec.model.document import MAX_DEPTH, Document, Key, KeyPath
from pnp.spec.reading.text_files import check_typed
from pnp.spec.reading.yaml_tree import parse_yaml


class _Gone(Enum):
    REMOVED = "removed"


REMOVED = _Gone.REMOVED
"""In place of a value, takes its key out of its mapping."""


@dataclass(frozen=True)
class Change:
    """`option` is how the user asked for it, for messages."""

    path: KeyPath
    value: Any
    option: str


def as_typed(value: Any) -> Any:
    """A Python value as the YAML reader would have given it: scalars as text."""
    if isinstance(value, Mapping):
        return {as_typed(str(key)): as_typed(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_typed(inner) for inner in value]
    if value is None or value is REMOVED:
        return value
    check_typed(text := str(value))
    return text


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def value_path(document: Document, name: str) -> KeyPath:
    """Reads a dotted PATH or ITEM.FIELD. Keys may hold dots, so the longest one that exists wins."""
    place = Place(excerpt=f"--set {name}")
    words = name.split(".")
    if not all(words) or len(words) > MAX_DEPTH:
        raise InputError(
            place.error("bad-option", f"`{name}` is not a path", "write one such as `rules.hand`")
        )
    path: KeyPath = ()
    if (
        words[1:]
        and words[0] not in document.data
        and any(key == words[0] for _, key, _ in _counts(document))
    ):
        path = count_path(document, words.pop(0))[:-1]
    while words:
        parent = document.get(path)
        joined = (".".join(words[:length]) for length in range(len(words), 1, -1))
        word = next((key for key in joined if isinstance(parent, dict) and key in parent), words[0])
        words = words[word.count(".") + 1 :]
        path = (*path, _step(parent, word, path, bool(words), place))
    return path


def _step(parent: Any, word: str, path: KeyPath, goes_on: bool, place: Place) -> Key:
    if isinstance(parent, list):
        if word.isdecimal() and len(word) < 9 and int(word) < len(parent):
            return int(word)
        hint = f"number its entries from 0 to {len(parent) - 1}, or set the whole list: `[a, b]`"
        raise InputError(place.error("bad-option", f"`{dotted(path)}` is a list", hint))
    if isinstance(parent, str):
        message = f"`{dotted(path)}` is a single value, with no `{word}` inside"
        raise InputError(place.error("bad-option", message, f"set `{dotted(path)}` itself"))
    # A misspelt name here would quietly add an item, so a new one must be set whole.
    names_a_thing = path == ("components",) or (path[:1] == ("components",) and path[2:] == ("items",))
    if names_a_thing and goes_on and word not in (parent or {}):
        hint = f"{suggest(word, parent or {})} (to add one, set `{dotted((*path, word))}={{...}}`)"
        raise InputError(place.error("unknown-name", f"`{dotted(path)}` has no `{word}`", hint))
    return word


def _counts(document: Document) -> Iterator[tuple[str, str, KeyPath]]:
    components = document.get(("components",))
    for component in components if isinstance(components, dict) else ():
        items = document.get(("components", component, "items"))
        for key in items if isinstance(items, dict) else ():
            yield component, key, ("components", component, "items", key, "count")


def count_path(document: Document, name: str) -> KeyPath:
    """Reads ITEM or COMPONENT.ITEM. A component with one item also answers to its own name."""
    counts = list(_counts(document))
    found = [path for component, key, path in counts if name in (key, f"{component}.{key}")]
    found = found or [path for component, _, path in counts if component == name]
    if len(found) == 1:
        return found[0]
    place = Place(excerpt=f"--count {name}")
    if found:
        hint = "write " + " or ".join(f"`{path[1]}.{path[3]}`" for path in found[:10])
        raise InputError(place.error("ambiguous-name", f"`{name}` could mean more than one item", hint))
    names = (f"{component}.{key}" if "." in name else key for component, key, _ in counts)
    raise InputError(place.error("unknown-name", f"there is no item `{name}`", suggest(name, names)))


def read_changes(
    document: Document, values: Mapping[str, Any], counts: Mapping[str, Any]
) -> tuple[Document, list[Finding]]:
    """Applies each option that makes sense, and gives the faults of the others."""
    faults: list[Finding] = []
    for flag, find_path, asked in (("--set", value_path, values), ("--count", count_path, counts)):
        for name, value in asked.items():
            option = f"{flag} {name}={value}"
            try:
                check_typed(option)
                change = Change(find_path(document, name), option_value(value), option)
                document = with_change(document, change)
            except InputError as error:
                faults += (replace(f, file=None, line=None, excerpt=option) for f in error.findings)
    return document, faults


def option_value(value: Any) -> Any:
    """Only lists and mappings are read as YAML, so that `#ff0000` and `a: b` need no quotes."""
    if not isinstance(value, str) or not value.startswith(("[", "{", '"', "'")):
        return as_typed(value) if value != "" else None
    tree = parse_yaml(value, None)
    if tree.faults:
        raise InputError(*tree.faults)
    return tree.data


def with_change(document: Document, change: Change) -> Document:
    """A finding about the new value names the line that it replaces, and shows the option."""
    path, depth = change.path, len(change.path)
    places = {key: place for key, place in document.places.items() if key[:depth] != path}
    place = replace(document.place(path), excerpt=change.option)
    for length in range(1, depth + 1):
        places.setdefault(path[:length], place)
    return replace(
        document,
        data=with_value(document.data, path, change.value),
        places=places,
        changes={**document.changes, path: change.value},
    )


def with_value(data: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    key = path[0]
    if isinstance(data, list) and isinstance(key, int):
        return [*data[:key], with_value(data[key], path[1:], value), *data[key + 1 :]]
    parent = data if isinstance(data, dict) else {}
    if value is REMOVED and not path[1:]:
        return {name: inner for name, inner in parent.items() if name != key}
    return {**parent, key: with_value(parent.get(key), path[1:], value)}
