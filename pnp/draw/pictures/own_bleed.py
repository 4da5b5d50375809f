"""Recognises a picture that was made with bleed round its face, as print shops ask."""

import math

from pnp.spec.model.values import MM_PER_INCH, Size

# An eighth of an inch, MakePlayingCards' 36 pixels, and the metric one.
_USUAL_MM = (MM_PER_INCH / 8, 0.12 * MM_PER_INCH, 3.0)
_USUAL_DPI = (300, 600)
_PHOTOGRAPHS = (2 / 3, 3 / 4, 4 / 5, 9 / 16)  # A bridge card with bleed is 2 to 3, as any photograph may be.
_SAME_SHAPE, _OTHER_SHAPE = 0.004, 0.012


def usual_bleed_mm(size_px: tuple[float, float], face: Size) -> float:
    """The bleed that a picture's pixels or proportions show it to have, or 0.

    Bleed hardly changes the proportions of a square or a large face, so there only the pixels can tell.
    """
    bled = {mm: Size(face.width_mm + 2 * mm, face.height_mm + 2 * mm) for mm in _USUAL_MM}
    for dpi in _USUAL_DPI:
        for bleed_mm, size in bled.items():
            wanted_px = (mm / MM_PER_INCH * dpi for mm in size)
            if all(abs(px - wanted) <= dpi / 300 for px, wanted in zip(size_px, wanted_px, strict=True)):
                return bleed_mm

    def unlikeness(size: Size) -> float:
        return abs(math.log(size_px[0] / size_px[1] * size.height_mm / size.width_mm))

    nearest_mm = min(bled, key=lambda mm: unlikeness(bled[mm]))
    is_photograph = any(abs(min(size_px) / max(size_px) - shape) < 0.002 for shape in _PHOTOGRAPHS)
    has_bleed = unlikeness(bled[nearest_mm]) < _SAME_SHAPE and unlikeness(face) > _OTHER_SHAPE
    return nearest_mm if has_bleed and not is_photograph else 0
