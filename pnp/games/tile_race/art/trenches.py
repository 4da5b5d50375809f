"""A tile race in its family's own art: tunnels under no man's land."""

from pnp.draw.art.palette import DARK_EARTH, EARTH, OLIVE
from pnp.draw.drawing import Drawing
from pnp.draw.icons.bundled_icons import icon
from pnp.games.tile_race.art.banner import banner
from pnp.games.tile_race.art.board import ground
from pnp.games.tile_race.art.tiles import crossed_tools, trench_tile, tunnel_tile
from pnp.games.tile_race.schema import TileRace
from pnp.games.trench_art.backs import lattice_back
from pnp.spec.model.game import Game
from pnp.spec.model.paths import TilePaths
from pnp.spec.model.values import Size


class TrenchLook:
    """Draws each part of a tile race in `style: family`. It has the same methods as `PlainLook`."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def path_tile(self, paths: TilePaths) -> Drawing:
        return tunnel_tile(paths)

    def home_tile(self, has_outlet: bool) -> Drawing:
        return trench_tile(has_outlet)

    def path_back(self, size: Size) -> Drawing:
        return lattice_back(size, EARTH, crossed_tools(), min(size) / 10)

    def home_back(self, size: Size) -> Drawing:
        return lattice_back(size, OLIVE, icon("flag", DARK_EARTH), min(size) / 10)

    def ground(self, race: TileRace) -> Drawing:
        return ground(self._game, race)

    def banner(self, size: Size) -> Drawing:
        return banner(self._game, size)
