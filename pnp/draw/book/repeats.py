"""Repeats the lines of a rulebook between `{each COMPONENT}` and `{end each}`, once for each of its items."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pnp.diagnostics import TYPO_LIKENESS, Finding, Place, closest, suggest
from pnp.spec.model.fields import BUILT_IN, Fields, field_key
from pnp.spec.model.game import Copy, Game

ITEM = "item"
MAX_REPEATED_LINES = 20_000
_OPENS = re.compile(r"[\s>]*\{\s*each\s+([^{}]+?)\s*\}\s*")
_CLOSES = re.compile(r"[\s>]*\{\s*end each\s*\}\s*")
_FIELD = re.compile(rf"\{{\s*(?:if\s+)?{ITEM}\.(\w+)")


class Line(NamedTuple):
    """`as_typed` is for code. `item` is what `{item.FIELD}` reads, in a line that is repeated."""

    text: str
    place: Place
    as_typed: bool = False
    item: Fields | None = None


def repeated(lines: Sequence[Line], game: Game, faults: list[Finding]) -> Iterator[Line]:
    """Items with a count of 0 are left out. Mistakes are added to `faults`."""
    position, room = 0, MAX_REPEATED_LINES
    while position < len(lines):
        line, position = lines[position], position + 1
        if line.as_typed or not (opening := _OPENS.fullmatch(line.text)):
            yield line
            continue
        body = list(takewhile(lambda one: not _CLOSES.fullmatch(one.text), lines[position:]))
        position, component = position + len(body) + 1, opening[1]
        if position > len(lines):
            hint = "add a line with `{end each}` where it should stop"
            faults.append(line.place.error("bad-rulebook", "this `{each}` is never closed", hint))
        elif component not in game.components:
            message, hint = f"there is no component `{component}`", suggest(component, game.components)
            faults.append(line.place.error("unknown-field", message, hint))
        elif (room := room - len(body) * len(game.items(component))) < 0:
            message = f"`{{each}}` makes over {MAX_REPEATED_LINES:,} lines"
            faults.append(line.place.error("too-large", message, "repeat fewer lines, or fewer items"))
        else:
            faults += _misspelt_fields(body, game, component)
            for key, item in game.items(component).items():
                fields = Fields(game, Copy(component, key, item, None, 1))
                yield from (one._replace(item=fields) for one in body if item.count)


def _misspelt_fields(body: Sequence[Line], game: Game, component: str) -> Iterator[Finding]:
    """Finds slips. Any other field that no item has is blank, since a variant may add it."""
    known = {*BUILT_IN, *(field_key(name) for item in game.items(component).values() for name in item.fields)}
    for line in body:
        for name in _FIELD.findall(line.text):
            if field_key(name) not in known and (meant := closest(field_key(name), known, TYPO_LIKENESS)):
                message = f"no item of `{component}` has a `{name}`"
                yield line.place.error("unknown-field", message, f"did you mean `{ITEM}.{meant}`?")
