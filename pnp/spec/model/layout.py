"""A layout as it was typed: keys, their words, and perhaps a text grid. The family gives them meaning."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pnp.diagnostics import NOWHERE, Finding, InputError, Place, suggest
from pnp.spec.model.game import Game
from pnp.spec.reading.text_files import read_text, shown, without_fence

GRID = "grid"
MAX_FILE_BYTES = 100_000
_KEY = re.compile(r'(?:^|(?<=[\s,;{]))["\']?([A-Za-z][\w-]*)["\']?\s*[=:]')
_WORD = re.compile(r"""[^\s,;\[\]{}"']+""")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//\s).*")
_AUTOCORRECTED = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "\x1a": ""})
_LIST_ITEM = re.compile(r"\s*- ")


@dataclass(frozen=True)
class Word:
    text: str
    place: Place = NOWHERE


@dataclass(frozen=True)
class Entry:
    """What follows one key, split at commas and spaces."""

    words: tuple[Word, ...]
    place: Place = NOWHERE

    @property
    def text(self) -> str:
        """The words run together, so that `oo.o ..oo` reads as one row."""
        return "".join(word.text for word in self.words)


@dataclass(frozen=True)
class Layout:
    """`grid` holds the lines of a drawn position from top to bottom, without comments or blank lines."""

    entries: Mapping[str, Entry]
    grid: tuple[Word, ...] = ()
    name: str = ""
    place: Place = NOWHERE

    @classmethod
    def of(cls, /, **words: Iterable[object]) -> "Layout":
        """`Layout.of(walls=["c2", "b4"])`, or `Layout.of(south=["oo.o..oo"], north=["..oo.oo."])`."""
        return cls({key: Entry(tuple(Word(str(word)) for word in value)) for key, value in words.items()})

    def __str__(self) -> str:
        """The inline words that give its entries."""
        return " ".join(f"{key}={','.join(words)}" for key, words in self.to_json().items())

    def to_json(self) -> dict[str, list[str]]:
        """Its entries, as the `layouts` section of a spec holds them."""
        return {key: [word.text for word in entry.words] for key, entry in self.entries.items()}

    def as_typed(self) -> dict[str, str | list[str]]:
        """Its entries, as a person would write them in a spec."""
        return {key: words[0] if len(words) == 1 else words for key, words in self.to_json().items()}

    def place_of(self, key: str) -> Place:
        """Where that entry was typed, or else the layout."""
        return self.entries[key].place if key in self.entries else self.place

    def unknown_keys(self, known: Collection[str]) -> list[Finding]:
        return [
            entry.place.error("bad-layout", f"a layout of this game has no `{key}`", suggest(key, known))
            for key, entry in self.entries.items()
            if key not in known
        ]


LayoutLike = Layout | str | Path


def read_layout(game: Game, source: LayoutLike) -> Layout:
    """`source` is a name from the spec's `layouts`, a file (here or beside the spec), or inline words."""
    if isinstance(source, Layout):
        return source
    text = str(source)
    if text in game.layouts:
        return _named(game, text)
    for path in (Path(text), game.folder / text):
        if _is_file(path):
            source_file = read_text(path, MAX_FILE_BYTES, game.document.encoding)
            lines = enumerate(without_fence(source_file.text).splitlines(), 1)
            words = [Word(line, Place(shown(path), number, line.strip())) for number, line in lines]
            return _parsed(words, path.stem, Place(shown(path)))
    if "=" in text or ": " in text:
        place = Place(excerpt=f'--layout "{" ".join(text.split())}"')
        return _parsed([Word(line, place) for line in text.splitlines()], "", place)
    hint = "give a file, or words such as `key=value`"
    if game.layouts:
        hint = f"{suggest(text, game.layouts).rstrip('?')}; or {hint}"
    message = f"`{text}` is neither a layout in the spec nor a file" if text else "the layout is empty"
    raise InputError(game.place("layouts").error("unknown-layout", message, hint))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):  # Inline words need not be a name that the system allows.
        return False


def _split(text: str, place: Place) -> tuple[Word, ...]:
    return tuple(Word(word, place) for word in _WORD.findall(text))


def _named(game: Game, name: str) -> Layout:
    entries, grid = {}, []
    for key, value in game.layouts[name].items():
        place = game.place("layouts", name, key)
        if isinstance(value, str):
            lines = [Word(line, place) for line in value.splitlines()]
        else:
            lines = [Word(line, game.place("layouts", name, key, index)) for index, line in enumerate(value)]
        if key == GRID:
            grid = [line for line in lines if line.text.strip()]
        else:
            entries[key] = Entry(
                tuple(word for line in lines for word in _split(line.text, line.place)), place
            )
    return Layout(entries, tuple(grid), name, game.place("layouts", name))


def _parsed(lines: Iterable[Word], name: str, place: Place) -> Layout:
    """Takes `key=value` and `key: value`, with the lists of YAML and JSON. Other lines are the grid."""
    entries: dict[str, tuple[list[Word], Place]] = {}
    grid: list[Word] = []
    faults: list[Finding] = []
    open_list, runs_on = None, False
    for line in lines:
        text = _COMMENT.sub("", line.text).translate(_AUTOCORRECTED).rstrip()
        before, *parts = _KEY.split(text)
        item = _LIST_ITEM.match(text)
        if open_list and (item or (runs_on and not parts)):
            entries[open_list][0].extend(_split(text[item.end() if item else 0 :], line.place))
        elif not parts and _WORD.search(text) and text != "---":
            grid.append(Word(text, line.place))
        elif parts and _WORD.search(before):
            hint = "write each part as `key=value`"
            faults.append(line.place.error("bad-layout", f"`{before.strip()}` belongs to no key", hint))
        runs_on = text.endswith((",", "["))
        for key, value in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
            if key in entries:
                faults.append(line.place.error("bad-layout", f"`{key}` is given twice", "keep one of them"))
            elif key != GRID:
                entries[key] = [*_split(value, line.place)], line.place
            open_list = key if key != GRID and (runs_on or not value.strip()) else None
    if not entries and not grid:
        faults.append(place.error("bad-layout", "this layout is empty", "write each part as `key=value`"))
    if faults:
        raise InputError(*faults)
    return Layout(
        {key: Entry(tuple(words), at) for key, (words, at) in entries.items()}, tuple(grid), name, place
    )
