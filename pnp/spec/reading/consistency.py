"""Checks across the sections of a spec whose values are each well formed."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import get_args

from pydantic import ValidationError

from pnp.diagnostics import TYPO_LIKENESS, Finding, closest, listed, suggest
from pnp.spec.model.component_base import Item
from pnp.spec.model.components import Component, Flat
from pnp.spec.model.document import Document
from pnp.spec.model.engine_schema import EngineSchema, Role
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Game
from pnp.spec.model.idle_keys import idle_keys
from pnp.spec.model.quotations import paths_quoted
from pnp.spec.model.templates import fields_shown
from pnp.spec.model.values import BadValue
from pnp.spec.reading.model_errors import faults_from, keys_of, unknown_key
from pnp.spec.tables.headers import looks_like_a_count

MAX_PIECES = 50_000
_TYPES = [get_args(model.model_fields["type"].annotation)[0] for model in get_args(Component)]


def link_faults(game: Game) -> Iterator[Finding]:
    """What must hold before anything follows `items_from`."""
    for name, component in game.components.items():
        if (source := component.items_from) is None:
            continue
        place = game.place("components", name, "items_from")
        if source not in game.components:
            hint = suggest(source, [other for other in game.components if other != name])
            yield place.error("unknown-name", f"there is no component `{source}`", hint)
        elif game.components[source].items_from:
            message = f"`{source}` has no items of its own"
            yield place.error("bad-value", message, "name the component that lists them")
        elif component.items:
            message = f"`{name}` has both its own items and `items_from`"
            yield place.error("bad-value", message, "remove one of the two")


def component_faults(game: Game) -> Iterator[Finding]:
    for name, component in game.components.items():
        if component.per_side and not (game.sides or game.document.get(("sides",))):
            yield game.place("components", name, "per_side").error(
                "missing-key",
                f"`{name}` is printed for each side, but the game has no `sides`",
                "add them, such as `sides: {red: {colour: red, emblem: star}}`",
            )
        if isinstance(component, Flat):
            for key, item in game.items(name).items():
                if not item.paths:
                    continue
                try:
                    component.segments(item)
                except BadValue as fault:
                    yield game.item_place(name, key, "paths").error("bad-value", fault.cause, fault.hint)
    if (total := sum(map(game.piece_count, game.components))) > MAX_PIECES:
        items = (
            (item.count, name, key) for name in game.components for key, item in game.items(name).items()
        )
        most, name, key = max(items)
        yield game.item_place(name, key, "count").error(
            "too-large",
            f"the counts add up to {total:,} pieces, and the most is {MAX_PIECES:,}",
            f"check the largest count: `{key}` has {most:,}",
        )


def unread_fields(game: Game, roles: Mapping[str, Role], templates_are_sound: bool) -> Iterator[Finding]:
    """Finds the keys and fields that nothing reads. An item may have any field, so a slip shows only thus."""
    if templates_are_sound:
        yield from idle_keys(game)
    quoted = cache(partial(paths_quoted, game))
    users: dict[str, list[str]] = {name: [] for name in game.components}
    for name in game.components:
        users[game.item_owner(name)].append(name)
    for name, component in game.components.items():
        if component.table:
            continue
        shown = [fields_shown(game, user) if templates_are_sound else None for user in users[name]]
        read = {field.lower() for fields in shown for field in fields or ()}
        for key, item in component.items.items():
            model = roles[name].items.get(key) if name in roles else None
            fixed = [*keys_of(Item), *(keys_of(model) if model else ())]
            for field in item.fields:
                if field in fixed or field.lower() in read or field_key(f"{name}.{key}.{field}") in quoted():
                    continue
                if None not in shown or closest(field, fixed, TYPO_LIKENESS):
                    path = ("components", name, "items", key, field)
                    yield unknown_key(game.document, path, [*fixed, *sorted(read - set(fixed))])


def doubtful_counts(game: Game) -> Iterator[Finding]:
    """`qty` sets the count in a table, and is a field like any other in a spec."""
    is_like_a_count = cache(looks_like_a_count)
    for name, component in game.components.items():
        for key, item in component.items.items() if not component.table else ():
            if "count" not in item.model_fields_set and (
                field := next(filter(is_like_a_count, item.fields), "")
            ):
                message = f"`{field}` is a value on the piece, and does not set the number of copies"
                hint = f"if it should, write `count: {item.fields[field]}`; if not, add `count: 1`"
                yield game.item_place(name, key, field).warning("doubtful-count", message, hint)


def role_faults(document: Document, engine: str, schema: EngineSchema) -> Iterator[Finding]:
    """Works on the raw data, so that it still has its say when other values are wrong."""
    sides = document.get(("sides",))
    if sides and isinstance(sides, dict) and set(sides) != set(schema.sides):
        message = f"`{engine}` is played by the sides {listed(f'`{side}`' for side in schema.sides)}"
        yield document.place(("sides",)).error("bad-value", message, "use those keys; `title` renames a side")
    components = document.get(("components",))
    if not isinstance(components, dict):
        return
    for name, role in schema.roles.items():
        path = ("components", name)
        if name not in components:
            message = f"`{engine}` needs a component called `{name}`"
            likely = closest(name, set(components) - set(schema.roles))
            hint = f"rename `{likely}`" if likely else f"add one with `type: {role.component_type}`"
            yield document.place(("components", likely or name)).error("missing-key", message, hint)
        elif document.get((*path, "type")) in [other for other in _TYPES if other != role.component_type]:
            message = f"`{engine}` needs `{name}` to be of type `{role.component_type}`"
            yield document.place((*path, "type")).error(
                "bad-value", message, f"write `type: {role.component_type}`"
            )
        elif role.items:
            yield from _role_item_faults(document, engine, name, role)


def _role_item_faults(document: Document, engine: str, component: str, role: Role) -> Iterator[Finding]:
    path = ("components", component, "items")
    items = document.get(path) or {}
    if not isinstance(items, dict):
        return
    strangers = [key for key in items if key not in role.items]
    for key in strangers:
        message = f"`{engine}` has no rules for `{key}` among `{component}`"
        yield document.place((*path, key)).error("unknown-name", message, suggest(key, role.items))
    for key, model in role.items.items():
        if key not in items:
            if not closest(key, strangers):
                message = f"`{engine}` needs an item `{key}` in `{component}`"
                yield document.place(path).error("missing-key", message, "add it; its `count` may be 0")
        elif isinstance(typed := items[key] or {}, dict):
            figures = {field: typed[field] for field in keys_of(model) if field in typed}
            try:
                model.model_validate(figures)
            except ValidationError as error:
                yield from (f.finding for f in faults_from(error, model, figures, document, (*path, key)))
