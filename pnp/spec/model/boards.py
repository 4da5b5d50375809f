"""The components that are boards: of squares, of hexagons, or one picture."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pnp.spec.model.component_base import (
    BaseComponent,
    Cells,
    HexagonalComponent,
    PieceSize,
    SizedComponent,
)
from pnp.spec.model.map_keys import MapKeys
from pnp.spec.model.values import Text

MAX_BOARD_SIDE = 100


class Board(MapKeys, BaseComponent):
    """A grid of squares, each the size of the game's `cell`."""

    type: Literal["board"]
    columns: int = Field(ge=1, le=MAX_BOARD_SIDE)
    rows: int = Field(ge=1, le=MAX_BOARD_SIDE)
    image: Text | None = None
    """A picture to go under the grid."""


class HexBoard(MapKeys, HexagonalComponent):
    """A grid of hexagons."""

    type: Literal["hex-board"]
    columns: int = Field(ge=1, le=MAX_BOARD_SIDE)
    rows: int = Field(ge=1, le=MAX_BOARD_SIDE)
    size: PieceSize = Cells(1, 1)
    """Of one hexagon."""
    image: Text | None = None
    """A picture to go under the grid."""

    @model_validator(mode="after")
    def _hexagons_are_regular(self) -> Self:
        self.require_one_length()
        return self


class PictureBoard(SizedComponent):
    """A board with no grid: an image, or a template."""

    type: Literal["picture-board"]
    image: Text | None = None
