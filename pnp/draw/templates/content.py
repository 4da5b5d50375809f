"""What goes inside a layer: its text, image, icon or paths."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pnp.diagnostics import TYPO_LIKENESS, Finding, Place, closest
from pnp.draw.art.path_art import path_art
from pnp.draw.art.sketch import fitted
from pnp.draw.drawing import Group, Mark, Use
from pnp.draw.geometry import Box, rectangle, turned_into
from pnp.draw.icons.bundled_icons import icon
from pnp.draw.icons.icon_set import IconSet
from pnp.draw.pictures.framing import Framing
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.templates.arrange import anchor_of, largest_within
from pnp.draw.templates.design import Part
from pnp.draw.templates.shapes import Blank
from pnp.draw.text.block import TextBlock
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.markup import spans_of
from pnp.draw.text.style import Align, TextStyle
from pnp.spec.model.fields import BUILT_IN, Fields, quoted
from pnp.spec.model.game import Game
from pnp.spec.model.layers import Style
from pnp.spec.model.values import MM_PER_PT, Colour, Size

_TOLERANCE_MM = 0.05


class Spot(NamedTuple):
    """A layer, with the box and the look that it has on one face. `bounds` is that face."""

    part: Part
    box: Box
    look: Style
    colour: Colour
    bounds: Box
    blank: Blank


class Content:
    def __init__(self, game: Game) -> None:
        self.typesetter = typesetter_for(game)
        self.pictures, self.icons = PictureLibrary(game.folder), IconSet(game.folder)

    def marks(self, spot: Spot, fields: Fields, findings: list[Finding]) -> tuple[Mark, ...]:
        layer = spot.part.layer
        typed = layer.text or layer.image or layer.icon or ("paths" if layer.paths else "")
        if not (value := fields.fill(typed)).strip():
            return ()
        if layer.text:
            return self._text(spot, value, fields, findings)
        if not spot.box.overlaps(spot.bounds, _TOLERANCE_MM):
            place, what = blame(spot.part, typed, fields)
            hint = "give the layer more room, or move it onto the piece"
            findings.append(place.error("layers-overflow", f"{what} has no room on the piece", hint))
            return ()
        return _paths(spot, fields) if layer.paths else self._picture(spot, value, fields, findings)

    def _picture(self, spot: Spot, value: str, fields: Fields, findings: list[Finding]) -> tuple[Mark, ...]:
        layer, anchor = spot.part.layer, anchor_of(spot.look.align, spot.look.valign, 0.5)
        if not (file := value if layer.image else self.icons.file(value)):
            return (fitted(icon(value.strip().lower(), spot.colour), largest_within(spot.box, 1, anchor)),)
        left, top, right, bottom = (side.share for side in layer.crop) if layer.crop else (0, 0, 0, 0)
        framing = Framing(spot.look.fit, anchor, (left, top, right, bottom))
        picture = self.pictures.place(file, spot.box, framing)
        if not picture.is_sound:
            findings += picture.findings(*blame(spot.part, layer.image or layer.icon or "", fields))
        return picture.marks

    def _text(self, spot: Spot, text: str, fields: Fields, findings: list[Finding]) -> tuple[Mark, ...]:
        look, style = spot.look, _text_style(spot)
        spans = spans_of(text.upper() if look.capitals else text, style, self.icons.inline)
        valign = look.valign or "top"
        min_size_pt = min(look.min_size_pt, look.size_pt)
        block = self.typesetter.fit(spans, style, spot.box, min_size_pt=min_size_pt, valign=valign)
        if not block.is_sound:
            findings += block.findings(*_culprit(spot.part, fields, block))
        elif not _is_within(block.box, spot.bounds):
            place, what = blame(spot.part, spot.part.layer.text or "", fields)
            hint = "move the layer, or make it smaller"
            findings.append(place.error("text-overflow", f"{what} runs off the piece", hint))
        if ":" in text:
            findings += self.icons.findings(
                text, lambda: blame(spot.part, spot.part.layer.text or "", fields)
            )
        if "{" in text:
            findings += _mistyped_quotes(spot.part, text, fields)
        return block.marks


def _mistyped_quotes(part: Part, text: str, fields: Fields) -> Iterator[Finding]:
    """Braces in an item's own text may be a game's symbols, so only a near miss is remarked on."""
    known = [*fields.piece.item.fields, *BUILT_IN]
    for name in quoted(text):
        likely = closest(name, known, TYPO_LIKENESS) if name not in known else None
        if likely or re.fullmatch(r"[a-z-]+(\.[\w-]+)+", name):
            place, what = blame(part, part.layer.text or "", fields)
            hint = f"did you mean `{{{likely}}}`?" if likely else "check its path in the spec"
            yield place.warning(
                "unknown-field", f"{what} has `{{{name}}}`, which is no field and prints as typed", hint
            )


def _text_style(spot: Spot) -> TextStyle:
    look = spot.look
    align: Align = "centre" if look.align == "center" else look.align or "start"
    tracking_em = look.tracking_mm / (look.size_pt * MM_PER_PT)
    return TextStyle(
        look.font, look.size_pt, spot.colour, look.bold, look.italic, align, tracking_em, look.line_height
    )


def _is_within(inner: Box, outer: Box) -> bool:
    outer = outer.inset(-_TOLERANCE_MM)
    return (
        outer.x_mm <= inner.x_mm <= inner.right_mm <= outer.right_mm
        and outer.y_mm <= inner.y_mm <= inner.bottom_mm <= outer.bottom_mm
    )


def _paths(spot: Spot, fields: Fields) -> tuple[Mark, ...]:
    """A pointy hexagon is a flat one turned so that its first edge is the upper right."""
    blank, box = spot.blank, spot.box
    size = Size(box.height_mm, box.width_mm) if blank.is_pointy else box.size
    segments = blank.ring.parse(fields.piece.item.paths)
    art = Use(path_art(blank.ring, segments, size), turned_into(box, *size, 30 * blank.is_pointy))
    return (art,) if blank.is_pointy or box == blank.box else (Group((art,), clip=rectangle(box)),)


def blame(part: Part, typed: str, fields: Fields, names: list[str] | None = None) -> tuple[Place, str]:
    """Where to mend what a layer shows, and what to call it: the item's row if the item supplied it."""
    copy, names = fields.piece, names or list(fields.sources(typed))
    if not (names or quoted(typed)):
        return part.place, f"the layer `{' '.join(typed.split())[:40]}`"
    piece = f"`{copy.name[:60]}` in `{copy.component}`"
    if not names and part.place.line:
        return part.place, f"`{typed[:40]}` for {piece}"
    what = " and ".join(f"`{name}`" for name in names) or f"`{part.layer.name or 'text'}`"
    return fields.game.item_place(copy.component, copy.key, *names[:1]), f"the {what} of {piece}"


def _culprit(part: Part, fields: Fields, block: TextBlock) -> tuple[Place, str]:
    """The standard look gathers several fields in one layer, so they are told apart by their values."""
    typed = part.layer.text or ""
    text, own = fields.fill(typed), fields.piece.item.fields
    names = [name for name in fields.sources(typed) if own[name]]
    if not names or block.missing:
        names = names + [
            name for name, value in own.items() if value and value in text and "{standard." in typed
        ]
    at_fault = [name for name in names if any(letter in own[name] for letter in block.missing)]
    return blame(part, typed, fields, list(dict.fromkeys(at_fault or names)))
