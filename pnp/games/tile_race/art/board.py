"""The board: no man's land, between two rows that wait for their trench tiles."""

import math

from pnp.draw.art.contours import contours, rolling_ground
from pnp.draw.art.lettering import stencil
from pnp.draw.art.palette import BUFF, EARTH, PAPER
from pnp.draw.art.sketch import fitted, square_at
from pnp.draw.drawing import Drawing, Mark, Shape, Stroke, Use
from pnp.draw.geometry import Point, rectangle, shift
from pnp.draw.icons.bundled_icons import emblem
from pnp.games.tile_race.schema import SIDES, TileRace
from pnp.games.trench_art import SQUARE
from pnp.games.trench_art.front import Front, Trench
from pnp.games.trench_art.landmarks import compass_rose, landmarks, wire
from pnp.games.trench_art.works import fire_trench
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square

_UNDER_THE_BAY = (SQUARE / 2, 25.6)


def ground(game: Game, race: TileRace) -> Drawing:
    front = Front(game, race.columns, race.rows, SIDES)
    field = front.field
    rose = front.square(Square(race.columns - 1, 1)).centre
    middle = race.rows // 2
    names_at = front.name_places(
        [middle, *sorted(range(2, race.rows - 1), key=lambda row: abs(row - middle))]
    )

    def is_free(point: Point) -> bool:
        on_the_name = any(abs(point[1] - y) < 10 and abs(point[0] - x) < 90 for x, y in names_at)
        return math.dist(point, rose) > 17 and not on_the_name and front.is_clear(point, 7)

    marks: list[Mark] = [
        Shape(rectangle(front.box), BUFF),
        *contours(rolling_ground(4, 170), field),
        *landmarks(field.inset(8), 2, is_free),
        *([fitted(compass_rose(), square_at(rose, 20))] if front.is_clear(rose, 0) else ()),
    ]
    name = stencil(9, BUFF.mixed(EARTH, 0.7), tracking_em=0.7)
    words = [front.field_name(game.art.words.field or "No man’s land", name, at) for at in names_at]
    for trench in front.trenches:
        marks += _trench_row(front, trench)
        words += _names(front, trench)
    return front.ground(marks, words)


def _is_named(front: Front, column: int) -> bool:
    return min(column, front.columns - 1 - column) % 2 == 1


def _trench_row(front: Front, trench: Trench) -> list[Mark]:
    colour = front.game.sides[trench.side].colour
    badge = fitted(emblem(front.game, trench.side), square_at(_UNDER_THE_BAY, 5.4))
    square = Drawing(SQUARE, SQUARE, (Use(fire_trench()), Use(wire(), shift(0, 4.4))))
    badged = Drawing(SQUARE, SQUARE, (Use(square), badge))
    edge = Shape(
        rectangle(front.row(trench.row).inset(0.5)), stroke=Stroke(PAPER.mixed(colour, 0.9), 1, join="miter")
    )
    squares = (
        Use(square if _is_named(front, column) else badged, front.onto(trench, column))
        for column in range(front.columns)
    )
    return [front.wash(trench), *squares, edge]


def _names(front: Front, trench: Trench) -> list[Mark]:
    title, style = (
        front.game.side_title(trench.side).upper(),
        stencil(3.2, front.game.sides[trench.side].colour),
    )
    return [
        front.words(title, style, front.onto(trench, column).point(_UNDER_THE_BAY), 13, trench.turn_deg)
        for column in range(front.columns)
        if _is_named(front, column)
    ]
