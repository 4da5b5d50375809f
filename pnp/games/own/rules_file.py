"""Finds a spec's rules file, and has it checked and translated."""

from dataclasses import dataclass

from pnp.diagnostics import InputError, Place
from pnp.games.own.schema import OwnRules
from pnp.rules.compiler.program import Program
from pnp.rules.compiler.translation import Mistakes, translate
from pnp.spec.model.components import DieItem
from pnp.spec.model.fields import SYNONYMS, field_key
from pnp.spec.model.game import Game
from pnp.spec.reading.text_files import MAX_TEXT_BYTES, beside, decode, read_bytes, shown, without_fence


@dataclass(frozen=True)
class RulesFile:
    """`name` is its path, as messages give it."""

    name: str
    source: str

    @property
    def program(self) -> Program:
        return translate(self.source)

    def place(self, line: int) -> Place:
        return Place(self.name, line, "".join(self.source.split("\n")[line - 1 : line]).strip()[:200])

    @property
    def fields(self) -> frozenset[str]:
        """The `field_key` of each field that it may read."""
        keys = {field_key(name).lstrip("_") for name in self.program.addresses("field")}
        return frozenset(keys | {SYNONYMS.get(key, key) for key in keys})

    def components(self, game: Game) -> list[str]:
        """Those that it names, or that a value which it reads names."""
        values = game.rules_as(OwnRules).values
        read = [
            value
            for key, value in values.items()
            if field_key(key) in map(field_key, self.program.rules_read)
        ]
        words = {*self.program.literals, *(name for _, name, _ in self.program.named)}
        words |= {str(word) for value in read for word in (value if isinstance(value, list) else [value])}
        return [
            name
            for name, component in game.components.items()
            if name in words
            or any(isinstance(item, DieItem) and key in words for key, item in component.items.items())
        ]


def read_rules(game: Game) -> RulesFile:
    """Raises InputError with every mistake that can be seen without the spec."""
    path = beside(game.folder, game.rules_as(OwnRules).file, game.place("rules", "file"))
    sources = game.document.sources
    if path not in sources:
        sources[path] = read_bytes(path, MAX_TEXT_BYTES)
    text = decode(sources[path], shown(path), game.document.encoding).text
    rules = RulesFile(shown(path), without_fence(text).replace("\r\n", "\n").replace("\r", "\n"))
    try:
        translate(rules.source)
    except Mistakes as found:
        faults = (rules.place(m.line).error(m.code, m.message, m.hint) for m in found.mistakes)
        raise InputError(*faults) from None
    return rules
