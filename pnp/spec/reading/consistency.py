"""Checks across the sections of a spec whose values are each well formed."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import get_args

from pydantic import ValidationError

from pnp.diagnostics import TYPO_LIKENESS, Finding, closest, listed, suggest
from pnp.spec.model.component_base import Item
from pnp.spec.model.components import Component, Flat
from pnp.spec.model.document import Document
from pnp.spec.model.engine_schema import ACTS_AS, EngineSchema, Role
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Game
from pnp.spec.model.idle_keys import idle_keys
from pnp.spec.model.quotations import paths_quoted
from pnp.spec.model.template_reads import fields_shown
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
        if component.acts_as and game.document.get(("rules",)) is None:
            message, hint = f"`{ACTS_AS}` does nothing in a game with no `rules`", "remove it"
            yield game.place("components", name, ACTS_AS).warning("no-effect", message, hint)
        for key, item in component.items.items():
            if item.only_for:
                yield from _side_faults(game, name, key)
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


def _side_faults(game: Game, component: str, key: str) -> Iterator[Finding]:
    place, side = game.item_place(component, key, "only_for"), game.item(component, key).only_for
    known = [*game.sides, *(game.document.get(("sides",)) or ())]  # Some may sit this game out.
    if game.sides_of(component) == (None,):
        message = f"`{key}` is only for one side, and `{component}` is not printed for each side"
        yield place.error("bad-value", message, "add `per_side: true` to the component")
    elif side.lower() not in map(str.lower, known):
        yield place.error("unknown-name", f"there is no side `{side}`", suggest(side, known))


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
            role = roles.get(component.acts_as or name, Role(component.type))
            model = role.items.get(role.kind_of(key, item.fields))
            fixed = [*keys_of(Item), *(keys_of(model) if model else ()), *[ACTS_AS] * role.is_open]
            for field in item.fields:
                if any(user in roles and field_key(field) in roles[user].fields for user in users[name]):
                    continue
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
    if sides and isinstance(sides, dict) and set(sides) != set(schema.sides) and not schema.takes_any_sides:
        message = f"`{engine}` is played by the sides {listed(f'`{side}`' for side in schema.sides)}"
        yield document.place(("sides",)).error("bad-value", message, "use those keys; `title` renames a side")
    components = document.get(("components",))
    if not isinstance(components, dict):
        return
    fillers: dict[object, str] = {}
    for name in components:
        place, filled = (
            document.place(("components", name, ACTS_AS)),
            document.get(("components", name, ACTS_AS)),
        )
        if not isinstance(filled, str):
            continue
        if not schema.takes_any_names:
            message = f"`{engine}` finds its components by their names"
            yield place.error("bad-value", message, f"call it `{filled}`; `title` renames it in print")
        elif filled not in schema.roles:
            yield place.error("unknown-name", f"`{engine}` has no `{filled}`", suggest(filled, schema.roles))
        elif fillers.setdefault(filled, name) != name:
            yield place.error("bad-value", f"`{fillers[filled]}` acts as `{filled}` already", "remove one")
    for name, role in ((fillers.get(name, name), role) for name, role in schema.roles.items()):
        path = ("components", name)
        if name not in components:
            message = f"`{engine}` needs a component called `{name}`"
            likely = closest(name, set(components) - set(schema.roles))
            hint = f"rename `{likely}`" if likely else f"add one with `type: {role.component_type}`"
            hint += f", or give yours `{ACTS_AS}: {name}`" * schema.takes_any_names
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
    typed = {key: item or {} for key, item in items.items() if isinstance(item or {}, dict)}
    kinds = {key: role.kind_of(key, typed.get(key, {})) for key in items}
    strangers = [key for key in items if kinds[key] not in role.items]
    for key in strangers:
        message = f"`{engine}` has no rules for `{kinds[key]}` among `{component}`"
        hint = suggest(kinds[key], role.items)
        if role.is_open and kinds[key] == key and not closest(key, role.items):
            hint = "say how it behaves: " + " or ".join(f"`{ACTS_AS}: {kind}`" for kind in role.items)
        elif not role.is_open and not closest(key, role.items, TYPO_LIKENESS):
            keys = " or ".join(f"`{kind}`" for kind in role.items)
            hint = f"make its key {keys}, and give it `name: {key}`"
        yield document.place((*path, key, ACTS_AS)).error("unknown-name", message, hint)
    for key in () if role.is_open else role.items:
        if key not in items and not closest(key, strangers):
            message = f"`{engine}` needs an item `{key}` in `{component}`"
            yield document.place(path).error("missing-key", message, "add it; its `count` may be 0")
    if role.is_open and not items:
        message, hint = f"`{component}` has no items", f"add some, such as `{next(iter(role.items))}`"
        yield document.place(path).error("missing-key", message, hint)
    for key, fields in typed.items():
        if model := role.items.get(kinds[key]):
            figures = {field: fields[field] for field in keys_of(model) if field in fields}
            try:
                model.model_validate(figures)
            except ValidationError as error:
                yield from (f.finding for f in faults_from(error, model, figures, document, (*path, key)))
