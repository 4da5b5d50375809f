"""How a tile race looks."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import Literal

from pnp.draw.art.game_art import GameArt
from pnp.draw.art.palette import DARK_EARTH, EARTH, OLIVE
from pnp.draw.art.sketch import resized
from pnp.draw.drawing import Drawing
from pnp.draw.icons.bundled_icons import icon
from pnp.draw.piece import LazyDrawing
from pnp.games.tile_race.art.banner import banner
from pnp.games.tile_race.art.board import ground
from pnp.games.tile_race.art.figures import figures
from pnp.games.tile_race.art.screens import screen_back, screen_front
from pnp.games.tile_race.art.tiles import crossed_tools, trench_tile, tunnel_tile
from pnp.games.tile_race.schema import read_race
from pnp.games.trench_art.backs import lattice_back
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.scene import Scene, column_name
from pnp.spec.model.values import Size


class Art(GameArt):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._race = read_race(game)
        self._look = cache(self._new_look)

    def face(self, copy: Copy, face: Literal["front", "back"], size: Size) -> LazyDrawing | None:
        # Every back of a component is one look, so that none can give its front away.
        return self._look(copy.component, copy.key if face == "front" else None, copy.side, size)

    def _new_look(self, component: str, key: str | None, side: str | None, size: Size) -> LazyDrawing | None:
        pitch_mm = min(size) / 10
        if component == "tunnel-tiles":
            if key is None:
                return partial(lattice_back, size, EARTH, crossed_tools(), pitch_mm)
            segments = next(kind.segments for kind in self._race.kinds if kind.name == key)
            return cache(lambda: resized(tunnel_tile(segments), size))
        if component == "trench-tiles":
            if key is None:
                return partial(lattice_back, size, OLIVE, icon("flag", DARK_EARTH), pitch_mm)
            return cache(lambda: resized(trench_tile(key == "outlet"), size))
        if self.game.components[component].type == "screens":
            return cache(partial(screen_back if key is None else screen_front, self.game, side, size))
        return None

    @cached_property
    def _ground(self) -> Drawing:
        return ground(self.game, self._race)

    def ground(self) -> Drawing:
        return self._ground

    def banner(self, size: Size) -> Drawing:
        return banner(self.game, size)

    def figures(self) -> Mapping[str, Scene]:
        return figures(self._race)

    def facts(self) -> Mapping[str, str]:
        return {"last_file": column_name(self._race.columns - 1), "north_row": str(self._race.rows - 1)}
