from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from pytest import approx

from pnp.diagnostics import InputError
from pnp.draw.drawing import Drawing, Shape
from pnp.draw.geometry import Box, circle, rectangle
from pnp.export.images import write_pngs
from pnp.export.png import rasterise
from pnp.spec.model.values import Colour
from tests.export.reading import page_of
from tests.export.sampler import sampler


def test_a_page_has_exactly_the_pixels_of_its_dpi_and_records_it(tmp_path):
    write_pngs([page_of(Drawing(215.9, 279.4, ()))], tmp_path, dpi=150)
    with Image.open(tmp_path / "page-01.png") as image:
        assert image.size == (1275, 1650)
        assert image.info["dpi"] == approx((150, 150), abs=0.02)


def test_art_fills_the_image_to_its_last_pixel():
    card = Drawing(69.85, 95.25, (Shape(rectangle(Box(0, 0, 69.85, 95.25)), Colour(200, 30, 0)),))
    assert rasterise(card, 825, 1125).getcolors() == [(825 * 1125, (200, 30, 0))]


def test_the_ground_is_white():
    token = Drawing(10, 10, (Shape(circle((5, 5), 5), Colour(255, 0, 0, 0.5)),))
    assert rasterise(token, 50, 50).getpixel((25, 25)) == approx((255, 127, 127), abs=1)
    assert rasterise(token, 50, 50).getpixel((0, 0)) == (255, 255, 255)


def test_threads_get_the_same_pixels():
    drawing = sampler()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: rasterise(drawing, 200, 200).tobytes(), range(12)))) == 1


def test_an_enormous_image_is_refused():
    with pytest.raises(InputError, match="lower --dpi"):
        rasterise(Drawing(1, 1, ()), 50_000, 50_000)
