"""Makes a layout by clicks that place the walls."""

from collections.abc import Sequence
from random import Random

from pnp.games.layout_editor import LayoutEditor
from pnp.games.skirmish import layouts
from pnp.games.skirmish.analysis.position import laid
from pnp.games.skirmish.layouts import WALL
from pnp.games.skirmish.schema import read_skirmish
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene, Square


class WallEditor(LayoutEditor):
    """Places and moves the walls of one skirmish."""

    def __init__(self, game: Game) -> None:
        self.skirmish = read_skirmish(game)

    @property
    def toggle_noun(self) -> str:
        return WALL

    def toggles(self) -> Sequence[Square]:
        return [Square(lane, row) for row in self.skirmish.wall_rows for lane in range(self.skirmish.columns)]

    def toggled(self, layout: Layout, square: Square) -> Layout:
        """A click takes a wall away, or adds one. If its row is full, the nearest wall there moves."""
        walls = self.marked(layout)
        if square in walls:
            return layouts.layout_of(wall for wall in walls if wall != square)
        in_row = sorted(
            (w for w in walls if w.row == square.row), key=lambda w: -abs(w.column - square.column)
        )
        moved = in_row[self.skirmish.rules.walls_per_row - 1 :]
        return layouts.layout_of([square, *(wall for wall in walls if wall not in moved)])

    def nudged(self, layout: Layout, luck: Random) -> Layout:
        walls, lanes = self.marked(layout), self.skirmish.wall_lanes
        free = [square for square in self.toggles() if square not in walls and square.column < lanes]
        return self.toggled(layout, luck.choice(free)) if free else layout

    def marked(self, layout: Layout) -> Sequence[Square]:
        return [piece.square for piece in layouts.read_pieces(self.skirmish, layout) if piece.item == WALL]

    def field(self) -> Sequence[Square]:
        taken = (*self.skirmish.trench_rows, *self.skirmish.river_rows)
        return [square for square in self.skirmish.squares if square.row not in taken]

    def sample_layout(self) -> Layout:
        return layouts.layout_of(layouts.example(self.skirmish))

    def scene(self, layout: Layout) -> Scene:
        return Scene(laid(self.skirmish, layouts.read_pieces(self.skirmish, layout)))


def make_layout_editor(game: Game) -> WallEditor:
    return WallEditor(game)
