"""Drawings to PDF operators. They are written as text directly: a large deck has millions of them."""

import itertools
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from pnp.draw.drawing import Drawing, GlyphRun, Group, Mark, Picture, Shape, Stroke, Use
from pnp.draw.geometry import IDENTITY, Outline, Transform
from pnp.draw.number_text import matrix, numbers, outline_text
from pnp.draw.pictures.image import Image
from pnp.draw.text.font import Font
from pnp.draw.text.shaping import placed
from pnp.export.pdf.fonts import EmbeddedFont
from pnp.spec.model.values import MM_PER_PT, Colour

_OPERATORS = {"M": "# # m\n", "L": "# # l\n", "C": "# # # # # # c\n", "Z": "h\n"}
_HAS_SILENT_GLYPHS = attrgetter("has_silent_glyphs")
_MAX_INLINE_BYTES = 4000  # A longer Drawing is a form from its first use, so that it is never stored twice.
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


class Opacity(NamedTuple):
    fill: float
    stroke: float


class Resource(NamedTuple):
    kind: Literal["Font", "XObject", "ExtGState"]
    name: str


class Content:
    """One Drawing's operators. Whether it `is_form`, or is written in place, is known at the page's end."""

    __slots__ = ("is_form", "name", "parts", "resources")

    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: list[str | Content] = []
        self.resources: tuple[Resource, ...] = ()
        self.is_form = False


class Encoder:
    """Encodes pages one by one, and gathers what they refer to.

    A short Drawing is written into its page and forgotten. If it comes again, it becomes a form.
    """

    def __init__(self) -> None:
        self.fonts: dict[str, tuple[Resource, EmbeddedFont]] = {}
        self.images: dict[Resource, Image] = {}
        self.opacities: dict[Resource, Opacity] = {}
        self._resources: dict[tuple[str, object], Resource] = {}
        self._used: dict[str, Content] = {}
        self._forms: dict[str, Content] = {}
        self._used_once: set[str] = set()

    def page(self, drawing: Drawing) -> Content:
        content = self._content(drawing)
        for digest, used in self._used.items():
            if not used.is_form:
                self._used_once.add(digest)
            else:
                self._forms[digest] = used
        self._used.clear()
        return content

    def _content(self, drawing: Drawing, name: str = "") -> Content:
        painter = _Painter(self)
        painter.paint(drawing.marks)
        content = Content(name)
        for is_text, parts in itertools.groupby(painter.parts, lambda part: isinstance(part, str)):
            stretch = list(parts)
            content.parts += ["".join(map(str, stretch))] if is_text else stretch
        content.resources = tuple(painter.resources)
        return content

    def used(self, drawing: Drawing) -> Content:
        digest = drawing.digest
        if (content := self._forms.get(digest) or self._used.get(digest)) is None:
            content = self._used[digest] = self._content(drawing, f"D{digest}")
            is_long = sum(len(part) for part in content.parts if isinstance(part, str)) > _MAX_INLINE_BYTES
            content.is_form = is_long or digest in self._used_once
        else:
            content.is_form = True
        return content

    def font(self, font: Font) -> tuple[Resource, EmbeddedFont]:
        if font.digest not in self.fonts:
            self.fonts[font.digest] = self._resource("Font", font.digest), EmbeddedFont(font)
        return self.fonts[font.digest]

    def image(self, image: Image) -> Resource:
        resource = self._resource("XObject", image.original or image.digest)
        if image.width_px > self.images.setdefault(resource, image).width_px:
            self.images[resource] = image
        return resource

    def opacity(self, opacity: Opacity) -> Resource:
        resource = self._resource("ExtGState", opacity)
        self.opacities[resource] = opacity
        return resource

    def _resource(self, kind: Literal["Font", "XObject", "ExtGState"], key: object) -> Resource:
        if (kind, key) not in self._resources:
            self._resources[kind, key] = Resource(kind, f"{kind[0]}{len(self._resources)}")
        return self._resources[kind, key]


class _Painter:
    """Every mark sets its own colours and leaves opacity and dashes as it found them, so any may follow."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.parts: list[str | Content] = []
        self.resources: dict[Resource, None] = {}

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            match mark:
                case GlyphRun():
                    self._text(mark)
                case Shape():
                    self._shape(mark)
                case Picture():
                    self._picture(mark)
                case Use():
                    self.parts += (
                        f"q {_transformed(mark.transform)}",
                        self._encoder.used(mark.drawing),
                        "Q\n",
                    )
                case Group():
                    self._group(mark)

    def _group(self, group: Group) -> None:
        if group.clip == ():
            return
        clip = f"{_path(group.clip)}W n\n" if group.clip else ""
        self.parts.append(f"q {_transformed(group.transform)}{clip}")
        self.paint(group.marks)
        self.parts.append("Q\n")

    def _shape(self, shape: Shape) -> None:
        stroke_opacity = shape.stroke.colour.opacity if shape.stroke else 1
        if shape.fill and stroke_opacity != 1:  # Painted in one go, the line would knock the fill out.
            self._shape(shape._replace(stroke=None))
            shape = shape._replace(fill=None)
        self._append(_painted(shape), shape.fill.opacity if shape.fill else 1, stroke_opacity)

    def _text(self, run: GlyphRun) -> None:
        font, size_pt, colour, x_mm, y_mm, words = run
        resource, embedded = self._encoder.font(font)
        self.resources[resource] = None
        shown = "".join(map(embedded.__getitem__, words)).replace("><", "")
        self._append(
            f"{_text_start(resource.name, size_pt, colour, x_mm, y_mm)}[{shown}]TJ ET\n", colour.opacity
        )
        if any(map(_HAS_SILENT_GLYPHS, words)):
            self._silent_glyphs(run)

    def _silent_glyphs(self, run: GlyphRun) -> None:
        """Accents and other glyphs that stand for no text of their own."""
        unit_mm = run.size_pt * MM_PER_PT / run.font.units_per_em
        for glyph, x, y in placed(run.words):
            if not glyph.text:
                at = Transform(unit_mm, 0, 0, -unit_mm, run.x_mm + x * unit_mm, run.y_mm - y * unit_mm)
                self._group(Group((Shape(run.font.outline(glyph.id), run.colour),), at))

    def _picture(self, picture: Picture) -> None:
        resource = self._encoder.image(picture.image)
        self.resources[resource] = None
        box = picture.box
        over_the_box = Transform(box.width_mm, 0, 0, -box.height_mm, box.x_mm, box.bottom_mm)
        self.parts.append(f"q {_transformed(over_the_box)}/{resource.name} Do Q\n")

    def _append(self, operators: str, fill_opacity: float, stroke_opacity: float = 1) -> None:
        if fill_opacity != 1 or stroke_opacity != 1:
            resource = self._encoder.opacity(Opacity(round(fill_opacity, 3), round(stroke_opacity, 3)))
            self.resources[resource] = None
            operators = f"q /{resource.name} gs {operators}Q\n"
        self.parts.append(operators)


@lru_cache(maxsize=256)
def _transformed(transform: Transform) -> str:
    return "" if transform == IDENTITY else f"{matrix(transform)} cm\n"


@lru_cache(maxsize=256)
def _text_start(font_name: str, size_pt: float, colour: Colour, x_mm: float, y_mm: float) -> str:
    return f"{_rgb(colour)} rg BT/{font_name} 1 Tf {_sized(size_pt)} {x_mm:.3f} {y_mm:.3f} Tm"


@lru_cache(maxsize=256)
def _sized(size_pt: float) -> str:
    return matrix((size_pt * MM_PER_PT, 0, 0, -size_pt * MM_PER_PT))


@lru_cache(maxsize=512)  # Every card of a deck has the same frame.
def _painted(shape: Shape) -> str:
    outline, fill, stroke, even_odd = shape
    if stroke and stroke.width_mm <= 0:  # PDF would draw a hairline, and SVG nothing.
        stroke = None
    if not outline or not (fill or stroke):
        return ""
    state = (f"{_rgb(fill)} rg " if fill else "") + (_pen(stroke) if stroke else "")
    operator = ("B" if stroke else "f") + "*" * even_odd if fill else "S"
    return f"{state}{_path(outline)}{operator}\n" + ("[]0 d\n" if stroke and stroke.dash_mm else "")


@lru_cache(maxsize=256)
def _pen(stroke: Stroke) -> str:
    dash = f"[{numbers(stroke.dash_mm)}]0 d " if any(stroke.dash_mm) else ""
    ends = f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
    return f"{_rgb(stroke.colour)} RG {numbers([stroke.width_mm])} w {ends} {dash}"


@lru_cache(maxsize=256)
def _rgb(colour: Colour) -> str:
    return numbers([channel / 255 for channel in colour[:3]], 4)


@lru_cache(maxsize=64)
def _path(outline: Outline) -> str:
    return outline_text(outline, _OPERATORS)
