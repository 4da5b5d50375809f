"""The values that `{braces}` quote: an item's fields, facts about a copy, and values in the spec."""

import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from pydantic import BaseModel

from pnp.spec.model.dice import DiceSum
from pnp.spec.model.expressions import BadExpression, UnknownName, evaluate, is_derived, names_in
from pnp.spec.model.values import BadValue, Size
from pnp.spec.tables.headers import USUAL_FIELDS

if TYPE_CHECKING:
    from pnp.spec.model.game import Copy, Game

MAX_FILLED_LENGTH = 20_000
MAX_QUOTE_DEPTH = 10
BUILT_IN = ("name", "title", "number", "count", "side", "side_colour", "side_emblem", "acts_as", "only_for")
DRAWING_FIELDS = ("n", "face")
DRAWING_PREFIXES = ("palette.", "standard.")
GRID_FIELDS = ("row", "column")
"""These three are known only once a face is being drawn."""
_QUOTE = re.compile(r"\\\{|\{([^{}\n]+)\}")


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """`Hit Points`, `hit-points` and `hit_points` are one field."""
    return re.sub(r"[\s_{}-]+", "_", name.strip().casefold())


SYNONYMS = {field_key(header): usual for header, usual in USUAL_FIELDS.items() if header != usual}
"""A table's `Description` column is stored as `text`, and answers to both."""


def expressions_in(text: str) -> list[str]:
    """What each pair of braces in a text holds, as typed."""
    return [name for name in _QUOTE.findall(text) if name] if "{" in text else []


def quoted(text: str) -> list[str]:
    """The names that a text may be quoting, as typed. Those of a sum include some that name nothing."""
    return [name for expression in expressions_in(text) for name in names_in(expression)]


def is_known(game: "Game", name: str, keys: Container[str]) -> bool:
    """Whether a template may quote a name, given the `field_key` of each field at hand."""
    key = field_key(name)
    if key in keys or key in BUILT_IN or key in DRAWING_FIELDS or SYNONYMS.get(key, "") in keys:
        return True
    if key in SYNONYMS and SYNONYMS[key] in BUILT_IN:
        return True
    is_path = "." in name and not re.search("[+*/%()|]", name)
    return is_path and (name.startswith(DRAWING_PREFIXES) or spec_value(game, name) is not None)


def spec_value(game: "Game", path: str) -> str | None:
    """The value at `rules.hand`, `units.runner.range` or `game.title`, defaults included, or None."""
    first, *steps = path.strip().split(".")
    value: object = game
    if first in game.components and steps:
        items = game.items(first)
        value = items if _step(items, steps[0]) is not None else game.components[first]
    elif first != "game":
        steps.insert(0, first)
    for step in steps:
        value = _step(value, step)
    return _as_text(value)


def _step(value: object, name: str) -> object:
    key = field_key(name)
    if isinstance(value, BaseModel):
        for attribute, about in type(value).model_fields.items():
            if key == field_key(about.alias or attribute):
                found = getattr(value, attribute)
                return f"{found:g} mm" if attribute.endswith("_mm") and found is not None else found
        value = value.model_extra
    if isinstance(value, Mapping):
        return next((found for known, found in value.items() if field_key(known) == key), None)
    return None


def _as_text(value: object) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, Size):
        return f"{value.width_mm:g} × {value.height_mm:g} mm"
    if type(value) is tuple or isinstance(value, list):
        return ", ".join(_as_text(part) or "" for part in value)
    return str(value) if isinstance(value, str | int | tuple | DiceSum) else None


@lru_cache(maxsize=1024)
def _split(text: str) -> list[str | None]:
    """Plain text and quoted names by turns. An escaped brace has no name."""
    return _QUOTE.split(text)


class Fields(dict[str, str]):
    """What one copy shows, by name; a field that it lacks is blank. It is a dict for the sake of speed.

    `defaults` stand in for blank fields. `facts` are further values to quote, by their `field_key`.
    """

    def __init__(
        self,
        game: "Game",
        copy: "Copy",
        defaults: Mapping[str, str] | None = None,
        facts: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(facts or ())
        self.game, self.piece, self._facts = game, copy, facts or {}
        self._own = {field_key(name): value for name, value in copy.item.fields.items()}
        for name, value in (defaults or {}).items():
            self._own[field_key(name)] = self._own.get(field_key(name)) or value
        self._filled: dict[str, str] = {}

    def __missing__(self, name: str) -> str:
        key = field_key(name)
        value = self[name] = self[key] if key != name else self._value(key, 0) or ""
        return value

    def plus(self, facts: Mapping[str, str]) -> "Fields":
        return Fields(self.game, self.piece, self._own, {**self._facts, **facts})

    def fill(self, text: str) -> str:
        """A template's text with its braces worked out. Raises BadExpression for a sum that has no answer."""
        if "{" not in text:
            return text
        pieces = _split(text)
        return "".join(
            [
                (self.work_out(at) or self._symbol(at) if at else "{") if index % 2 else at or ""
                for index, at in enumerate(pieces)
            ]
        )

    def _symbol(self, name: str) -> str:
        """Braces that name no field, and that `replace` has an entry for, stay for it to find."""
        typed = f"{{{name}}}"
        return typed if typed in self.game.replace and self._if_known(name) is None else ""

    def work_out(self, expression: str) -> str:
        """The value of what one pair of braces holds. Raises BadExpression."""
        if (value := self[expression]) or not is_derived(expression):
            return value
        try:
            return evaluate(expression, self._if_known, self.game.lookups)
        except UnknownName:  # Reading the spec has reported any that no item has.
            return ""

    def _if_known(self, name: str) -> str | None:
        value = self[name]
        is_blank = not value and (
            field_key(name) in self._own or is_known(self.game, name, self.game.field_keys)
        )
        return value if value or is_blank else None

    def sources(self, text: str) -> Iterator[str]:
        """The item's own fields that a text quotes, spelt as the item spells them."""
        keys = {key for name in map(field_key, quoted(text)) for key in (name, SYNONYMS.get(name))}
        return (name for name in self.piece.item.fields if field_key(name) in keys)

    def _value(self, key: str, depth: int) -> str | None:
        if key in self._facts:
            return self._facts[key]
        if key not in self._own:
            if key in SYNONYMS and key not in BUILT_IN and self._answers_to(SYNONYMS[key]):
                return self._value(SYNONYMS[key], depth)
            if key in BUILT_IN:
                return self._built_in(key)
            return spec_value(self.game, key) if "." in key else None
        if "{" not in self._own[key]:
            return self._own[key]
        if key not in self._filled:
            self._filled[key] = self._fill_own(key, depth)
        return self._filled[key]

    def _answers_to(self, usual: str) -> bool:
        return usual in self._own or (usual == "count" and self._is_row())

    def _is_row(self) -> bool:
        return self.game.components[self.game.item_owner(self.piece.component)].table is not None

    def _fill_own(self, key: str, depth: int) -> str:
        """Braces that name no field stay as typed: card text often has symbols such as `{T}`."""
        if depth > MAX_QUOTE_DEPTH:
            raise BadValue(f"the field `{key}` quotes itself", "break the circle, or write `\\{` for a brace")
        length = 0

        def replacement(match: re.Match[str]) -> str:
            nonlocal length
            value = self._own_quote(match[1], depth + 1) if match[1] else "{"
            if (length := length + len(value or "")) > MAX_FILLED_LENGTH:
                raise BadValue(f"`{key}` quotes over {MAX_FILLED_LENGTH:,} characters", "quote fewer fields")
            return match[0] if value is None else value

        return _QUOTE.sub(replacement, self._own[key])

    def _own_quote(self, expression: str, depth: int) -> str | None:
        with suppress(BadExpression):  # It prints as typed, and drawing it says why.
            return evaluate(expression, lambda name: self._value(field_key(name), depth), self.game.lookups)
        return None

    def _built_in(self, key: str) -> str | None:
        copy, side = self.piece, self.piece.side
        match key:
            case "name":
                return copy.name
            case "title":
                from pnp.spec.model.game import title_of  # That module's Spec is built from this one's users.

                return "" if self._is_row() else copy.item.name or title_of(copy.key)
            case "number":
                return str(copy.number)
            case "count":
                return str(copy.item.count)
            case "acts_as":
                return copy.key
            case "only_for":
                owners = filter(copy.item.is_for, self.game.sides if copy.item.only_for else ())
                return next(map(self.game.side_title, owners), "")
            case "side" if side:
                return self.game.side_title(side)
            case "side_colour" if side:
                return str(self.game.sides[side].colour)
            case "side_emblem" if side:
                return self.game.sides[side].emblem
        return None
