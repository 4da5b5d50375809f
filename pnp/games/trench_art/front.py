"""The map that both armies' trenches face each other across, in units of SQUARE."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from pnp.diagnostics import Finding
from pnp.draw.art.lettering import inscribe, unprintable
from pnp.draw.art.palette import tint
from pnp.draw.art.sketch import put
from pnp.draw.drawing import Drawing, Group, Mark, Shape
from pnp.draw.geometry import Box, Point, Transform, rectangle, turn, turned_into
from pnp.draw.scenes.board_grid import MAIN_BOARD
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import TextStyle
from pnp.games.trench_art import SQUARE
from pnp.spec.maps.board_map import BoardMap
from pnp.spec.maps.reading import board_map
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square


@dataclass(frozen=True)
class Trench:
    """A side's row. Its art is drawn facing north, and turned to face the enemy."""

    side: str
    row: int
    turn_deg: int


@dataclass(frozen=True)
class Front:
    """The layout that both families' boards share: two home rows, and the field between them."""

    game: Game
    columns: int
    rows: int
    sides: tuple[str, ...]

    @property
    def box(self) -> Box:
        return Box(0, 0, self.columns * SQUARE, self.rows * SQUARE)

    @property
    def field(self) -> Box:
        """Between the trenches."""
        return Box(0, SQUARE, self.box.width_mm, self.box.height_mm - 2 * SQUARE)

    @property
    def trenches(self) -> tuple[Trench, Trench]:
        return Trench(self.sides[0], 0, 0), Trench(self.sides[1], self.rows - 1, 180)

    @property
    def mm_per_unit(self) -> float:
        return self.game.cell_mm / SQUARE

    def square(self, square: Square) -> Box:
        return Box(square.column * SQUARE, (self.rows - 1 - square.row) * SQUARE, SQUARE, SQUARE)

    def row(self, row: int) -> Box:
        return self.square(Square(0, row))._replace(width_mm=self.columns * SQUARE)

    @property
    def _board(self) -> BoardMap:
        return board_map(self.game, self.game.named(MAIN_BOARD))

    def has_terrain(self, square: Square) -> bool:
        content = self._board.squares.get(square)
        return content is not None and (content.kind != self._board.plain_kind or bool(content.own.colour))

    def is_bare(self, square: Square) -> bool:
        """Whether it is on the board, and the spec puts nothing on it."""
        content = self._board.squares.get(square)
        return not (content is None or self.has_terrain(square) or content.own.model_fields_set - {"terrain"})

    def is_clear(self, point: Point, reach: float) -> bool:
        """Whether an ornament that reaches so far from a point would lie on bare squares."""
        corners = Box(*point, 0, 0).inset(-reach).corners
        under = (Square(int(x // SQUARE), self.rows - 1 - int(y // SQUARE)) for x, y in corners)
        return all(
            self.is_bare(at) for at in under if 0 <= at.column < self.columns and 0 <= at.row < self.rows
        )

    def onto(self, trench: Trench, column: int) -> Transform:
        return turned_into(self.square(Square(column, trench.row)), SQUARE, SQUARE, trench.turn_deg)

    def wash(self, trench: Trench) -> Shape:
        return Shape(rectangle(self.row(trench.row)), tint(self.game.sides[trench.side].colour, 0.15))

    def words(self, text: str, style: TextStyle, at: Point, room: float, turn_deg: float = 0) -> Mark:
        """Sets a label for `ground`. The place, room and size are in the map's units."""
        factor = self.mm_per_unit
        at, style = (at[0] * factor, at[1] * factor), style._replace(size_pt=style.size_pt * factor)
        return Group(inscribe(typesetter_for(self.game), text, style, at, room * factor), turn(turn_deg, at))

    def name_places(self, rows: Iterable[int]) -> list[Point]:
        """The middle of the first of these rows, if any, in which terrain would hide none of a name."""
        bare = (
            row for row in rows if all(self.is_bare(Square(column, row)) for column in range(self.columns))
        )
        return [self.row(row).centre for row in islice(bare, 1)]

    def field_name(self, name: str, style: TextStyle, at: Point) -> Mark:
        """The name across the map."""
        return self.words(name.upper(), style, at, self.field.width_mm - 10)

    def ground(self, marks: list[Mark], words: list[Mark], findings: tuple[Finding, ...] = ()) -> Drawing:
        """Puts the board's ground together, at true size.

        The words are kept apart, so that a miniature without them shares the rest.
        """
        setter, factor = typesetter_for(self.game), self.mm_per_unit
        findings += unprintable(setter, self.game.art.words.field, self.game.place("art", "words", "field"))
        for side in self.sides:
            findings += unprintable(
                setter, self.game.side_title(side), self.game.place("sides", side, "title")
            )
        art = put(Drawing(*self.box.size, tuple(marks)), 0, 0, factor)
        return Drawing(self.box.width_mm * factor, self.box.height_mm * factor, (art, *words), findings)
