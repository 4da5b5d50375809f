"""Writes many images at exact pixel sizes, on all cores, holding only a few at a time.

It uses threads: PDFium and zlib let go of the interpreter, so one image is painted while others are
compressed. Processes would be no faster on two cores, and would need a main guard in the user's script.
"""

import math
import os
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import PIL.Image

from pnp.diagnostics import SILENT, Progress
from pnp.draw.drawing import Drawing
from pnp.draw.pictures.library import PRINT_DPI
from pnp.draw.piece import LazyDrawing
from pnp.export.file_names import page_file_name
from pnp.export.png import checked_size_px, png_of, rasterise
from pnp.sheets.page import Page
from pnp.spec.model.values import MM_PER_INCH

PX_PER_MM = PRINT_DPI / MM_PER_INCH
_MAX_THREADS = 4  # PDFium paints one image at a time, and cannot feed more.
_MAX_PIXELS_AT_ONCE = 60_000_000  # Each takes 7 bytes while it is painted.


class ImageFile(NamedTuple):
    """A grid of equal cells with no gaps, filled row by row. Each Drawing is stretched over its cell."""

    name: str
    cells: Sequence[LazyDrawing]
    cell_px: tuple[int, int]
    columns: int = 1
    rows: int = 1
    dpi: float = PRINT_DPI


def write_pngs(pages: Sequence[Page], folder: Path, *, dpi: float, progress: Progress = SILENT) -> None:
    files = [
        ImageFile(
            page_file_name(number, len(pages), "png"),
            [page.draw],
            checked_size_px(page.width_mm, page.height_mm, dpi),
            dpi=dpi,
        )
        for number, page in enumerate(pages, 1)
    ]
    write_images(files, folder, "PNG pages", progress)


def write_images(files: Sequence[ImageFile], folder: Path, task: str, progress: Progress = SILENT) -> None:
    most_px = max((math.prod(file.cell_px) * file.columns * file.rows for file in files), default=1)
    threads = min((os.cpu_count() or 1) + 1, _MAX_THREADS, _MAX_PIXELS_AT_ONCE // most_px or 1)
    waiting: deque[Future[None]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for started, file in enumerate(files, 1):
            drawings = [draw() for draw in file.cells]  # Here, as the typesetter is not for sharing.
            waiting.append(pool.submit(_write, file, drawings, folder / file.name))
            while len(waiting) > (threads if started < len(files) else 0):
                waiting.popleft().result()
                progress.advance(task, started - len(waiting), len(files))


def _write(file: ImageFile, drawings: Sequence[Drawing], path: Path) -> None:
    width_px, height_px = file.cell_px
    if file.columns * file.rows == 1:
        pixels = rasterise(drawings[0], width_px, height_px)
    else:
        pixels = PIL.Image.new("RGB", (file.columns * width_px, file.rows * height_px), "white")
        for slot, drawing in enumerate(drawings):
            row, column = divmod(slot, file.columns)
            pixels.paste(rasterise(drawing, width_px, height_px), (column * width_px, row * height_px))
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(png_of(pixels, file.dpi))
