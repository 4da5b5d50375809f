"""Reads `[red]changes[/red]` of colour, size, font or style within a text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from pnp.draw.text.style import TextStyle
from pnp.spec.model.fields import Fields
from pnp.spec.model.game import Game
from pnp.spec.model.layers import parse_type_size_pt
from pnp.spec.model.paints import flat, parse_fill, parse_paint
from pnp.spec.model.templates import BUNDLED_FONTS, named
from pnp.spec.model.values import MM_PER_PT, BadValue

_CLOSING = re.compile(r"(?<!\\)\[/([^\[\]\n]{0,40})\]")
_OTHER_TOOLS = {"b", "i", "u", "img", "color", "size"}  # Reading the spec has remarked on these.


def restyled(style: TextStyle, tag: str, game: Game, fill: Callable[[str], str] = str) -> TextStyle | None:
    """The style within a tag that names one of the spec's styles, a font, a size or a colour; else None.

    `fill` works out any fields that a style's colour quotes.
    """
    with suppress(BadValue):
        if name := named(tag, game.styles):
            look = game.styles[name]
            given = look.model_fields_set
            changed = {
                key: getattr(look, key) for key in ("font", "size_pt", "bold", "italic") if key in given
            }
            style = style._replace(**changed)
            if "tracking_mm" in given:
                style = style._replace(tracking_em=look.tracking_mm / (style.size_pt * MM_PER_PT))
            colour = flat(parse_fill(fill(look.colour))) if "colour" in given else None
            return style._replace(colour=colour or style.colour)
        if font := named(tag, [*BUNDLED_FONTS, *game.fonts]):
            return style._replace(font=font)
        if tag[:1].isdigit():
            return style._replace(size_pt=parse_type_size_pt(tag.lower()))
        if colour := parse_paint(tag):
            return style._replace(colour=colour)
    return None


def unknown_tags(text: str, fields: Fields) -> Iterator[str]:
    """Those that are closed, and so meant as tags, but change nothing."""
    for tag in dict.fromkeys(_CLOSING.findall(text)):
        is_opened = f"[{tag.casefold()}]" in text.casefold()
        if tag.lower() not in _OTHER_TOOLS and not (
            is_opened and restyled(TextStyle(), tag, fields.game, fields.fill)
        ):
            yield tag
