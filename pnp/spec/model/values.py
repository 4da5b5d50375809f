"""The kinds of value that a spec holds, read from the text that the designer typed."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
)

from pnp.diagnostics import TYPO_LIKENESS, closest, suggest

MM_PER_INCH = 25.4
MM_PER_PT = MM_PER_INCH / 72
MAX_LENGTH_MM = 5000
_MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": MM_PER_INCH, "pt": MM_PER_PT}
_NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)"
_FRACTION = re.compile(r"(?:(\d{1,3})[ -])?(\d{1,3})/([1-9]\d{0,2})(?!\d)")
_INCHES = re.compile(r'(inch(es)?|["”″])$')


class SpecModel(BaseModel):
    """The base of every section. Defaults are written already converted: lengths in mm."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class BadValue(ValueError):
    """What a validator raises. `at` leads from the value being validated to the part at fault."""

    def __init__(self, cause: str, hint: str, at: tuple[str | int, ...] = ()) -> None:
        super().__init__(cause, hint, at)
        self.cause, self.hint, self.at = cause, hint, at

    def __str__(self) -> str:
        return f"{self.cause}; {self.hint}"


class Size(NamedTuple):
    width_mm: float
    height_mm: float


def size_text(size: Size) -> str:
    return f"{size.width_mm:.4g} x {size.height_mm:.4g} mm"


CARD_SIZES = {
    "poker": Size(63.5, 88.9),
    "trading": Size(63, 88),
    "bridge": Size(57.15, 88.9),
    "tarot": Size(69.85, 120.65),
    "jumbo": Size(88.9, 139.7),
    "square": Size(70, 70),
    "small-square": Size(63.5, 63.5),
    "large-square": Size(88.9, 88.9),
    "american": Size(56, 87),
    "european": Size(59, 92),
    "mini-american": Size(41, 63),
    "mini-european": Size(44, 68),
    "half-poker": Size(44.45, 63.5),
    "micro": Size(31.75, 44.45),
    "page": Size(190, 256),  # These two fit within the margins of both A4 and Letter.
    "half-page": Size(128, 190),
}


def _typed(value: object, example: str) -> str:
    if value is None or isinstance(value, dict | list):
        raise BadValue("a single value is needed here", f"write one such as `{example}`")
    return str(value).strip()


def _in_plain_terms(length: str) -> str:
    """`2 1/2"` as `2.5in`."""
    length = _INCHES.sub("in", length.lower().replace("−", "-"))
    if fraction := _FRACTION.match(length):
        number = int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3])
        return f"{number:f} {length[fraction.end() :]}"
    return length


def parse_offset_mm(value: object) -> float:
    """A length that may be zero or negative."""
    text = _typed(value, "30mm")
    match = re.fullmatch(rf"({_NUMBER})\s*(mm|cm|in|pt)?", _in_plain_terms(text))
    if not match:
        if re.match(r"\d+,\d", text):
            raise BadValue(f"`{text}` has a comma", f"write `{text.replace(',', '.')}`")
        raise BadValue(f"`{text}` is not a length", "write a number and mm, cm, in or pt, such as `30mm`")
    number, unit = float(match[1]), match[2]
    if number and not unit:
        raise BadValue(f"the length `{text}` has no unit", f"write `{text}mm`, or use cm, in or pt")
    length_mm = number * _MM_PER_UNIT[unit or "mm"]
    if abs(length_mm) > MAX_LENGTH_MM:
        raise BadValue(f"`{text}` is too long", f"the most is {MAX_LENGTH_MM}mm; check the unit")
    return length_mm


def parse_gap_mm(value: object) -> float:
    """A length that may be zero."""
    if (length_mm := parse_offset_mm(value)) < 0:
        raise BadValue(f"`{value}` is below zero", "remove the minus sign")
    return length_mm


def parse_length_mm(value: object) -> float:
    if (length_mm := parse_offset_mm(value)) < 0.01:
        raise BadValue(f"`{value}` must be more than zero", "write a length such as `30mm`")
    return length_mm


def parse_size(value: object) -> Size:
    """`poker`, `poker landscape`, `30mm` (a square), `63 x 88mm` or `2.5in x 3.5in`."""
    text = " x ".join(map(str, value)) if isinstance(value, list) else _typed(value, "63 x 88mm")
    text = text.lower()
    if text[:1].isalpha():
        name = "-".join(text.removesuffix("landscape").removesuffix("portrait").split()).strip("-")
        if name not in CARD_SIZES:
            raise BadValue(f"`{text}` is not a size that pnp knows", suggest(name, CARD_SIZES))
        size = CARD_SIZES[name]
        return Size(size.height_mm, size.width_mm) if text.endswith("landscape") else size
    parts = [part.strip() for part in re.split("[x×*]|by", text)]
    if len(parts) > 2:
        raise BadValue(f"`{text}` has more than two lengths", "write width x height, such as `63 x 88mm`")
    height_mm = parse_length_mm(parts[-1])
    is_bare = re.fullmatch(_NUMBER, _in_plain_terms(parts[0]).strip())
    borrowed_unit = _in_plain_terms(parts[-1])[-2:] if is_bare else ""
    return Size(parse_length_mm(parts[0] + borrowed_unit), height_mm)


def parse_share(value: object) -> float:
    """`45%` or `0.45`."""
    text = _typed(value, "45%")
    match = re.fullmatch(rf"({_NUMBER})\s*(%?)", text)
    share = float(match[1]) / (100 if match[2] else 1) if match else -1
    if not 0 <= share <= 1:
        raise BadValue(f"`{text}` is not a share", "write it from 0% to 100%, with the sign: `45%`")
    return share


@lru_cache(maxsize=4096)
def number_in(text: str) -> Fraction | None:
    """A field's number, however a spreadsheet shows it: `1,5` is 1.5, `1,500` is 1500, and `45%` is 45."""
    plain = text.strip().replace("−", "-").removesuffix("%").strip("$£€¥ \xa0")
    is_grouped = re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", plain)
    plain = plain.replace(",", "" if is_grouped else ".")
    is_number = re.fullmatch(r"[-+]?([0-9]{1,15}(\.[0-9]{0,20})?|\.[0-9]{1,20})", plain)
    return Fraction(plain) if is_number else None


class Die(int):
    """A die's number of sides. It prints as `d6`."""

    def __str__(self) -> str:
        return f"d{int(self)}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)


def parse_die(value: object) -> Die:
    text = _typed(value, "d6")
    match = re.fullmatch(r"(?:1?d)?(\d{1,3})", text.lower())
    if not match or not 1 <= int(match[1]) <= 100:
        raise BadValue(f"`{text}` is not a die", "write one die from d1 to d100, such as `d6`")
    return Die(match[1])


class Colour(NamedTuple):
    """Red, green and blue from 0 to 255; opacity from 0 to 1."""

    red: int
    green: int
    blue: int
    opacity: float = 1.0

    def __str__(self) -> str:
        return self.hex if self.opacity == 1 else f"{self.hex}{round(self.opacity * 255):02x}"

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """This colour with `share` of `other` stirred in."""
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(self[:3], other[:3], strict=True))
        return Colour(red, green, blue, self.opacity)


def parse_colour(value: object) -> Colour:
    """`#rgb`, `#rrggbb`, `#rrggbbaa`, `rgb(...)` or a CSS colour name."""
    return _colour_typed_as(_typed(value, '"#0072b2"'))


@lru_cache(maxsize=256)  # Every card asks again.
def _colour_typed_as(text: str) -> Colour:
    from PIL import ImageColor

    name = text if "(" in text else text.replace(" ", "")
    # Pillow would take the last figure of `rgba(0, 0, 0, 1)` as 1 in 255, where CSS means opaque.
    rgba = re.fullmatch(r"rgba\((.*),([^,]*)\)", text.lower())
    try:
        red, green, blue, *alpha = ImageColor.getrgb(f"rgb({rgba[1]})" if rgba else name)
    except ValueError:
        red = green = blue = -1
    if not all(0 <= channel <= 255 for channel in (red, green, blue)):
        hint = 'write a name such as `navy`, or "#0072b2" in quotes'
        likely = closest(name, ImageColor.colormap, TYPO_LIKENESS)
        raise BadValue(f"`{text}` is not a colour", f"did you mean `{likely}`?" if likely else hint)
    opacity = round(parse_share(rgba[2]) * 255) if rgba else alpha[0] if alpha else 255
    return Colour(red, green, blue, opacity / 255)


def with_braces_restored(value: object) -> object:
    """YAML reads an unquoted `{title}` as a mapping."""
    if isinstance(value, dict) and list(value.values()) == [None]:
        return f"{{{next(iter(value))}}}"
    return value


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _no_text_if_blank(value: object) -> object:
    return "" if value is None else value


def _empty_if_blank(value: object) -> object:
    return {} if value is None else value


def typed_as(*json_types: str, example: Any) -> WithJsonSchema:
    """What editors should accept for a value that we parse ourselves."""
    return WithJsonSchema({"type": list(json_types), "examples": [example]})


COLOUR_KEYS = AliasChoices("colour", "color")
OneOrMany = BeforeValidator(_one_or_many)
MayBeBlank = BeforeValidator(_empty_if_blank)
LengthMm = Annotated[float, PlainValidator(parse_length_mm), typed_as("string", example="30mm")]
GapMm = Annotated[float, PlainValidator(parse_gap_mm), typed_as("string", "number", example="3mm")]
OffsetMm = Annotated[float, PlainValidator(parse_offset_mm), typed_as("string", "number", example="-1mm")]
SizeValue = Annotated[Size, PlainValidator(parse_size), typed_as("string", "array", example="63 x 88mm")]
Share = Annotated[float, PlainValidator(parse_share), typed_as("string", "number", example="45%")]
DieValue = Annotated[Die, PlainValidator(parse_die), typed_as("string", "integer", example="d6")]
ColourValue = Annotated[Colour, PlainValidator(parse_colour), typed_as("string", example="#0072b2")]
Text = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]
OptionalText = Annotated[
    str, BeforeValidator(_no_text_if_blank), WithJsonSchema({"type": ["string", "number", "boolean", "null"]})
]
Count = Annotated[int, Field(ge=0, le=999_999_999)]
