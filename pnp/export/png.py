"""A Drawing as pixels, and those as a PNG. PDFium paints them from the PDF, so the two cannot disagree."""

import io
import struct
import threading
import zlib
from contextlib import closing

import PIL.Image
import pypdfium2 as pdfium
from PIL import ImageChops

from pnp.diagnostics import NOWHERE, InputError
from pnp.draw.drawing import Drawing
from pnp.draw.pictures.image import PNG_SIGNATURE
from pnp.export.pdf.document import write_pdf
from pnp.sheets.page import Page
from pnp.spec.model.values import MM_PER_INCH

MAX_PIXELS = 150_000_000
_PDFIUM = threading.Lock()  # On two threads at once it gives wrong pixels, with no error.
_ALIKE_ON_EVERY_SYSTEM = pdfium.raw.FPDF_NO_NATIVETEXT
_BAND_ROWS = 64
_FILTER_UP = b"\x02"


def checked_size_px(width_mm: float, height_mm: float, dpi: float) -> tuple[int, int]:
    width_px, height_px = (round(side / MM_PER_INCH * dpi) or 1 for side in (width_mm, height_mm))
    _check_pixels(width_px, height_px)
    return width_px, height_px


def _check_pixels(width_px: int, height_px: int) -> None:
    if width_px * height_px > MAX_PIXELS:
        message = f"an image of {width_px:,} x {height_px:,} pixels is too large to make"
        hint = f"choose a lower --dpi; the most is {MAX_PIXELS // 10**6} million pixels"
        raise InputError(NOWHERE.error("too-many-pixels", message, hint))


def rasterise(
    drawing: Drawing, width_px: int, height_px: int, *, transparent: bool = False
) -> PIL.Image.Image:
    """The Drawing's box over exactly these pixels: RGB on white, or RGBA."""
    _check_pixels(width_px, height_px)
    pdf = io.BytesIO()
    write_pdf([Page(*drawing.size, lambda: drawing)], pdf, compressed=False)  # It is read back at once.
    layout = pdfium.raw.FPDFBitmap_BGRA if transparent else pdfium.raw.FPDFBitmap_BGR
    with (
        _PDFIUM,
        pdfium.PdfDocument(pdf.getvalue()) as document,
        closing(document[0]) as page,
        closing(pdfium.PdfBitmap.new_native(width_px, height_px, layout)) as bitmap,
    ):
        bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width_px, height_px)
        # `page.render` takes only a scale, and rounds the size up.
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width_px, height_px, 0, _ALIKE_ON_EVERY_SYSTEM)
        pixels: PIL.Image.Image = bitmap.to_pil()  # A copy, since the channels change order.
    return pixels


def png_of(pixels: PIL.Image.Image, dpi: float) -> bytes:
    """Encodes RGB pixels as a PNG that states its resolution."""
    # Pillow's encoder tries several filters on every row, and cannot be told to use one. On three A4 pages
    # at 300 dpi its fastest setting took 0.55 s of CPU against 0.27 s here, for files 4% smaller. With the
    # 0.49 s of painting, that would make every image format about a third slower.
    width, height = pixels.size
    compressor, parts = zlib.compressobj(1), []
    for top in range(0, height, _BAND_ROWS):
        bottom = min(top + _BAND_ROWS, height)
        band, above = pixels.crop((0, top, width, bottom)), pixels.crop((0, top - 1, width, bottom - 1))
        change = ImageChops.subtract_modulo(band, above).tobytes()
        rows = [change[start : start + 3 * width] for start in range(0, len(change), 3 * width)]
        parts.append(compressor.compress(_FILTER_UP.join([b"", *rows])))
    px_per_metre = round(dpi / MM_PER_INCH * 1000)  # So that it prints at true size.
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),  # 8-bit RGB.
        b"pHYs" + struct.pack(">IIB", px_per_metre, px_per_metre, 1),
        b"".join([b"IDAT", *parts, compressor.flush()]),
        b"IEND",
    )
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return PNG_SIGNATURE + b"".join(framed)
