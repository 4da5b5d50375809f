"""The board: a valley with a river, the rows that take the walls, and a trench at each end."""

import math
from functools import cache
from itertools import groupby

from pnp.draw.art.contours import contours, rolling_ground
from pnp.draw.art.lettering import stencil, unprintable
from pnp.draw.art.palette import BUFF, DEEP_WATER, EARTH, INK, PAPER, SOFT_INK, STONE, WATER, tint
from pnp.draw.art.sketch import fitted, inked, joined, pen, rounded_off, smooth, square_at
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Box, Point, circle, polyline, rectangle, shift
from pnp.draw.icons.bundled_icons import emblem
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import TextStyle
from pnp.games.skirmish.armies import SIDES
from pnp.games.skirmish.schema import Skirmish
from pnp.games.trench_art import SQUARE
from pnp.games.trench_art.front import Front, Trench
from pnp.games.trench_art.landmarks import compass_rose, landmarks, wire
from pnp.games.trench_art.works import fire_trench, hachures
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square

_MIDDLE = SQUARE / 2
_DIE_SIDE = 6.6
_RIVER_INK = DEEP_WATER.mixed(INK, 0.35)
# Places on a 3 x 3 grid, counted in reading order.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def ground(game: Game, skirmish: Skirmish) -> Drawing:
    front, story = Front(game, skirmish.columns, skirmish.rows, SIDES), skirmish.rules.story
    rivers = _river_boxes(front, skirmish)
    marks, words = _valley(front, skirmish, rivers)
    for river in rivers:
        marks += _river(river)
        words += _river_words(front, skirmish, river)
    for row in skirmish.wall_rows:
        row_marks, row_words = _wall_row(front, row, skirmish.rules.wall_die)
        marks, words = marks + row_marks, words + row_words
    for trench, start in zip(front.trenches, skirmish.starts, strict=True):
        marks += _trench_row(front, trench, start)
        words += _start_words(front, trench, start)
    names = (("field", story.field), ("river", story.river))
    setter = typesetter_for(game)
    faults = (unprintable(setter, name, game.place("rules", "story", key)) for key, name in names)
    return front.ground(marks, words, sum(faults, ()))


def over_terrain(game: Game, skirmish: Skirmish) -> Drawing:
    """The wall rolls and the starts, on the squares where terrain hides them."""
    front = Front(game, skirmish.columns, skirmish.rows, SIDES)
    marks: list[Mark] = []
    words: list[Mark] = []
    for row in skirmish.wall_rows:
        for square in (Square(column, row) for column in range(front.columns)):
            if front.has_terrain(square):
                roll_marks, roll_words = _wall_roll(front, square, skirmish.rules.wall_die)
                marks, words = marks + roll_marks, words + roll_words
    for trench, start in zip(front.trenches, skirmish.starts, strict=True):
        if front.has_terrain(start):
            marks.append(Group(_start_plate(front, trench), front.onto(trench, start.column)))
            words += _start_words(front, trench, start)
    return front.ground(marks, words)


def _river_boxes(front: Front, skirmish: Skirmish) -> list[Box]:
    """Neighbouring river rows make one wide river."""
    runs = groupby(enumerate(skirmish.river_rows), key=lambda pair: pair[1] - pair[0])
    spans = [[row for _, row in run] for _, run in runs]
    return [front.row(rows[-1])._replace(height_mm=len(rows) * SQUARE) for rows in spans]


def _valley(front: Front, skirmish: Skirmish, rivers: list[Box]) -> tuple[list[Mark], list[Mark]]:
    field = front.field
    hills, floor_y = rolling_ground(9, 150), (rivers[0] if rivers else field).centre[1]
    open_rows = [
        row for row in range(1, front.rows - 1) if row not in skirmish.wall_rows + skirmish.river_rows
    ]
    lines_y = [front.row(row).centre[1] for row in skirmish.wall_rows]
    roses = [front.square(Square(front.columns - 1, row)).centre for row in open_rows[:1]]
    names_at = front.name_places(open_rows[1:][-2:] + open_rows[1:][::-1])

    def height(x: float, y: float) -> float:
        away = abs(y - floor_y)
        return away / 11 + hills(x, y) * min(0.85, away / 70)

    def is_free(point: Point) -> bool:
        x, y = point
        return (
            front.is_clear(point, 7)
            and all(abs(y - line_y) > 8.5 for line_y in lines_y)
            and all(abs(y - river.centre[1]) > river.height_mm / 2 + 5 for river in rivers)
            and all(math.dist(point, rose) > 17 for rose in roses)
            and all(abs(y - at[1]) > 9 or abs(x - at[0]) > 65 for at in names_at)
        )

    art = front.game.art
    land = tint(art.ground, 0.45) if art.is_plain and art.ground else BUFF
    marks: list[Mark] = [Shape(rectangle(front.box), land), *contours(height, field)]
    marks += [
        *(() if art.is_plain else landmarks(field.inset(7), 6, is_free)),
        *(fitted(compass_rose(), square_at(at, 20)) for at in roses if front.is_clear(at, 0)),
    ]
    style, name = stencil(8, BUFF.mixed(EARTH, 0.7), tracking_em=0.65), skirmish.rules.story.field
    return marks, [front.field_name(name, style, at) for at in names_at]


def _river(box: Box) -> list[Mark]:
    """Its banks wander, but stay inside its rows so that no square is in doubt."""
    xs = [step * 5.0 for step in range(-1, round(box.width_mm / 5) + 2)]

    def bank(edge_y: float, inward: int, offset: float) -> list[Point]:
        return [
            (
                x,
                edge_y
                + inward * (3.6 + offset)
                + 1.35 * math.sin(x / 15 + inward * 0.5)
                + 0.55 * math.sin(x / 5.6 + edge_y),
            )
            for x in xs[::inward]
        ]

    edges = ((box.y_mm, 1), (box.bottom_mm, -1))
    north, south = (smooth(bank(*edge, 0)) for edge in edges)
    water = rounded_off((*north, ("L", south[0][1]), *south[1:], ("Z", ())))
    marks: list[Mark] = [
        ornament(Shape(joined(hachures(bank(*edge, 0), -0.1, 1.7) for edge in edges), EARTH)),
        inked(water, WATER, _RIVER_INK, 0.45),
    ]
    for offset, strength, dashes in ((1.0, 0.7, ()), (2.3, 0.5, ()), (4.1, 0.4, (9.0, 2.5, 4.0, 2.5))):
        lines = rounded_off(joined(smooth(bank(*edge, offset)) for edge in edges))
        marks.append(ornament(pen(lines, WATER.mixed(DEEP_WATER, strength), 0.18, dashes)))
    return marks


def _river_words(front: Front, skirmish: Skirmish, box: Box) -> list[Mark]:
    name = TextStyle(size_pt=15, colour=_RIVER_INK, italic=True, align="centre", tracking_em=0.45)
    note = name._replace(size_pt=8, tracking_em=0, bold=True)
    cost, y = f"step costs {skirmish.rules.river_cost}", box.y_mm + _MIDDLE
    title = front.words(
        skirmish.rules.story.river.upper(), name, (box.centre[0], y), box.width_mm - 2 * SQUARE
    )
    # Terrain would hide a part of the name, and takes the place of the river's cost.
    lanes_x = [_MIDDLE + lane * SQUARE for lane in range(front.columns)]
    bare_x = [x for x in lanes_x if front.is_clear((x, y), 0)]
    is_named = set(lanes_x[1:-1]) <= set(bare_x)
    words = [title] if is_named else []
    ends_x = lanes_x[:1] + lanes_x[-1:] if is_named else bare_x[:1] + bare_x[1:][-1:]
    for x, turn_deg in zip(ends_x, (0, 180), strict=False):
        words += [front.words(cost, note, (x, y), SQUARE - 3, turn_deg)] if x in bare_x else []
    return words


@cache
def _die_face(pips: str) -> Drawing:
    spots = (
        circle((_MIDDLE + (int(pip) % 3 - 1) * 1.7, _MIDDLE + (int(pip) // 3 - 1) * 1.7), 0.6) for pip in pips
    )
    die = inked(rectangle(square_at((_MIDDLE, _MIDDLE), _DIE_SIDE), 1.2), PAPER, SOFT_INK, 0.35)
    return Drawing(SQUARE, SQUARE, (die, Shape(joined(spots), INK)) if pips else (die,))


def _wall_row(front: Front, row: int, die: int) -> tuple[list[Mark], list[Mark]]:
    """The footings of an old wall, and in each lane the roll that rebuilds it there."""
    box = front.row(row)
    line = polyline(((0, box.centre[1]), (box.width_mm, box.centre[1])))
    marks: list[Mark] = [
        ornament(
            Shape(line, stroke=Stroke(BUFF.mixed(SOFT_INK, 0.75), 2.5, dash_mm=(0.0, 0.35, 4.3, 0.35))),
            Shape(line, stroke=Stroke(STONE.mixed(PAPER, 0.4), 2.0, dash_mm=(0.0, 0.6, 3.8, 0.6))),
        )
    ]
    words = []
    for column in range(front.columns):
        roll_marks, roll_words = _wall_roll(front, Square(column, row), die)
        marks += roll_marks
        words += roll_words
    return marks, words


def _wall_roll(front: Front, square: Square, die: int) -> tuple[list[Mark], list[Mark]]:
    box, roll, has_pips = front.square(square), square.column + 1, die <= len(_PIPS)
    if roll > die:
        return [], []
    face = Use(_die_face(_PIPS[roll] if has_pips else ""), shift(*box[:2]))
    return [face], [] if has_pips else [
        front.words(str(roll), stencil(4.6, tracking_em=0), box.centre, _DIE_SIDE)
    ]


def _start_plate(front: Front, trench: Trench) -> tuple[Mark, ...]:
    colour, post = front.game.sides[trench.side].colour, Box(0, 0, SQUARE, SQUARE).inset(3.2)
    badge = fitted(emblem(front.game, trench.side), square_at(post.centre, 9.6))
    return inked(rectangle(post, 2), PAPER, colour, 1.1), badge


def _trench_row(front: Front, trench: Trench, start: Square) -> list[Mark]:
    badge = emblem(front.game, trench.side)
    works = () if front.game.art.is_plain else (Use(fire_trench()), Use(wire(), shift(0, 4.4)))
    plain = Drawing(SQUARE, SQUARE, (*works, fitted(badge, square_at((_MIDDLE, 25.8), 4.6))))
    command_post = Drawing(SQUARE, SQUARE, (*works, *_start_plate(front, trench)))
    squares = (
        Use(command_post if column == start.column else plain, front.onto(trench, column))
        for column in range(front.columns)
    )
    return [front.wash(trench), *squares]


def _start_words(front: Front, trench: Trench, start: Square) -> list[Mark]:
    style, onto = stencil(4.2, tracking_em=0.1), front.onto(trench, start.column)
    lines = ((front.game.side_title(trench.side).upper(), 7.2), ("START", 22.8))
    return [front.words(text, style, onto.point((_MIDDLE, y)), 20, trench.turn_deg) for text, y in lines]
