"""The `components` section: what is in the box."""

import math
import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from pnp.spec.model.layers import with_braces_restored
from pnp.spec.model.paths import PortRing, Segments
from pnp.spec.model.values import (
    CARD_SIZES,
    BadValue,
    Count,
    GapMm,
    LengthMm,
    MayBeBlank,
    OneOrMany,
    OptionalText,
    Size,
    SpecModel,
    Text,
    parse_size,
    typed_as,
)

MAX_BOARD_SIDE = 100
HEX_FLATS_PER_CORNERS = math.sqrt(3) / 2


class Cells(NamedTuple):
    """A size in board squares, which follows the game's `cell`."""

    across: float
    down: float


def _parse_piece_size(value: object) -> Size | Cells:
    if not isinstance(value, str) or "cell" not in value:
        return parse_size(value)
    number = r"(\d{1,2}(?:\.\d+)?|\.\d+)"
    match = re.fullmatch(rf"{number}\s*(?:[x×]\s*{number}\s*)?cells?", value.strip())
    if not match or min(cells := Cells(float(match[1]), float(match[2] or match[1]))) < 0.01:
        raise BadValue(f"`{value}` is not a size", "write one such as `0.5 cells` or `1 x 0.4 cells`")
    return cells


def _comma_separated(value: object) -> object:
    return [part.strip() for part in value.split(",")] if isinstance(value, str) else value


PieceSize = Annotated[
    Size | Cells, PlainValidator(_parse_piece_size), typed_as("string", "array", example="0.5 cells")
]
TemplateName = Annotated[str, BeforeValidator(with_braces_restored)]


class Item(SpecModel):
    """One kind of piece. Any other key is a field, for a template or the rules to read."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, OptionalText] = Field(init=False)

    count: Count = 1
    """How many to print."""
    name: OptionalText = ""
    """What the manifest calls it. The default is its key."""
    paths: Annotated[tuple[Text, ...], OneOrMany] = ()
    """The edges that each path joins, such as [NS, EW]."""

    @property
    def fields(self) -> dict[str, str]:
        return self.__pydantic_extra__


class _Component(SpecModel):
    title: OptionalText = ""
    """What the printed pages call it. The default comes from its key."""
    items: dict[str, Annotated[Item, MayBeBlank]] = Field(default_factory=dict)
    """Its kinds of piece, by name."""
    items_from: str | None = None
    """Another component: this one gets a piece for each of that one's, with the same fields."""
    table: str | None = None
    """A CSV, TSV, XLSX, XLS or ODS file with a row for each item."""
    sheet: Text | None = None
    """Which sheet of the workbook."""
    per_side: bool = False
    """Print a set for each of the game's `sides`."""
    template: TemplateName | None = None
    """The template for the front. It may quote a field: "{type}"."""
    back: TemplateName | None = None
    """The template for the back."""


class _Sized(_Component):
    size: PieceSize

    def trim(self, cell_mm: float) -> Size:
        """The size of one face."""
        if isinstance(self.size, Cells):
            return Size(self.size.across * cell_mm, self.size.down * cell_mm)
        return self.size


class _Hexagonal(_Sized):
    across: Literal["flats", "corners", "side"] = "flats"
    """What a hexagon's `size` measures: between opposite edges, between opposite corners, or one edge."""
    top: Literal["flat", "pointy"] = "flat"
    """Which way up a hexagon is."""

    def hexagon(self, cell_mm: float) -> Size:
        """The box around one hexagon."""
        corners_per_size = {"flats": 1 / HEX_FLATS_PER_CORNERS, "corners": 1, "side": 2}[self.across]
        corners_mm = _Sized.trim(self, cell_mm).width_mm * corners_per_size
        flats_mm = corners_mm * HEX_FLATS_PER_CORNERS
        return Size(corners_mm, flats_mm) if self.top == "flat" else Size(flats_mm, corners_mm)

    def _require_one_length(self) -> None:
        if self.size[0] != self.size[1]:
            raise BadValue("this shape has one size, not two", "give one length, such as `45mm`", ("size",))


class _Flat(_Hexagonal):
    shape: Literal["square", "rounded", "round", "hex"] = "square"
    radius_mm: GapMm | None = Field(default=None, alias="radius")
    """Of a `rounded` piece's corners."""
    ports: int = Field(default=1, ge=1, le=4)
    """How many paths may end on one edge."""
    turns: Literal["any", "half", "none"] = "any"
    """How a player may turn it."""

    @model_validator(mode="after")
    def _keys_suit_the_shape(self) -> Self:
        if self.shape == "hex":
            self._require_one_length()
        for attribute, shape in (("across", "hex"), ("top", "hex"), ("radius_mm", "rounded")):
            if attribute in self.model_fields_set and self.shape != shape:
                key = attribute.removesuffix("_mm")
                raise BadValue(f"`{key}` needs `shape: {shape}`", f"add that, or remove `{key}`", (key,))
        return self

    def trim(self, cell_mm: float) -> Size:
        return self.hexagon(cell_mm) if self.shape == "hex" else super().trim(cell_mm)

    @property
    def ring(self) -> PortRing:
        edges = 6 if self.shape == "hex" else 4
        is_oblong = self.size[0] != self.size[1]
        step = {"any": 2 if is_oblong else 1, "half": edges // 2, "none": edges}[self.turns]
        return PortRing(edges, self.ports, tuple(range(0, edges, step)))

    def segments(self, item: Item) -> Segments:
        return self.ring.parse(item.paths)


class Board(_Component):
    """A grid of squares, each the size of the game's `cell`."""

    type: Literal["board"]
    columns: int = Field(ge=1, le=MAX_BOARD_SIDE)
    rows: int = Field(ge=1, le=MAX_BOARD_SIDE)
    image: Text | None = None
    """A picture to go under the grid."""


class HexBoard(_Hexagonal):
    type: Literal["hex-board"]
    columns: int = Field(ge=1, le=MAX_BOARD_SIDE)
    rows: int = Field(ge=1, le=MAX_BOARD_SIDE)
    size: PieceSize = Cells(1, 1)
    """Of one hexagon."""
    image: Text | None = None
    """A picture to go under the grid."""
    coordinates: bool = True

    @model_validator(mode="after")
    def _hexagons_are_regular(self) -> Self:
        self._require_one_length()
        return self


class PictureBoard(_Sized):
    """A board with no grid: an image, or a template."""

    type: Literal["picture-board"]
    image: Text | None = None


class Tiles(_Flat):
    type: Literal["tiles"]
    size: PieceSize = Cells(1, 1)


class Cards(_Flat):
    type: Literal["cards"]
    size: PieceSize = CARD_SIZES["poker"]


class Tokens(_Flat):
    type: Literal["tokens"]
    size: PieceSize = Cells(0.6, 0.6)
    fold: bool = False
    """Print the back beside the front, to fold over and glue, so that nothing shows through."""


class Standees(_Sized):
    type: Literal["standees"]
    size: PieceSize = Cells(0.46, 0.8)
    """Of one face. At the default, four bases share a square."""


class DieItem(Item):
    """Its name is its shape, such as `d6`, unless it lists `faces`."""

    faces: Annotated[tuple[Text, ...], BeforeValidator(_comma_separated)] = ()
    """What each face shows: words, numbers or :icons:."""


class Dice(_Component):
    type: Literal["dice"]
    items: dict[str, Annotated[DieItem, MayBeBlank]] = Field(default_factory=dict)  # type: ignore[assignment]
    edge_mm: LengthMm | None = Field(default=None, alias="edge")
    """The length of one edge. The default suits each shape."""

    @model_validator(mode="after")
    def _has_no_back(self) -> Self:
        if self.back:
            raise BadValue("a die has no back", "remove `back`; `template` draws every face", ("back",))
        return self


class Screens(_Sized):
    type: Literal["screens"]
    size: PieceSize = Size(190, 70)
    """Laid flat, wings included."""


class TuckBox(_Component):
    type: Literal["tuck-box"]
    holds: Annotated[tuple[str, ...], OneOrMany, Field(min_length=1)]
    """The components that go in it."""
    thickness_mm: LengthMm = Field(default=0.32, alias="thickness")
    """Of one card."""


Flat = Tiles | Cards | Tokens
Component = Board | HexBoard | PictureBoard | Tiles | Cards | Tokens | Standees | Dice | Screens | TuckBox
