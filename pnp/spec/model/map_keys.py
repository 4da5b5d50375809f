"""The keys that put content on a board, as they are typed. `pnp.spec.maps` reads them into a BoardMap."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator

from pnp.spec.model.values import (
    COLOUR_KEYS,
    BadValue,
    ColourValue,
    LengthMm,
    MayBeBlank,
    OneOrMany,
    OptionalText,
    SpecModel,
    Text,
    number_in,
    typed_as,
)

MAX_COST = 99
MAX_KINDS = 100
Coordinates = Literal["a0", "a1", "0101", "none"]
Pattern = Literal[
    "none", "grass", "woods", "pines", "hills", "mountains", "water", "marsh", "mud", "sand", "rocks",
    "fields", "town", "hatch", "dots", "crosses", "rings",
]  # fmt: skip
EdgeLook = Literal["river", "wall", "hedge", "cliff", "border", "line"]
RoadLook = Literal["road", "trail", "rail", "line"]


def _yes_or_no_as_style(value: object) -> object:
    typed = str(value).lower()
    if typed in ("yes", "y", "true", "t", "on", "1"):
        return "a0"
    return "none" if typed in ("no", "n", "false", "f", "off", "0") else typed


def _kind_alone(value: object) -> object:
    return {"terrain": value} if isinstance(value, str) else {} if value is None else value


def _parse_road_cost(value: object) -> float:
    above, _, below = str(value).partition("/")
    numerator, denominator = number_in(above), number_in(below or "1")
    if not (numerator and denominator and 0 < numerator / denominator <= MAX_COST):
        raise BadValue(f"`{value}` is not a cost", f"write one above 0 and up to {MAX_COST}: `1` or `1/2`")
    return float(numerator / denominator)


def _as_rows(value: object) -> object:
    """A list of rows, each of which may be a list of symbols."""
    if not isinstance(value, list):
        return value
    return [" ".join(str(cell or ".") for cell in row) if isinstance(row, list) else row for row in value]


class _WithFields(SpecModel):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, OptionalText] = Field(init=False)

    colour: ColourValue | None = Field(default=None, validation_alias=COLOUR_KEYS)

    @property
    def fields(self) -> dict[str, str]:
        """The designer's own."""
        return self.__pydantic_extra__


class _Ground(_WithFields):
    icon: OptionalText = ""
    """An icon to print on the square."""
    image: OptionalText = ""
    """A picture to fill the square."""
    template: OptionalText = ""
    """A template to draw the square with."""
    cost: int = Field(default=1, ge=1, le=MAX_COST)
    """What a step onto it costs."""
    blocks: bool = False
    """Nothing may enter it."""
    start: OptionalText = ""
    """The side that starts here."""
    goal: bool = False
    """It matters to the sides, so `validate` compares how far each is from it."""


class Terrain(_Ground):
    """A kind of square. Any other key is a field, for a template or the rules to read."""

    symbol: Text | None = None
    """What stands for it in `map`. The kind whose symbol is `.` is the plain ground."""
    title: OptionalText = ""
    """What the legend calls it. The default comes from its key."""
    note: OptionalText = ""
    """What the legend says of it. The default gives its figures."""
    pattern: Pattern | None = None
    """How it is drawn. The default suits its name."""


class SquareKeys(_Ground):
    """One square. What it says wins over its terrain. Any other key is a field."""

    terrain: Text | None = None
    text: OptionalText = ""
    """Words to print on it, such as a town's name."""


class _Line(_WithFields):
    title: OptionalText = ""
    """What the legend calls it. The default comes from its key."""
    note: OptionalText = ""
    """What the legend says of it. The default gives its figures."""
    width_mm: LengthMm | None = Field(default=None, alias="width")


class EdgeKind(_Line):
    """A river, wall or border that runs between squares."""

    along: Annotated[tuple[Text, ...], OneOrMany]
    """Each edge, as the squares on either side (`c2/d2`), or as a square and its sides (`c2 N NE`)."""
    look: EdgeLook | None = None
    """How it is drawn. The default suits its name."""
    cost: int = Field(default=0, ge=0, le=MAX_COST)
    """What crossing it adds to a step, except by a road."""
    blocks: bool = False
    """Only a road crosses it."""


class RoadKind(_Line):
    """A road, trail or railway that runs through squares."""

    through: Annotated[tuple[Text, ...], OneOrMany]
    """The squares at which it starts, turns and ends: `a0 c3 f3`. A list of such lines gives it branches."""
    look: RoadLook | None = None
    """How it is drawn. The default suits its name."""
    cost: Annotated[
        float | None, PlainValidator(_parse_road_cost), typed_as("string", "number", example="1/2")
    ] = None
    """What a step along it costs, whatever the terrain."""


class TrackKeys(SpecModel):
    """Numbered squares, for a race or a score."""

    through: Annotated[tuple[Text, ...], OneOrMany]
    """The squares at which it starts, turns and ends; or `snake`, `rows`, `spiral` or `rim`."""
    first: int = Field(default=1, ge=-999, le=9999)
    """The number of its first square."""
    jumps: Annotated[dict[str, int], MayBeBlank] = Field(default_factory=dict)
    """Where landing on a number sends a piece: `{4: 14, 17: 7}`."""
    colour: ColourValue | None = Field(default=None, validation_alias=COLOUR_KEYS)


class MapKeys(SpecModel):
    """What boards of squares and of hexagons may hold."""

    terrain: Annotated[dict[str, Annotated[Terrain, MayBeBlank]], MayBeBlank] = Field(default_factory=dict)
    """Kinds of square, by name."""
    map: Annotated[Text | tuple[Text, ...] | None, BeforeValidator(_as_rows)] = None
    """A symbol for each square, north at the top: `.` is plain ground and `-` is no square. Or a file."""
    map_sheet: Text | None = None
    """Which sheet of the workbook that `map` names."""
    squares: Annotated[dict[str, Annotated[SquareKeys, BeforeValidator(_kind_alone)]], MayBeBlank] = Field(
        default_factory=dict
    )
    """Single squares, by the names that the board prints. They win over `map`."""
    edges: Annotated[dict[str, EdgeKind], MayBeBlank] = Field(default_factory=dict)
    """Rivers, walls and borders between squares, by name."""
    roads: Annotated[dict[str, RoadKind], MayBeBlank] = Field(default_factory=dict)
    """Roads, trails and railways through squares, by name."""
    tracks: Annotated[dict[str, TrackKeys], MayBeBlank] = Field(default_factory=dict)
    """Runs of numbered squares, by name."""
    coordinates: Annotated[
        Coordinates,
        BeforeValidator(_yes_or_no_as_style),
        typed_as("string", "boolean", "integer", example="a1"),
    ] = "a0"
    """How squares are named: `a0` or `a1` from the south-west, `0101` from the north-west, or `none`."""
    legend: bool = True
    """Print a key to the terrain, edges and roads under the map."""
