"""Builds a game and reads the PDF back, for tests of its art and its words."""

import json
import math
from functools import cached_property
from pathlib import Path

import pypdfium2

from pnp.export.png import rasterise
from pnp.games.family import family_of
from pnp.jobs.load import load
from pnp.spec.values import MM_PER_PT


class Printed:
    def __init__(self, run, game, *options):
        self.result = run("build", game, "-o", "out", "--format", "pdf", *options)
        assert self.result.exit_code == 0, self.result.stderr
        manifest = max(Path("out").rglob("manifest.json"), key=lambda path: path.stat().st_mtime_ns)
        self.folder = manifest.parent.resolve()
        self.pieces = json.loads(manifest.read_text(encoding="utf-8"))["pieces"]
        self.pdf = pypdfium2.PdfDocument(
            min(self.folder.glob("*.pdf"), key=lambda path: len(path.name)).read_bytes()
        )
        self._images = {}

    @cached_property
    def pages(self):
        """Each page's text, on one line."""
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in self.pdf]

    @property
    def text(self):
        return " ".join(self.pages)

    def smallest_type_pt(self):
        sizes = []
        for page in self.pdf:
            text, matrix = page.get_textpage(), pypdfium2.raw.FS_MATRIX()
            for index in range(text.count_chars()):
                if chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)).strip():
                    pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
                    sizes.append(
                        pypdfium2.raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
                    )
        return min(sizes)

    def page_image(self, number, px_per_mm):
        if (number, px_per_mm) not in self._images:
            self._images[number, px_per_mm] = (
                self.pdf[number - 1].render(scale=px_per_mm * MM_PER_PT).to_pil().convert("L")
            )
        return self._images[number, px_per_mm]

    def face(self, entry, px_per_mm):
        """A manifest entry's pixels, in grey and upright."""
        x, y, width, height = (round(entry[key] * px_per_mm) for key in ("x_mm", "y_mm", "w_mm", "h_mm"))
        return (
            self.page_image(entry["page"], px_per_mm)
            .crop((x, y, x + width, y + height))
            .rotate(entry["turn_deg"], expand=True)
        )


def game_and_art(name, **values):
    game = load(name, values=values)
    return game, family_of(game).art(game)


def grey(drawing, px_per_mm):
    size = round(drawing.width_mm * px_per_mm), round(drawing.height_mm * px_per_mm)
    return rasterise(drawing, *size).convert("L")
