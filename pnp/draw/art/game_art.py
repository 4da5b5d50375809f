"""What a family of rules adds to the look of its games."""

from collections.abc import Mapping
from typing import Literal

from pnp.draw.drawing import Drawing
from pnp.draw.piece import LazyDrawing
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.scene import Scene
from pnp.spec.model.values import Size


class GameArt:
    """Supplies a game's art where no template does. This one has none, as suits a game with no engine."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def face(self, copy: Copy, face: Literal["front", "back"], size: Size) -> LazyDrawing | None:
        """Art for a face, or None to leave it to the standard look."""
        return None

    def fields_drawn(self, copy: Copy) -> set[str]:
        """Which of the standard fields, such as `icon`, its front shows. The others are drawn over it."""
        return set()

    def shows_tile_edges(self, copy: Copy) -> bool:
        """Whether its art for a tile has a rim, so that a sheet of them needs no lines to cut along."""
        return False

    def choices_followed(self) -> set[str]:
        """The keys of the spec's `art` that this art obeys, beyond `style` and `cover`."""
        return set()

    def ground(self) -> Drawing | None:
        """The ground under the squares of `board`, without the frame, grid or coordinates."""
        return None

    def over_terrain(self) -> Drawing | None:
        """What of the ground is needed in play, and so is drawn again where terrain would hide it."""
        return None

    def banner(self, size: Size) -> Drawing | None:
        """Title art for the first page, without words."""
        return None

    def figures(self) -> Mapping[str, Scene]:
        """The positions that the rulebook may show, by name."""
        return {}

    def facts(self) -> Mapping[str, str]:
        """Values that follow from the spec without being typed in it, for the rulebook to quote."""
        return {}
