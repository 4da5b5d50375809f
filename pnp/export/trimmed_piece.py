"""Pieces as print services and Tabletop Simulator take them: a front and a back, with no tabs or folds."""

from dataclasses import dataclass
from typing import Literal

from pnp.draw.drawing import Drawing, Group
from pnp.draw.geometry import Box, Outline, turned_into
from pnp.draw.piece import Face, LazyDrawing, Piece
from pnp.draw.pieces.flat import blank_of
from pnp.sheets.bleed import art_with_bleed
from pnp.sheets.cutout import Cutout
from pnp.spec.model.components import Flat
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.printing import Ink
from pnp.spec.model.values import Size

Shape = Literal["square", "rounded", "round", "hex"]


@dataclass(frozen=True, slots=True)
class TrimmedPiece:
    """A piece cut down to its faces. Only a round or hexagonal one has an `outline`."""

    whole: Piece
    size: Size
    shape: Shape
    outline: Outline | None
    front: LazyDrawing
    back: LazyDrawing | None

    @property
    def copy(self) -> Copy:
        return self.whole.copy

    @property
    def type(self) -> str:
        return self.whole.type

    def picture(self, art: LazyDrawing, ink: Ink, canvas: Size | None = None, turn_deg: int = 0) -> Drawing:
        """One side, turned and centred on `canvas`. Bleed fills the room around it."""
        box = Box(0, 0, *(canvas or self.size))
        spare_mm = max(a - b for a, b in zip(sorted(box.size), sorted(self.size), strict=True))
        cutout = Cutout(0, self.whole, self.size, (Face("front", Box(0, 0, *self.size), art),), self.outline)
        side = art_with_bleed(cutout, spare_mm / 2, ink)
        return Drawing(*box.size, (Group((side,), turned_into(box, *self.size, turn_deg)),))


def trimmed_piece_of(game: Game, piece: Piece) -> TrimmedPiece:
    """A back is there whether it would be printed behind the front or beside it."""
    component, (front, *beside) = game.components[piece.copy.component], piece.faces
    shape: Shape = "square"
    outline = None
    if isinstance(component, Flat):
        shape = component.shape
        outline = blank_of(game, component).outline if shape in ("round", "hex") else None
    return TrimmedPiece(
        piece, front.box.size, shape, outline, front.art, beside[0].art if beside else piece.reverse
    )


def how_to_add_backs(game: Game) -> str:
    if game.document.is_of_pictures:
        return "put a picture called `back` in the folder"
    if game.document.is_bare_table:
        return "add a `back` column that names a picture's file"
    return "name a template as the component's `back`"
