"""The board and the pieces of one version of a game, as pictures in a PictureStore."""

from dataclasses import replace
from functools import partial
from itertools import count

from pnp.draw.art.palette import PAPER
from pnp.draw.drawing import Drawing
from pnp.draw.icons.bundled_icons import emblem
from pnp.draw.scenes.artist import SceneArtist
from pnp.draw.scenes.board_grid import MAIN_BOARD
from pnp.draw.scenes.hex_grid import HexGrid
from pnp.draw.scenes.portraits import back_of, front_of, kinds_of, portrait_size
from pnp.games.family import has_board
from pnp.jobs.printout import Printout
from pnp.play.views import Held
from pnp.spec.maps.reading import board_map, grid_boards
from pnp.spec.model.components import Tiles
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.scene import Scene, Square
from pnp.spec.model.values import Size
from pnp.studio.design.preview import previewed
from pnp.studio.findings_json import Json
from pnp.studio.pictures.store import DRAWING, PictureStore

_BOARD_SIZE = Size(150, 170)  # Labels have a least size on paper; at this size they suit a screen.
_FULL_TURN_DEG = 360
_VERSIONS = count()


def shows_board(game: Game) -> bool:
    """Whether it has a board with a grid that its rules play on, or that has no rules yet."""
    return has_board(game) if game.rules else game.named(MAIN_BOARD) in grid_boards(game)


class GamePictures:
    """Names the pictures that a position needs. In a game with no board, those of scenes are None."""

    def __init__(self, printout: Printout, store: PictureStore) -> None:
        self.game, self._store, self._version = printout.game, store, next(_VERSIONS)
        self.printout = printout
        self._kinds = kinds_of(printout.pieces)
        with DRAWING:
            self._artist = SceneArtist(self.game, printout.art) if shows_board(self.game) else None

    def of_version(self, game: Game) -> "GamePictures":
        """Those of the same game with other seats or other terrain."""
        return self if game is self.game else GamePictures(previewed(game, {}), self._store)

    def board(self) -> Json | None:
        """The empty board, and each square's middle in it, from the top left. `names` are as printed."""
        if not self._artist:
            return None
        grid = self._artist.grid(Scene(), _BOARD_SIZE)
        printed = board_map(self.game, self.game.named(MAIN_BOARD)).grid
        rows = [[Square(column, row) for column in grid.columns] for row in reversed(grid.rows)]
        return {
            "picture": self.picture(Scene()),
            "size_mm": grid.whole[2:],
            "names": {str(at): name for at in printed if (name := printed.name(at)) != str(at)},
            "cell_mm": grid.cell_mm,
            "has_hexagons": isinstance(grid, HexGrid),
            "centres_mm": [[[round(mm, 2) for mm in grid.box(at).centre] for at in row] for row in rows],
            "rows": [[str(square) for square in row] for row in rows],
        }

    def picture(self, scene: Scene) -> str | None:
        if not self._artist:
            return None
        whole = replace(scene, window=None)
        return self._store.add((self._version, whole), partial(self._artist.draw, whole, _BOARD_SIZE))

    def overlay(self, scene: Scene) -> str | None:
        """Only what lies on the board, which is far quicker to send and to paint than the ground."""
        if not self._artist:
            return None
        draw = partial(self._artist.overlay, replace(scene, window=None), _BOARD_SIZE)
        return self._store.add((self._version, "overlay", scene), draw)

    def drawn(self, drawing: Drawing) -> str:
        return self._store.add(drawing.digest, lambda: drawing)

    def contents(self, scene: Scene) -> dict[str, str]:
        """What is on each square, in words, for someone who cannot see the picture."""
        names: dict[str, list[str]] = {}
        for laid in scene.pieces:
            words = self._name(laid.component, laid.item, laid.side, laid.number)
            turned = f" turned {laid.turn_deg}°" if laid.turn_deg else ""
            names.setdefault(str(laid.square), []).append(words + turned)
        return {square: ", ".join(words) for square, words in names.items()}

    def sides(self) -> list[Json]:
        return [self._side(side) for side in self.game.seats]

    def _side(self, side: str) -> Json:
        game = self.game
        if side not in game.sides:
            return {"name": side, "title": title_of(side), "colour": None, "emblem": None}
        picture = self._store.add((self._version, side), partial(emblem, game, side, colour=PAPER))
        colour = game.sides[side].colour.hex
        return {"name": side, "title": game.side_title(side), "colour": colour, "emblem": picture}

    def held(self, held: Held) -> Json:
        """A piece that lies face down shows the back of its component's first item, whichever it is."""
        alike = [
            piece
            for (component, key), copies in self._kinds.items()
            if component == held.component and held.item in (None, key)
            for piece in copies
        ]
        piece = max(
            alike, key=lambda p: (p.copy.side == held.side, p.copy.number == held.number), default=None
        )
        identity = self._version, held.component, held.item, held.side, held.number
        draw = piece and partial(back_of if held.item is None else front_of, piece)
        return {
            "id": held.id,
            "name": self._name(held.component, held.item, held.side, held.number),
            "picture": draw and self._store.add(identity, draw),
            "size_mm": piece and portrait_size(piece),
            "turns_deg": self._turns_deg(held),
            "is_face_up": held.item is not None,
            "badge": held.badge,
            "on_it": [self.held(token) for token in held.on_it],
        }

    def _name(self, component: str, key: str | None, side: str | None, number: int) -> str:
        if key is None:
            return "Face down"
        item = self.game.item(component, key)
        name = item.name or title_of(key)
        if side is None:
            return name
        owner = self.game.side_title(side) if side in self.game.sides else title_of(side)
        return f"{name} {number} ({owner})" if item.count > 1 else f"{name} ({owner})"

    def _turns_deg(self, held: Held) -> list[int]:
        """Each different way that it can lie."""
        tiles = self.game.components.get(held.component)
        if held.item is None or not isinstance(tiles, Tiles):
            return [0]
        turns = tiles.ring.distinct_turns(tiles.segments(self.game.items(held.component)[held.item]))
        return [turn * _FULL_TURN_DEG // tiles.ring.edges for turn in turns]
