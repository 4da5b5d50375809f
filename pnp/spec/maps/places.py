"""Finds the line and column at which a symbol or a square's name was typed."""

import re
from dataclasses import dataclass, replace
from typing import Any

from pnp.diagnostics import Finding, Place
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.reading.text_files import decode

_LINES_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class ColumnPlace(Place):
    """A Place within a line, whose errors and warnings say where. A spreadsheet's `column` is a letter."""

    column: int | str = 1

    def finding(self, *arguments: Any, **options: Any) -> Finding:
        found = Place.finding(self, *arguments, **options)
        line = f"{'line' if isinstance(self.column, int) else 'row'} {self.line}, " if self.line else ""
        return replace(
            found,
            message=found.message + f" ({line}column {self.column})" * (found.severity != "note"),
            evidence={**found.evidence, "column": self.column},
        )


def in_column(place: Place, column: int | str) -> ColumnPlace:
    return ColumnPlace(place.file, place.line, place.excerpt, place.subject, column)


class SpecLines:
    """The lines of a spec as they were typed, with their indents."""

    def __init__(self, document: Document) -> None:
        self._document = document
        text = decode(document.sources.get(document.file, b""), str(document.file)).text
        self._lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)

    def of_word(self, path: KeyPath, word: str) -> Place:
        """Where a word stands in the value at `path`, or in its key."""
        place = self._document.place(path)
        pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
        for index in self._lines_from(path):
            if found := pattern.search(self._lines[index]):
                return in_column(self._place(index, place), found.start() + 1)
        return place

    def of_rows(self, path: KeyPath, rows: list[str]) -> list[tuple[Place, int]]:
        """For each line of the text at `path`: its place, and how many characters come before it there."""
        place, lines = self._document.place(path), self._lines_from(path)
        if lines and re.search(r"\|[-+\d]*\s*(#.*)?$", self._lines[lines[0]]):
            lines = range(lines[0] + 1, min(lines[0] + 1 + len(rows), len(self._lines)))
        else:
            lines = lines[:1]
        found = [
            (self._place(index, place), max(0, self._lines[index].find(row)))
            for index, row in zip(lines, rows, strict=False)
        ]
        return found + [(place, 0)] * (len(rows) - len(found))

    def _lines_from(self, path: KeyPath) -> range:
        """There are none for a value that an option gave."""
        line = self._document.place(path).line
        if not line or any(path[: len(changed)] == changed for changed in self._document.changes):
            return range(0)
        return range(line - 1, min(line + _LINES_SEARCHED, len(self._lines)))

    def _place(self, index: int, near: Place) -> Place:
        return replace(near, line=index + 1, excerpt=self._lines[index][:300].strip())
