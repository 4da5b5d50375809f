"""SVG in mm. Text is drawn as outlines, because many viewers ignore embedded fonts."""

import base64
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

import svgwrite

from pnp.diagnostics import SILENT, Progress
from pnp.draw.drawing import WHITE, Drawing, GlyphRun, Group, Mark, Picture, Shape, Stroke, Use
from pnp.draw.geometry import IDENTITY, Outline, Transform, rectangle
from pnp.draw.number_text import matrix, numbers, path_data
from pnp.draw.pictures.image import Image
from pnp.draw.text.font import Font
from pnp.draw.text.shaping import placed
from pnp.export.file_names import page_file_name
from pnp.sheets.page import Page
from pnp.spec.model.values import MM_PER_PT, Colour

PICTURE_FOLDER = "pictures"
_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MITER_LIMIT = 10  # As in PDF.


def write_svgs(pages: Sequence[Page], folder: Path, *, progress: Progress = SILENT) -> list[Path]:
    """Returns every file written: the pages, then the pictures that they share."""
    pictures: dict[Path, None] = {}

    def link(image: Image) -> str:
        name = f"{PICTURE_FOLDER}/{image.digest}.{'jpg' if image.is_jpeg else 'png'}"
        if (path := folder / name) not in pictures:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(image.data)
            pictures[path] = None
        return name

    paths = [folder / page_file_name(number, len(pages), "svg") for number in range(1, len(pages) + 1)]
    for done, (page, path) in enumerate(zip(pages, paths, strict=True), 1):
        drawing = page.draw()
        paper = Shape(rectangle(drawing.box), WHITE)  # Some viewers show a dark or chequered ground.
        document = _Painter("", link).document(drawing, (paper, *drawing.marks))
        path.write_bytes((_DECLARATION + document).encode())
        progress.advance("SVG pages", done, len(pages))
    return [*paths, *pictures]


def svg_of(drawing: Drawing, id_prefix: str = "", *, link: Callable[[Image], str] | None = None) -> str:
    """On no background. Give each its own `id_prefix` when several share a web page.

    It is self-contained, unless `link` gives an address for each picture.
    """
    return _Painter(id_prefix, link or _embedded).document(drawing, drawing.marks)


def _embedded(image: Image) -> str:
    return f"data:image/{'jpeg' if image.is_jpeg else 'png'};base64,{base64.b64encode(image.data).decode()}"


class _Painter:
    def __init__(self, id_prefix: str, link: Callable[[Image], str]) -> None:
        self._id_prefix, self._link = id_prefix, link
        self._ids: dict[object, str] = {}
        self._definitions: list[Element] = []

    def document(self, drawing: Drawing, marks: Iterable[Mark]) -> str:
        """svgwrite makes the document; its many marks are added to its tree directly, which is far faster."""
        size = [f"{numbers([side])}mm" for side in drawing.size]
        svg = svgwrite.Drawing(
            size=size, viewBox=numbers(drawing.box), stroke_miterlimit=_MITER_LIMIT, debug=False
        )
        root = svg.get_xml()
        root.extend(self._elements(marks))
        root.find("defs").extend(self._definitions)
        return tostring(root, encoding="unicode")

    def _elements(self, marks: Iterable[Mark]) -> list[Element]:
        return [self._element(mark) for mark in marks]

    def _element(self, mark: Mark) -> Element:
        match mark:
            case GlyphRun():
                return self._text(mark)
            case Shape():
                return Element("path", _shape(mark))
            case Picture(image, box):
                over_the_box = Transform(
                    box.width_mm / image.width_px, 0, 0, box.height_mm / image.height_px, *box[:2]
                )
                return _use(self._defined(image.digest, lambda: self._image(image)), over_the_box)
            case Use(drawing, transform):
                return _use(
                    self._defined(drawing.digest, lambda: self._group(Group(drawing.marks))), transform
                )
            case Group():
                return self._group(mark)

    def _group(self, group: Group) -> Element:
        element = Element("g", _transformed(group.transform))
        if (clip := group.clip) is not None:
            element.set("clip-path", f"url({self._defined(clip, lambda: _clip_path(clip))})")
        element.extend(self._elements(group.marks))
        return element

    def _image(self, image: Image) -> Element:
        size = {"width": str(image.width_px), "height": str(image.height_px)}
        return Element("image", {"xlink:href": self._link(image), **size})

    def _text(self, run: GlyphRun) -> Element:
        unit_mm = run.size_pt * MM_PER_PT / run.font.units_per_em
        at = f"translate({numbers((run.x_mm, run.y_mm))}) scale({numbers((unit_mm, -unit_mm), 9)})"
        label = _NOT_IN_XML.sub("", run.text)
        element = Element("g", {"aria-label": label, "transform": at, **_paint("fill", run.colour)})
        for glyph, x, y in placed(run.words):
            if run.font.outline(glyph.id):
                place = {"x": str(x), "y": str(y)} if y else {"x": str(x)}
                SubElement(element, "use", {"xlink:href": self._glyph(run.font, glyph.id), **place})
        return element

    def _glyph(self, font: Font, glyph_id: int) -> str:
        key = font.digest, glyph_id
        return self._ids.get(key) or self._defined(
            key, lambda: Element("path", d=_glyph_path(font, glyph_id))
        )

    def _defined(self, key: object, make: Callable[[], Element]) -> str:
        if key not in self._ids:
            element = make()
            element.set("id", name := f"{self._id_prefix}_{len(self._ids):x}")
            self._ids[key] = f"#{name}"
            self._definitions.append(element)
        return self._ids[key]


def _use(target: str, transform: Transform) -> Element:
    return Element("use", {"xlink:href": target, **_transformed(transform)})


@lru_cache(maxsize=2048)  # The pages of a map repeat the same few textures.
def _transformed(transform: Transform) -> dict[str, str]:
    return {} if transform == IDENTITY else {"transform": f"matrix({matrix(transform)})"}


def _clip_path(outline: Outline) -> Element:
    element = Element("clipPath")
    SubElement(element, "path", d=path_data(outline))
    return element


@lru_cache(maxsize=512)
def _shape(shape: Shape) -> dict[str, str]:
    attributes = {
        "d": path_data(shape.outline),
        **(_paint("fill", shape.fill) if shape.fill else {"fill": "none"}),
    }
    if shape.even_odd:
        attributes["fill-rule"] = "evenodd"
    return attributes | _pen(shape.stroke) if shape.stroke else attributes


def _pen(stroke: Stroke) -> dict[str, str]:
    attributes = _paint("stroke", stroke.colour) | {"stroke-width": numbers([stroke.width_mm])}
    if stroke.cap != "butt":
        attributes["stroke-linecap"] = stroke.cap
    if stroke.join != "miter":
        attributes["stroke-linejoin"] = stroke.join
    if stroke.dash_mm:
        attributes["stroke-dasharray"] = numbers(stroke.dash_mm)
    return attributes


def _paint(what: str, colour: Colour) -> dict[str, str]:
    return {what: colour.hex} | (
        {} if colour.opacity == 1 else {f"{what}-opacity": numbers([colour.opacity])}
    )


@lru_cache(maxsize=2048)
def _glyph_path(font: Font, glyph_id: int) -> str:
    return path_data(font.outline(glyph_id), decimals=1)
