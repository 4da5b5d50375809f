"""An Image as a PDF object. PDF decodes JPEG and PNG data by itself, so nothing is compressed twice."""

from functools import lru_cache
from typing import Any

from pnp.draw.pictures.image import Image, png_chunks
from pnp.export.pdf.objects import dictionary, stream


def image_object(image: Image) -> Any:
    if image.mode != "RGBA":
        return _opaque(image)
    colour, opacity = _parted(image)
    return _opaque(colour, SMask=_opaque(opacity))


@lru_cache(maxsize=16)  # PNG export embeds the same image in one small document after another.
def _parted(image: Image) -> tuple[Image, Image]:
    pixels = image.pixels()
    return Image.of(pixels.convert("RGB")), Image.of(pixels.getchannel("A"))


def _opaque(image: Image, **entries: Any) -> Any:
    entries.update(
        Type="/XObject",
        Subtype="/Image",
        Width=image.width_px,
        Height=image.height_px,
        BitsPerComponent=8,
        ColorSpace="/DeviceRGB" if image.mode == "RGB" else "/DeviceGray",
    )
    if image.is_jpeg:
        return stream(image.data, Filter="/DCTDecode", **entries)
    rows = b"".join(memoryview(chunk)[8:-4] for kind, chunk in png_chunks(image.data) if kind == b"IDAT")
    as_in_png = dictionary(Predictor=15, Colors=len(image.mode), Columns=image.width_px)
    return stream(rows, Filter="/FlateDecode", DecodeParms=as_in_png, **entries)
