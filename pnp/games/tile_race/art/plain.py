"""A tile race with no theme: paths across open land, in the spec's own colours."""

from collections.abc import Iterator
from itertools import compress, product
from random import Random

from pnp.draw.art.contours import contours, rolling_ground
from pnp.draw.art.lettering import stencil
from pnp.draw.art.palette import INK, PAPER, SOFT_INK, STONE, legible_on, tint
from pnp.draw.art.path_art import path_art, path_width_mm
from pnp.draw.art.sketch import fitted, inked, pen, resized, square_at, trace
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Box, circle, polyline, rectangle, scale, shift, strokes
from pnp.draw.icons.bundled_icons import emblem, icon
from pnp.games.tile_race.schema import SIDES, TileRace
from pnp.games.trench_art import BLEED, SQUARE
from pnp.games.trench_art.backs import lattice_back
from pnp.games.trench_art.front import Front
from pnp.games.trench_art.landmarks import compass_rose, dots
from pnp.spec.model.art import PathLook
from pnp.spec.model.game import Game
from pnp.spec.model.paths import COMPASS, PortRing, TilePaths
from pnp.spec.model.scene import Square
from pnp.spec.model.values import Colour, Size

_MEADOW = Colour(214, 228, 186)
_TILE = Size(SQUARE, SQUARE)
_PATH_WIDTH = 7.0
_KERB_Y = 11.0
_EASTWARD = ("- -- - ", " -  ---")  # Where each row of the banner runs on to the next tile.
_BANNER_HEIGHT = 5 * SQUARE  # Two rows of tiles, under the room for a title.


class PlainLook:
    """Draws each part of a tile race in `style: plain`. Tiles are drawn for a square of SQUARE units."""

    def __init__(self, game: Game) -> None:
        self._game, self._land = game, game.art.ground or _MEADOW
        self._shade = self._land.mixed(INK, 0.55)
        width_mm = game.art.paths.width_mm
        width = width_mm * SQUARE / game.cell_mm if width_mm else _PATH_WIDTH
        self._look: PathLook = game.art.paths.model_copy(update={"width_mm": width})
        self._bare_tile = Drawing(*_TILE, self._speckled(Box(0, 0, *_TILE), 46))

    def _speckled(self, box: Box, specks: int) -> tuple[Mark, ...]:
        random = Random(7)
        places = [box.inset(1).at(random.random(), random.random()) for _ in range(specks)]
        grain = pen(dots(places), self._land.mixed(INK, 0.16), 0.45)
        return Shape(rectangle(box.inset(-BLEED)), self._land), ornament(grain)

    def path_tile(self, paths: TilePaths) -> Drawing:
        return Drawing(*_TILE, (Use(self._bare_tile), Use(path_art(PortRing(), paths, _TILE, self._look))))

    def home_tile(self, has_outlet: bool) -> Drawing:
        """Paving behind a kerb. It faces north, where an outlet has a path and an arrow."""
        courses = (_KERB_Y, 17.3, 23.6)
        joints = [((-BLEED, y), (SQUARE + BLEED, y)) for y in courses[1:]]
        joints += [
            ((x + 5 * (n % 2), y), (x + 5 * (n % 2), y + 6.4))
            for n, y in enumerate(courses)
            for x in (2.5, 12.5, 22.5)
        ]
        marks: list[Mark] = [
            Use(self._bare_tile),
            Shape(rectangle(Box(-BLEED, _KERB_Y, SQUARE + 2 * BLEED, SQUARE)), tint(STONE, 0.65)),
            ornament(pen(strokes(joints), STONE.mixed(SOFT_INK, 0.25), 0.25)),
            Shape(polyline(((-BLEED, _KERB_Y), (SQUARE + BLEED, _KERB_Y))), stroke=Stroke(SOFT_INK, 1.3)),
        ]
        return Drawing(*_TILE, (*marks, *(self._outlet() if has_outlet else ())))

    def _outlet(self) -> list[Mark]:
        """A junction's round pool, on a path that leaves by the north alone."""
        path = path_art(PortRing(), PortRing().tile_paths(["N"]), _TILE, self._look)
        edge, floor = (m.stroke for m in path.marks if isinstance(m, Shape) and m.stroke)
        width, pool = path_width_mm(PortRing(), _TILE, self._look), (SQUARE / 2, 18.0)
        radius, stem = max(7.0, width / 2), polyline(((SQUARE / 2, -BLEED), pool))
        arrow = shift(*pool).outline(trace("M0 -4.8 3.8 0.2 1.4 0.2 1.4 4.2 -1.4 4.2 -1.4 0.2 -3.8 0.2Z"))
        return [
            Shape(stem, stroke=edge),
            Shape(circle(pool, radius), edge.colour),
            Shape(stem, stroke=floor),
            Shape(circle(pool, radius - (edge.width_mm - floor.width_mm) / 2), floor.colour),
            Shape(arrow, legible_on(floor.colour)),
        ]

    def path_back(self, size: Size) -> Drawing:
        return lattice_back(size, self._shade, compass_rose(), min(size) / 10)

    def home_back(self, size: Size) -> Drawing:
        return lattice_back(size, SOFT_INK, icon("house", SOFT_INK), min(size) / 10)

    def ground(self, race: TileRace) -> Drawing:
        game = self._game
        front = Front(game, race.columns, race.rows, SIDES)
        marks: list[Mark] = [
            Shape(rectangle(front.box), tint(self._land, 0.45)),
            *contours(rolling_ground(4, 170), front.field),
            fitted(compass_rose(), square_at(front.square(Square(race.columns - 1, 1)).centre, 20)),
        ]
        name = stencil(9, tint(self._shade, 0.7), tracking_em=0.6)
        words = [front.field_name(game.art.words.field, name, front.row(race.rows // 2).centre)]
        for home in front.trenches:
            colour, title = game.sides[home.side].colour, game.side_title(home.side).upper()
            marks += [
                front.wash(home),
                Shape(rectangle(front.row(home.row).inset(0.5)), stroke=Stroke(colour, 1, join="miter")),
            ]
            for column in range(race.columns):
                onto = front.onto(home, column)
                marks.append(Group((fitted(emblem(game, home.side), square_at((SQUARE / 2, 12), 9)),), onto))
                words.append(
                    front.words(title, stencil(3.2, colour), onto.point((SQUARE / 2, 23)), 26, home.turn_deg)
                )
        return front.ground(marks, words)

    def banner(self, size: Size) -> Drawing:
        """The two sides' paths, winding towards each other under an open sky."""
        width = _BANNER_HEIGHT * size.width_mm / size.height_mm
        columns = min(60, max(4, round(width / SQUARE) - 1))
        factor = width / (columns + 0.6) / SQUARE
        land = Box(0, _BANNER_HEIGHT * 0.5, width, _BANNER_HEIGHT * 0.5)
        onto = scale(factor).then(shift(0.3 * SQUARE * factor, land.centre[1] - SQUARE * factor))
        whole = rectangle(Box(0, 0, width, _BANNER_HEIGHT).inset(-BLEED))
        marks = (
            Shape(whole, tint(self._look.colour or self._land, 0.12)),
            *self._speckled(land._replace(y_mm=land.y_mm + BLEED), round(width * 1.5)),
            pen(polyline(((-BLEED, land.y_mm), (width + BLEED, land.y_mm))), self._shade, 0.6),
            Group(tuple(self._network(columns)), onto, rectangle(Box(0, 0, columns * SQUARE, 2 * SQUARE))),
        )
        return resized(Drawing(width, _BANNER_HEIGHT, marks), size)

    def _network(self, columns: int) -> Iterator[Mark]:
        """Two rows of tiles whose edges match, with a side's emblem at each end."""
        ends = {(0, 1): SIDES[0], (columns - 1, 1): SIDES[1]}

        def runs_east(column: int, row: int) -> bool:
            if column in (0, columns - 2):
                return row == 1
            return 0 < column < columns - 1 and _EASTWARD[row][(column - 1) % len(_EASTWARD[row])] == "-"

        for column, row in product(range(columns), range(2)):
            is_joined = runs_east(column, 0) != runs_east(column - 1, 0)
            opens = (
                is_joined and row,
                runs_east(column, row),
                is_joined and not row,
                runs_east(column - 1, row),
            )
            if typed := "".join(compress(COMPASS, opens)):
                tile = path_art(PortRing(), PortRing().tile_paths([typed]), _TILE, self._look)
                yield Group(
                    (Use(tile),), shift(column * SQUARE, row * SQUARE), rectangle(tile.box.inset(-0.2))
                )
        for (column, row), side in ends.items():
            centre = ((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)
            yield inked(circle(centre, 11), PAPER, self._game.sides[side].colour, 2)
            yield fitted(emblem(self._game, side), square_at(centre, 13))
