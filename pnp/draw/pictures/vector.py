"""Reads SVG art. resvg draws it, since it gets masks, patterns and filters right; it sees no other file."""

import base64
import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

import PIL.Image

from pnp.draw.pictures.image import Image, digest_of
from pnp.draw.pictures.raster import raster_image, raster_size_px
from pnp.draw.pictures.svg_element import keep_only
from pnp.files import bundled
from pnp.spec.reading.assets import BadAsset

MAX_TAGS = 200_000
_SVG = "{http://www.w3.org/2000/svg}"
_PX_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
# resvg would try `#/../name`, or `data:` without its comma, as a path.
_SELF_CONTAINED = re.compile(r"#[^/\\]*$|data:(?!image/svg)[^,]*;\s*base64,")
_FONT = "Fira Sans"
_PROBE_PX = 600
_NOT_AS_DRAWN = {
    "text": f"has text, which is drawn in {_FONT}",
    "flowRoot": "has flowed text, which is left out",
    "foreignObject": "has HTML in it, which is left out",
}
_COMPUTED_COLOUR = re.compile(rb"(fill|stroke|stop-color)\s*[:=][\s\"']*(var|light-dark)\(")


class Caveat(NamedTuple):
    """Something that will not look as it did in the designer's editor."""

    cause: str
    hint: str


def looks_like_svg(data: bytes) -> bool:
    return data[:1000].translate(None, b"\0\xef\xbb\xbf\xff\xfe").lstrip().startswith(b"<")


class VectorArt:
    """An SVG file, or the one element of it that has the id `element`."""

    def __init__(self, data: bytes, name: str, element: str = "") -> None:
        self._name, self._digest = name, digest_of(data + element.encode())
        self._root = self._parsed(data)
        self._refuse_links()
        is_symbol = bool(element) and keep_only(self._root, element, name)
        self.width_px, self.height_px = self._size_px()
        if element and not is_symbol:
            self._close_in(element)
        self.caveat = next(_caveats(self._root, data), None)

    def image(self, size_px: tuple[int, int]) -> Image:
        from resvg_py import svg_to_bytes

        self._root.attrib.setdefault("viewBox", f"0 0 {self.width_px} {self.height_px}")
        self._root.attrib.update(width=str(size_px[0]), height=str(size_px[1]))
        for element, attribute, target in self._links():
            if target.startswith("data:"):
                element.set(attribute, self._plain_picture(target))
        has_text = self._root.find(f".//{_SVG}text") is not None
        fonts = sorted(map(str, bundled("fonts").glob("*.ttf"))) if has_text else []
        try:
            png = svg_to_bytes(
                # Written afresh, so that resvg reads exactly what was checked.
                svg_string=ElementTree.tostring(self._root, encoding="unicode"),
                dpi=96,
                resources_dir=__file__,  # It tries an unknown `#id` as a file's name. No file holds others.
                skip_system_fonts=True,
                font_files=fonts,
                font_family=_FONT,
                serif_family=_FONT,
                sans_serif_family=_FONT,
            )
        except (ValueError, RecursionError) as error:
            raise self._unreadable(str(error)) from error
        return Image.of(PIL.Image.open(io.BytesIO(png)), original=self._digest)

    def _close_in(self, element: str) -> None:
        """Narrows the view to what is painted. It looks twice, for a small part of a large sheet."""
        view = [float(number) for number in re.findall(_NUMBER, self._root.get("viewBox", ""))]
        x, y, width, height = view if len(view) == 4 else (0, 0, self.width_px, self.height_px)
        self._root.set("preserveAspectRatio", "none")
        for margin_px in (1, 0):
            self._root.set("viewBox", f"{x} {y} {width} {height}")
            if not (painted := self.image((_PROBE_PX, _PROBE_PX)).pixels().convert("RGBA").getbbox()):
                cause = f"`{element}` draws nothing on the page of `{self._name}`"
                raise BadAsset("bad-picture", cause, "name a shape or a group that can be seen there")
            left, top = ((px - margin_px) / _PROBE_PX for px in painted[:2])
            right, bottom = ((px + margin_px) / _PROBE_PX for px in painted[2:])
            x, y, width, height = (
                x + left * width,
                y + top * height,
                (right - left) * width,
                (bottom - top) * height,
            )
        self._root.set("viewBox", f"{x} {y} {width} {height}")
        self.width_px, self.height_px = width, height

    def _parsed(self, data: bytes) -> ElementTree.Element:
        if data.count(b"<") > MAX_TAGS:
            cause = f"`{self._name}` holds more than {MAX_TAGS:,} XML tags"
            raise BadAsset("too-large", cause, "export it as PNG")
        try:
            root = ElementTree.fromstring(data.lstrip())
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise self._unreadable(str(error)) from error
        if _local(root.tag) != "svg":
            raise self._unreadable(f"it starts with <{_local(root.tag)}>")
        for element in root.iter():
            if not element.tag.startswith("{"):  # SVG copied from a web page has no namespace.
                element.tag = _SVG + element.tag
        return root

    def _links(self) -> Iterator[tuple[ElementTree.Element, str, str]]:
        for element in self._root.iter():
            for attribute, target in element.items():
                if target and _local(attribute) == "href" and _local(element.tag) != "a":
                    yield element, attribute, target

    def _refuse_links(self) -> None:
        for _, _, target in self._links():
            if not _SELF_CONTAINED.match(target):
                cause = f"`{self._name}` links to `{target[:60]}`, and SVG art may not use other files"
                raise BadAsset("svg-link", cause, "embed it as PNG or JPEG, or export the whole as PNG")

    def _plain_picture(self, address: str) -> str:
        """resvg leaves out a mislabelled or damaged picture without a word, garbles CMYK and has no limit."""
        try:
            # Padding may be missing, and more than enough does no harm.
            data = base64.b64decode(unquote(address.partition(",")[2]) + "==")
            image = raster_image(data, self._name, raster_size_px(data, self._name))
        except (ValueError, BadAsset) as error:
            if isinstance(error, BadAsset) and error.code == "too-large":
                raise
            raise self._unreadable("a picture inside it is damaged, or of an unknown kind") from error
        return (
            f"data:image/{'jpeg' if image.is_jpeg else 'png'};base64,{base64.b64encode(image.data).decode()}"
        )

    def _size_px(self) -> tuple[float, float]:
        width, height = (_length_px(self._root.get(side, "")) for side in ("width", "height"))
        if width > 0 and height > 0:
            return width, height
        view = [float(number) for number in re.findall(_NUMBER, self._root.get("viewBox", ""))]
        if len(view) != 4 or min(view[2:]) <= 0:
            raise self._unreadable("it has neither a viewBox nor a width and height")
        return view[2], view[3]

    def _unreadable(self, why: str) -> BadAsset:
        cause = f"`{self._name}` cannot be read as SVG: {why}"
        return BadAsset("bad-picture", cause, "save it again as plain SVG, or export it as PNG")


def _caveats(root: ElementTree.Element, data: bytes) -> Iterator[Caveat]:
    """Inkscape leaves empty text about, and Illustrator an empty `foreignObject`: those are no loss."""
    for tag, cause in _NOT_AS_DRAWN.items():
        if any(words.strip() for element in root.iter(_SVG + tag) for words in element.itertext()):
            yield Caveat(cause, "convert the text to paths in your editor, or export it as PNG")
    if _COMPUTED_COLOUR.search(data):
        cause = "takes colours from CSS `var()` or `light-dark()`, which are not followed"
        yield Caveat(cause, "give it plain colours, or export it as PNG")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _length_px(typed: str) -> float:
    """Zero for a percentage, which leaves the size to the viewBox."""
    match = re.fullmatch(rf"({_NUMBER})\s*([a-z]*)", typed.strip()[:40])
    return float(match[1]) * _PX_PER_UNIT.get(match[2], 0) if match else 0
