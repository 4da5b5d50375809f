"""The layers of a template, and the styles that they share."""

import operator
import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, PlainValidator, field_validator, model_validator

from pnp.spec.model.values import (
    COLOUR_KEYS,
    MM_PER_PT,
    BadValue,
    Colour,
    GapMm,
    LengthMm,
    OffsetMm,
    OneOrMany,
    SpecModel,
    Text,
    number_in,
    parse_colour,
    parse_length_mm,
    parse_offset_mm,
    typed_as,
)

MAX_REPEATS = 100
CONTENTS = ("text", "image", "icon", "paths", "rows", "columns", "layers")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WHITE = Colour(255, 255, 255)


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


def _parse_type_size_pt(value: object) -> float:
    if re.fullmatch(r"[\d.]+", str(value)):
        raise BadValue(f"the size `{value}` has no unit", f"write `{value}pt`")
    if not 1 <= (size_pt := round(parse_length_mm(value) / MM_PER_PT, 4)) <= 1000:
        raise BadValue(f"type cannot be set at `{value}`", "choose a size from 1pt to 1000pt")
    return size_pt


@lru_cache(maxsize=1024)
def parse_paint(text: str) -> Colour | None:
    """A colour, a tint such as `navy 20%`, or nothing for `none` or a blank."""
    name, percent = text.strip(), 100
    if match := re.fullmatch(r"(.*)(?<!\S)(\d{1,2}|100)%", name):
        name, percent = match[1].strip(), int(match[2])
    return None if name.lower() in ("", "none") else parse_colour(name).mixed(_WHITE, 1 - percent / 100)


def parse_repeats(text: str) -> int:
    if not re.fullmatch(r"[0-9]{0,3}", text := text.strip()) or int(text or 0) > MAX_REPEATS:
        raise BadValue(
            f"a layer cannot be repeated `{text}` times", f"use a whole number up to {MAX_REPEATS}"
        )
    return int(text or 0)


def with_braces_restored(value: object) -> object:
    """YAML reads an unquoted `{title}` as a mapping."""
    if isinstance(value, dict) and list(value.values()) == [None]:
        return f"{{{next(iter(value))}}}"
    return value


def _checked_paint(text: str) -> str:
    if "{" not in text:
        parse_paint(text)
    return text


def _checked_repeats(text: str) -> str:
    if "{" not in text:
        parse_repeats(text)
    return text


def _alike(one: str, other: str) -> bool:
    number = number_in(one)
    return one.strip().casefold() == other.casefold() or (number is not None and number == number_in(other))


class Condition(NamedTuple):
    """`flying`, `cost >= 3` or `type = spell or trap`."""

    field: str
    test: str = ""
    choices: tuple[str, ...] = ()

    def holds(self, value: str) -> bool:
        """A value that is not a number is neither more nor less than one."""
        if not self.test:
            return value.strip().casefold() not in ("", "no", "false")
        if self.test in _ORDERINGS:
            number, limit = number_in(value), number_in(self.choices[0])
            return number is not None and limit is not None and _ORDERINGS[self.test](number, limit)
        return any(_alike(value, choice) for choice in self.choices) == (self.test == "=")


def _parse_condition(value: object) -> Condition:
    match = isinstance(value, str) and re.fullmatch(r"([^=!<>]+)(?:(==?|!=|[<>]=?)([^=<>]+))?", value.strip())
    if not match:
        raise BadValue(
            f"`{value}` is not a condition",
            "write one such as `flying`, `cost > 2` or `type = spell or trap`; put several in a [list]",
        )
    field, test, wanted = match[1].strip(" {}"), (match[2] or "").replace("==", "="), (match[3] or "").strip()
    if test in _ORDERINGS and number_in(wanted) is None:
        raise BadValue(f"`{wanted}` is not a number", f"`{test}` compares numbers; use `=` or `!=` for words")
    return Condition(field, test, tuple(choice.strip(" \"'") for choice in wanted.split(" or ")))


Position = Annotated[Extent, PlainValidator(_parse_extent), typed_as("string", "number", example="5mm")]
Span = Annotated[Extent, PlainValidator(_parse_span), typed_as("string", "number", example="50%")]
TypeSizePt = Annotated[float, PlainValidator(_parse_type_size_pt), typed_as("string", example="9pt")]
Paint = Annotated[str, AfterValidator(_checked_paint)]
OneCondition = Annotated[Condition, PlainValidator(_parse_condition), typed_as("string", example="cost > 2")]
Conditions = Annotated[tuple[OneCondition, ...], OneOrMany]
ShapeName = Literal["rectangle", "circle", "oval", "hexagon", "diamond", "triangle", "star", "line", "piece"]


class Lettering(SpecModel):
    """The part of a look that a layer hands down to the layers inside it."""

    font: str = "body"
    """`body`, `display`, or a name from `fonts`."""
    size_pt: TypeSizePt = Field(default=9.0, alias="size")
    min_size_pt: TypeSizePt = Field(default=7.0, alias="min_size")
    """Text that does not fit shrinks as far as this."""
    colour: Paint = Field(default="black", validation_alias=COLOUR_KEYS)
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

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted_field(cls, value: object) -> object:
        return with_braces_restored(value)


class Style(Lettering):
    """A look. Any layer may give these keys itself, or take them from a named style."""

    shape: ShapeName | None = None
    """Drawn behind the layer's content; an image is cut to it. `piece` follows the piece's own edge."""
    fill: Paint = "none"
    outline: Paint = "none"
    outline_width_mm: GapMm = Field(default=0.3, alias="outline_width")
    dashed: bool = False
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
    repeat: Annotated[Text, AfterValidator(_checked_repeats)] | None = None
    """Draw it this many times, as pips. `{n}` counts them."""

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
        if self.crop and self.bleed_mm:
            raise BadValue("`crop` and `bleed` both cut the image", "remove one", ("bleed",))
        if self.crop:
            left, top, right, bottom = (side.share for side in self.crop)
            if any(side.length_mm for side in self.crop) or max(left + right, top + bottom) >= 1:
                hint = "give shares that leave some of the image, such as [10%, 0, 10%, 25%]"
                raise BadValue("this crop cannot be made", hint, ("crop",))
        return self
