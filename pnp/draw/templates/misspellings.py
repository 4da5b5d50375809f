"""Finds misspelt words in the conditions of templates and rulebooks, which would silently never match."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

from pnp.diagnostics import TYPO_LIKENESS, Finding, Place, closest, suggest
from pnp.draw.templates.design import Source
from pnp.spec.model.components import DieItem
from pnp.spec.model.conditions import Condition
from pnp.spec.model.expressions import is_alike
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.values import BadValue

_MAX_COMPARED = 2000
_NUMERAL = re.compile(r"\d+|\b[ivx]+\b|(?<=[ -])[a-z]\b")
_SAID_OTHERWISE = {"true": "yes", "yes": "true", "false": "no", "no": "false"}


def template_slips(game: Game, component: str, source: Source) -> Iterator[Finding]:
    """Finds misspelt words in a template's conditions.

    A template may be shared, so a word is sound if an item of any component has it.
    """
    for part in (part for top in source.parts() for part in top.walk()):
        for key, conditions in (("if", part.layer.conditions), ("unless", part.layer.unless)):
            for number, condition in enumerate(conditions):
                place = game.place(*part.path, key, number)
                yield from setting_slips(game, condition, place)
                yield from _field_slips(game, component, condition, place)


def setting_slips(game: Game, condition: Condition, place: Place) -> Iterator[Finding]:
    """Finds words in a condition that are none of a rule's fixed settings."""
    settings = _settings(game, condition.field)
    for word in _unmatched(condition, settings) if settings else ():
        yield place.warning(
            "unknown-value", f"`{condition.field}` is never `{word}`", suggest(word, settings)
        )


def _field_slips(game: Game, component: str, condition: Condition, place: Place) -> Iterator[Finding]:
    field = field_key(condition.field)
    if "." in field:  # A value of the spec, which another variant may change.
        return
    if words := _unmatched(condition, _values(game, game.components, field)):
        values = dict.fromkeys(_values(game, [component], field))
        for word in words:
            if meant := _meant_by(word, values):
                message = f"no item has `{word}` as its `{condition.field}`"
                yield place.warning("unknown-value", message, f"did you mean `{meant}`?")


def _values(game: Game, components: Iterable[str], field: str) -> Iterator[str]:
    """Items count even if none of them is printed."""
    for template in game.templates.values():
        yield from (value for name, value in template.defaults.items() if field_key(name) == field)
    for component in components:
        for side in game.sides_of(component):
            for key, item in game.items(component).items():
                if field == "face" and isinstance(item, DieItem):
                    yield from item.faces
                with suppress(BadValue):  # Whatever prints the field reports it.
                    yield Fields(game, Copy(component, key, item, side, 1))[field]


def _unmatched(condition: Condition, values: Iterable[str]) -> list[str]:
    """The words after its `=` or `!=` that are none of the values. It reads no more of them than it must."""
    words = list(filter(None, condition.choices)) if condition.test in ("=", "!=") else []
    remaining = iter(values)
    while words and (value := next(remaining, None)) is not None:
        words = [word for word in words if not is_alike(value, word)]
    return words


def _meant_by(word: str, values: Collection[str]) -> str | None:
    """A word may be there for items that are yet to come, so only a near miss counts as a slip.

    `tier 3` is no slip for `tier 2`, nor `cold` for `gold`, nor `rarest` for `rare`.
    """
    word = word.casefold()
    if same := next((value for value in values if value.casefold() == _SAID_OTHERWISE.get(word)), None):
        return same
    slack, unnumbered = 1 + len(word) // 9, _NUMERAL.sub("", word)
    near = [
        value
        for value in values
        if value.casefold().startswith(word[0])
        and abs(len(value) - len(word)) <= slack
        and _NUMERAL.sub("", value.casefold()) != unnumbered
    ]
    return closest(word, near[:_MAX_COMPARED], TYPO_LIKENESS)


def _settings(game: Game, path: str) -> tuple[str, ...]:
    value: object = game
    kind: object = None
    for step in field_key(path).removeprefix("game.").split("."):
        if not isinstance(value, BaseModel) or step not in type(value).model_fields:
            return ()
        value, kind = getattr(value, step), type(value).model_fields[step].annotation
    if kind is bool:
        return "yes", "no"
    return tuple(map(str, get_args(kind))) if get_origin(kind) is Literal else ()
