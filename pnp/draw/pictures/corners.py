"""Fills in the clear, rounded corners of a finished face, so that they and the bleed do not print white."""

import PIL.Image

from pnp.draw.pictures.image import Image

_CORNER_SHARE = 0.12  # Of the shorter side. A poker card's corner is 0.05.
_SOFT_EDGE_PX = 2
_SOLID = 250


def with_corners_filled(image: Image) -> Image:
    """Gives each clear corner the colour beside it, unless the picture is clear elsewhere too."""
    if image.mode != "RGBA":
        return image
    pixels = image.pixels()
    alpha, (width, height) = pixels.getchannel("A"), pixels.size
    corner, soft = round(_CORNER_SHARE * min(width, height)), _SOFT_EDGE_PX
    cross = ((corner, soft, width - corner, height - soft), (soft, corner, width - soft, height - corner))
    if corner <= 2 * soft or any(any(alpha.crop(arm).histogram()[:_SOLID]) for arm in cross):
        return image
    colours, ground = pixels.convert("RGB"), PIL.Image.new("RGB", (2, 2))
    for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
        diagonal = [
            (width - 1 - n if across else n, height - 1 - n if down else n) for n in range(corner + soft + 1)
        ]
        first = next(n for n, at in enumerate(diagonal) if alpha.getpixel(at) >= _SOLID)  # type: ignore[operator]
        ground.putpixel((across, down), colours.getpixel(diagonal[first + soft]) or 0)
    filled = PIL.Image.composite(colours, ground.resize(pixels.size, PIL.Image.Resampling.NEAREST), alpha)
    return Image.of(filled, original=image.original and f"{image.original}-filled")
