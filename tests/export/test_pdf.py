import io
import re
import subprocess
import sys
import weakref

import pypdfium2 as pdfium
import pytest
from pytest import approx

from pnp.draw.drawing import BLACK, Drawing, Group, Shape, Stroke, Use
from pnp.draw.geometry import Box, polyline, rectangle, shift
from pnp.draw.number_text import numbers
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.export.pdf.document import write_pdf
from pnp.sheets.page import Page
from pnp.spec.model.values import MM_PER_PT, Colour
from tests.export.reading import colour_at, ink_box, page_of, pdf_of, pixels_of, sheet, text_of
from tests.export.sampler import sampler

SQUARE = rectangle(Box(0, 0, 10, 10))


def tile(colour=BLACK):
    return Drawing(10, 10, (Shape(SQUARE, colour),))


def label(text, **style):
    return Typesetter().label(text, TextStyle(**style), (10, 50)).marks


def test_numbers_are_short_and_plain():
    assert numbers([100, 0, 1.5, -1e-7, -0.0, -20.0004, 1e7]) == "100 0 1.5 0 0 -20 10000000"


def test_pages_have_their_own_true_sizes_a_title_and_bookmarks():
    pages = [
        page_of(Drawing(210, 297, ()), "Żółć (1"),
        page_of(sheet()),
        page_of(Drawing(297, 210, ()), "Tiles"),
    ]
    write_pdf(pages, file := io.BytesIO(), title="火 \\ )")
    document = pdfium.PdfDocument(file.getvalue())
    assert [side * MM_PER_PT for page in document for side in page.get_size()] == approx(
        [210, 297, 100, 100, 297, 210], abs=0.001
    )
    assert document.get_metadata_value("Title") == "火 \\ )"
    assert [(mark.get_title(), mark.get_dest().get_index()) for mark in document.get_toc()] == [
        ("Żółć (1", 0),
        ("Tiles", 2),
    ]


@pytest.mark.parametrize(
    ("duplex", "expected"),
    [
        (None, pdfium.raw.DuplexUndefined),
        ("one-sided", pdfium.raw.Simplex),
        ("long-edge", pdfium.raw.DuplexFlipLongEdge),
        ("short-edge", pdfium.raw.DuplexFlipShortEdge),
    ],
)
def test_viewers_are_asked_not_to_scale_and_how_to_flip(duplex, expected):
    document = pdfium.PdfDocument(pdf_of(sheet(), duplex=duplex))
    assert document.get_version() == 17
    assert not pdfium.raw.FPDF_VIEWERREF_GetPrintScaling(document)
    assert pdfium.raw.FPDF_VIEWERREF_GetDuplex(document) == expected


def test_trim_and_bleed_boxes():
    page = pdfium.PdfDocument(pdf_of(Drawing(69.85, 95.25, ()), bleed_mm=3.175))[0]
    assert page.get_trimbox(fallback_ok=False) == approx((9, 9, 189, 261))
    assert page.get_bleedbox(fallback_ok=False) == approx((0, 0, 198, 270))


def test_fonts_are_embedded_as_small_subsets_and_no_other_is_named():
    pdf = pdf_of(sheet(*label("Moth"), *label("Bat", bold=True)), sheet(*label("Owl")))
    assert pdf.count(b"/FontFile2") == 2 and b"Helvetica" not in pdf
    assert len(pdf) < 12_000


@pytest.mark.parametrize("style", [{}, {"font": "display", "italic": True}], ids=["cut down", "redrawn"])
def test_a_font_is_described_as_acrobat_needs(style):
    (run,) = label("Åjf", **style)
    pdf = pdf_of(sheet(run))
    assert re.search(rb"/FontDescriptor \d+ 0 R", pdf)
    left, bottom, right, top = map(float, re.search(rb"/FontBBox \[(.*?)\]", pdf)[1].split())
    for glyph in run.words[0].glyphs:
        for _, at in run.font.outline(glyph.id):
            x, y = (units * 1000 / run.font.units_per_em for units in at[-2:] or (0, 0))
            assert left - 1 <= x <= right + 1 and bottom - 1 <= y <= top + 1


def test_stacked_accents_are_painted_and_copy_as_typed():
    assert text_of(label("q̣́x")) == "q̣́x"
    assert ink_box(label("q̣́", size_pt=60)).y_mm < ink_box(label("q", size_pt=60)).y_mm - 2


def test_more_glyphs_than_one_byte_can_number():
    letters = [chr(code) for code in (*range(0xC0, 0x149), *range(0x410, 0x450), *range(0x21, 0x7F))]
    block = Typesetter().fit(" ".join(letters), TextStyle(), Box(0, 0, 100, 100))
    assert text_of(block.marks).replace("\ufffe", "- ").split() == letters


def test_a_drawing_is_a_form_only_when_it_repeats_even_across_pages():
    assert pdf_of(sheet(Use(tile()), Use(tile(Colour(9, 9, 9))))).count(b"/Form") == 0
    assert pdf_of(sheet(Use(tile())), sheet(Use(tile())), sheet(Use(tile()))).count(b"/Form") == 1


def test_nested_forms_keep_their_bleed_and_opacity():
    bleeding = Drawing(10, 10, (Shape(rectangle(Box(-3, -3, 16, 16)), Colour(0, 0, 0, 0.5)),))
    pair = Drawing(30, 10, (Use(bleeding), Use(bleeding, shift(20, 0))))
    marks = [Use(pair, shift(10, 10)), Use(pair, shift(10, 50))]
    assert ink_box(marks) == approx((7, 7, 36, 56), abs=0.15)
    assert colour_at(pixels_of(marks), 35, 55) == approx((128,) * 3, abs=1)


def test_opacity_dashes_and_clips_do_not_leak_to_the_next_mark():
    faint = Shape(SQUARE, Colour(0, 0, 0, 0.1), Stroke(Colour(0, 0, 0, 0.1), 1))
    dashed = Shape(SQUARE, stroke=Stroke(BLACK, 1, dash_mm=(1, 9)))
    line = Shape(polyline([(20, 50), (80, 50)]), stroke=Stroke(BLACK, 2))
    pixels = pixels_of([faint, dashed, Group((faint,), clip=SQUARE), line])
    assert {colour_at(pixels, x_mm, 50) for x_mm in range(21, 80)} == {(0, 0, 0)}


def test_a_fill_shows_through_its_translucent_line_as_in_svg():
    framed = Shape(rectangle(Box(20, 20, 50, 50)), Colour(255, 0, 0), Stroke(Colour(0, 0, 255, 0.5), 10))
    assert colour_at(pixels_of([framed]), 22, 40) == approx((127, 0, 127), abs=1)


def test_a_page_is_let_go_before_the_next_is_drawn():
    drawn = []

    def draw():
        assert not any(earlier() for earlier in drawn)
        drawing = sheet(Use(tile()))
        drawn.append(weakref.ref(drawing))
        return drawing

    write_pdf([Page(100, 100, draw)] * 3, io.BytesIO())
    assert len(drawn) == 3


def test_the_same_drawing_gives_the_same_bytes_here_and_in_a_fresh_process(pytestconfig):
    pdf_of(sheet(*label("other words first", italic=True)))
    imports = "import sys; from tests.export import reading, sampler"
    script = f"{imports}; sys.stdout.buffer.write(reading.pdf_of(sampler.sampler()))"
    fresh = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, cwd=pytestconfig.rootpath
    )
    assert pdf_of(sampler()) == pdf_of(sampler()) == fresh.stdout
