"""A spec's text as plain data, with the place of every value."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import Finding, Place

if TYPE_CHECKING:
    from pnp.spec.maps.board_map import BoardMap
    from pnp.spec.tables.items import Table

Key = str | int
KeyPath = tuple[Key, ...]
MAX_DEPTH = 40
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
SPEC_SUFFIXES = (".yaml", ".yml", ".yaml.txt", ".yml.txt")  # Notepad adds `.txt`, and Windows hides it.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
LIST_SUFFIXES = (".json", ".json.txt", *SPEC_SUFFIXES)


def is_table_name(file: Path) -> bool:
    name = file.name.lower()
    return name.endswith(TABLE_SUFFIXES) and not name.endswith(LIST_SUFFIXES)


@dataclass
class Document:
    """A game's files as they were read, before any value is checked.

    `data` holds dicts, lists, None and text: a scalar stays as typed until its model reads it.
    `sources` holds each file as it was read, and `tables` each component's table.
    `changes` holds what `--set` and `--count` overrode; `players` and `encoding`, their options' values.
    `is_bare_table` says that a table or a folder of pictures stands in for the spec.
    """

    file: Path
    name: str
    data: dict[str, Any]
    places: dict[KeyPath, Place] = field(default_factory=dict)
    notes: list[Finding] = field(default_factory=list)
    sources: dict[Path, bytes] = field(default_factory=dict)
    tables: dict[str, tuple[Path, "Table"]] = field(default_factory=dict)
    changes: dict[KeyPath, Any] = field(default_factory=dict)
    players: int | None = None
    encoding: str | None = None
    is_bare_table: bool = False
    board_maps: dict[str, "BoardMap"] = field(default_factory=dict, init=False, repr=False, compare=False)
    """Those read so far. A changed copy starts with none."""

    @property
    def folder(self) -> Path:
        """Where the spec's paths start from. A folder of pictures is its own `file`."""
        return self.file if self.is_bare_table and self.file.is_dir() else self.file.parent

    @property
    def is_of_pictures(self) -> bool:
        """Whether a folder of pictures, or one picture, stands in for the spec."""
        return self.is_bare_table and (self.file.is_dir() or self.file.suffix.lower() in PICTURE_SUFFIXES)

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
