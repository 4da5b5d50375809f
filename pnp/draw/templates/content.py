"""What goes inside a layer: its text, image, icon or paths."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pnp.diagnostics import TYPO_LIKENESS, Finding, Place, closest
from pnp.draw.art.path_art import Disc, path_art, path_width_mm, routes
from pnp.draw.art.sketch import fitted
from pnp.draw.drawing import Group, Mark, Use
from pnp.draw.geometry import Box, rectangle, turned_into
from pnp.draw.icons.bundled_icons import icon
from pnp.draw.icons.icon_set import IconSet
from pnp.draw.pictures.framing import Framing
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.templates.arrange import anchor_of, largest_within
from pnp.draw.templates.design import Part
from pnp.draw.templates.inline_styles import restyled, unknown_tags
from pnp.draw.templates.looks import paint_of
from pnp.draw.templates.shapes import Blank
from pnp.draw.text.block import TextBlock
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.markup import spans_of
from pnp.draw.text.style import Align, TextStyle
from pnp.spec.model.components import Flat
from pnp.spec.model.expressions import BadExpression, evaluate, names_in
from pnp.spec.model.fields import BUILT_IN, Fields, expressions_in, field_key, quoted
from pnp.spec.model.game import Game
from pnp.spec.model.layers import Style
from pnp.spec.model.replacements import replacer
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
    """Draws what layers hold, with one game's fonts, pictures and icons."""

    def __init__(self, game: Game) -> None:
        self.typesetter = typesetter_for(game)
        self.pictures, self.icons = PictureLibrary(game.folder), IconSet(game.folder)
        self._replaced = replacer(game.replace)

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
        return self._paths(spot, fields) if layer.paths else self._picture(spot, value, fields, findings)

    def _paths(self, spot: Spot, fields: Fields) -> tuple[Mark, ...]:
        """Draws the item's paths. The layer's own keys, not those handed down, win over the spec's `art`."""
        blank, box, style, usual = spot.blank, spot.box, spot.look, fields.game.art.paths
        own = {
            "colour": "colour" in style.model_fields_set and spot.colour,
            "edge": paint_of(style.path_edge, fields),
            "width_mm": style.path_width_mm,
        }
        look = usual.model_copy(update={key: value for key, value in own.items() if value})
        size, paths = _upright_size(blank, box), blank.ring.tile_paths(fields.piece.item.paths)
        art = Use(path_art(blank.ring, paths, size, look), turned_into(box, *size, 30 * blank.is_pointy))
        return (art,) if blank.is_pointy or box == blank.box else (Group((art,), clip=rectangle(box)),)

    def ground_under_paths(self, blank: Blank, fields: Fields) -> tuple[Disc, ...]:
        """What the item's paths cover, when they are drawn over the whole face."""
        size, ring = _upright_size(blank, blank.box), blank.ring
        onto = turned_into(blank.box, *size, 30 * blank.is_pointy)
        width_mm = path_width_mm(ring, size, fields.game.art.paths)
        every = routes(ring, ring.tile_paths(fields.piece.item.paths), size, width_mm)
        return tuple(Disc(onto.point(at), mm) for route in every for at, mm in route.discs(size, width_mm))

    def _picture(self, spot: Spot, value: str, fields: Fields, findings: list[Finding]) -> tuple[Mark, ...]:
        layer, anchor = spot.part.layer, anchor_of(spot.look.align, spot.look.valign, 0.5)
        if not (file := value if layer.image else self.icons.file(value)):
            return (fitted(icon(value.strip().lower(), spot.colour), largest_within(spot.box, 1, anchor)),)
        left, top, right, bottom = (side.share for side in layer.crop) if layer.crop else (0, 0, 0, 0)
        is_face = bool(layer.image) and spot.box == spot.blank.box
        bleed_mm = self._own_bleed_mm(spot, file, is_face, fields, findings)
        fit = "fill" if bleed_mm and spot.look.fit == "fit" else spot.look.fit
        fills_corners = (
            is_face and spot.part.is_bottom and spot.blank.shape == "rectangle" and spot.look.fill == "none"
        )
        framing = Framing(fit, anchor, (left, top, right, bottom), fills_corners)
        picture = self.pictures.place(file, spot.box.inset(-bleed_mm), framing)
        if not picture.is_sound:
            findings += picture.findings(*blame(spot.part, layer.image or layer.icon or "", fields))
        if bleed_mm and not is_face:
            shown = spot.box.grown_past(spot.bounds, bleed_mm, _TOLERANCE_MM)
            return (Group(picture.marks, clip=rectangle(shown)),)
        return picture.marks

    def _own_bleed_mm(
        self, spot: Spot, file: str, is_face: bool, fields: Fields, findings: list[Finding]
    ) -> float:
        """What the layer states; else, for a whole face, what its component states or the picture shows."""
        layer, component = spot.part.layer, fields.piece.component
        if layer.bleed_mm is not None or layer.crop or not is_face:
            return layer.bleed_mm or 0
        if (stated_mm := stated_bleed_mm(fields.game, component)) is not None:
            return stated_mm
        is_flat = isinstance(fields.game.components[component], Flat)
        if not (is_flat or spot.part.place.line):  # Nothing could say that it has none.
            return 0
        if bleed_mm := self.pictures.own_bleed_mm(file, spot.blank.size):
            place, what = blame(spot.part, layer.image or "", fields)
            message = (
                f"{what}: `{file}` has the shape of a face with {bleed_mm:.2g} mm of its own bleed, "
                "so that rim lies outside the cut and serves as the bleed"
            )
            page_hint = hint = "if it has none, give its layer `bleed: 0`"
            if is_flat:
                hint = f"if it has none, use `--set components.{component}.image_bleed=0`"
                page_hint = f"if it has none, give `{component}` the key `image_bleed: 0` in the spec"
            findings.append(place.finding("note", "own-bleed", message, hint, page_hint=page_hint))
        return bleed_mm

    def _text(self, spot: Spot, text: str, fields: Fields, findings: list[Finding]) -> tuple[Mark, ...]:
        look, style, text = spot.look, _text_style(spot), self._replaced(text)
        restyle = partial(restyled, game=fields.game, fill=fields.fill) if "[/" in text else None
        spans = spans_of(text.upper() if look.capitals else text, style, self.icons.inline, restyle)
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
        for tag in unknown_tags(text, fields) if restyle else ():
            place, what = blame(spot.part, spot.part.layer.text or "", fields)
            message = (
                f"{what} has `[/{tag}]`, which closes no style, font, size or colour, and prints as typed"
            )
            likely = closest(tag, fields.game.styles)
            hint = (
                f"did you mean `{likely}`?" if likely not in (None, tag) else "write it as `[red]hot[/red]`"
            )
            findings.append(place.warning("unknown-style", message, hint))
        return block.marks


def _mistyped_quotes(part: Part, text: str, fields: Fields) -> Iterator[Finding]:
    """Braces in an item's own text may be a game's symbols, so only a near miss is remarked on."""
    known = [*fields.piece.item.fields, *BUILT_IN]
    for name in expressions_in(text):
        if {*map(field_key, names_in(name)[1:])} & {*map(field_key, known)}:
            try:
                evaluate(name, lambda each: fields[each] or None, fields.game.lookups)
            except BadExpression as fault:
                place, what = blame(part, part.layer.text or "", fields)
                yield place.warning(
                    "unknown-field", f"{what} prints `{{{name}}}` as typed: {fault.cause}", fault.hint
                )
                continue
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


def _upright_size(blank: Blank, box: Box) -> Size:
    """A pointy hexagon is a flat one turned so that its first edge is the upper right."""
    return Size(box.height_mm, box.width_mm) if blank.is_pointy else box.size


def stated_bleed_mm(game: Game, component: str) -> float | None:
    """A component's `image_bleed`, where it gives one."""
    about = game.components[component]
    return about.image_bleed_mm if isinstance(about, Flat) else None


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
            name for name in own if "{standard." in typed and fields[name] and fields[name] in text
        ]
    at_fault = [name for name in names if any(letter in own[name] for letter in block.missing)]
    return blame(part, typed, fields, list(dict.fromkeys(at_fault or names)))
