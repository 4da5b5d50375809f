"""Pixels. PDFium paints them from the PDF, so the two cannot disagree."""

import io
import threading
from collections.abc import Sequence
from pathlib import Path

import PIL.Image
import pypdfium2 as pdfium

from pnp.diagnostics import NOWHERE, SILENT, InputError, Progress
from pnp.draw.drawing import Drawing
from pnp.export.file_names import page_file_name
from pnp.export.pdf.document import write_pdf
from pnp.sheets.page import Page
from pnp.spec.values import MM_PER_INCH

MAX_PIXELS = 150_000_000
_PDFIUM = threading.Lock()  # On two threads at once it gives wrong pixels, with no error.


def write_pngs(pages: Sequence[Page], folder: Path, *, dpi: float, progress: Progress = SILENT) -> list[Path]:
    paths = [folder / page_file_name(number, len(pages), "png") for number in range(1, len(pages) + 1)]
    for done, (page, path) in enumerate(zip(pages, paths, strict=True), 1):
        _save(page.draw(), path, dpi=dpi)
        progress.advance("PNG pages", done, len(pages))
    return paths


def _save(drawing: Drawing, path: Path, *, dpi: float) -> None:
    """It records its dpi, so that it prints at true size."""
    size_px = checked_size_px(drawing.width_mm, drawing.height_mm, dpi)
    rasterise(drawing, *size_px).save(path, "PNG", dpi=(dpi, dpi), compress_level=1)


def checked_size_px(width_mm: float, height_mm: float, dpi: float) -> tuple[int, int]:
    width_px, height_px = (round(side / MM_PER_INCH * dpi) or 1 for side in (width_mm, height_mm))
    _check_pixels(width_px, height_px)
    return width_px, height_px


def _check_pixels(width_px: int, height_px: int) -> None:
    if width_px * height_px > MAX_PIXELS:
        message = f"an image of {width_px:,} x {height_px:,} pixels is too large to make"
        hint = f"choose a lower dpi; the most is {MAX_PIXELS // 10**6} million pixels"
        raise InputError(NOWHERE.error("too-many-pixels", message, hint))


def rasterise(
    drawing: Drawing, width_px: int, height_px: int, *, transparent: bool = False
) -> PIL.Image.Image:
    """The Drawing's box over exactly these pixels: RGB on white, or RGBA."""
    _check_pixels(width_px, height_px)
    pdf = io.BytesIO()
    write_pdf([Page(*drawing.size, lambda: drawing)], pdf)
    layout = pdfium.raw.FPDFBitmap_BGRA if transparent else pdfium.raw.FPDFBitmap_BGR
    with _PDFIUM, pdfium.PdfDocument(pdf.getvalue()) as document:
        bitmap = pdfium.PdfBitmap.new_native(width_px, height_px, layout)
        bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width_px, height_px)
        page = document[0]
        # `page.render` takes only a scale, and rounds the size up.
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width_px, height_px, 0, 0)
        pixels: PIL.Image.Image = bitmap.to_pil()  # A copy, since the channels change order.
        page.close()
        bitmap.close()
    return pixels
