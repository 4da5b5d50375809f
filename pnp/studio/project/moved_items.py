"""Finds an item again after its file was edited elsewhere, so that an unsaved change stays with it."""

from collections.abc import Mapping
from typing import Any

Items = Mapping[str, Mapping[str, Any] | None]


def follow_item(old: Items, new: Items, key: str, *, are_rows: bool) -> str | None:
    """Its key among `new`, or None where no one item is plainly it.

    A row's key may hold its line's number, so rows are known by their cells alone.
    """
    if not are_rows and key in new:
        return key
    before = {name: _cells(item) for name, item in old.items() if are_rows or name not in new}
    after = {name: _cells(item) for name, item in new.items() if are_rows or name not in old}
    cells = before[key]
    if same := [name for name, other in after.items() if other == cells]:
        twins = [name for name, other in before.items() if other == cells]
        if twins.index(key) < len(same):
            return same[twins.index(key)]
    known, kept = set(before.values()), set(after.values())
    fresh = {name: other for name, other in after.items() if other not in known}
    gone = {name: other for name, other in before.items() if other not in kept or name == key}
    match = _likest(cells, fresh)
    return match if match and _likest(fresh[match], gone) == key else None


def _cells(item: Mapping[str, Any] | None) -> frozenset[tuple[str, str]]:
    return frozenset((name, str(value)) for name, value in (item or {}).items() if value and name != "name")


def _likest(
    cells: frozenset[tuple[str, str]], others: Mapping[str, frozenset[tuple[str, str]]]
) -> str | None:
    """The one that shares a title or half of its cells, and more than any other. Counts prove nothing."""
    telling = {cell for cell in cells if cell[0] != "count"}
    shared = {
        name: sum(len(telling) if field == "title" else 1 for field, _ in telling & other)
        for name, other in others.items()
    }
    most = max(shared.values(), default=0)
    best = [name for name, score in shared.items() if score == most]
    return best[0] if most and 2 * most >= len(telling) and not best[1:] else None
