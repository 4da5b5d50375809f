"""Paints the ground of a map: open country, regions of terrain, seas with their shores, and the grid."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from pnp.draw.art.contours import contours, rolling_ground
from pnp.draw.art.palette import CONTOUR, INK, PAPER, SAND, SOFT_INK, veil
from pnp.draw.art.sketch import inked, pen, square_at
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import rectangle, shift, strokes
from pnp.draw.maps.lines import shallows, shore_ink
from pnp.draw.maps.looks import LAND, GroundLook, ink_on
from pnp.draw.maps.plan import STEP, Plan, Region
from pnp.spec.model.scene import Square
from pnp.spec.model.values import Colour

_MAX_RIPPLED_STEPS = 3000  # Ripples draw a shore eight times more.
_BLOCK = 4  # Even, since hexagons repeat every second line.


def open_country(plan: Plan, plain: GroundLook) -> Mark:
    """What lies under a map that has no picture or art of its own."""
    if plain.colour:  # It would hide any contours.
        return ornament(Shape(rectangle(plan.field), LAND))
    heights = rolling_ground(5, max(7 * STEP, max(plan.field.size) / 6))
    lines = (pen(line.outline, LAND.mixed(CONTOUR, 0.35), 0.2) for line in contours(heights, plan.field))
    return ornament(Shape(rectangle(plan.field), LAND), *lines)


def region_marks(
    plan: Plan, looks: Mapping[Square, GroundLook], plain: GroundLook, river_banks: Sequence[Mark]
) -> list[Mark]:
    """Squares that look alike merge. Their colours are ornaments, since textures tell them apart too."""
    squares_by_look: dict[GroundLook, dict[Square, None]] = defaultdict(dict)
    for square, look in looks.items():
        squares_by_look[look][square] = None
    land: list[Mark] = []
    water: list[Mark] = []
    beaches: list[Mark] = []
    if plain.colour and plain.pattern != "water" and all(look.colour for look in squares_by_look):
        land.append(ornament(Shape(plan.outline, plain.colour)))
        squares_by_look.pop(plain, None)
    for (pattern, colour), squares in squares_by_look.items():
        if not colour:
            continue
        region = plan.region(squares)
        if pattern == "water":
            has_ripples = 0 < len(region.shore) <= _MAX_RIPPLED_STEPS
            beaches += [pen(region.shore, SAND.mixed(PAPER, 0.35), 3.2)] if has_ripples else []
            water += _sea(region, colour, has_ripples)
        elif pattern == "none":  # Low ink has only its outline to show it by.
            land += [ornament(Shape(region.outline, colour)), pen(region.outline, ink_on(colour, 0.3), 0.22)]
        else:
            land.append(ornament(inked(region.outline, colour, ink_on(colour, 0.3), 0.22)))
    return [*land, ornament(*beaches), *river_banks, *water]


def _sea(region: Region, colour: Colour, has_ripples: bool) -> list[Mark]:
    """Ripples follow its shore, closer and closer, as on an engraved chart."""
    ink, pale = shore_ink(colour), shallows(colour)
    ripples: list[Mark] = []
    for width, water, strength in ((11, colour.mixed(pale, 0.4), 0.18), (6.2, pale, 0.3), (2.6, pale, 0.45)):
        ripples += [
            pen(region.shore, water.mixed(ink, strength), width + 0.4),
            pen(region.shore, water, width),
        ]
    shore = [Group(tuple(ripples), clip=region.outline)] if has_ripples else []
    return [ornament(Shape(region.outline, colour), *shore), pen(region.outline, ink, 0.45)]


def rim_marks(plan: Plan) -> list[Mark]:
    """The board's outline, and a cross in each gap in it that could be taken for a square."""
    marks: list[Mark] = [Shape(plan.outline, stroke=Stroke(INK, 0.5, join="miter"))]
    for square in plan.grid:
        if (
            square not in plan.board.squares
            and len(plan.board.neighbours(square)) >= len(plan.grid.sides) - 1
        ):
            corners = square_at(plan.centre(square), STEP / 2).corners
            marks.append(pen(strokes((corners[::2], corners[1::2])), SOFT_INK, 0.3))
    return marks


def grid_lines(plan: Plan) -> Mark:
    """Each edge once. Blocks of squares that have the same edges share one drawing."""
    blocks: dict[Square, list[tuple[int, int, int]]] = defaultdict(list)
    for square in plan.board.squares:
        east, north = square.column % _BLOCK, square.row % _BLOCK
        blocks[Square(square.column - east, square.row - north)] += (
            (east, north, side)
            for side, other in enumerate(plan.grid.around(square))
            if other > square and other in plan.board.squares
        )
    drawings: dict[tuple[tuple[int, int, int], ...], Drawing] = {}
    uses = []
    for corner, edges in blocks.items():
        x, y = plan.centre(corner)
        if edges and (key := tuple(edges)) not in drawings:
            lines = (
                plan.side(Square(corner.column + east, corner.row + north), k) for east, north, k in edges
            )
            outline = shift(-x, -y).outline(strokes(lines))
            drawings[key] = Drawing(0.01, 0.01, (pen(outline, veil(INK, 0.5), 0.24),))
        uses += [Use(drawings[tuple(edges)], shift(x, y))] if edges else []
    return Group(tuple(uses))
