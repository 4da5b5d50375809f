"""Builds small games and reads their PDFs back, in millimetres."""

import json
from functools import cache

import pypdfium2 as pdfium
from PIL import ImageOps

from pnp.draw.geometry import Box
from pnp.jobs.build import build

PX_PER_MM = 8
PT_PER_MM = 72 / 25.4
WHITE, BLACK = (255, 255, 255), (0, 0, 0)

# Each face has a colour of its own, and a black square near its top left corner.
TEMPLATES = """
templates:
  face:
    background: "{front}"
    layers: [{shape: rectangle, fill: black, left: 20%, top: 20%, width: 20%, height: 20%}]
  reverse:
    background: "{rear}"
    layers: [{shape: rectangle, fill: black, left: 20%, top: 20%, width: 20%, height: 20%}]
print: {instructions: no}
"""


def colour_of(name, face):
    """Items are called by their component's initial and a number."""
    return (15 + 4 * int(name[1:]), 60 if face == "front" else 180, 5 * (ord(name[0]) - ord("a")) + 90)


def component(name, total, keys="type: cards", backs=True):
    lines = [f"  {name}:", *(f"    {key.strip()}" for key in keys.split(",")), "    template: face"]
    lines += ["    back: reverse"] * backs + ["    items:"]
    for item in (f"{name[0]}{number}" for number in range(total)):
        front, rear = ("#" + bytes(colour_of(item, face)).hex() for face in ("front", "back"))
        lines.append(f'      {item}: {{front: "{front}"' + f', rear: "{rear}"' * backs + "}")
    return "\n".join(lines) + "\n"


def spec_of(*components):
    return "components:\n" + "".join(components) + TEMPLATES


def box_of(entry):
    return Box(entry["x_mm"], entry["y_mm"], entry["w_mm"], entry["h_mm"])


def crop(pixels, box):
    return pixels.crop([round(mm * PX_PER_MM) for mm in (*box[:2], box.right_mm, box.bottom_mm)])


def colours_in(pixels, box):
    return {colour for _, colour in crop(pixels, box).getcolors(1 << 20)}


def find(pixels, colour, near):
    """The box around all of this colour that lies within 5 mm of `near`."""
    window = near.inset(-5)
    part = crop(pixels, window)
    matches = part.point([255 * (level == wanted) for wanted in colour for level in range(256)])
    left, top, right, bottom = matches.convert("L").point([0] * 255 + [255]).getbbox()
    x, y = (round(mm * PX_PER_MM) for mm in window[:2])
    return Box(*(px / PX_PER_MM for px in (x + left, y + top, right - left, bottom - top)))


def ink_box(pixels):
    left, top, right, bottom = (px / PX_PER_MM for px in ImageOps.invert(pixels).getbbox())
    return Box(left, top, right - left, bottom - top)


def black_corner(pixels, box):
    """Which quarter holds the black square: 0 is the top left, and the others follow clockwise."""
    shares = ((0.3, 0.3), (0.7, 0.3), (0.7, 0.7), (0.3, 0.7))
    points = [(box.x_mm + x * box.width_mm, box.y_mm + y * box.height_mm) for x, y in shares]
    (corner,) = (index for index, at in enumerate(points) if colours_in(pixels, Box(*at, 1, 1)) == {BLACK})
    return corner


def mismatch_mm(first, second):
    return max(
        abs(a - b)
        for ends in zip(first.corners, second.corners, strict=True)
        for a, b in zip(*ends, strict=True)
    )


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

    def _pixels(self, number):
        width, height = (round(mm * PX_PER_MM) for mm in self.size_mm(number))
        bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR)
        bitmap.fill_rect((*WHITE, 255), 0, 0, width, height)
        page = self.document[number - 1]
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
        return bitmap.to_pil()


class Printed(Pdf):
    def __init__(self, game, output, **options):
        self.result = build(game, output=output, **{"formats": "pdf", **options})
        super().__init__(self.result.folder / f"{self.result.game}.pdf")
        self.manifest = json.loads((self.result.folder / "manifest.json").read_bytes())

    def entries(self, **wanted):
        return [entry for entry in self.manifest["pieces"] if wanted.items() <= entry.items()]

    def found(self, entry):
        """Where this face really is."""
        return find(self.pixels(entry["page"]), colour_of(entry["name"], entry["face"]), box_of(entry))
