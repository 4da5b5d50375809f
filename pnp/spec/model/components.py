"""The `components` section: what is in the box."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from pnp.spec.model.boards import Board, HexBoard, PictureBoard
from pnp.spec.model.component_base import (
    BaseComponent,
    Cells,
    HexagonalComponent,
    Item,
    PieceSize,
    SizedComponent,
)
from pnp.spec.model.paths import PortRing, Segments
from pnp.spec.model.values import (
    CARD_SIZES,
    BadValue,
    GapMm,
    LengthMm,
    MayBeBlank,
    OneOrMany,
    Size,
    Text,
)


def _comma_separated(value: object) -> object:
    return [part.strip() for part in value.split(",")] if isinstance(value, str) else value


class _Flat(HexagonalComponent):
    shape: Literal["square", "rounded", "round", "hex"] = "square"
    radius_mm: GapMm | None = Field(default=None, alias="radius")
    """Of a `rounded` piece's corners."""
    ports: int = Field(default=1, ge=1, le=4)
    """How many paths may end on one edge."""
    turns: Literal["any", "half", "none"] = "any"
    """How a player may turn it."""
    edges: Literal["match", "free"] = "free"
    """`match` says that openings must meet openings, and has the set checked for gaps that no piece fits."""
    image_bleed_mm: GapMm | None = Field(default=None, alias="image_bleed")
    """The bleed that its pictures carry beyond the face. Without it, the usual ones are recognised."""

    @model_validator(mode="after")
    def _keys_suit_the_shape(self) -> Self:
        if self.shape == "hex":
            self.require_one_length()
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


class Tiles(_Flat):
    """Pieces to lay on a board or edge to edge."""

    type: Literal["tiles"]
    size: PieceSize = Cells(1, 1)


class Cards(_Flat):
    """A deck."""

    type: Literal["cards"]
    size: PieceSize = CARD_SIZES["poker"]


class Tokens(_Flat):
    """Small counters and markers."""

    type: Literal["tokens"]
    size: PieceSize = Cells(0.6, 0.6)
    fold: bool = False
    """Print the back beside the front, to fold over and glue, so that nothing shows through."""


class Sheets(_Flat):
    """Pages to write on or to keep at hand, printed on plain paper."""

    type: Literal["sheets"]
    size: PieceSize = CARD_SIZES["page"]
    """The default fills a page, of A4 or of Letter."""


class Standees(SizedComponent):
    """Figures that fold to stand up."""

    type: Literal["standees"]
    size: PieceSize = Cells(0.46, 0.8)
    """Of one face. At the default, four bases share a square."""


class DieItem(Item):
    """One kind of die. Its name is its shape, such as `d6`, unless it lists `faces`."""

    faces: Annotated[tuple[Text, ...], BeforeValidator(_comma_separated)] = ()
    """What each face shows: words, numbers or :icons:."""


class Dice(BaseComponent):
    """Dice to cut, fold and glue."""

    type: Literal["dice"]
    items: dict[str, Annotated[DieItem, MayBeBlank]] = Field(default_factory=dict)  # type: ignore[assignment]
    edge_mm: LengthMm | None = Field(default=None, alias="edge")
    """The length of one edge. The default suits each shape."""

    @model_validator(mode="after")
    def _has_no_back(self) -> Self:
        if self.back:
            raise BadValue("a die has no back", "remove `back`; `template` draws every face", ("back",))
        return self


class Screens(SizedComponent):
    """Screens that hide a player's pieces."""

    type: Literal["screens"]
    size: PieceSize = Size(190, 70)
    """Laid flat, wings included."""


class TuckBox(BaseComponent):
    """A box that fits other components."""

    type: Literal["tuck-box"]
    holds: Annotated[tuple[str, ...], OneOrMany, Field(min_length=1)]
    """The components that go in it."""
    thickness_mm: LengthMm = Field(default=0.32, alias="thickness")
    """Of one card."""


Flat = Tiles | Cards | Tokens | Sheets
Component = (
    Board | HexBoard | PictureBoard | Tiles | Cards | Tokens | Sheets | Standees | Dice | Screens | TuckBox
)
