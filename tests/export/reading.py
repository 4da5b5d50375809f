"""Reads a Drawing back from the PDF that it becomes."""

import io

import pypdfium2 as pdfium

from pnp.draw.drawing import Drawing
from pnp.export.pdf.document import write_pdf
from pnp.export.png import rasterise
from pnp.sheets.page import Page
from tests import printed

SIDE_MM = 100
PX_PER_MM = 10


def sheet(*marks):
    return Drawing(SIDE_MM, SIDE_MM, marks)


def page_of(drawing, bookmark=""):
    return Page(drawing.width_mm, drawing.height_mm, lambda: drawing, bookmark)


def pdf_of(*drawings, **options):
    file = io.BytesIO()
    write_pdf([page_of(drawing) for drawing in drawings], file, **options)
    return file.getvalue()


def text_of(marks):
    return pdfium.PdfDocument(pdf_of(sheet(*marks)))[0].get_textpage().get_text_range().replace("\r\n", "\n")


def pixels_of(marks):
    return rasterise(sheet(*marks), SIDE_MM * PX_PER_MM, SIDE_MM * PX_PER_MM)


def colour_at(pixels, x_mm, y_mm):
    return pixels.getpixel((round(x_mm * PX_PER_MM), round(y_mm * PX_PER_MM)))


def ink_box(marks):
    return printed.ink_box(pixels_of(marks), PX_PER_MM)
