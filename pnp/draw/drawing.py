"""The Drawing: what every exporter paints. Lengths are mm from the top left."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from pnp.diagnostics import Finding
from pnp.draw.geometry import IDENTITY, Box, Outline, Transform
from pnp.spec.values import MM_PER_PT, Colour

if TYPE_CHECKING:
    from pnp.draw.pictures.image import Image
    from pnp.draw.text.font import Font
    from pnp.draw.text.shaping import Word

BLACK = Colour(0, 0, 0)
WHITE = Colour(255, 255, 255)


class Stroke(NamedTuple):
    colour: Colour
    width_mm: float
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "round"
    dash_mm: tuple[float, ...] = ()


class Shape(NamedTuple):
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

    def __repr__(self) -> str:
        """Short, since a deck's digests are mostly made of these."""
        looks = "".join([word.look for word in self.words])
        at = f"{self.x_mm:.3f} {self.y_mm:.3f}"
        return f"GlyphRun({self.font.digest} {self.size_pt:g} {self.colour[:]} {at} {looks})"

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
    """`clip` is in the coordinates of `marks`, before `transform`."""

    marks: "tuple[Mark, ...]"
    transform: Transform = IDENTITY
    clip: Outline | None = None


class Use(NamedTuple):
    """A whole Drawing, which exporters store once however often it is used. It is not clipped."""

    drawing: "Drawing"
    transform: Transform = IDENTITY


Mark = Shape | GlyphRun | Picture | Group | Use


@dataclass(frozen=True, eq=False, repr=False)
class Drawing:
    """Marks may run past the size, as bleed. `findings` tells what went wrong, such as overflowing text."""

    width_mm: float
    height_mm: float
    marks: tuple[Mark, ...]
    findings: tuple[Finding, ...] = ()

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width_mm, self.height_mm)

    @cached_property
    def digest(self) -> str:
        """Changes when the look does. Fonts and images take part through a `repr` of their content."""
        look = repr((self.width_mm, self.height_mm, self.marks))
        return hashlib.blake2b(look.encode(), digest_size=6).hexdigest()

    def __repr__(self) -> str:
        return f"Drawing({self.digest})"
