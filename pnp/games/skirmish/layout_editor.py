"""Makes a layout by clicks that place the walls."""

from collections.abc import Sequence

from pnp.games.layout_editor import LayoutEditor
from pnp.games.skirmish import layouts
from pnp.games.skirmish.analysis.position import laid
from pnp.games.skirmish.layouts import WALL
from pnp.games.skirmish.schema import read_skirmish
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene, Square


class WallEditor(LayoutEditor):
    def __init__(self, game: Game) -> None:
        self.skirmish = read_skirmish(game)

    @property
    def toggle_noun(self) -> str:
        return WALL

    def toggles(self) -> Sequence[Square]:
        return [Square(lane, row) for row in self.skirmish.wall_rows for lane in range(self.skirmish.columns)]

    def toggled(self, layout: Layout, square: Square) -> Layout:
        """A row takes one wall, so a click moves that row's wall, or takes it away."""
        walls = [piece.square for piece in layouts.read_pieces(self.skirmish, layout) if piece.item == WALL]
        others = [wall for wall in walls if wall.row != square.row]
        return layouts.layout_of(others if square in walls else [*others, square])

    def sample_layout(self) -> Layout:
        return layouts.layout_of(layouts.example(self.skirmish))

    def scene(self, layout: Layout) -> Scene:
        return Scene(laid(layouts.read_pieces(self.skirmish, layout)))


def make_layout_editor(game: Game) -> WallEditor:
    return WallEditor(game)
