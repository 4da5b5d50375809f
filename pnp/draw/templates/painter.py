"""Paints a Design for one item. What comes out alike on many faces is worked out once."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from pnp.diagnostics import Finding
from pnp.draw.drawing import BLACK, Drawing, Group, Mark, Shape, Stroke, Use
from pnp.draw.geometry import Box, turn
from pnp.draw.templates.arrange import anchor_of, anchored, padded, placed, shared_out
from pnp.draw.templates.clearing import clearing
from pnp.draw.templates.content import Content, Spot
from pnp.draw.templates.copies import copies_of
from pnp.draw.templates.design import Design, Part
from pnp.draw.templates.finish import filled, finished_text, shadow_of
from pnp.draw.templates.looks import PLAIN, Looks, fill_of, is_shown, paint_of
from pnp.draw.templates.shapes import Blank, shape_in
from pnp.spec.model.fields import Fields
from pnp.spec.model.layers import Style
from pnp.spec.model.paints import Gradient, parse_halo, parse_shadow
from pnp.spec.model.values import Colour

_MAX_REMEMBERED_LAYERS = 2000
_TOLERANCE_MM = 0.01
_DASH_PER_WIDTH = (4, 3)
_CLEAR = BLACK._replace(opacity=0)


class _Heritage(NamedTuple):
    """What a layer has from those around it. `bounds` is the face, as seen through any turns."""

    look: Style
    ink: Colour | Gradient
    bounds: Box

    @property
    def colour(self) -> Colour:
        return self.ink.at(0.5) if isinstance(self.ink, Gradient) else self.ink


class _Arrangement(NamedTuple):
    boxes: list[tuple[Part, Box]]
    faults: list[Finding]


class Painter:
    """Paints one design for any item.

    Expects values that `check.py` has passed. Findings tell of what does not fit.
    """

    def __init__(self, design: Design, blank: Blank, content: Content) -> None:
        self._root, self._blank, self._content = design.root, blank, content
        self._looks = Looks()
        self._arrangements: dict[Hashable, _Arrangement] = {}
        # Gives a list to keep a layer's marks in. cachetools' LRUCache took 20 ms of 1,000 cards' build.
        self._remembered = lru_cache(_MAX_REMEMBERED_LAYERS)(_nothing_yet)

    def paint(self, fields: Fields) -> Drawing:
        findings: list[Finding] = []
        box = self._blank.box
        marks = self._fresh(self._root, box, _Heritage(PLAIN, BLACK, box), fields, findings)
        return Drawing(*self._blank.size, marks, tuple(dict.fromkeys(findings)))

    def _part(
        self, part: Part, box: Box, parent: _Heritage, fields: Fields, findings: list[Finding]
    ) -> tuple[Mark, ...]:
        paths, values = part.draws_paths and fields.piece.item.paths, map(fields.__getitem__, part.reads)
        if remembered := self._remembered(part, box, id(parent.look), parent.ink, paths, *values):
            return remembered[0]
        faults_before = len(findings)
        marks = self._fresh(part, box, parent, fields, findings)
        if part.is_decoration and len(marks) > 2:
            marks = (Use(Drawing(*self._blank.size, marks)),)
        # A fault is found afresh for each item, so that each is named.
        if len(findings) == faults_before:
            remembered.append(marks)
        return marks

    def _fresh(
        self, part: Part, box: Box, parent: _Heritage, fields: Fields, findings: list[Finding]
    ) -> tuple[Mark, ...]:
        if (sequence := part.layer.sequence) is None:
            return self._turned(part, box, self._heritage(part, parent, fields), fields, findings)
        marks: list[Mark] = []
        values = fields.fill(sequence)
        for facts, cell in copies_of(part.layer, values, box, self._first_look(part, parent, values, fields)):
            own = fields.plus(facts)
            marks += self._turned(part, cell, self._heritage(part, parent, own), own, findings)
        return tuple(marks)

    def _first_look(self, part: Part, parent: _Heritage, values: str, fields: Fields) -> Style:
        """Copies may choose their styles by `{n}`. The first one's arranges them all."""
        copies = copies_of(part.layer, values, parent.bounds, PLAIN)
        return self._looks.of(part, parent.look, fields.plus(copies[0][0])) if copies else PLAIN

    def _heritage(self, part: Part, parent: _Heritage, fields: Fields) -> _Heritage:
        look = self._looks.of(part, parent.look, fields)
        ink = fill_of(look.colour, fields) if "colour" in look.model_fields_set else parent.ink
        return _Heritage(look, ink or (_CLEAR if look.colour == "none" else parent.ink), parent.bounds)

    def _turned(
        self, part: Part, box: Box, own: _Heritage, fields: Fields, findings: list[Finding]
    ) -> tuple[Mark, ...]:
        """A layer on its side still fills the box that it was given."""
        if not (turn_deg := part.layer.turn_deg):
            return self._upright(part, box, own, fields, findings)
        if turn_deg % 180 == 90:
            box = anchored(box, box.height_mm, box.width_mm)
        own = own._replace(bounds=turn(-turn_deg, box.centre).box(own.bounds))
        return (Group(self._upright(part, box, own, fields, findings), turn(turn_deg, box.centre)),)

    def _upright(
        self, part: Part, box: Box, own: _Heritage, fields: Fields, findings: list[Finding]
    ) -> tuple[Mark, ...]:
        look, edge = own.look, None
        fill, stroke = fill_of(look.fill, fields), _stroke(own, fields)
        if fill or stroke or look.shape or look.radius_mm or look.shadow != "none":
            edge, box = shape_in(box, look.shape, look.radius_mm, self._blank)
        box = padded(box, look.padding)
        if part.children:
            inside = self._children(part, box, own, fields, findings)
        else:
            spot = Spot(part, box, look, own.colour, own.bounds, self._blank)
            inside = self._content.marks(spot, fields, findings)
            if part.layer.text:
                inside = _finished(inside, own, fields)
        if edge is None:
            return inside
        if inside and part.layer.image and (look.shape or look.radius_mm):
            inside = (Group(inside, clip=edge),)
        is_solid = look.shadow != "none" and (fill or (inside and part.layer.image))
        shadow = parse_shadow(fields.fill(look.shadow)) if is_solid else None
        under = [shadow_of(edge, shadow)] if shadow else []
        if not inside and not isinstance(fill, Gradient):
            return (*under, Shape(edge, fill, stroke)) if fill or stroke else ()
        return (
            *under,
            *(filled(edge, fill) if fill else ()),
            *inside,
            *([Shape(edge, None, stroke)] if stroke else ()),
        )

    def _children(
        self, part: Part, box: Box, own: _Heritage, fields: Fields, findings: list[Finding]
    ) -> tuple[Mark, ...]:
        key = (part, box, id(own.look), *map(fields.__getitem__, part.tested))
        if (arrangement := self._arrangements.get(key)) is None:
            arrangement = self._arrangements[key] = _arranged(part, box, own.look, fields)
        findings += arrangement.faults
        marks: list[Mark] = []
        taken: tuple[Box, ...] = ()
        for child, child_box in arrangement.boxes:
            if child.layer.avoid_paths:
                paths = self._content.ground_under_paths(self._blank, fields)
                child_box = clearing(child_box, self._blank, paths, taken)
            if child.layer.avoid_paths or child.layer.icon:
                taken += (child_box,)
            marks += self._part(child, child_box, own, fields, findings)
        return tuple(marks)


def _nothing_yet(*_: Hashable) -> list[tuple[Mark, ...]]:
    return []


def _arranged(part: Part, box: Box, look: Style, fields: Fields) -> _Arrangement:
    shown = [child for child in part.children if is_shown(child, fields)]
    rooms, faults = [box] * len(shown), []
    if shown and (part.layer.rows or part.layer.columns):
        across, anchor = bool(part.layer.columns), anchor_of(look.align, look.valign, 0)
        rooms = shared_out([child.layer for child in shown], box, across, look.gap_mm, anchor)
        over_mm = max(rooms[-1].right_mm - box.right_mm, rooms[-1].bottom_mm - box.bottom_mm)
        if over_mm > _TOLERANCE_MM:
            place = part.place if part.place.line else fields.game.place("components", fields.piece.component)
            message = f"{part.layer.contents[0]} need {over_mm:.1f} mm more room than they have"
            hint = f"make the piece larger, or one `{'width' if across else 'height'}` smaller"
            whose = "these" if part.place.line else "the standard look's"
            faults.append(place.error("layers-overflow", f"{whose} {message}", hint))
    boxes = [(child, placed(child.layer, room, box)) for child, room in zip(shown, rooms, strict=True)]
    return _Arrangement(boxes, faults)


def _finished(text: tuple[Mark, ...], own: _Heritage, fields: Fields) -> tuple[Mark, ...]:
    look, gradient = own.look, own.ink if isinstance(own.ink, Gradient) else None
    if not gradient and look.text_outline == look.text_shadow == "none":
        return text
    halo, shadow = parse_halo(fields.fill(look.text_outline)), parse_shadow(fields.fill(look.text_shadow))
    return finished_text(text, gradient, halo, shadow)


def _stroke(own: _Heritage, fields: Fields) -> Stroke | None:
    """A `line` needs no `outline` to show."""
    look = own.look
    colour = paint_of(look.outline, fields) or (own.colour if look.shape == "line" else None)
    if colour is None or not look.outline_width_mm:
        return None
    dash_mm = tuple(share * look.outline_width_mm for share in _DASH_PER_WIDTH) if look.dashed else ()
    return Stroke(colour, look.outline_width_mm, join="miter", dash_mm=dash_mm)
