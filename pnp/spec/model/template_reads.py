"""Works out which fields a template reads, without drawing it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pnp.spec.model.document import KeyPath
from pnp.spec.model.expressions import names_in
from pnp.spec.model.fields import (
    SYNONYMS,
    expressions_in,
    field_key,
    quoted,
)
from pnp.spec.model.layers import Layer, Style
from pnp.spec.model.templates import (
    FACE_KEYS,
    extends_standard,
    is_picture,
    layers_of,
    lineage,
    named,
    templates_used,
)

if TYPE_CHECKING:
    from pnp.spec.model.game import Game

STANDARD_FIELDS = {"title", "text", "icon", "image", "colour", "color"}
_QUOTING_KEYS = (
    "text",
    "image",
    "icon",
    "repeat",
    "grid",
    "colour",
    "fill",
    "outline",
    "path_edge",
    "shadow",
    "text_shadow",
    "text_outline",
)


def fields_shown(game: "Game", component: str) -> set[str] | None:
    """The item fields that printing this component reads, or None where it shows every field."""
    about, items = game.components[component], game.items(component).values()
    chosen = templates_used(game, component)[0]
    is_standard = not about.template or any(extends_standard(game, name) for name in chosen)
    if is_standard and lists_every_field(game, component):
        return None
    names = [
        *quoted(about.template or ""),
        *quoted(about.back or ""),
        *(STANDARD_FIELDS if is_standard else ()),
        *names_in_inline_styles(game),
    ]
    for member in {member for name in chosen for member in lineage(game, name)}:
        names += names_read(game, member)
        names += [name for text in game.templates[member].defaults.values() for name in quoted(text)]
    names += [name for item in items for text in item.fields.values() for name in quoted(text)]
    keys = {key for name in names for key in (field_key(name), SYNONYMS.get(field_key(name)))}
    return {
        field
        for item in items
        for field, value in item.fields.items()
        if field_key(field) in keys
        or (field_key(field) in FACE_KEYS.values() and value and (game.templates or is_picture(value)))
    }


def lists_every_field(game: "Game", component: str) -> bool:
    """Whether its standard look is the standard card, which has a place for any field."""
    about = game.components[component]
    is_oblong_card = about.type == "cards" and about.shape in ("square", "rounded")
    return is_oblong_card and not any(item.paths for item in game.items(component).values())


def expressions_of(look: Style) -> Iterator[tuple[str, str]]:
    """Each expression that a layer or a style itself holds, with the key that holds it."""
    for key in _QUOTING_KEYS:
        yield from ((name, key) for name in expressions_in(getattr(look, key, None) or ""))
    if isinstance(look, Layer):
        yield from ((name, "style") for style in look.style for name in expressions_in(style))
        yield from ((name, "if") for condition in look.conditions for name in condition.expressions)
        yield from ((name, "unless") for condition in look.unless for name in condition.expressions)


def names_tested(layer: Layer) -> list[str]:
    """The fields that may decide whether a layer shows."""
    tests = (*layer.conditions, *layer.unless)
    return [
        name
        for test in tests
        for part in (*test.expressions, *test.quoted_choices)
        for name in names_in(part)
    ]


def names_quoted(look: Style) -> list[str]:
    """The fields that a layer or a style itself may be reading."""
    tested = names_tested(look) if isinstance(look, Layer) else []
    return [*(name for expression, _ in expressions_of(look) for name in names_in(expression)), *tested]


def names_in_inline_styles(game: "Game") -> list[str]:
    """The fields that any text may read, by naming a style whose colour quotes one."""
    return [name for style in game.styles.values() for name in quoted(style.colour)]


def styles_open_to(styles: Iterable[str], layer: Layer) -> list[str]:
    if any("{" in style for style in layer.style):
        return list(styles)
    return [name for style in layer.style if (name := named(style, styles))]


def names_read(game: "Game", template: str) -> list[str]:
    """The fields that one template quotes or tests, as typed."""
    names = [name for expression, _ in quotes_in(game, template) for name in names_in(expression)]
    return [*names, *(name for layer, _ in layers_of(game, template) for name in names_tested(layer))]


def names_in_templates(game: "Game") -> Iterator[str]:
    """The fields that any template quotes or tests, as typed."""
    return (name for template in game.templates for name in names_read(game, template))


def quotes_in(game: "Game", template: str) -> Iterator[tuple[str, KeyPath]]:
    """Each expression that one template holds, with the path of the key that holds it."""
    for name in expressions_in(game.templates[template].background or ""):
        yield name, ("templates", template, "background")
    for layer, path in layers_of(game, template):
        yield from ((name, (*path, key)) for name, key in expressions_of(layer))
        for style in styles_open_to(game.styles, layer):
            yield from ((name, ("styles", style, key)) for name, key in expressions_of(game.styles[style]))
