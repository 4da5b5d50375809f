"""How a tile race looks."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import Literal

from pnp.diagnostics import listed
from pnp.draw.art.game_art import GameArt
from pnp.draw.art.sketch import resized
from pnp.draw.drawing import Drawing
from pnp.draw.piece import LazyDrawing
from pnp.games.tile_race.art.figures import figures
from pnp.games.tile_race.art.plain import PlainLook
from pnp.games.tile_race.art.screens import screen_back, screen_front
from pnp.games.tile_race.art.trenches import TrenchLook
from pnp.games.tile_race.schema import read_race
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.scene import Scene, column_name
from pnp.spec.model.values import Size


class Art(GameArt):
    """Supplies a tile race's art, in the style that its spec chooses."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._race = read_race(game)
        self._look = PlainLook(game) if game.art.is_plain else TrenchLook(game)
        self._face = cache(self._new_face)

    def face(self, copy: Copy, face: Literal["front", "back"], size: Size) -> LazyDrawing | None:
        # Every back of a component is one look, so that none can give its front away.
        return self._face(copy.component, copy.key if face == "front" else None, copy.side, size)

    def _new_face(self, component: str, key: str | None, side: str | None, size: Size) -> LazyDrawing | None:
        game, look = self.game, self._look
        if component == self._race.tunnel_tiles:
            if key is None:
                return cache(partial(look.path_back, size))
            paths = self._race.ring.tile_paths(game.item(component, key).paths)
            return cache(lambda: resized(look.path_tile(paths), size))
        if component == self._race.trench_tiles:
            if key is None:
                return cache(partial(look.home_back, size))
            return cache(lambda: resized(look.home_tile(key == "outlet"), size))
        if game.components[component].type == "screens":
            if key is None:
                return cache(partial(screen_back, game, side, size))
            return cache(lambda: screen_front(game, side, size, look.banner(size)))
        return None

    def shows_tile_edges(self, copy: Copy) -> bool:
        return not self.game.art.is_plain and copy.component in (
            self._race.tunnel_tiles,
            self._race.trench_tiles,
        )

    def choices_followed(self) -> set[str]:
        return {"words", "paths", "ground"} if self.game.art.is_plain else {"words"}

    @cached_property
    def _ground(self) -> Drawing:
        return self._look.ground(self._race)

    def ground(self) -> Drawing:
        return self._ground

    def banner(self, size: Size) -> Drawing:
        return self._look.banner(size)

    def figures(self) -> Mapping[str, Scene]:
        return figures(self._race)

    def facts(self) -> Mapping[str, str]:
        race = self._race
        laid = (
            f"{race.words.items[race.tunnel_tiles, race.kinds[tile.kind].name]} on {square}"
            for square, tile in race.laid.items()
        )
        return {
            "last_file": column_name(race.columns - 1),
            "north_row": str(race.rows - 1),
            "laid_tiles": listed(laid),
            "blocking_terrain": listed(dict.fromkeys(race.blocked.values())),
        }
