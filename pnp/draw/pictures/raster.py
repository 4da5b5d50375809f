"""Reads a photograph or a bitmap by its content, in whatever colour mode and orientation it was saved."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import PIL.Image
from PIL import ExifTags, PngImagePlugin
from PIL.Image import Transpose

from pnp.draw.pictures.colours import conversion_for, in_srgb
from pnp.draw.pictures.image import PLAIN_MODES, PNG_SIGNATURE, Image, digest_of, png_chunks
from pnp.spec.reading.assets import BadAsset

MAX_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_LOSSY_FORMATS = ("JPEG", "MPO", "WEBP")
# By Exif orientation. `ImageOps.exif_transpose` also rewrites the Exif, and fails on a flawed one.
_LEVEL = {2: Transpose.FLIP_LEFT_RIGHT, 3: Transpose.ROTATE_180, 4: Transpose.FLIP_TOP_BOTTOM}
_SIDEWAYS = {5: Transpose.TRANSPOSE, 6: Transpose.ROTATE_270, 7: Transpose.TRANSVERSE, 8: Transpose.ROTATE_90}
# Pillow has no one error for a damaged file.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error)
_JPEG_SCAN, _JPEG_END = 0xDA, b"\xff\xd9"
# Exif, which may tell where a photograph was taken; profiles; comments.
_JPEG_NOTES = (0xE1, 0xE2, 0xED, 0xFE)

# Pillow refuses a PNG in which one note or profile unpacks to over 1 MB, as an editor's history may.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


def raster_size_px(data: bytes, name: str) -> tuple[int, int]:
    """A picture's width and height when upright, as a viewer would show it."""
    with _opened(data, name) as pixels:
        return _turned(pixels.size, _turn(pixels))


def raster_image(data: bytes, name: str, size_px: tuple[int, int]) -> Image:
    """A file that needs no change is passed on as it is, which is fastest and loses nothing."""
    with _opened(data, name) as pixels:
        turn = _turn(pixels)
        stored_size_px = _turned(size_px, turn)
        is_whole = pixels.size == stored_size_px
        pixels.draft(None, stored_size_px)
        pixels.load()
        if is_whole and turn is None and (bare := _bare_file(pixels, data)):
            return Image(bare, pixels.mode, *size_px, digest_of(data))
        lossy = pixels.format in _LOSSY_FORMATS and b"VP8L" not in data  # That marks a lossless WebP.
        plain = in_srgb(pixels).resize(stored_size_px, PIL.Image.Resampling.LANCZOS, reducing_gap=2)
        upright = plain if turn is None else plain.transpose(turn)
        return Image.of(upright, lossy=lossy, original=digest_of(data))


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[PIL.Image.Image]:
    too_large = BadAsset(
        "too-large",
        f"`{name}` has over {MAX_PIXELS // 10**6} million pixels",
        "save it smaller: 300 dpi is enough",
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(io.BytesIO(data), formats=_FORMATS) as pixels,
        ):
            if pixels.width * pixels.height > MAX_PIXELS:
                raise too_large
            yield pixels
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except PIL.UnidentifiedImageError as error:
        cause = f"`{name}` is not a picture that pnp can read"
        raise BadAsset("bad-picture", cause, "save it as PNG, JPEG, WebP or SVG") from error
    except _DAMAGE as error:
        raise BadAsset("bad-picture", f"`{name}` is damaged", "save or copy the file again") from error


def _turn(pixels: PIL.Image.Image) -> Transpose | None:
    if pixels.format == "TIFF":  # Pillow turns these by itself.
        return None
    try:
        # The base method reads the header alone; PNG's own would decode every pixel first.
        exif = PIL.Image.Image.getexif(pixels)
        return (_LEVEL | _SIDEWAYS).get(exif.get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:  # Viewers show a picture whose Exif is flawed.
        return None


def _turned(size_px: tuple[int, int], turn: Transpose | None) -> tuple[int, int]:
    return (size_px[1], size_px[0]) if turn in _SIDEWAYS.values() else size_px


def _bare_file(pixels: PIL.Image.Image, data: bytes) -> bytes | None:
    """The file without its notes, if a PDF can hold its pixels as they are."""
    is_plain = pixels.mode in PLAIN_MODES and "transparency" not in pixels.info
    if not is_plain or conversion_for(pixels):
        return None
    if pixels.format == "JPEG":
        return _bare_jpeg(data)
    if pixels.format == "PNG" and data[24] == 8 and not pixels.info.get("interlace"):  # 8 bits a channel.
        chunks = (chunk for kind, chunk in png_chunks(data) if kind in (b"IHDR", b"IDAT", b"IEND"))
        return PNG_SIGNATURE + b"".join(chunks)
    return None


def _bare_jpeg(data: bytes) -> bytes | None:
    kept, start = [data[:2]], 2
    while start + 4 < len(data) and data[start] == 0xFF and data[start + 1] != 0xFF:
        if data[start + 1] == _JPEG_SCAN:
            # A phone may put a video, or more notes, after the end.
            return b"".join([*kept, data[start:].partition(_JPEG_END)[0], _JPEG_END])
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if data[start + 1] not in _JPEG_NOTES:
            kept.append(data[start:end])
        start = end
    return None
