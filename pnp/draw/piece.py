"""A Piece: one thing to cut out. Its geometry is known at once; its art is drawn only when asked for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from pnp.diagnostics import Place
from pnp.draw.drawing import Drawing
from pnp.draw.geometry import Box, Line, Outline
from pnp.spec.model.game import Copy

LazyDrawing = Callable[[], Drawing]
"""Cached, and shared by copies that look alike, so that each look is drawn and stored once."""

Stock = Literal["card", "mounted", "paper"]
"""What to print on: card, paper glued to opaque board, or plain paper."""

SCREEN_WING_SHARE = 0.2
"""Of a screen's flat width, at each end."""


@dataclass(frozen=True)
class Face:
    """One side of a piece: upright art of the trim size, turned by `turn_deg` and centred on `box`."""

    name: Literal["front", "back"]
    box: Box
    art: LazyDrawing
    turn_deg: int = 0


@dataclass(frozen=True)
class Piece:
    """One thing to cut out. Its size is that of the flat cut-out, tabs included.

    `faces` are printed side by side: the front, and then the back of a piece that folds over. `reverse`
    goes behind a flat piece. `construction` is drawn over the faces: bases, tabs and fold lines.
    `outline` is the cut where it is not the whole rectangle.
    A piece with `splits_x_mm` or `splits_y_mm` may be parted there when it is larger than the page.
    `assembly` tells a player what to do after cutting. `is_seamless` art runs on into its neighbour's.
    """

    copy: Copy
    type: str
    place: Place
    stock: Stock
    width_mm: float
    height_mm: float
    faces: tuple[Face, ...]
    reverse: LazyDrawing | None = None
    construction: LazyDrawing | None = None
    outline: Outline | None = None
    folds: tuple[Line, ...] = ()
    splits_x_mm: tuple[float, ...] = ()
    splits_y_mm: tuple[float, ...] = ()
    assembly: str = ""
    is_seamless: bool = False


def unmounted(piece: Piece) -> Piece:
    """The piece when its back is printed, which mounting would hide."""
    return replace(piece, stock="card", assembly="") if piece.stock == "mounted" else piece
