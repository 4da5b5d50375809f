"""The standees and tokens. South's shapes are round and North's are pointed, as their emblems are."""

from random import Random
from typing import NamedTuple

from pnp.draw.art.lettering import SMALLEST_PT, inscribe, stencil, unprintable
from pnp.draw.art.palette import (
    BUFF,
    DARK_EARTH,
    EARTH,
    INK,
    PAPER,
    SIGNAL_RED,
    SOFT_INK,
    STONE,
    legible_on,
    tint,
)
from pnp.draw.art.sketch import fitted, inked, joined, pen, square_at, trace
from pnp.draw.drawing import WHITE, Drawing, Group, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Box, Outline, circle, polygon, rectangle, stretched
from pnp.draw.icons.bundled_icons import emblem, icon
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import TextStyle
from pnp.games.skirmish.armies import SIDES
from pnp.games.trench_art import BLEED
from pnp.games.trench_art.backs import lattice_back
from pnp.games.trench_art.landmarks import blank
from pnp.games.trench_art.skyline import standing
from pnp.spec.model.game import Game
from pnp.spec.model.values import Colour, Size

_ARCH = trace("M0 1 0 0.29 C0 0.12 0.22 0 0.5 0 C0.78 0 1 0.12 1 0.29 L1 1Z")
_GABLE = trace("M0 1 0 0.33 0.5 0 1 0.33 1 1Z")


class Standee(NamedTuple):
    """What a unit's face shows: an icon, and under it a name, a number or both."""

    figure: str
    name: str
    number: str


def unit(game: Game, standee: Standee, side: str, size: Size, faces_left: bool) -> Drawing:
    """Draws a face of a standee or, at a square size, the unit's counter in a picture of the board."""
    if size.width_mm == size.height_mm:
        return _counter(standee.figure, side, game.sides[side].colour, size)
    setter, colour = typesetter_for(game), game.sides[side].colour
    width_mm, height_mm = size
    rim_mm = min(size) * 0.05
    window = Box(rim_mm, rim_mm, width_mm - 2 * rim_mm, height_mm * 0.74 - rim_mm)
    figure_mm = min(window.width_mm * 0.96, window.height_mm * 0.68)
    badge_mm = (window.height_mm - figure_mm) * 0.78
    marks: list[Mark] = [
        Shape(rectangle(Box(0, 0, *size).inset(-BLEED)), colour),
        Shape(stretched(Box(0, 0, 1, 1), window).outline(_ARCH if side == SIDES[0] else _GABLE), PAPER),
        fitted(emblem(game, side), square_at((width_mm / 2, rim_mm + badge_mm * 0.82), badge_mm)),
        standing(
            standee.figure, INK, (width_mm / 2, window.bottom_mm - figure_mm * 0.06), figure_mm, faces_left
        ),
    ]
    foot = Box(rim_mm / 2, window.bottom_mm, width_mm - rim_mm, height_mm - window.bottom_mm)
    lettering = legible_on(colour)
    if not standee.name:
        marks += inscribe(setter, standee.number, stencil(foot.height_mm * 0.85, lettering, 0), foot.centre)
    else:
        style = TextStyle(size_pt=SMALLEST_PT, colour=lettering, bold=True, align="centre", line_height=0.95)
        name = setter.fit(f"{standee.name} {standee.number}".strip(), style, foot, valign="middle")
        marks += name.marks if name.is_sound else inscribe(setter, standee.number, style, foot.centre)
    return Drawing(*size, tuple(marks))


def _counter(key: str, side: str, colour: Colour, size: Size) -> Drawing:
    box = Box(0, 0, *size).inset(size.width_mm * 0.03)
    outline = (
        circle(box.centre, box.width_mm / 2)
        if side == SIDES[0]
        else rectangle(box.inset(box.width_mm * 0.04))
    )
    plate = Shape(outline, colour, Stroke(WHITE, box.width_mm * 0.05, join="miter"))
    return Drawing(*size, (plate, fitted(icon(key, legible_on(colour)), box.inset(box.width_mm * 0.14))))


def turn_marker(game: Game, text: str, side: str, size: Size) -> Drawing:
    box, colour, unit_mm = Box(0, 0, *size), game.sides[side].colour, min(size)
    setter = typesetter_for(game)
    corners = box.inset(unit_mm * 0.17).corners
    marks = (
        *blank(size, PAPER).marks,
        pen(rectangle(box.inset(unit_mm * 0.06), unit_mm * 0.05), colour, unit_mm * 0.025),
        fitted(emblem(game, side), square_at(corners[0], unit_mm * 0.15)),
        ornament(*(fitted(emblem(game, side), square_at(corner, unit_mm * 0.15)) for corner in corners[1:])),
        *inscribe(setter, text, stencil(unit_mm * 0.72, colour, 0), box.centre, size.width_mm * 0.8),
    )
    return Drawing(*size, marks, unprintable(setter, text, game.item_place("turn-markers", text)))


def marker_back(colour: Colour, badge: Drawing, size: Size) -> Drawing:
    """Its edge is as pale as its neighbours' on the sheet, so that a careless cut cannot mark it."""
    edge = rectangle(Box(0, 0, *size).inset(min(size) * 0.06), min(size) * 0.05)
    pattern = Group((Use(lattice_back(size, colour, badge, pitch_mm=1.5)),), clip=edge)
    return Drawing(*size, (*blank(size, PAPER).marks, pattern, pen(edge, colour, min(size) * 0.025)))


def bomb(colour: Colour, badge: Drawing, size: Size) -> Drawing:
    box = square_at(Box(0, 0, *size).centre, min(size) * 0.84)
    belly = (box.x_mm + box.width_mm * 0.43, box.y_mm + box.width_mm * 0.61)
    marks = (
        *blank(size, tint(colour, 0.2)).marks,
        fitted(icon("bomb"), box),
        Shape(circle(belly, box.width_mm * 0.31), colour),
        fitted(badge, square_at(belly, box.width_mm * 0.46)),
    )
    return Drawing(*size, marks)


def hit_point(size: Size) -> Drawing:
    box = Box(0, 0, *size)
    ring = pen(circle(box.centre, min(size) * 0.42), SIGNAL_RED, min(size) * 0.03)
    heart = fitted(
        icon("heart", SIGNAL_RED), square_at((box.centre[0], size.height_mm * 0.52), min(size) * 0.52)
    )
    return Drawing(*size, (*blank(size, PAPER).marks, ornament(ring), heart))


def wall(size: Size) -> Drawing:
    """Dry stone, with its top course broken."""
    random, courses, width, height = Random(2), 4, 26.0, 2.9
    stones: list[list[Outline]] = [[], []]
    for course in range(courses):
        x, y = 0.0, course * height
        while x < width:
            length = random.uniform(3.4, 5.6) if x or course % 2 else 2.4
            length = width - x if width - x - length < 2 else length
            if course or not 9 < x < 16:
                corners = Box(x, y, length, height).inset(0.1).corners
                rough = [
                    (px + random.uniform(-0.2, 0.2), py + random.uniform(-0.2, 0.2)) for px, py in corners
                ]
                stones[random.random() < 0.35].append(polygon(rough))
            x += length
    base = courses * height + 0.3
    silhouette = trace(f"M0 0 10.6 0 10.6 {height} 17.6 {height} 17.6 0 {width} 0 {width} {base} 0 {base}Z")
    masonry = Drawing(
        width,
        base,
        (
            Shape(silhouette, SOFT_INK),
            inked(joined(stones[0]), STONE, INK, 0.32),
            inked(joined(stones[1]), STONE.mixed(SOFT_INK, 0.35), INK, 0.32),
            pen(trace(f"M-0.6 {base} {width + 0.6} {base}"), DARK_EARTH.mixed(EARTH, 0.3), 0.6),
        ),
    )
    return Drawing(
        *size, (*blank(size, BUFF).marks, fitted(masonry, Box(0, 0, *size).inset(min(size) * 0.1)))
    )
