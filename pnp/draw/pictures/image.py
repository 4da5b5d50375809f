"""An Image: pixels, kept as a plain PNG or JPEG file that every exporter can use as it is."""

import hashlib
import io
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from pnp.draw.pictures.spool import spooled

if TYPE_CHECKING:
    import PIL.Image

PLAIN_MODES = ("L", "RGB")
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_JPEG_QUALITY = 90


class Image:
    """Pixels that are upright, 8-bit sRGB, in Pillow's mode L, RGB or RGBA. `data` may be read from disk.

    Reductions of one picture share an `original`, so that a document need store only the largest.
    """

    __slots__ = ("_read", "digest", "height_px", "is_jpeg", "mode", "original", "width_px")

    def __init__(self, data: bytes, mode: str, width_px: int, height_px: int, original: str = "") -> None:
        self.mode, self.width_px, self.height_px, self.original = mode, width_px, height_px, original
        self.is_jpeg, self.digest = not data.startswith(PNG_SIGNATURE), digest_of(data)
        self._read = spooled(data)

    @classmethod
    def of(cls, pixels: "PIL.Image.Image", *, lossy: bool = False, original: str = "") -> "Image":
        """Stores pixels. `lossy` suits a photograph; it is ignored where there is transparency."""
        if pixels.mode not in PLAIN_MODES:
            pixels = pixels.convert("RGBA")
            if pixels.getchannel("A").getextrema()[0] == 255:
                pixels = pixels.convert("RGB")
        bare = pixels.copy()
        bare.info = {}
        stream = io.BytesIO()
        if lossy and bare.mode in PLAIN_MODES:
            bare.save(stream, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
        else:
            bare.save(stream, "PNG", compress_level=4)
        return cls(stream.getvalue(), bare.mode, *bare.size, original)

    @property
    def data(self) -> bytes:
        return self._read()

    def __repr__(self) -> str:
        return f"Image({self.digest})"

    def pixels(self) -> "PIL.Image.Image":
        import PIL.Image

        return PIL.Image.open(io.BytesIO(self.data))

    def mapped(self, recolour: "Callable[[PIL.Image.Image], PIL.Image.Image]") -> "Image":
        """Makes a recoloured copy. `recolour` is given RGB and returns RGB or L. Transparency is kept."""
        pixels = self.pixels()
        changed = recolour(pixels.convert("RGB"))
        if self.mode == "RGBA":
            changed.putalpha(pixels.getchannel("A"))
        return Image.of(changed, lossy=self.is_jpeg)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's type, and the whole chunk: length, type, body and checksum."""
    start = len(PNG_SIGNATURE)
    while start < len(data):
        end = start + 12 + int.from_bytes(data[start : start + 4])
        yield data[start + 4 : start + 8], data[start:end]
        start = end
