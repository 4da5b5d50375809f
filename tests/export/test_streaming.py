"""A PDF is written as it is drawn, and pictures past a budget wait on disk."""

import gc
import io
import random
import re
import tempfile
import tracemalloc

import PIL.Image
import pypdfium2 as pdfium
import pytest

from pnp.diagnostics import InputError
from pnp.draw.drawing import Drawing, Picture, Shape, Use
from pnp.draw.geometry import Box, rectangle
from pnp.draw.pictures import spool
from pnp.draw.pictures.image import Image
from pnp.export.pdf.document import write_pdf
from pnp.sheets.page import Page
from pnp.spec.model.values import Colour

SQUARE = Box(0, 0, 25.4, 25.4)


@pytest.fixture
def no_budget(monkeypatch):
    monkeypatch.setattr(spool, "_MEMORY_BUDGET_BYTES", 0)


def noise(seed):
    return PIL.Image.frombytes("RGB", (72, 72), random.Random(seed).randbytes(72 * 72 * 3))


def page_of(*marks, bookmark=""):
    return Page(*SQUARE.size, lambda: Drawing(*SQUARE.size, marks), bookmark)


def test_each_page_is_in_the_file_before_the_next_is_drawn():
    file, written = io.BytesIO(), []

    def draw():
        written.append(file.getvalue().count(b"/MediaBox"))
        return Drawing(*SQUARE.size, ())

    write_pdf([Page(*SQUARE.size, draw)] * 3, file)
    assert written == [0, 1, 2]


def test_every_object_is_where_the_cross_reference_table_says():
    tile = Drawing(*SQUARE.size, (Shape(rectangle(SQUARE), Colour(9, 9, 9, 0.5)),))
    clear = Picture(Image.of(PIL.Image.new("RGBA", (2, 2), (9, 9, 9, 9))), SQUARE)
    file = io.BytesIO()
    write_pdf([page_of(Use(tile), clear, bookmark=name) for name in "abc"], file)
    data = file.getvalue()
    table = data[int(data.split()[-2]) :]
    offsets = [int(offset) for offset in re.findall(rb"(\d{10}) 00000 n", table)]
    assert table.startswith(b"xref") and len(offsets) == data.count(b"endobj")
    assert all(data.startswith(b"%d 0 obj" % number, at) for number, at in enumerate(offsets, 1))


def test_pictures_on_disk_print_the_same_and_are_not_held_in_memory(no_budget, monkeypatch, tmp_path):
    monkeypatch.setattr(spool, "_FILE_BYTES", 500_000)
    Image.of(noise(0))  # Loads Pillow's encoder.
    tracemalloc.start()
    pages = [page_of(Picture(Image.of(noise(seed)), SQUARE)) for seed in range(200)]
    with (tmp_path / "deck.pdf").open("wb") as file:
        write_pdf(pages, file)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < (tmp_path / "deck.pdf").stat().st_size / 2
    document = pdfium.PdfDocument((tmp_path / "deck.pdf").read_bytes())
    for seed in (0, 31, 32, 199):
        (picture,) = document[seed].get_objects()
        assert picture.get_bitmap().to_pil().convert("RGB").tobytes() == noise(seed).tobytes()


def test_a_picture_that_is_let_go_gives_its_room_back(monkeypatch):
    gc.collect()
    monkeypatch.setattr(spool, "_MEMORY_BUDGET_BYTES", spool._Held.total_bytes + 10)
    for _ in range(3):
        assert isinstance(spool.spooled(b"ten bytes."), spool._Held)


def test_no_temporary_space_is_explained(no_budget, monkeypatch, tmp_path):
    monkeypatch.setattr(spool._File, "newest", lambda: None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(InputError, match="gone"):
        Image.of(noise(0))


def test_a_long_drawing_that_comes_again_on_a_later_page_is_stored_once():
    chance = random.Random(1)
    dots = (
        Shape(rectangle(Box(chance.random(), chance.random(), 1, 1)), Colour(9, 9, 9)) for _ in range(500)
    )
    page, sizes = page_of(Use(Drawing(*SQUARE.size, tuple(dots)))), []
    for pages in ([page], [page, page]):
        write_pdf(pages, file := io.BytesIO())
        sizes.append(len(file.getvalue()))
    assert sizes[1] < 1.2 * sizes[0]
