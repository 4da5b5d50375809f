"""Finds the names in templates that lead nowhere: other templates, styles, fonts and fields."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pnp.diagnostics import Finding, suggest
from pnp.spec.model.document import KeyPath
from pnp.spec.model.expressions import BadExpression, UnknownName, evaluate
from pnp.spec.model.fields import (
    BUILT_IN,
    GRID_FIELDS,
    field_key,
    is_known,
)
from pnp.spec.model.layers import Style
from pnp.spec.model.template_reads import quotes_in
from pnp.spec.model.templates import (
    BUNDLED_FONTS,
    STANDARD,
    layers_of,
    lineage,
    named,
    templates_used,
    unknown_name,
)

if TYPE_CHECKING:
    from pnp.spec.model.game import Game


def template_faults(game: "Game") -> Iterator[Finding]:
    """Names in templates that lead nowhere."""
    fields_at_hand: dict[str, set[str]] = {}
    for component in game.components:
        chosen, faults = templates_used(game, component)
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


def _naming_faults(game: "Game", name: str) -> Iterator[Finding]:
    parent, place = game.templates[name].extends, game.place("templates", name, "extends")
    if name == STANDARD:
        yield game.place("templates", name).error(
            "bad-value", f"`{STANDARD}` is the name of the bundled look", "call this template something else"
        )
    elif parent and parent != STANDARD and parent not in game.templates:
        yield unknown_name(place, "unknown-template", "template", parent, [*game.templates, STANDARD])
    elif parent and name in lineage(game, parent):
        yield place.error("template-loop", f"the template `{name}` extends itself", "remove one `extends`")
    for layer, path in layers_of(game, name):
        yield from _font_faults(game, layer, path)
        for style in layer.style:
            if "{" not in style and not named(style, game.styles):
                yield unknown_name(game.place(*path, "style"), "unknown-style", "style", style, game.styles)


def _font_faults(game: "Game", style: Style, path: KeyPath) -> Iterator[Finding]:
    if style.font not in (known := [*BUNDLED_FONTS, *game.fonts]):
        yield unknown_name(game.place(*path, "font"), "unknown-font", "font", style.font, known)


def _field_faults(game: "Game", template: str, fields: set[str]) -> Iterator[Finding]:
    """Each expression is tried with every field blank, which finds all but the faults of one item."""
    has_grid = any(layer.grid for name in lineage(game, template) for layer, _ in layers_of(game, name))
    keys = {*map(field_key, fields), *(GRID_FIELDS if has_grid else ())}
    for expression, path in dict.fromkeys(quotes_in(game, template)):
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
