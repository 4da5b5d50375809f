"""The layers of a template, and the styles that they share."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, PlainValidator, field_validator, model_validator

from pnp.spec.model.conditions import Conditions
from pnp.spec.model.paints import Fill, HaloValue, Paint, ShadowValue
from pnp.spec.model.sequences import GridValue, RepeatValue
from pnp.spec.model.values import (
    COLOUR_KEYS,
    MM_PER_PT,
    BadValue,
    GapMm,
    LengthMm,
    OffsetMm,
    OneOrMany,
    SpecModel,
    Text,
    parse_length_mm,
    parse_offset_mm,
    typed_as,
    with_braces_restored,
)

CONTENTS = ("text", "image", "icon", "paths", "rows", "columns", "layers")


class Extent(NamedTuple):
    """A real length, or a share of the room that there is."""

    length_mm: float = 0
    share: float = 0

    def of(self, room_mm: float) -> float:
        return self.length_mm + self.share * room_mm


def _parse_extent(value: object) -> Extent:
    if match := re.fullmatch(r"(-?\d{1,3}(?:\.\d+)?)\s*%", str(value).strip()):
        return Extent(share=float(match[1]) / 100)
    return Extent(parse_offset_mm(value))


def _parse_span(value: object) -> Extent:
    if min(extent := _parse_extent(value)) < 0:
        raise BadValue(f"`{value}` is below zero", "remove the minus sign")
    return extent


def parse_type_size_pt(value: object) -> float:
    if re.fullmatch(r"[\d.]+", str(value)):
        raise BadValue(f"the size `{value}` has no unit", f"write `{value}pt`")
    if not 1 <= (size_pt := round(parse_length_mm(value) / MM_PER_PT, 4)) <= 1000:
        raise BadValue(f"type cannot be set at `{value}`", "choose a size from 1pt to 1000pt")
    return size_pt


Position = Annotated[Extent, PlainValidator(_parse_extent), typed_as("string", "number", example="5mm")]
Span = Annotated[Extent, PlainValidator(_parse_span), typed_as("string", "number", example="50%")]
TypeSizePt = Annotated[float, PlainValidator(parse_type_size_pt), typed_as("string", example="9pt")]
ShapeName = Literal["rectangle", "circle", "oval", "hexagon", "diamond", "triangle", "star", "line", "piece"]


class Lettering(SpecModel):
    """The part of a look that a layer hands down to the layers inside it."""

    font: str = "body"
    """`body`, `display`, or a name from `fonts`."""
    size_pt: TypeSizePt = Field(default=9.0, alias="size")
    min_size_pt: TypeSizePt = Field(default=7.0, alias="min_size")
    """Text that does not fit shrinks as far as this."""
    colour: Fill = Field(default="black", validation_alias=COLOUR_KEYS)
    """Of text, icons, lines and paths."""
    bold: bool = False
    italic: bool = False
    capitals: bool = False
    tracking_mm: OffsetMm = Field(default=0.0, alias="tracking")
    """Extra space between letters."""
    line_height: float = Field(default=1.2, ge=0.5, le=5)
    """As a multiple of the size."""
    align: Literal["start", "left", "centre", "center", "right", "justify"] | None = None
    """`start` is left, or right for a script that reads from the right."""
    valign: Literal["top", "middle", "bottom"] | None = None
    text_outline: HaloValue = "none"
    """A colour and a width, round the letters: `black 0.3mm`."""
    text_shadow: ShadowValue = "none"
    """A colour, then how far right, how far down and how blurred: `black 0.5mm`."""

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted_field(cls, value: object) -> object:
        return with_braces_restored(value)


class Style(Lettering):
    """A look. Any layer may give these keys itself, or take them from a named style."""

    shape: ShapeName | None = None
    """Drawn behind the layer's content; an image is cut to it. `piece` follows the piece's own edge."""
    fill: Fill = "none"
    """A colour, or a gradient such as `navy to gold`."""
    outline: Paint = "none"
    outline_width_mm: GapMm = Field(default=0.3, alias="outline_width")
    dashed: bool = False
    shadow: ShadowValue = "none"
    """Of its shape: a colour, then how far right, how far down and how blurred."""
    radius_mm: GapMm = Field(default=0.0, alias="radius")
    """Rounds a rectangle's corners."""
    padding: Span = Extent()
    """Between the layer's edge and its content."""
    gap_mm: GapMm = Field(default=0.0, alias="gap")
    """Between rows, columns or repeats."""
    fit: Literal["fit", "fill", "stretch"] = "fit"
    """`fit` shows the whole image; `fill` covers the layer, cropping what is over."""
    path_width_mm: LengthMm | None = Field(default=None, alias="path_width")
    """Of `paths`, edges included."""
    path_edge: Paint = ""
    """The colour of the line along each side of `paths`."""


class Layer(Style):
    """One thing on a face. It fills the room that it is given, unless it says where it goes."""

    name: Text = ""
    """A template that extends this one changes the layer by giving the same name."""
    text: Text | None = None
    """Words, with {fields}, **bold**, *italic* and :icons:."""
    image: Text | None = None
    """A PNG, JPEG, WebP or SVG file beside the spec."""
    icon: Text | None = None
    """A bundled icon, or a picture file."""
    paths: bool | None = None
    """Draws the item's `paths`."""
    rows: "tuple[Layer, ...] | None" = None
    """Layers from top to bottom. Those with no `height` share what is left."""
    columns: "tuple[Layer, ...] | None" = None
    """Layers from left to right. Those with no `width` share what is left."""
    layers: "tuple[Layer, ...] | None" = None
    """Layers over one another, the last on top."""

    style: Annotated[tuple[Text, ...], OneOrMany] = ()
    """Names from `styles`."""
    conditions: Conditions = Field(default=(), alias="if")
    """Show the layer only when all of these hold."""
    unless: Conditions = ()
    """Hide the layer when any of these holds."""
    repeat: RepeatValue | None = None
    """Draw it for each of a count, a range such as `2..12`, or a list, as pips. `{n}` is the value."""
    grid: GridValue | None = None
    """Draw it in each cell of `6 x 4`, or of a list of rows. `{n}`, `{row}` and `{column}` tell which."""

    left: Position | None = None
    right: Position | None = None
    top: Position | None = None
    bottom: Position | None = None
    width: Span | None = None
    height: Span | None = None
    margin: Position = Extent()
    """Room left on every side."""
    turn_deg: float = Field(default=0, ge=-360, le=360, alias="turn")
    """Degrees clockwise."""
    crop: tuple[Span, Span, Span, Span] | None = None
    """The share of an image to cut from its left, top, right and bottom."""
    bleed_mm: GapMm | None = Field(default=None, alias="bleed")
    """The bleed that an image carries beyond the layer. Without it, the usual ones are recognised."""
    avoid_paths: bool = False
    """Moves the layer to the nearest place that is clear of the item's paths."""

    @property
    def contents(self) -> list[str]:
        return [key for key in CONTENTS if getattr(self, key) is not None]

    @property
    def sequence(self) -> str | None:
        """Its `repeat` or its `grid`."""
        return self.grid if self.repeat is None else self.repeat

    @property
    def children(self) -> "tuple[Layer, ...]":
        return self.rows or self.columns or self.layers or ()

    @model_validator(mode="after")
    def _is_one_thing_in_one_place(self) -> Self:
        if len(contents := self.contents) > 1:
            raise BadValue(
                f"one layer has both `{contents[0]}` and `{contents[1]}`",
                "give each a layer of its own, starting with `- `",
                (contents[1],),
            )
        for keys in (("left", "right", "width"), ("top", "bottom", "height")):
            if all(getattr(self, key) is not None for key in keys):
                raise BadValue("`{}`, `{}` and `{}` are all given".format(*keys), "remove one", (keys[2],))
        if self.repeat is not None and self.grid is not None:
            raise BadValue(
                "one layer has both `repeat` and `grid`", "put one on a layer inside it", ("grid",)
            )
        if self.crop and self.bleed_mm:
            raise BadValue("`crop` and `bleed` both cut the image", "remove one", ("bleed",))
        if self.crop:
            left, top, right, bottom = (side.share for side in self.crop)
            if any(side.length_mm for side in self.crop) or max(left + right, top + bottom) >= 1:
                hint = "give shares that leave some of the image, such as [10%, 0, 10%, 25%]"
                raise BadValue("this crop cannot be made", hint, ("crop",))
        return self
