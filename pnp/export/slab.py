"""A Slab: a piece as a factory or a screen makes it, with a front and a back and no tabs or folds."""

from dataclasses import dataclass
from typing import Literal

from pnp.draw.drawing import Drawing, Group
from pnp.draw.geometry import Box, Outline, turned_into
from pnp.draw.piece import Face, LazyDrawing, Piece
from pnp.draw.pieces.flat import blank_of
from pnp.sheets.bleed import art_with_bleed
from pnp.sheets.cutout import Cutout
from pnp.spec.model.components import Flat
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Ink
from pnp.spec.model.values import Size

Shape = Literal["square", "rounded", "round", "hex"]


@dataclass(frozen=True, slots=True)
class Slab:
    """`outline` is for a round or hexagonal piece. Others are drawn to their corners."""

    piece: Piece
    size: Size
    shape: Shape
    outline: Outline | None
    front: LazyDrawing
    back: LazyDrawing | None

    def picture(self, art: LazyDrawing, ink: Ink, canvas: Size | None = None, turn_deg: int = 0) -> Drawing:
        """One side, turned and centred on `canvas`. Bleed fills the room around it."""
        box = Box(0, 0, *(canvas or self.size))
        spare_mm = max(a - b for a, b in zip(sorted(box.size), sorted(self.size), strict=True))
        cutout = Cutout(0, self.piece, self.size, (Face("front", Box(0, 0, *self.size), art),), self.outline)
        side = art_with_bleed(cutout, spare_mm / 2, ink)
        return Drawing(*box.size, (Group((side,), turned_into(box, *self.size, turn_deg)),))


def slab_of(game: Game, piece: Piece) -> Slab:
    """A back is there whether it would be printed behind the front or beside it."""
    component, (front, *beside) = game.components[piece.copy.component], piece.faces
    shape: Shape = "square"
    outline = None
    if isinstance(component, Flat):
        shape = component.shape
        outline = blank_of(game, component).outline if shape in ("round", "hex") else None
    return Slab(piece, front.box.size, shape, outline, front.art, beside[0].art if beside else piece.reverse)


def how_to_add_backs(game: Game) -> str:
    if game.document.is_bare_table:
        return "add a `back` column that names a picture's file"
    return "name a template as the component's `back`"
