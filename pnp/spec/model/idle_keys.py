"""Finds the keys of components and templates that change nothing on the page or in play."""

from collections.abc import Iterator

from pnp.diagnostics import Finding
from pnp.spec.model.components import Dice, DieItem, Flat
from pnp.spec.model.fields import SYNONYMS, field_key, quoted
from pnp.spec.model.game import Game
from pnp.spec.model.template_reads import STANDARD_FIELDS, fields_shown, names_in_templates, names_read
from pnp.spec.model.templates import extends_standard, is_picture, lineage

_NOT_ON_A_DIE = ("title", "text", "icon", "image")


def idle_keys(game: Game) -> Iterator[Finding]:
    """A warning for each. A layer's keys are judged when it is drawn, since inheritance decides them."""
    for name, component in game.components.items():
        if isinstance(component, Flat):
            yield from _on_flat_pieces(game, name, component)
        elif not component.template:
            for key, item in component.items.items():
                if item.paths:
                    message = (
                        f"`paths` on `{key}` does nothing: only cards, tiles, tokens and sheets draw paths"
                    )
                    yield game.item_place(name, key, "paths").warning("no-effect", message, "remove it")
        if isinstance(component, Dice):
            yield from _on_dice(game, name, component)
        elif component.type.endswith("board"):
            yield from _on_boards(game, name)
    yield from _unread_defaults(game)


def _on_flat_pieces(game: Game, name: str, component: Flat) -> Iterator[Finding]:
    items, given = game.items(name).values(), component.model_fields_set
    idle = {}
    if not any(item.paths for item in items):
        idle = dict.fromkeys(("ports", "turns", "edges"), "none of its items has `paths`")
    elif game.rules and game.rules.edges_must_match and component.type == "tiles":
        idle["edges"] = "its rules decide that, with `rules.edges`"
    pictures = (is_picture(value) for item in items for value in item.fields.values())
    if "image_bleed_mm" in given and not (component.template or component.back or any(pictures)):
        idle["image_bleed_mm"] = "it has no pictures"
    for attribute in (attribute for attribute in idle if attribute in given):
        key = attribute.removesuffix("_mm")
        message = f"`{key}` does nothing for `{name}`: {idle[attribute]}"
        yield game.place("components", name, key).warning("no-effect", message, "remove it")


def _on_boards(game: Game, name: str) -> Iterator[Finding]:
    """Each item is a whole board, which surprises somebody who has listed its squares."""
    component, items = game.components[name], game.items(name)
    shown = set(map(field_key, fields_shown(game, name) or ()))
    read = set(map(field_key, _read_by_own_layers(game, name)))
    shown -= STANDARD_FIELDS - {"image"} - read - {SYNONYMS.get(key) for key in read}
    given = {
        field: key for key, item in reversed([*items.items()]) for field in item.fields if item.fields[field]
    }
    lost = sorted(field for field in given if field_key(field) not in shown)
    squares = "to give squares their content, use `terrain`, `map` and `squares`"
    if len(items) > 1 and lost and len(lost) == len(given) and not read & {"name", "title"}:
        place = game.place("components", name, "table" if component.table else "items")
        message = (
            f"each item of `{name}` is a whole board, so this would print {len(items):,} that are all alike"
        )
        hint = squares if component.type != "picture-board" else "give each an `image`, or keep one"
        yield place.error("bad-value", message, hint)
    elif not any(other.items_from == name for other in game.components.values()) and not component.items_from:
        for field in (field for field in lost if field_key(field) in STANDARD_FIELDS):
            if not (component.table and field_key(field) == "title"):
                message = f"a board has no place for the `{field}` of `{given[field]}`"
                hint = "remove it, or give the board a `template` with a layer for it"
                yield game.item_place(name, given[field], field).warning("field-not-shown", message, hint)


def _read_by_own_layers(game: Game, name: str) -> list[str]:
    component = game.components[name]
    choices = [component.template or "", component.back or ""]
    if any(map(quoted, choices)):
        return [*names_in_templates(game), *(field for choice in choices for field in quoted(choice))]
    return [
        field for choice in choices for member in lineage(game, choice) for field in names_read(game, member)
    ]


def _on_dice(game: Game, name: str, component: Dice) -> Iterator[Finding]:
    is_shared = any(other.items_from == name for other in game.components.values())
    template = component.template or ""
    shows_faces = (
        template not in game.templates
        or extends_standard(game, template)
        or any("face" in names_read(game, member) for member in lineage(game, template))
    )
    for key, item in component.items.items():
        if isinstance(item, DieItem) and item.faces and not shows_faces:
            message = f"the `faces` of `{key}` do nothing: the template `{template}` never quotes `{{face}}`"
            hint = 'add a layer such as `{text: "{face}"}`'
            yield game.item_place(name, key, "faces").warning("no-effect", message, hint)
        for field in item.fields if not (template or is_shared or component.table) else ():
            if field_key(field) in _NOT_ON_A_DIE:
                message, hint = f"a die has no place for the `{field}` of `{key}`", "list its `faces` instead"
                yield game.item_place(name, key, field).warning("field-not-shown", message, hint)


def _unread_defaults(game: Game) -> Iterator[Finding]:
    defaults = {name: template.defaults for name, template in game.templates.items() if template.defaults}
    if not defaults:
        return
    texts = [text for values in defaults.values() for text in values.values()]
    texts += [
        text
        for name in game.components
        for item in game.items(name).values()
        for text in item.fields.values()
    ]
    names = [*names_in_templates(game), *(name for text in texts for name in quoted(text))]
    read = {key for name in map(field_key, names) for key in (name, SYNONYMS.get(name))}
    on_standard = {
        member for name in game.templates if extends_standard(game, name) for member in lineage(game, name)
    }
    for name, values in defaults.items():
        for field in values if name not in on_standard else ():
            if field_key(field) not in read:
                message = f"the default for `{field}` does nothing: no layer quotes or tests that field"
                hint = "check its spelling, or remove it"
                yield game.place("templates", name, "defaults", field).warning("no-effect", message, hint)
