"""A whole sheet as a few pixels. A browser takes far longer to lay out its thousands of shapes."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from pnp.draw.drawing import Drawing, Group, Mark, Picture, Use
from pnp.draw.geometry import Transform
from pnp.draw.pictures.image import Image

if TYPE_CHECKING:
    import PIL.Image

_MIN_WIDTH_PX, _MAX_WIDTH_PX = 420, 1000
_MAX_SHEETS = 24
_MAX_PHOTOGRAPHS = 200


class _Patch(NamedTuple):
    """The part of a transparent layer that has anything on it."""

    pixels: "PIL.Image.Image"
    corner_px: tuple[int, int]


class Thumbnails:
    """Remembers what is slow to paint, so that an edit costs only the sheets that it touches."""

    def __init__(self) -> None:
        self._bodies: LRUCache[tuple[str, int], PIL.Image.Image] = LRUCache(_MAX_SHEETS)
        self._footers: LRUCache[tuple[str, int], _Patch] = LRUCache(_MAX_SHEETS)
        self._photographs: LRUCache[tuple[str, int], Image] = LRUCache(_MAX_PHOTOGRAPHS)

    def of(self, sheet: Drawing, width_px: int) -> Image:
        """The sheet as a JPEG. Its last mark is kept apart: that is the footer, which counts the pages."""
        from pnp.export.png import rasterise

        px_per_mm = min(max(width_px, _MIN_WIDTH_PX), _MAX_WIDTH_PX) / max(
            sheet.width_mm, sheet.height_mm / 2
        )
        width_px, height_px = (max(1, round(side_mm * px_per_mm)) for side_mm in sheet.size)
        body, last = (replace(sheet, marks=marks) for marks in (sheet.marks[:-1], sheet.marks[-1:]))
        if (key := (body.digest, width_px)) not in self._bodies:
            self._bodies[key] = rasterise(self._lightened(body, px_per_mm), width_px, height_px)
        pixels = self._bodies[key].copy()
        if (key := (last.digest, width_px)) not in self._footers:
            layer = rasterise(last, width_px, height_px, transparent=True)
            inked = layer.getbbox() or (0, 0, 1, 1)
            self._footers[key] = _Patch(layer.crop(inked), inked[:2])
        footer = self._footers[key]
        pixels.paste(footer.pixels, footer.corner_px, mask=footer.pixels)
        return Image.of(pixels, lossy=True)

    def _lightened(self, sheet: Drawing, px_per_mm: float) -> Drawing:
        """With each photograph reduced to about the pixels that it will cover."""
        shared: dict[tuple[Drawing, float], Drawing] = {}

        def whole(drawing: Drawing, scale: float) -> Drawing:
            if (drawing, scale) not in shared:
                marks = tuple(one(mark, scale) for mark in drawing.marks)
                shared[drawing, scale] = drawing if marks == drawing.marks else replace(drawing, marks=marks)
            return shared[drawing, scale]

        def one(mark: Mark, scale: float) -> Mark:
            match mark:
                case Picture(image, box):
                    return Picture(self._reduced(image, box.width_mm * scale, box.height_mm * scale), box)
                case Group(marks, transform):
                    inner = scale * _magnification(transform)
                    return mark._replace(marks=tuple(one(part, inner) for part in marks))
                case Use(drawing, transform):
                    return Use(whole(drawing, scale * _magnification(transform)), transform)
            return mark

        return whole(sheet, px_per_mm)

    def _reduced(self, image: Image, width_px: float, height_px: float) -> Image:
        factor = int(min(image.width_px / max(width_px, 1), image.height_px / max(height_px, 1)))
        if factor < 2:
            return image
        if (key := (image.digest, factor)) not in self._photographs:
            self._photographs[key] = Image.of(image.pixels().reduce(factor))
        return self._photographs[key]


def _magnification(transform: Transform) -> float:
    return max(math.hypot(*transform[:2]), math.hypot(*transform[2:4]))
