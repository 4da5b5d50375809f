"""Reads what a layer is painted with: colours, tints, gradients, shadows and the outlines of letters."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from pnp.spec.model.values import BadValue, Colour, parse_colour, parse_offset_mm

MAX_GRADIENT_COLOURS = 8
MAX_EFFECT_MM = 20
DIRECTIONS = ("down", "across", "diagonally", "outwards")
_WHITE = Colour(255, 255, 255)
_LENGTH = re.compile(r"[-+]?[\d.]+(?:mm|cm|in|pt)?", re.IGNORECASE)


class Gradient(NamedTuple):
    """Colours that blend into each other at even steps, in one of `DIRECTIONS`."""

    colours: tuple[Colour, ...]
    direction: str = DIRECTIONS[0]

    def at(self, share: float) -> Colour:
        """A clear colour takes its neighbour's hue, so that a fade does not pass through grey."""
        steps = len(self.colours) - 1
        index = min(int(share * steps), steps - 1)
        (first, second), along = self.colours[index : index + 2], share * steps - index
        opacity = first.opacity + (second.opacity - first.opacity) * along
        weight = second.opacity * along / opacity if opacity else float(second.opacity > 0)
        return first.mixed(second, weight)._replace(opacity=opacity)


class Shadow(NamedTuple):
    colour: Colour
    right_mm: float
    down_mm: float
    blur_mm: float


class Halo(NamedTuple):
    """A line round the outside of letters."""

    colour: Colour
    width_mm: float


@lru_cache(maxsize=1024)
def parse_paint(text: str) -> Colour | None:
    """A colour, a tint such as `navy 20%`, or nothing for `none` or a blank."""
    name, percent = text.strip(), 100
    if " to " in name:
        raise BadValue(f"`{name}` is a gradient", "only `fill`, `background` and a text's `colour` take one")
    if match := re.fullmatch(r"(.*)(?<!\S)(\d{1,2}|100)%", name):
        name, percent = match[1].strip(), int(match[2])
    return None if name.lower() in ("", "none") else parse_colour(name).mixed(_WHITE, 1 - percent / 100)


@lru_cache(maxsize=1024)
def parse_fill(text: str) -> Colour | Gradient | None:
    """A paint, or a gradient such as `navy to gold 20% across`."""
    if " to " not in text:
        return parse_paint(text)
    start, _, last = text.rstrip().rpartition(" ")
    start, direction = (
        (start.rstrip(", "), last.lower()) if last.lower() in DIRECTIONS else (text, DIRECTIONS[0])
    )
    if len(stops := f"{start} ".split(" to ")) > MAX_GRADIENT_COLOURS:
        raise BadValue(f"this gradient has {len(stops)} colours", f"the most is {MAX_GRADIENT_COLOURS}")
    try:
        colours = tuple(parse_paint(stop) or _WHITE._replace(opacity=0) for stop in stops)
    except BadValue as fault:
        endings = ", ".join(f"`{word}`" for word in DIRECTIONS)
        hint = f"write one such as `navy to gold`, and then any one of {endings}"
        raise BadValue(fault.cause, hint if " " in stops[-1].strip() else fault.hint) from fault
    return Gradient(colours, direction)


def flat(fill: Colour | Gradient | None) -> Colour | None:
    """The one colour that stands for a fill where a gradient cannot be shown."""
    return fill.at(0.5) if isinstance(fill, Gradient) else fill


@lru_cache(maxsize=256)
def parse_shadow(text: str) -> Shadow | None:
    """A colour, then how far right, how far down and how blurred: `black 0.5mm 0.5mm 1mm`."""
    colour, lengths = _colour_and_lengths(text, 3, "black 0.5mm")
    right_mm = lengths[0] if lengths else 0.4
    return colour and Shadow(colour, right_mm, lengths[1] if lengths[1:] else right_mm, abs(sum(lengths[2:])))


@lru_cache(maxsize=256)
def parse_halo(text: str) -> Halo | None:
    """A colour, then a width: `black 0.3mm`."""
    colour, lengths = _colour_and_lengths(text, 1, "black 0.3mm")
    return colour and Halo(colour, abs(lengths[0]) if lengths else 0.3)


def _colour_and_lengths(text: str, most: int, example: str) -> tuple[Colour | None, list[float]]:
    """The lengths may come first instead, as CSS has them."""
    words = re.findall(r"(?:\([^)]*\)|\S)+", text)
    lengths = [parse_offset_mm(word) for word in words if _LENGTH.fullmatch(word)]
    if len(lengths) > most or any(abs(length) > MAX_EFFECT_MM for length in lengths):
        raise BadValue(
            f"`{text}` has too many lengths, or one over {MAX_EFFECT_MM}mm", f"write one such as `{example}`"
        )
    return parse_paint(" ".join(word for word in words if not _LENGTH.fullmatch(word))), lengths


def _checked_by(parse: Callable[[str], object]) -> AfterValidator:
    """What quotes a field can be checked only when an item is at hand."""

    def checked(text: str) -> str:
        if "{" not in text:
            parse(text)
        return text

    return AfterValidator(checked)


Paint = Annotated[str, _checked_by(parse_paint)]
Fill = Annotated[str, _checked_by(parse_fill)]
ShadowValue = Annotated[str, _checked_by(parse_shadow)]
HaloValue = Annotated[str, _checked_by(parse_halo)]
