"""The Drawing: what every exporter paints. Lengths are mm from the top left."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from pnp.diagnostics import Finding
from pnp.draw.geometry import IDENTITY, Box, Outline, Transform
from pnp.draw.number_text import numbers, path_data
from pnp.spec.model.values import MM_PER_PT, Colour, Size

if TYPE_CHECKING:
    from pnp.draw.pictures.image import Image
    from pnp.draw.text.font import Font
    from pnp.draw.text.shaping import Word

BLACK = Colour(0, 0, 0)
WHITE = Colour(255, 255, 255)
_LOOK = attrgetter("look")


class Stroke(NamedTuple):
    """The pen that a line is drawn with."""

    colour: Colour
    width_mm: float
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "round"
    dash_mm: tuple[float, ...] = ()


class Shape(NamedTuple):
    """An outline, filled or stroked or both."""

    outline: Outline
    fill: Colour | None = None
    stroke: Stroke | None = None
    even_odd: bool = False


class GlyphRun(NamedTuple):
    """Shaped words in one font, left to right from (x_mm, y_mm) on the baseline."""

    font: "Font"
    size_pt: float
    colour: Colour
    x_mm: float
    y_mm: float
    words: "tuple[Word, ...]"

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)

    @property
    def width_mm(self) -> float:
        return sum(word.advance_em for word in self.words) * self.size_pt * MM_PER_PT


class Picture(NamedTuple):
    """A raster image stretched over a box."""

    image: "Image"
    box: Box


class Group(NamedTuple):
    """Marks that are moved or clipped together.

    `clip` is in the coordinates of `marks`, before `transform`. Low ink leaves out an ornament.
    """

    marks: "tuple[Mark, ...]"
    transform: Transform = IDENTITY
    clip: Outline | None = None
    is_ornament: bool = False


class Use(NamedTuple):
    """A whole Drawing, which exporters store once however often it is used. It is not clipped."""

    drawing: "Drawing"
    transform: Transform = IDENTITY


Mark = Shape | GlyphRun | Picture | Group | Use


def ornament(*marks: Mark) -> Group:
    """Marks that are only for show: nothing in play or assembly depends on them."""
    return Group(marks, is_ornament=True)


@dataclass(frozen=True, eq=False, repr=False)
class Drawing:
    """A picture of a known size, as a list of marks.

    Marks may run past the size, as bleed. `findings` tells what went wrong, such as overflowing text.
    """

    width_mm: float
    height_mm: float
    marks: tuple[Mark, ...]
    findings: tuple[Finding, ...] = ()

    @property
    def size(self) -> Size:
        return Size(self.width_mm, self.height_mm)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width_mm, self.height_mm)

    @cached_property
    def digest(self) -> str:
        """Changes when the look does, and not with the last digits of a float."""
        look = _numbers(self.box) + "".join(map(_look, self.marks))
        return hashlib.blake2b(look.encode(), digest_size=6).hexdigest()

    def __repr__(self) -> str:
        return f"Drawing({self.digest})"


def _look(mark: Mark) -> str:
    if isinstance(mark, GlyphRun):
        return f"{_run_look(mark[:-1])} {''.join(map(_LOOK, mark.words))})"
    if isinstance(mark, Shape):
        return _shape_look(mark)
    if isinstance(mark, Picture):
        return f"P({mark.image.digest} {_numbers(mark.box)})"
    if isinstance(mark, Use):
        return f"U({mark.drawing.digest} {_numbers(mark.transform)})"
    clip_look = "" if mark.clip is None else _shape_look(Shape(mark.clip))
    return f"G({_numbers(mark.transform)} {clip_look} {''.join(map(_look, mark.marks))})"


@lru_cache(maxsize=512)  # The cards of a deck have most of their shapes, colours and boxes in common.
def _shape_look(shape: Shape) -> str:
    outline, fill, stroke, even_odd = shape
    pen = (
        stroke and f"{stroke.cap} {stroke.join} {numbers((*stroke.colour, stroke.width_mm, *stroke.dash_mm))}"
    )
    return f"S({path_data(outline)}, {fill and _numbers(fill)}, {pen}, {even_odd})"


@lru_cache(maxsize=512)
def _run_look(start: "tuple[Font, float, Colour, float, float]") -> str:
    font, size_pt, colour, x_mm, y_mm = start
    return f"T({font.digest} {_numbers(colour)} {numbers((size_pt, x_mm, y_mm))}"


@lru_cache(maxsize=512)
def _numbers(values: tuple[float, ...]) -> str:
    return numbers(values, 5)
