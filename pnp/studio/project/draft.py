"""A game with changes that are being tried, and are not yet in its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pnp.jobs.load import changed
from pnp.spec.editing.changes import REMOVED, as_typed, dotted, with_value
from pnp.spec.editing.saving import write_values
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game, title_of
from pnp.studio.findings_json import Json, refusal
from pnp.studio.project.moved_items import follow_item
from pnp.studio.project.typed_values import as_text

_ITEM_DEPTH = 4
_MAX_SHOWN_CHARACTERS = 30


def item_path_of(game: Game, component: str, key: str) -> KeyPath | None:
    """Where an item is typed. A component that lists no items, such as a board, has none."""
    owner = game.item_owner(component) if component in game.components else None
    return ("components", owner, "items", key) if owner and key in game.components[owner].items else None


def count_path_of(game: Game, component: str, key: str) -> KeyPath | None:
    return (path := item_path_of(game, component, key)) and (*path, "count")


def what_is_played(game: Game) -> object:
    """Equal for two versions that differ only in what no game depends on, such as a subtitle."""
    document = game.document
    tables = {file for file, _ in document.tables.values()}
    rules_and_maps = [
        content for file, content in document.sources.items() if file not in {document.file, *tables}
    ]
    sections = (document.get((section,)) for section in ("components", "rules", "targets"))
    return [game.seats, *sections, *rules_and_maps]


def _is_of_item(path: KeyPath) -> bool:
    return path[:1] == ("components",) and path[2:3] == ("items",) and len(path) >= _ITEM_DEPTH


def short_name(path: KeyPath) -> str:
    """A value as `--count` or `--set` would name it."""
    if not _is_of_item(path):
        return dotted(path)
    return dotted(path[3:4] if path[4:] == ("count",) else path[3:])


def _value(game: Game, path: KeyPath) -> Any:
    """As typed, with REMOVED for a key that is not there. An item that gives no count has one copy."""
    parent = game.document.get(path[:-1])
    if (isinstance(parent, dict) and path[-1] in parent) or isinstance(parent, list):
        return game.document.get(path)
    return "1" if _is_of_item(path) and path[4:] == ("count",) else REMOVED


@dataclass(frozen=True)
class Draft:
    """`changes` gives a new value, or REMOVED, for each path. None of its paths lies inside another."""

    saved: Game
    changes: Mapping[KeyPath, Any] = field(default_factory=dict)

    @cached_property
    def game(self) -> Game:
        renamed = {  # A table's row takes its name from its title.
            (*path[:-1], "name"): title or path[3]
            for path, title in self.changes.items()
            if _is_of_item(path) and path[4:] == ("title",) and path[1] in self.saved.document.tables
        }
        return changed(self.saved, {**self.changes, **renamed}) if self.changes else self.saved

    def with_values(self, values: Mapping[KeyPath, object]) -> "Draft":
        merged = dict(self.changes)
        for path, value in values.items():
            outer = next((path[:depth] for depth in range(len(path)) if path[:depth] in merged), path)
            inner = with_value(merged.get(outer), path[len(outer) :], as_typed(value))
            merged = {old: kept for old, kept in merged.items() if old == outer or old[: len(outer)] != outer}
            merged[outer] = inner
        return Draft(
            self.saved, {path: new for path, new in merged.items() if new != _value(self.saved, path)}
        )

    def item_path(self, component: str, key: str) -> KeyPath:
        if not (path := item_path_of(self.game, component, key)):
            raise refusal(f"`{component}` has no item `{key}`", "the spec may just have changed")
        return path

    def with_count(self, component: str, key: str, count: int) -> "Draft":
        return self.with_values({(*self.item_path(component, key), "count"): count})

    def without(self, number: int) -> "Draft":
        """Takes back one change, counted from 0."""
        return Draft(
            self.saved, dict(change for at, change in enumerate(self.changes.items()) if at != number)
        )

    def upon(self, saved: Game) -> tuple["Draft", list[str]]:
        """The changes on newer files, and a sentence about each one that had to give way to an edit there."""
        if (
            saved.document.sources == self.saved.document.sources
            and saved.document.data == self.saved.document.data
        ):
            return Draft(saved, self.changes), []
        kept, lost = {}, []
        for path, value in self.changes.items():
            new_path = self._followed(path, saved)
            if new_path and (_value(saved, new_path) == _value(self.saved, path) or value is REMOVED):
                kept[new_path] = value
            elif not (_value(saved, new_path) == value if new_path else value is REMOVED):
                cause = "was edited in the file" if new_path else "is no longer in the file"
                lost.append(f"{self._name(path)} {cause}, so your unsaved change to it was dropped.")
        return Draft(saved).with_values(kept), lost

    def _followed(self, path: KeyPath, saved: Game) -> KeyPath | None:
        """Where the value is in newer files, in which its item may have moved or been renamed."""
        if not _is_of_item(path):
            return path if len(path) < 2 or path[0] in saved.document.data else None
        old, new = (game.document.get(path[:3]) or {} for game in (self.saved, saved))
        if path[3] not in old:
            return path if path[1] in saved.components else None
        key = follow_item(old, new, str(path[3]), are_rows=path[1] in saved.document.tables)
        return None if key is None else (*path[:3], key, *path[4:])

    def save(self) -> None:
        write_values(self.saved, self.changes)

    def changes_json(self) -> list[Json]:
        changes = []
        for path, value in self.changes.items():
            old = _value(self.saved, path)
            was, now = None if old is REMOVED else _shortened(old), _shortened(value)
            if _is_of_item(path) and not path[4:]:
                was, now = None, "removed" if value is REMOVED else "added"
            changes.append({"name": self._name(path), "was": was, "now": now})
        return changes

    def _name(self, path: KeyPath) -> str:
        if not _is_of_item(path):
            return title_of(" ".join(map(str, path[1:] or path)))
        name = self.saved.document.get((*path[:4], "name")) or title_of(str(path[3]))
        return " ".join(map(str, [name, *(() if path[4:] == ("count",) else path[4:])]))


def _shortened(value: Any) -> str:
    text = "the default" if value is REMOVED else " ".join(as_text(value).split()) or "blank"
    return text if len(text) <= _MAX_SHOWN_CHARACTERS else text[: _MAX_SHOWN_CHARACTERS - 1] + "…"
