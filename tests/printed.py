"""Builds a game and reads its PDF back, in millimetres."""

import json
import math
from functools import cache, cached_property
from pathlib import Path

import pypdfium2 as pdfium
from PIL import ImageOps

from pnp.draw.geometry import Box
from pnp.jobs.build import build

PX_PER_MM = 8
PT_PER_MM = 72 / 25.4
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def box_of(entry):
    return Box(entry["x_mm"], entry["y_mm"], entry["w_mm"], entry["h_mm"])


def crop(pixels, box):
    return pixels.crop([round(mm * PX_PER_MM) for mm in (*box[:2], box.right_mm, box.bottom_mm)])


def colours_in(pixels, box):
    return {colour for _, colour in crop(pixels, box).getcolors(1 << 20)}


def ink_box(pixels, px_per_mm=PX_PER_MM):
    left, top, right, bottom = (px / px_per_mm for px in ImageOps.invert(pixels).getbbox())
    return Box(left, top, right - left, bottom - top)


class Pdf:
    """Pages count from 1."""

    def __init__(self, path):
        self.document = pdfium.PdfDocument(path.read_bytes())
        self.numbers = range(1, len(self.document) + 1)
        self.pixels = cache(self._pixels)

    def size_mm(self, number):
        return tuple(pt / PT_PER_MM for pt in self.document[number - 1].get_size())

    def text(self, number):
        return self.document[number - 1].get_textpage().get_text_range()

    @cached_property
    def pages(self):
        """Each page's text, on one line."""
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in self.document]

    @property
    def words(self):
        return " ".join(self.pages)

    def smallest_type_pt(self):
        sizes = []
        for page in self.document:
            text, matrix = page.get_textpage(), pdfium.raw.FS_MATRIX()
            for index in range(text.count_chars()):
                if chr(pdfium.raw.FPDFText_GetUnicode(text, index)).strip():
                    pdfium.raw.FPDFText_GetMatrix(text, index, matrix)
                    sizes.append(
                        pdfium.raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
                    )
        return min(sizes)

    def _pixels(self, number, px_per_mm=PX_PER_MM):
        width, height = (round(mm * px_per_mm) for mm in self.size_mm(number))
        bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR)
        bitmap.fill_rect((*WHITE, 255), 0, 0, width, height)
        page = self.document[number - 1]
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
        return bitmap.to_pil()


class _PrintSet(Pdf):
    def __init__(self, folder):
        self.manifest = json.loads((folder / "manifest.json").read_bytes())
        self.pieces = self.manifest["pieces"]
        super().__init__(folder / f"{self.manifest['game']}.pdf")

    def entries(self, **wanted):
        return [entry for entry in self.pieces if wanted.items() <= entry.items()]

    def face(self, entry, px_per_mm):
        """A manifest entry's pixels, in grey and upright."""
        x, y, width, height = (round(mm * px_per_mm) for mm in box_of(entry))
        cropped = self.pixels(entry["page"], px_per_mm).crop((x, y, x + width, y + height))
        return cropped.convert("L").rotate(entry["turn_deg"], expand=True)


class Printed(_PrintSet):
    """By `pnp.build`."""

    def __init__(self, game, output, **options):
        self.result = build(game, output=output, **{"formats": "pdf", **options})
        super().__init__(self.result.folder)


class PrintedByCommand(_PrintSet):
    """By `pnp build`, through the `run` fixture."""

    def __init__(self, run, game, *options):
        self.result = run("build", game, "-o", "out", "--format", "pdf", *options)
        assert self.result.exit_code == 0, self.result.stderr
        super().__init__(
            max(Path("out").rglob("manifest.json"), key=lambda path: path.stat().st_mtime_ns).parent
        )
