"""Makes a layout by clicks that open and close the outlets."""

from collections.abc import Sequence
from itertools import compress
from random import Random

from pnp.games.layout_editor import LayoutEditor
from pnp.games.tile_race.analysis.position import Reconstruction
from pnp.games.tile_race.kernels.translation import rules_record
from pnp.games.tile_race.layouts import Trenches, trench_square
from pnp.games.tile_race.position_text import read_position
from pnp.games.tile_race.presentation.views import scene_of, trenches_scene
from pnp.games.tile_race.schema import SIDES, read_race
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene, Square


class TrenchEditor(LayoutEditor):
    """Opens, closes and moves the outlets of one tile race."""

    def __init__(self, game: Game) -> None:
        self.race = read_race(game)

    @property
    def toggle_noun(self) -> str:
        return "outlet"

    def toggles(self) -> Sequence[Square]:
        columns = range(self.race.columns)
        return [trench_square(self.race, seat, column) for seat in range(len(SIDES)) for column in columns]

    def toggled(self, layout: Layout, square: Square) -> Layout:
        code = list(read_position(self.race, layout).trenches.code)
        code[self.toggles().index(square)] ^= 1
        return Trenches.from_code(tuple(code), self.race.columns).layout

    def nudged(self, layout: Layout, luck: Random) -> Layout:
        """An outlet and a plain tile change places."""
        outlets = self.marked(layout)
        plains = [square for square in self.toggles() if square not in outlets]
        if not (outlets and plains):
            return layout
        return self.toggled(self.toggled(layout, luck.choice(outlets)), luck.choice(plains))

    def marked(self, layout: Layout) -> Sequence[Square]:
        return list(compress(self.toggles(), read_position(self.race, layout).trenches.code))

    def field(self) -> Sequence[Square]:
        return self.race.open_squares

    def sample_layout(self) -> Layout:
        """The outlets split as evenly as they can be, and spread along each trench."""
        columns = self.race.columns
        outlets = max(len(SIDES), min(self.race.outlets, len(SIDES) * columns))
        held = (outlets // 2, outlets - outlets // 2)
        code = tuple(int(column * count % columns < count) for count in held for column in range(columns))
        return Trenches.from_code(code, columns).layout

    def scene(self, layout: Layout) -> Scene:
        position = read_position(self.race, layout)
        if not position.tiles:
            return trenches_scene(self.race, position.trenches)
        return scene_of(self.race, Reconstruction(self.race, rules_record(self.race), position).state)


def make_layout_editor(game: Game) -> TrenchEditor:
    return TrenchEditor(game)
