"""Dice, as nets to cut out, fold and glue."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pnp.diagnostics import InputError
from pnp.draw.art import palette
from pnp.draw.art.sketch import between, inked, joined, pen, polar
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Use, ornament
from pnp.draw.geometry import Line, Point, Transform, box_around, circle, polygon, polyline, shift, turn
from pnp.draw.piece import Face, LazyDrawing, Piece
from pnp.draw.pieces.construction import Maker, fold_marks, glue_marks
from pnp.draw.pieces.nets import SOLIDS, Facet, Net, unfold
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.draw.text.style import DISPLAY, TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.components import Dice, DieItem
from pnp.spec.model.fields import Fields
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.paints import parse_paint
from pnp.spec.model.templates import STANDARD, template_name
from pnp.spec.model.values import MM_PER_PT, BadValue, Colour, Size

_COLOURS = {4: palette.SIGNAL_RED, 6: palette.OLIVE, 8: palette.DEEP_WATER, 12: palette.EARTH}
_PANEL_SHARE = 0.86  # Of a facet, inside its coloured border.
_DIAL_TICKS = 24
_ASSEMBLY = (
    "Score the dashed lines and fold them all with the print outside. "
    "Glue each hatched tab under the face that it meets."
)
_READING_A_TETRAHEDRON = " Read a four-sided die at its top corner."


class _Station(NamedTuple):
    """Where a face's value goes: a circle, and which way is up there."""

    number: int
    centre: Point
    radius_mm: float
    turn_deg: float


def dice(faces: Faces, name: str, component: Dice) -> Maker:
    game = faces.game
    has_tetrahedron = any(_faces_named(key, item) == 4 for key, item in game.items(name).items())

    def make(copy: Copy) -> Piece:
        sides = sides_of(game, copy)
        net = unfold(sides, component.edge_mm or SOLIDS[sides].edge_mm)
        whole = box_around(net.cut)
        to_piece = shift(-whole.x_mm, -whole.y_mm)
        usual = game.sides[copy.side].colour if copy.side else _COLOURS.get(sides, palette.SOFT_INK)
        colour = _own_colour(game, copy) or usual
        art = net_art(net, colour, _custom_faces(faces, copy, net))
        return Piece(
            copy,
            component.type,
            game.item_place(name, copy.key),
            "card",
            whole.width_mm,
            whole.height_mm,
            faces=(Face("front", to_piece.box(net.facets_box), art),),
            construction=construction(net, to_piece),
            outline=polygon(map(to_piece.point, net.cut)),
            folds=tuple((to_piece.point(start), to_piece.point(end)) for start, end in net.folds),
            assembly=_ASSEMBLY + (_READING_A_TETRAHEDRON if has_tetrahedron else ""),
        )

    @cache
    def net_art(net: Net, colour: Colour, custom: tuple[LazyDrawing, ...]) -> LazyDrawing:
        return cache(lambda: _net_drawing(net, colour, custom, faces.content.typesetter))

    @cache
    def construction(net: Net, to_piece: Transform) -> LazyDrawing:
        def draw() -> Drawing:
            typesetter = faces.content.typesetter
            tabs = [
                mark
                for tab in net.tabs
                for mark in glue_marks(tab, typesetter, _slope_deg((tab[0], tab[-1])))
            ]
            return Drawing(*box_around(net.cut).size, (Group((*tabs, *fold_marks(net.folds)), to_piece),))

        return cache(draw)

    return make


def _own_colour(game: Game, copy: Copy) -> Colour | None:
    """A template decides for itself what a field called `colour` is for."""
    fields = Fields(game, copy)
    try:
        return (
            None if template_name(game, copy, "front") else parse_paint(fields["colour"] or fields["color"])
        )
    except BadValue as fault:
        place = game.item_place(copy.component, copy.key)
        raise InputError(place.error("bad-value", f"`{copy.name}`: {fault.cause}", fault.hint)) from fault


def _listed(item: object) -> tuple[str, ...]:
    return item.faces if isinstance(item, DieItem) else ()


def _faces_named(key: str, item: object) -> int:
    return len(_listed(item)) or next((sides for sides in SOLIDS if key.lower() == f"d{sides}"), 0)


def sides_of(game: Game, copy: Copy) -> int:
    sides, by_name = _faces_named(copy.key, copy.item), _faces_named(copy.key, None)
    if sides in SOLIDS and by_name in (0, sides):
        return sides
    shapes = ", ".join(f"`d{sides}`" for sides in SOLIDS)
    message = f"`{copy.key}` has {sides} faces" if sides else f"there is no net for a die called `{copy.key}`"
    hint = (
        f"list {by_name}" if by_name else f"call it one of {shapes}, or list as many `faces` as one of those"
    )
    raise InputError(game.item_place(copy.component, copy.key, "faces").error("bad-value", message, hint))


def _custom_faces(faces: Faces, copy: Copy, net: Net) -> tuple[LazyDrawing, ...]:
    """By number. There are none for a plain numbered die."""
    template, listed = template_name(faces.game, copy, "front"), _listed(copy.item)
    if not (template or listed):
        return ()
    side_mm = next(_stations(net)).radius_mm * (1.8 if len(net.facets) == 6 else 1.5)
    return tuple(
        faces.printed(copy, template or STANDARD, Blank(Size(side_mm, side_mm)), "die-face", face=face)
        for face in listed or map(str, range(1, len(net.facets) + 1))
    )


def _slope_deg(line: Line) -> float:
    (x0, y0), (x1, y1) = line
    return math.degrees(math.atan2(y1 - y0, x1 - x0))


def _inradius_mm(facet: Facet) -> float:
    return math.dist(facet.centre, between(*facet.edge(0), 0.5))


def _stations(net: Net) -> Iterator[_Station]:
    """A tetrahedron lands with a corner up, so each corner carries its number on all three faces there."""
    for facet, number in zip(net.facets, net.numbers, strict=True):
        radius_mm = _inradius_mm(facet) * _PANEL_SHARE
        if len(net.facets) == 4:
            for corner, vertex in zip(facet.corners, facet.vertices, strict=True):
                up_deg = _slope_deg((facet.centre, corner)) + 90
                yield _Station(vertex + 1, between(facet.centre, corner, 0.39), radius_mm * 0.52, up_deg)
        else:
            base = min(map(facet.edge, range(len(facet.corners))), key=_level_and_low)
            yield _Station(number, facet.centre, radius_mm, _slope_deg(base) + 180)


def _level_and_low(edge: Line) -> tuple[float, float]:
    (_, y0), (_, y1) = edge
    return round(abs(y1 - y0), 6), -y0


def _net_drawing(net: Net, colour: Colour, custom: Sequence[LazyDrawing], typesetter: Typesetter) -> Drawing:
    marks: list[Mark] = [
        ornament(Shape(joined(polygon(facet.corners) for facet in net.facets), palette.tint(colour, 0.42)))
    ]
    for facet in net.facets:
        panel = polygon(between(facet.centre, corner, _PANEL_SHARE) for corner in facet.corners)
        dial = () if custom else _dial(facet, colour, len(net.facets))
        marks.append(ornament(inked(panel, palette.PAPER, colour, 0.3), *dial))
    for station in _stations(net):
        if custom:
            art = custom[station.number - 1]()
            value: tuple[Mark, ...] = (Use(art, shift(-art.width_mm / 2, -art.height_mm / 2)),)
        else:
            value = _numeral(station, len(net.facets), typesetter)
        marks.append(Group(value, turn(station.turn_deg).then(shift(*station.centre))))
    box = net.facets_box
    findings = tuple(dict.fromkeys(finding for face in custom for finding in face().findings))
    return Drawing(*box.size, (Group(tuple(marks), shift(-box.x_mm, -box.y_mm)),), findings)


def _dial(facet: Facet, colour: Colour, sides: int) -> list[Mark]:
    """A compass dial round the number, and a stud in each corner."""
    centre, radius_mm = facet.centre, _inradius_mm(facet) * _PANEL_SHARE * 0.88
    if sides == 4:
        return [Shape(circle(centre, radius_mm * 0.11), colour)]
    ticks = (
        polyline(polar(centre, radius_mm * share, step * 360 / _DIAL_TICKS) for share in (1, 0.91))
        for step in range(_DIAL_TICKS)
    )
    reach = {3: 0.62, 4: 0.71}.get(len(facet.corners), 0.75)
    studs = (circle(between(centre, corner, reach), radius_mm * 0.075) for corner in facet.corners)
    dial = inked(circle(centre, radius_mm), palette.tint(colour, 0.12), colour, 0.2)
    return [dial, pen(joined(ticks), colour, 0.15), *([Shape(joined(studs), colour)] if sides != 12 else ())]


def _numeral(station: _Station, sides: int, typesetter: Typesetter) -> tuple[Mark, ...]:
    """A 6 or a 9 has a point after it, except on a cube, where nobody expects a 9."""
    text = str(station.number) + "." * (station.number in (6, 9) and sides > 6)
    size_mm = station.radius_mm * (1.9 if sides == 4 else 1.4 if sides < 9 else 1.05)
    style = TextStyle(DISPLAY, size_mm / MM_PER_PT, palette.INK, align="centre")
    return typesetter.label(text, style, (0, 0), "middle").marks
