"""Writes many images at exact pixel sizes, on all cores, holding only a few at a time.

It uses threads: PDFium and zlib let go of the interpreter, so one image is painted while others are
compressed. Processes would be no faster on two cores, and would need a main guard in the user's script.
"""

import os
import struct
import zlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import PIL.Image
from PIL import ImageChops

from pnp.diagnostics import SILENT, Progress
from pnp.draw.drawing import Drawing
from pnp.draw.pictures.image import PNG_SIGNATURE
from pnp.draw.pictures.library import PRINT_DPI
from pnp.draw.piece import LazyDrawing
from pnp.export.png import rasterise
from pnp.spec.values import MM_PER_INCH

PX_PER_MM = PRINT_DPI / MM_PER_INCH
_MOST_THREADS = 4  # PDFium paints one image at a time, and cannot feed more.
_BAND_ROWS = 64
_FILTER_UP = b"\x02"


class ImageFile(NamedTuple):
    """A grid of equal cells with no gaps, filled row by row. Each Drawing is stretched over its cell."""

    name: str
    cells: Sequence[LazyDrawing]
    cell_px: tuple[int, int]
    columns: int = 1
    rows: int = 1


def write_images(files: Sequence[ImageFile], folder: Path, task: str, progress: Progress = SILENT) -> None:
    threads = min((os.cpu_count() or 1) + 1, _MOST_THREADS)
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
    path.write_bytes(_png(pixels))


def _png(pixels: PIL.Image.Image) -> bytes:
    """Pillow tries five filters on every row. With one, a card takes half the time and is no larger."""
    width, height = pixels.size
    compressor, parts = zlib.compressobj(1), []
    for top in range(0, height, _BAND_ROWS):
        bottom = min(top + _BAND_ROWS, height)
        band, above = pixels.crop((0, top, width, bottom)), pixels.crop((0, top - 1, width, bottom - 1))
        change = ImageChops.subtract_modulo(band, above).tobytes()
        rows = [change[start : start + 3 * width] for start in range(0, len(change), 3 * width)]
        parts.append(compressor.compress(_FILTER_UP.join([b"", *rows])))
    px_per_metre = round(PX_PER_MM * 1000)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),  # 8-bit RGB.
        b"pHYs" + struct.pack(">IIB", px_per_metre, px_per_metre, 1),
        b"".join([b"IDAT", *parts, compressor.flush()]),
        b"IEND",
    )
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return PNG_SIGNATURE + b"".join(framed)
