"""A game with changes that are being tried, and are not yet in its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pnp.jobs.load import changed
from pnp.spec.editing.changes import dotted
from pnp.spec.editing.saving import write_values
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game
from pnp.studio.findings_json import Json, refusal


def count_path_of(game: Game, component: str, key: str) -> KeyPath | None:
    """Where an item's count is typed. A component that lists no items, such as a board, has none."""
    owner = game.item_owner(component)
    return ("components", owner, "items", key, "count") if key in game.components[owner].items else None


def short_name(path: KeyPath) -> str:
    """A value as `--count` or `--set` would name it."""
    if path[:1] != ("components",) or path[2:3] != ("items",):
        return dotted(path)
    return dotted(path[3:4] if path[4:] == ("count",) else path[3:])


def _value(game: Game, path: KeyPath) -> str | None:
    if path[2:3] != ("items",) or path[4:] != ("count",):
        value = game.document.get(path)
        return None if value is None else str(value)
    component = game.components.get(str(path[1]))
    item = component.items.get(str(path[3])) if component else None
    return str(item.count) if item else None


@dataclass(frozen=True)
class Draft:
    saved: Game
    changes: Mapping[KeyPath, str] = field(default_factory=dict)

    @cached_property
    def game(self) -> Game:
        return changed(self.saved, self.changes) if self.changes else self.saved

    def with_values(self, values: Mapping[KeyPath, object]) -> "Draft":
        merged = {**self.changes, **{path: str(value) for path, value in values.items()}}
        return Draft(
            self.saved, {path: new for path, new in merged.items() if new != _value(self.saved, path)}
        )

    def with_count(self, component: str, key: str, count: int) -> "Draft":
        if component not in self.saved.components or not (path := count_path_of(self.saved, component, key)):
            raise refusal(f"`{component}` has no item `{key}` to count", "the spec may just have changed")
        return self.with_values({path: count})

    def upon(self, saved: Game) -> "Draft":
        """The changes on a newer file. A number that was also edited there keeps the editor's value."""
        if saved.document.sources == self.saved.document.sources:
            return self
        kept = (path for path in self.changes if _value(saved, path) == _value(self.saved, path))
        return Draft(saved, {path: self.changes[path] for path in kept})

    def save(self) -> None:
        write_values(self.saved, self.changes)

    def changes_json(self) -> list[Json]:
        return [
            {
                "name": short_name(path),
                "was": _value(self.saved, path),
                "now": value,
            }
            for path, value in self.changes.items()
        ]
