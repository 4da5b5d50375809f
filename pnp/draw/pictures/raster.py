"""Reads a photograph or a bitmap by its content, in whatever colour mode and orientation it was saved."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import PIL.Image
from PIL import ExifTags
from PIL.Image import Transpose

from pnp.draw.pictures.image import PLAIN_MODES, PNG_SIGNATURE, Image, digest_of, png_chunks
from pnp.spec.assets import BadAsset

MAX_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_LOSSY_FORMATS = ("JPEG", "MPO", "WEBP")
# By Exif orientation. `ImageOps.exif_transpose` also rewrites the Exif, and fails on a flawed one.
_LEVEL = {2: Transpose.FLIP_LEFT_RIGHT, 3: Transpose.ROTATE_180, 4: Transpose.FLIP_TOP_BOTTOM}
_SIDEWAYS = {5: Transpose.TRANSPOSE, 6: Transpose.ROTATE_270, 7: Transpose.TRANSVERSE, 8: Transpose.ROTATE_90}
_JPEG_SCAN = 0xDA
# Exif, which may tell where a photograph was taken; profiles; comments.
_JPEG_NOTES = (0xE1, 0xE2, 0xED, 0xFE)


def raster_size_px(data: bytes, name: str) -> tuple[int, int]:
    """Upright, as a viewer would show it."""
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
        lossy = pixels.format in _LOSSY_FORMATS and b"VP8L" not in data[:64]  # That marks a lossless WebP.
        plain = _in_srgb(pixels).resize(stored_size_px, PIL.Image.Resampling.LANCZOS, reducing_gap=2)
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
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise BadAsset("bad-picture", f"`{name}` is damaged", "save or copy the file again") from error


def _turn(pixels: PIL.Image.Image) -> Transpose | None:
    if pixels.format == "TIFF":  # Pillow turns these by itself.
        return None
    # The base method reads the header alone; PNG's own would decode every pixel first.
    return (_LEVEL | _SIDEWAYS).get(PIL.Image.Image.getexif(pixels).get(ExifTags.Base.Orientation, 1))


def _turned(size_px: tuple[int, int], turn: Transpose | None) -> tuple[int, int]:
    return (size_px[1], size_px[0]) if turn in _SIDEWAYS.values() else size_px


def _bare_file(pixels: PIL.Image.Image, data: bytes) -> bytes | None:
    """The file without its notes, if a PDF can hold its pixels as they are."""
    is_plain = pixels.mode in PLAIN_MODES and "transparency" not in pixels.info
    if not is_plain or _foreign_profile(pixels):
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
            return b"".join([*kept, data[start:]])
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if data[start + 1] not in _JPEG_NOTES:
            kept.append(data[start:end])
        start = end
    return None


def _foreign_profile(pixels: PIL.Image.Image) -> bytes | None:
    profile: bytes = pixels.info.get("icc_profile") or b""
    is_srgb = b"sRGB" in profile.replace(b"\0", b"")[:1000]  # Its name may be in UTF-16.
    return profile if profile and not is_srgb and pixels.mode in ("RGB", "RGBA", "CMYK") else None


def _in_srgb(pixels: PIL.Image.Image) -> PIL.Image.Image:
    if pixels.mode.startswith("I"):  # Converting 16-bit grey directly would clip it to white.
        return pixels.convert("I").point(lambda value: value / 257).convert("L")
    if profile := _foreign_profile(pixels):
        from PIL import ImageCms

        mode = "RGBA" if pixels.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # Viewers ignore a damaged profile too.
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(pixels, io.BytesIO(profile), srgb, outputMode=mode) or pixels
    mode = "RGBA" if pixels.has_transparency_data else "L" if pixels.mode in ("1", "L") else "RGB"
    return pixels if pixels.mode == mode else pixels.convert(mode)
