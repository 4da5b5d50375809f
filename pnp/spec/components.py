"""The `components` section: what is in the box."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from pnp.spec.paths import PortRing, Segments
from pnp.spec.values import CARD_SIZES, Count, MayBeBlank, OneOrMany, SizeValue, SpecModel, Text


class Item(SpecModel):
    """One kind of piece. Any other key is a field, for a template or the rules to read."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Text] = Field(init=False)

    count: Count = 1
    """How many to print."""
    name: Text = ""
    """What the manifest calls it. The default is its key."""
    paths: Annotated[tuple[Text, ...], OneOrMany] = ()
    """The edges that each path joins, such as [NS, EW]."""

    @property
    def fields(self) -> dict[str, str]:
        return self.__pydantic_extra__


class _Component(SpecModel):
    title: Text = ""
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
    template: str | None = None
    """The template for the front."""
    back: str | None = None
    """The template for the back."""


class _Flat(_Component):
    shape: Literal["square", "rounded", "round", "hex"] = "square"
    ports: int = Field(default=1, ge=1, le=4)
    """How many paths may end on one edge."""
    turns: Literal["any", "half", "none"] = "any"
    """How a player may turn it."""

    @property
    def ring(self) -> PortRing:
        edges = 6 if self.shape == "hex" else 4
        step = {"any": 1, "half": edges // 2, "none": edges}[self.turns]
        return PortRing(edges, self.ports, tuple(range(0, edges, step)))

    def segments(self, item: Item) -> Segments:
        return self.ring.parse(item.paths)


class Board(_Component):
    type: Literal["board"]
    columns: int = Field(ge=1, le=100)
    rows: int = Field(ge=1, le=100)


class Tiles(_Flat):
    type: Literal["tiles"]
    size: SizeValue | None = None
    """The default is the game's `cell`."""


class Cards(_Flat):
    type: Literal["cards"]
    size: SizeValue = CARD_SIZES["poker"]


class Tokens(_Flat):
    type: Literal["tokens"]
    size: SizeValue | None = None
    fold: bool = False
    """Print the back beside the front, to fold over and glue, so that nothing shows through."""


class Standees(_Component):
    type: Literal["standees"]
    size: SizeValue | None = None


class Dice(_Component):
    type: Literal["dice"]


class Screens(_Component):
    type: Literal["screens"]


Flat = Tiles | Cards | Tokens
Component = Board | Tiles | Cards | Tokens | Standees | Dice | Screens
