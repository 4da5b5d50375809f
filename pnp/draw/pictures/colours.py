"""Brings pixels of any mode and colour profile to 8-bit sRGB."""

import io
from functools import lru_cache
from itertools import product
from typing import cast

import PIL.Image
from PIL import ImageCms

_GREY_MODES = ("1", "L", "LA", "I", "I;16", "I;16B", "I;16L")
_PROBE_LEVELS = (60, 128, 200)
_UNSEEN_LEVELS = 3  # The many sRGB profiles differ by less than this.


def in_srgb(pixels: PIL.Image.Image) -> PIL.Image.Image:
    """Converts a picture to sRGB, in mode L, RGB or RGBA."""
    plain = _in_plain_mode(pixels)
    if not (conversion := conversion_for(pixels)):
        return plain
    converted = conversion.apply(pixels if pixels.mode == "CMYK" else plain.convert(conversion.input_mode))
    if plain.mode == "RGBA":
        converted.putalpha(plain.getchannel("A"))
    return converted.convert(plain.mode)


def conversion_for(pixels: PIL.Image.Image) -> ImageCms.ImageCmsTransform | None:
    """The conversion of a picture's colours to sRGB, or None where it would change nothing."""
    mode = "L" if pixels.mode in _GREY_MODES else "CMYK" if pixels.mode == "CMYK" else "RGB"
    return _conversion(profile, mode) if (profile := pixels.info.get("icc_profile")) else None


@lru_cache(maxsize=8)
def _conversion(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """A profile is judged by what it does: linear and wide-gamut ones have "sRGB" in their names too."""
    try:
        conversion = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:  # Viewers ignore a damaged profile too.
        return None
    colours = list(product(_PROBE_LEVELS, repeat=PIL.Image.getmodebands(mode)))
    probe = PIL.Image.frombytes(mode, (len(colours), 1), b"".join(map(bytes, colours)))
    pairs = zip(probe.convert("RGB").tobytes(), conversion.apply(probe).tobytes(), strict=True)
    return conversion if any(abs(before - after) > _UNSEEN_LEVELS for before, after in pairs) else None


def _in_plain_mode(pixels: PIL.Image.Image) -> PIL.Image.Image:
    if pixels.mode.startswith("I"):  # Converting 16-bit grey directly would clip it to white.
        return pixels.convert("I").point(lambda value: value / 257).convert("L")
    # Picture editors' floats run from 0 to 1.
    if pixels.mode == "F" and cast(float, pixels.getextrema()[1]) <= 1:
        return pixels.point(lambda value: value * 255).convert("L")
    mode = "RGBA" if pixels.has_transparency_data else "L" if pixels.mode in _GREY_MODES else "RGB"
    return pixels if pixels.mode == mode else pixels.convert(mode)
