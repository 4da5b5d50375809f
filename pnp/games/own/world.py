"""Lays a box out in a world's memory, and reads a game back from one."""

import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pnp.games.own.box import Box, Thing, Value
from pnp.rules.compiler.expressions import whole
from pnp.rules.compiler.program import Program, Site
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import HEADER, SHIFT, TAG, THINGS, At
from pnp.spec.model.fields import field_key


class Image:
    """The start of every world for one box and program: `words`, up to the top of an empty heap."""

    def __init__(self, program: Program, box: Box) -> None:
        self.program, self.box = program, box
        self.words = array("q", bytes(8 * (program.roots_end + program.fixed_words)))
        self._texts, self._tuples = dict(program.texts), dict[tuple[int, ...], int]()
        words = self.words
        for name, address in program.addresses("field").items():
            for place, tag in enumerate(THINGS):
                keys = name, field_key(name)
                column = (
                    [self.word(row[key]) for key in keys if key in row] or [0] for row in box.things[tag]
                )
                words[address + place] = self._tuple(tuple(found[0] for found in column))
        players = tuple(Thing(memory.PLAYER, seat) for seat in range(len(box.sides)))
        for kind, values in (
            ("rule", box.values),
            ("constant", program.constants),
            ("players", {"": players}),
        ):
            for name, address in program.addresses(kind).items():
                words[address] = self.word(values[name])
        meanings, dice = (
            {name: self.word(value) for name, value in of.items()} for of in (box.meanings, box.dice)
        )
        self.texts = list(self._texts)
        ranks = {text: rank for rank, text in enumerate(sorted(self.texts))}
        facts = ((ranks[t], box.text_kinds.get(t, 0), meanings.get(t, 0), dice.get(t, 0)) for t in self.texts)
        words[At.TEXT_FACTS] = self._table([fact for of_text in facts for fact in of_text])
        words[At.PIECE_KINDS] = self._table([piece.kind for piece in box.pieces])
        words[At.SITE_NAMES] = self._table([self._table(_name_hashes(site)) for site in program.sites])
        words[At.COUNTS] = self._table([0] * memory.COUNT_WORDS * len(box.kinds))
        words[At.PIECE_SCRATCH] = self._table([0] * 2 * len(box.pieces))
        words[At.HEAP_START] = self._table([memory.EVERYONE] * len(box.pieces))
        words[At.HEAP_TOP], words[At.COLLECT_AT] = len(words), len(words) + 2000
        words[At.SEATS], words[At.PIECES], words[At.ROOTS_END] = (
            len(players),
            len(box.pieces),
            program.roots_end,
        )
        self.fields = program.addresses("field")

    def _table(self, words: list[int]) -> int:
        self.words.extend(words)
        return len(self.words) - len(words)

    def _tuple(self, items: tuple[int, ...]) -> int:
        if items not in self._tuples:
            at = self._table([len(items), len(items), len(self.words) + HEADER, 0, *items])
            self._tuples[items] = at << SHIFT | memory.TUPLE
        return self._tuples[items]

    def word(self, value: Value) -> int:
        if isinstance(value, Thing):
            return value.index << SHIFT | value.tag
        if isinstance(value, tuple):
            return self._tuple(tuple(map(self.word, value)))
        if isinstance(value, str):
            return self._texts.setdefault(value, len(self._texts)) << SHIFT | memory.TEXT
        return memory.NONE if value is None else whole(value) | isinstance(value, bool)


def _name_hashes(site: Site) -> list[int]:
    """Of the compiler's own variables, only a loop's count says how the game stands."""
    names = (name if name[0] != "." or name.startswith(".count") else "" for name in site.variables)
    return [zlib.crc32(f"{site.function} {name}".encode()) + 1000 if name else 0 for name in names]


def is_among(seat: int, seats: int) -> bool:
    return seats == memory.EVERYONE or bool(seats >> seat & 1)


class Variable(NamedTuple):
    """`site` is where its function is paused, and None for one of the top level."""

    name: str
    value: int
    site: Site | None


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The parts of a world that change. Its methods take and give tagged words."""

    image: Image
    head: memoryview
    heap: memoryview

    def __getitem__(self, address: int) -> int:
        if address < len(self.head):
            return self.head[address]
        start = self.head[At.HEAP_START]
        return self.image.words[address] if address < start else self.heap[address - start]

    def items(self, sequence: int) -> list[int]:
        first = self[(sequence >> SHIFT) + memory.ITEMS]
        return [self[first + place] for place in range(self[sequence >> SHIFT])]

    def about(self, value: int) -> int:
        return self[(value >> SHIFT) + memory.ABOUT]

    def text(self, value: int) -> str:
        return self.image.texts[value >> SHIFT]

    def piece_word(self, piece: int) -> int:
        return self.heap[piece >> SHIFT]

    def knows(self, seat: int | None, piece: int) -> bool:
        """A seat that is not at the table knows what everybody does."""
        return seat is None or is_among(seat, self.piece_word(piece) & memory.EVERYONE)

    def column(self, field: str, tag: int) -> list[int]:
        return self.items(self[self.image.fields[field] + THINGS.index(tag)])

    def has_changed(self, field: str, tag: int) -> bool:
        """Whether play has set that field of any thing of that sort."""
        return self[self.image.fields[field] + THINGS.index(tag)] >> SHIFT >= self[At.HEAP_START]

    def site(self, frame: int) -> Site:
        return self.image.program.sites[self.about(frame) & (1 << memory.SITE_BITS) - 1]

    @property
    def is_choosing(self) -> bool:
        return self[At.STATUS] == memory.CHOOSING

    @property
    def options(self) -> list[int]:
        return self.items(self[At.OPTIONS]) if self.is_choosing else []

    def variables(self) -> Iterator[Variable]:
        """From the outermost inward. Once the game is over, the innermost are as they were at its last
        choice.
        """
        for name, address in self.image.program.addresses("global").items():
            yield Variable(name, self[address], None)
        frames, frame = [], self[At.FRAME if self.is_choosing else At.RESUMED]
        while frame:
            frames.append(frame)
            frame = self.items(frame)[0]
        for frame in reversed(frames):
            for name, value in zip(self.site(frame).variables, self.items(frame)[1:], strict=True):
                yield Variable(name.partition(".")[0], value, self.site(frame))

    def plain(self, value: int, renamed: dict[int, int] | None = None) -> object:
        """A value that can be compared with one from another world. A list is summed up by a hash."""

        @cache
        def summary(word: int, depth: int) -> object:
            if not word & memory.IN_HEAP:
                return renamed.get(word, word) if renamed else word
            items = self.items(word) if depth < 5 else ()
            return word & TAG, hash(tuple(summary(item, depth + 1) for item in items))

        return summary(value, 0) if value & memory.IN_HEAP or renamed else value
