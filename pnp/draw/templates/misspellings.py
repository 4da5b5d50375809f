"""Finds slips in the conditions of templates and rulebooks, which would silently never hold."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

from pnp.diagnostics import TYPO_LIKENESS, Finding, Place, closest, suggest
from pnp.draw.templates.design import Source
from pnp.spec.model.components import DieItem
from pnp.spec.model.conditions import Condition, without_braces
from pnp.spec.model.expressions import BadExpression, UnknownName, evaluate, is_alike
from pnp.spec.model.fields import BUILT_IN, GRID_FIELDS, Fields, field_key, is_known
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.values import BadValue, number_in

_MAX_COMPARED = 2000
_NUMERAL = re.compile(r"\d+|\b[ivx]+\b|(?<=[ -])[a-z]\b")
_LIKE_A_NAME = re.compile(r"[a-z]|[^\W\d]{3}")  # Unlike a game's symbols, such as `{T}` and `{2/W}`.
_JOINED = re.compile(r", *| and | *[|&]+ *")
_SAID_OTHERWISE = {"true": "yes", "yes": "true", "false": "no", "no": "false"}


def template_slips(game: Game, component: str, source: Source) -> Iterator[Finding]:
    """Finds misspelt words in a template's conditions.

    A template may be shared, so a word is sound if an item of any component has it.
    """
    parts = [part for top in source.parts() for part in top.walk()]
    sequences = " ".join(part.layer.sequence or "" for part in parts).casefold()
    for part in parts:
        for key, conditions in (("if", part.layer.conditions), ("unless", part.layer.unless)):
            for number, condition in enumerate(conditions):
                place = game.place(*part.path, key, number)
                yield from setting_slips(game, condition, place)
                yield from _field_slips(game, component, condition, place, sequences)


def setting_slips(game: Game, condition: Condition, place: Place) -> Iterator[Finding]:
    """Finds words in a condition that are none of a rule's fixed settings."""
    settings = _settings(game, condition.field)
    for word in _unmatched(condition, settings) if settings and not condition.quoted_choices else ():
        yield place.warning(
            "unknown-value", f"`{condition.field}` is never `{word}`", suggest(word, settings)
        )


def _field_slips(
    game: Game, component: str, condition: Condition, place: Place, sequences: str
) -> Iterator[Finding]:
    """`sequences` is the text of the template's repeats and grids, which may hold a word that `n` has."""
    field, is_setting = condition.field, "." in condition.field  # Another variant may change a setting.
    if condition.test.startswith(("<", ">")) and not is_setting:
        yield from _wordy_comparison(game, condition, place)
    if not (words := _unmatched(condition, _values(game, game.components, field))):
        return
    values = {} if is_setting else dict.fromkeys(_values(game, [component], field))
    for word in words:
        if "{" in word:
            yield from _unknown_quote(game, word, place)
        elif hint := _advice(word, values) or (word.casefold() not in sequences and _as_a_field(game, word)):
            yield place.warning("unknown-value", f"no item has `{word}` as its `{field}`", hint)


def _wordy_comparison(game: Game, condition: Condition, place: Place) -> Iterator[Finding]:
    word = ""
    for value in _values(game, game.components, condition.field):
        if number_in(value) is not None:
            return
        word = word or value
    if word:
        message = (
            f"`{condition.test}` compares numbers, and `{condition.field}` holds words such as `{word[:40]}`"
        )
        yield place.warning(
            "unknown-value", message, "use `=`, or turn the words into numbers with a look-up"
        )


def _field_keys(game: Game) -> set[str]:
    return {*game.field_keys, "n", *GRID_FIELDS}


def _unknown_quote(game: Game, word: str, place: Place) -> Iterator[Finding]:
    """Braces that name nothing are compared as typed, which only a game's symbol can mean."""
    keys = _field_keys(game)
    try:
        evaluate(without_braces(word), lambda name: "" if is_known(game, name, keys) else None, game.lookups)
    except BadExpression as fault:
        if _LIKE_A_NAME.search(word) and word not in game.replace:
            hint = (
                suggest(fault.name, [*sorted(keys), *BUILT_IN])
                if isinstance(fault, UnknownName)
                else fault.hint
            )
            yield place.warning("unknown-field", f"`{word}` is compared as typed: {fault.cause}", hint)


def _advice(word: str, values: Collection[str]) -> str | None:
    if meant := _meant_by(word, values):
        return f"did you mean `{meant}`?"
    first, *others = _JOINED.split(word)
    if others and first and any(is_alike(first, value) for value in values):
        return "part the choices with `or`, and put several conditions in a [list]"
    return None


def _as_a_field(game: Game, word: str) -> str | None:
    keys = _field_keys(game)
    with suppress(BadExpression):
        evaluate(word, lambda name: "" if field_key(name) in keys else None, game.lookups)
        return f"to compare with a field, put it in braces: `{{{word}}}`"
    return None


def _values(game: Game, components: Iterable[str], expression: str) -> Iterator[str]:
    """What one side of a condition comes to. Items count even if none of them is printed."""
    field = field_key(expression)
    for template in game.templates.values():
        yield from (value for name, value in template.defaults.items() if field_key(name) == field)
    for component in components:
        for side in game.sides_of(component):
            for key, item in game.items(component).items():
                if field == "face" and isinstance(item, DieItem):
                    yield from item.faces
                with suppress(BadValue):  # Whatever prints the field reports it.
                    yield Fields(game, Copy(component, key, item, side, 1)).work_out(expression)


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
