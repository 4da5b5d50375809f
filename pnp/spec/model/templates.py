"""The `templates`, `styles` and `fonts` sections: how a piece looks, as data."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field, model_validator

from pnp.diagnostics import Finding, Place, suggest
from pnp.spec.model.document import PICTURE_SUFFIXES, KeyPath
from pnp.spec.model.expressions import BadExpression, UnknownName, evaluate, names_in
from pnp.spec.model.fields import (
    BUILT_IN,
    GRID_FIELDS,
    SYNONYMS,
    Fields,
    expressions_in,
    field_key,
    is_known,
    quoted,
)
from pnp.spec.model.layers import Layer, Style
from pnp.spec.model.paints import Fill
from pnp.spec.model.values import BadValue, SpecModel, Text

if TYPE_CHECKING:
    from pnp.spec.model.game import Copy, Game

__all__ = ["FontFiles", "Style", "Template", "fields_shown", "template_faults"]

STANDARD = "standard"
"""The look that a piece has without a template. A template may extend it."""
BUNDLED_FONTS = ("body", "display")
FaceName = Literal["front", "back"]

_FACE_KEYS: dict[FaceName, str] = {"front": "template", "back": "back"}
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


class Template(SpecModel):
    """The look of one face."""

    extends: str | None = None
    """Another template, or `standard`. This one's layers go on top, or change those of the same name."""
    background: Fill | None = None
    defaults: dict[str, Text] = Field(default_factory=dict)
    """Values for fields that an item leaves blank."""
    layers: tuple[Layer, ...] = ()
    """From the bottom up."""


class FontFiles(SpecModel):
    """TTF, OTF or WOFF files beside the spec. One file name alone is the regular."""

    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_file(cls, value: object) -> object:
        return {"regular": value} if isinstance(value, str) else value


def lineage(game: "Game", name: str) -> list[str]:
    """A template and the spec's templates that it extends, nearest first."""
    names: list[str] = []
    ancestor: str | None = name
    while ancestor in game.templates and ancestor not in names:
        names.append(ancestor)
        ancestor = game.templates[ancestor].extends
    return names


def extends_standard(game: "Game", name: str) -> bool:
    names = lineage(game, name)
    return game.templates[names[-1]].extends == STANDARD if names else name == STANDARD


def split_element(name: str) -> tuple[str, str]:
    """A picture's file, and the id of the one element that is wanted from it, as in `icons.svg#sword`."""
    file, _, element = name.rpartition("#")
    return (file, element.strip()) if file.lower().endswith(".svg") and "/" not in element else (name, "")


def is_picture(name: str) -> bool:
    return split_element(name)[0].lower().endswith(PICTURE_SUFFIXES)


def template_name(game: "Game", copy: "Copy", face: FaceName) -> str | None:
    """The template for one face of a piece.

    An item's own choice wins where it names a template: a column called Back may be mere text.

    A back may be a picture's file instead.
    """
    key = _FACE_KEYS[face]
    own = next((value for name, value in copy.item.fields.items() if field_key(name) == key), None)
    if own in game.templates or (face == "back" and own and is_picture(own)):
        return own
    name: str = getattr(game.components[copy.component], key) or ""
    if "{" in name:
        name = Fields(game, copy).fill(name)
    return named(name, game.templates) or name or None


def named(name: str, known: Iterable[str]) -> str | None:
    """The spec's spelling of a name that a table's cell gives in any letter case."""
    return name if name in known else next((key for key in known if field_key(key) == field_key(name)), None)


def template_faults(game: "Game") -> Iterator[Finding]:
    """Names in templates that lead nowhere."""
    fields_at_hand: dict[str, set[str]] = {}
    for component in game.components:
        chosen, faults = _choices(game, component)
        yield from faults
        fields = {field for item in game.items(component).values() for field in item.fields}
        for name in chosen:
            family = lineage(game, name)
            defaults = {field for member in family for field in game.templates[member].defaults}
            for member in family:
                fields_at_hand.setdefault(member, set()).update(fields, defaults)
    for name in game.templates:
        yield from _naming_faults(game, name)
        if name in fields_at_hand:
            yield from _field_faults(game, name, fields_at_hand[name])
    for name, style in game.styles.items():
        yield from _font_faults(game, style, ("styles", name))


def fields_shown(game: "Game", component: str) -> set[str] | None:
    """The item fields that printing this component reads, or None where it shows every field."""
    about, items = game.components[component], game.items(component).values()
    chosen = _choices(game, component)[0]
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
        or (field_key(field) in _FACE_KEYS.values() and value and (game.templates or is_picture(value)))
    }


def lists_every_field(game: "Game", component: str) -> bool:
    """Whether its standard look is the standard card, which has a place for any field."""
    about = game.components[component]
    is_oblong_card = about.type == "cards" and about.shape in ("square", "rounded")
    return is_oblong_card and not any(item.paths for item in game.items(component).values())


def _choices(game: "Game", component: str) -> tuple[set[str], list[Finding]]:
    """The templates that a component's items use, and each choice that names none."""
    from pnp.spec.model.game import Copy  # That module's Spec is built from this one's models.

    about, known = game.components[component], [*game.templates, STANDARD]
    chosen: set[str] = set()
    faults: dict[tuple[Place, str], Finding] = {}
    if not (game.templates or about.template or about.back):
        return chosen, []
    for face, key in _FACE_KEYS.items():
        for side in game.sides_of(component):
            for item_key, item in game.items(component).items():
                try:
                    name = template_name(game, Copy(component, item_key, item, side, 1), face)
                except BadValue as fault:
                    place = game.item_place(component, item_key)
                    faults[place, ""] = place.error("bad-value", fault.cause, fault.hint)
                    continue
                if name and name in known:
                    chosen.add(name)
                elif name and not (face == "back" and is_picture(name)):
                    is_quoted = "{" in getattr(about, key)
                    place = (
                        game.item_place(component, item_key)
                        if is_quoted
                        else game.place("components", component, key)
                    )
                    faults[place, name] = _unknown(place, "unknown-template", "template", name, known)
    return chosen, list(faults.values())


def _unknown(place: Place, code: str, kind: str, name: str, known: Iterable[str]) -> Finding:
    return place.error(code, f"there is no {kind} called `{name}`", suggest(name, known))


def _walk(layers: Iterable[Layer], path: KeyPath) -> Iterator[tuple[Layer, KeyPath]]:
    for index, layer in enumerate(layers):
        yield layer, (*path, index)
        if layer.children:
            yield from _walk(layer.children, (*path, index, layer.contents[0]))


def _layers_of(game: "Game", name: str) -> Iterator[tuple[Layer, KeyPath]]:
    return _walk(game.templates[name].layers, ("templates", name, "layers"))


def _naming_faults(game: "Game", name: str) -> Iterator[Finding]:
    parent, place = game.templates[name].extends, game.place("templates", name, "extends")
    if name == STANDARD:
        yield game.place("templates", name).error(
            "bad-value", f"`{STANDARD}` is the name of the bundled look", "call this template something else"
        )
    elif parent and parent != STANDARD and parent not in game.templates:
        yield _unknown(place, "unknown-template", "template", parent, [*game.templates, STANDARD])
    elif parent and name in lineage(game, parent):
        yield place.error("template-loop", f"the template `{name}` extends itself", "remove one `extends`")
    for layer, path in _layers_of(game, name):
        yield from _font_faults(game, layer, path)
        for style in layer.style:
            if "{" not in style and not named(style, game.styles):
                yield _unknown(game.place(*path, "style"), "unknown-style", "style", style, game.styles)


def _font_faults(game: "Game", style: Style, path: KeyPath) -> Iterator[Finding]:
    if style.font not in (known := [*BUNDLED_FONTS, *game.fonts]):
        yield _unknown(game.place(*path, "font"), "unknown-font", "font", style.font, known)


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
    names = [name for expression, _ in _quotes(game, template) for name in names_in(expression)]
    return [*names, *(name for layer, _ in _layers_of(game, template) for name in names_tested(layer))]


def names_in_templates(game: "Game") -> Iterator[str]:
    """The fields that any template quotes or tests, as typed."""
    return (name for template in game.templates for name in names_read(game, template))


def _quotes(game: "Game", template: str) -> Iterator[tuple[str, KeyPath]]:
    for name in expressions_in(game.templates[template].background or ""):
        yield name, ("templates", template, "background")
    for layer, path in _layers_of(game, template):
        yield from ((name, (*path, key)) for name, key in expressions_of(layer))
        for style in styles_open_to(game.styles, layer):
            yield from ((name, ("styles", style, key)) for name, key in expressions_of(game.styles[style]))


def _field_faults(game: "Game", template: str, fields: set[str]) -> Iterator[Finding]:
    """Each expression is tried with every field blank, which finds all but the faults of one item."""
    has_grid = any(layer.grid for name in lineage(game, template) for layer, _ in _layers_of(game, name))
    keys = {*map(field_key, fields), *(GRID_FIELDS if has_grid else ())}
    for expression, path in dict.fromkeys(_quotes(game, template)):
        try:
            evaluate(expression, lambda name: "" if is_known(game, name, keys) else None, game.lookups)
        except UnknownName as fault:
            if not (path[-1] == "text" and f"{{{expression}}}" in game.replace):
                yield _unknown_field(game, fault.name, fields, path)
        except BadExpression as fault:
            yield game.place(*path).error("bad-value", fault.cause, fault.hint)


def _unknown_field(game: "Game", name: str, fields: set[str], path: KeyPath) -> Finding:
    """Its hint knows the ways of other tools, for which the nearest field would be poor advice."""
    message, hint = (
        f"there is no field or column called `{name}`",
        suggest(name, [*sorted(fields), *BUILT_IN]),
    )
    if lookup := named(re.split(r"[.\[]", name)[0], game.lookups):
        hint = f"a look-up comes after the field: `{{FIELD|{lookup}}}`"
    elif path[-1] in ("if", "unless") and {"not", "is", "and", "or"} & {*name.split()}:
        hint = "write `this = that`; use `unless` for not, and a [list] for several conditions"
    elif name in GRID_FIELDS:
        hint = "only a `grid` gives it; a `repeat` gives `{n}`"
    elif re.search("[×÷−^]| x ", name):
        hint = "a sum takes `+`, `-`, `*`, `/` and `%`"
    elif "." in name:
        message = f"the spec has no value at `{name}`"
        hint = "give its path, such as `rules.hand`, `game.title` or `COMPONENT.ITEM.FIELD`"
    return game.place(*path).error("unknown-field", message, hint)
