"""Puts a designer's picture in a box, at no more pixels than printing needs."""

import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Finding, Place, Severity
from pnp.draw.drawing import Group, Mark, Picture
from pnp.draw.geometry import Box, rectangle
from pnp.draw.pictures.framing import Framing
from pnp.draw.pictures.image import Image
from pnp.draw.pictures.own_bleed import usual_bleed_mm
from pnp.spec.model.templates import split_element
from pnp.spec.model.values import MM_PER_INCH, Size
from pnp.spec.reading.assets import Asset, AssetFinder, BadAsset

MAX_PICTURE_BYTES = 200_000_000
LOWEST_GOOD_DPI = 150
PRINT_DPI = 300
_WORTH_REDUCING_DPI = 375
_VECTOR_DPI = 600  # Sharp edges show pixels sooner than photographs do.
_MAX_VECTOR_PIXELS = 25_000_000
_WHOLE = Framing()


class _Fault(NamedTuple):
    severity: Severity
    code: str
    cause: str
    hint: str


class PlacedPicture(NamedTuple):
    """A picture in its box, ready to draw.

    `box` is what it covers. One that cannot be used has no marks, and an error among its findings.
    """

    marks: tuple[Mark, ...]
    box: Box
    faults: tuple[_Fault, ...] = ()

    @property
    def is_sound(self) -> bool:
        return not self.faults

    def findings(self, place: Place, what: str) -> tuple[Finding, ...]:
        """Tells what is wrong with it.

        `what` names the use for its author, such as "the `art` of card `Moth`".
        """
        return tuple(
            place.finding(severity, code, f"{what}: {cause}", hint)
            for severity, code, cause, hint in self.faults
        )


class _Source(NamedTuple):
    asset: Asset
    width_px: float
    height_px: float
    is_vector: bool
    caveat: tuple[str, str] | None = None
    element: str = ""


class PictureLibrary:
    """The pictures of one build. Names are paths from `folder`; `art.svg#id` is one element."""

    def __init__(self, folder: Path) -> None:
        self._finder = AssetFinder(folder)
        self._placed: dict[tuple[str, Box, Framing], PlacedPicture] = {}

    def aspect(self, name: str) -> float:
        """Width over height. Raises BadAsset."""
        source = self._source(name)
        return source.width_px / source.height_px

    def own_bleed_mm(self, name: str, face: Size) -> float:
        """The usual bleed that a picture is seen to carry round such a face, or 0. Raises BadAsset."""
        source = self._source(name)
        return usual_bleed_mm((source.width_px, source.height_px), face)

    def _source(self, name: str) -> _Source:
        file, element = split_element(name)
        return _source(self._finder.find(file), element)

    def place(self, name: str, box: Box, framing: Framing = _WHOLE) -> PlacedPicture:
        key = name, box, framing
        if key not in self._placed:
            try:
                self._placed[key] = _placed(self._source(name), box, framing)
            except BadAsset as bad:
                self._placed[key] = PlacedPicture((), box, (_Fault("error", bad.code, bad.cause, bad.hint),))
        return self._placed[key]


def _placed(source: _Source, box: Box, framing: Framing) -> PlacedPicture:
    if min(box.width_mm, box.height_mm) <= 0:
        return PlacedPicture((), box)
    whole, shown = framing.boxes(source.width_px / source.height_px, box)
    dpi = MM_PER_INCH * min(source.width_px / whole.width_mm, source.height_px / whole.height_mm)
    fills_corners = (
        framing.fills_corners and min(shown.width_mm / box.width_mm, shown.height_mm / box.height_mm) > 0.98
    )
    mark: Mark = Picture(_image(source, _size_to_store_px(source, dpi), fills_corners), whole)
    if not all(map(math.isclose, whole.size, shown.size)):
        mark = Group((mark,), clip=rectangle(shown))
    return PlacedPicture((mark,), shown, _warnings(source, dpi))


def _size_to_store_px(source: _Source, dpi: float) -> tuple[int, int]:
    if source.is_vector:
        factor = min(_VECTOR_DPI / dpi, math.sqrt(_MAX_VECTOR_PIXELS / source.width_px / source.height_px))
    else:
        factor = PRINT_DPI / dpi if dpi > _WORTH_REDUCING_DPI else 1
    return max(1, round(source.width_px * factor)), max(1, round(source.height_px * factor))


def _warnings(source: _Source, dpi: float) -> tuple[_Fault, ...]:
    name = source.asset.name
    if source.caveat:
        cause, hint = source.caveat
        return (_Fault("warning", "svg-text", f"`{name}` {cause}", hint),)
    if not source.is_vector and round(dpi) < LOWEST_GOOD_DPI:
        wanted = " x ".join(
            str(math.ceil(side * PRINT_DPI / dpi)) for side in (source.width_px, source.height_px)
        )
        hint = f"use a larger picture ({wanted} pixels gives {PRINT_DPI} dpi), or print it smaller"
        return (
            _Fault("warning", "low-dpi", f"`{name}` prints at {dpi:.0f} dpi and will look blurred", hint),
        )
    return ()


# The readers are imported on use, so that a game without pictures does not wait for them.
@lru_cache(maxsize=4096)
def _source(asset: Asset, element: str) -> _Source:
    from pnp.draw.pictures import raster, vector

    data = asset.read(MAX_PICTURE_BYTES)
    if vector.looks_like_svg(data):
        art = vector.VectorArt(data, asset.name, element)
        return _Source(asset, art.width_px, art.height_px, True, art.caveat, element)
    return _Source(asset, *raster.raster_size_px(data, asset.name), False)


@lru_cache(maxsize=64)
def _image(source: _Source, size_px: tuple[int, int], fills_corners: bool) -> Image:
    from pnp.draw.pictures import corners, raster, vector

    data, name = source.asset.read(MAX_PICTURE_BYTES), source.asset.name
    image = (
        vector.VectorArt(data, name, source.element).image(size_px)
        if source.is_vector
        else raster.raster_image(data, name, size_px)
    )
    return corners.with_corners_filled(image) if fills_corners else image
