"""A spec's text as plain data, with the place of every value."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pnp.diagnostics import Finding, Place

Key = str | int
KeyPath = tuple[Key, ...]


@dataclass
class Document:
    """`data` holds dicts, lists, None and text: a scalar stays as typed until its model reads it.

    `sources` lists the files that it was read from. `changes` holds what `--set` and `--count` overrode.
    """

    file: Path
    name: str
    data: dict[str, Any]
    places: dict[KeyPath, Place] = field(default_factory=dict)
    notes: list[Finding] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)
    changes: dict[KeyPath, Any] = field(default_factory=dict)

    def place(self, path: KeyPath) -> Place:
        for length in range(len(path), -1, -1):
            if place := self.places.get(path[:length]):
                return place
        return Place(str(self.file))

    def get(self, path: KeyPath) -> Any:
        """The raw value at a path, or None."""
        value: Any = self.data
        for key in path:
            if isinstance(value, dict):
                value = value.get(key)
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
            else:
                return None
        return value
