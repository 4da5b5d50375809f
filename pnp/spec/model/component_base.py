"""What every type of component has: items, a table, templates and a size."""

import math
import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field, PlainValidator

from pnp.spec.model.values import (
    BadValue,
    Count,
    MayBeBlank,
    OneOrMany,
    OptionalText,
    Size,
    SpecModel,
    Text,
    parse_size,
    typed_as,
    with_braces_restored,
)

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
    only_for: OptionalText = ""
    """The one side that has it, in a component that is printed `per_side`."""

    def is_for(self, side: str | None) -> bool:
        return not (side and self.only_for) or side.lower() == self.only_for.lower()

    @property
    def fields(self) -> dict[str, str]:
        return self.__pydantic_extra__


class BaseComponent(SpecModel):
    title: OptionalText = ""
    """What the printed pages call it. The default comes from its key."""
    acts_as: str | None = None
    """The name by which a tile race's rules know it, such as `tunnel-tiles`, if its own is another."""
    items: dict[str, Annotated[Item, MayBeBlank]] = Field(default_factory=dict)
    """Its kinds of piece, by name."""
    items_from: str | None = None
    """Another component: this one gets a piece for each of that one's, with the same fields."""
    product: dict[str, Any] | None = None
    """Lists of values, by field: there is an item for each way to take one from every list."""
    table: str | None = Field(default=None, validation_alias=AliasChoices("table", "folder"))
    """Where the items are: a spreadsheet, a JSON or YAML list, or a folder of pictures."""
    sheet: Text | None = None
    """Which sheet of the workbook. `all` makes a component of each."""
    encoding: Text | None = None
    """The table's encoding, if it is not Unicode, such as cp1250."""
    headers: dict[str, OptionalText] | tuple[OptionalText, ...] | None = None
    """Other headers for some columns, such as {Num: count}; or a list, for a table that has none."""
    per_side: bool = False
    """Print a set for each of the game's `sides`."""
    template: TemplateName | None = None
    """The template for the front. It may quote a field: "{type}"."""
    back: TemplateName | None = None
    """The template for the back."""


class SizedComponent(BaseComponent):
    size: PieceSize

    def trim(self, cell_mm: float) -> Size:
        """The size of one face."""
        if isinstance(self.size, Cells):
            return Size(self.size.across * cell_mm, self.size.down * cell_mm)
        return self.size


class HexagonalComponent(SizedComponent):
    across: Literal["flats", "corners", "side"] = "flats"
    """What a hexagon's `size` measures: between opposite edges, between opposite corners, or one edge."""
    top: Literal["flat", "pointy"] = "flat"
    """Which way up a hexagon is."""

    def hexagon(self, cell_mm: float) -> Size:
        """The box around one hexagon."""
        corners_per_size = {"flats": 1 / HEX_FLATS_PER_CORNERS, "corners": 1, "side": 2}[self.across]
        corners_mm = SizedComponent.trim(self, cell_mm).width_mm * corners_per_size
        flats_mm = corners_mm * HEX_FLATS_PER_CORNERS
        return Size(corners_mm, flats_mm) if self.top == "flat" else Size(flats_mm, corners_mm)

    def require_one_length(self) -> None:
        if self.size[0] != self.size[1]:
            raise BadValue("this shape has one size, not two", "give one length, such as `45mm`", ("size",))
