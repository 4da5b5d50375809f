"""Stands in for a standee that has only the standard look, whose words are lost in a picture of the board."""

from contextlib import suppress

from pnp.draw.art.palette import INK, legible_on
from pnp.draw.art.sketch import fitted
from pnp.draw.drawing import WHITE, Drawing, Shape, Stroke
from pnp.draw.geometry import Box, circle
from pnp.draw.icons.bundled_icons import ICON_NAMES, icon
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import TextStyle
from pnp.spec.model.fields import Fields
from pnp.spec.model.game import Copy, Game, title_of
from pnp.spec.model.paints import parse_paint
from pnp.spec.model.templates import template_name
from pnp.spec.model.values import BadValue

_WIDTH_MM = 30


def counter(game: Game, copy: Copy) -> Drawing | None:
    """A disc in the piece's colour, with its icon or its initial. None if it has art of the designer's."""
    fields = Fields(game, copy)
    figure = fields["icon"].strip().lower()
    if template_name(game, copy, "front") or fields["image"] or figure not in ("", *ICON_NAMES):
        return None
    colour = game.sides[copy.side].colour if copy.side else INK
    with suppress(BadValue):  # Printing the piece reports it.
        colour = parse_paint(fields["colour"] or fields["color"]) or colour
    box, ink = Box(0, 0, _WIDTH_MM, _WIDTH_MM), legible_on(colour)
    disc = Shape(circle(box.centre, _WIDTH_MM * 0.47), colour, Stroke(WHITE, _WIDTH_MM * 0.05))
    if figure:
        return Drawing(_WIDTH_MM, _WIDTH_MM, (disc, fitted(icon(figure, ink), box.inset(_WIDTH_MM * 0.17))))
    titles = {key: item.name or title_of(key) for key, item in game.items(copy.component).items()}
    title = titles.get(copy.key, copy.key)
    is_shared = any(other[:1] == title[:1] for other in titles.values() if other != title)
    style = TextStyle(size_pt=_WIDTH_MM * 1.75, colour=ink, bold=True, align="centre")
    initial = typesetter_for(game).label(title[: 1 + is_shared], style, box.centre, "middle")
    return Drawing(_WIDTH_MM, _WIDTH_MM, (disc, *initial.marks))
