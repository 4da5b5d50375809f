from pathlib import Path

import pytest
from PIL import ImageChops

import pnp
from pnp.draw.cropping import Cropper
from pnp.draw.drawing import Drawing, Use
from pnp.draw.geometry import Box, shift
from pnp.export.png import rasterise
from pnp.export.svg import svg_of
from tests.draw.pieces.making import pieces

EXAMPLE = Path(__file__).parents[2] / "examples" / "ambry-vale"


@pytest.fixture(scope="module")
def art():
    return pieces(EXAMPLE)[0].faces[0].art


@pytest.mark.parametrize("corner", [(90, 70), (170, 80), (195, 170)])
def test_a_window_on_a_map_looks_the_same_with_far_less_in_it(art, corner):
    cropped = Cropper(art).within(Box(*corner, 60, 60))
    views = (Drawing(60, 60, (Use(each, shift(-corner[0], -corner[1])),)) for each in (art(), cropped))
    difference = ImageChops.difference(*(rasterise(view, 240, 240) for view in views))
    assert difference.convert("L").getextrema()[1] < 40
    assert len(svg_of(cropped)) < len(svg_of(art())) / 2


def test_each_page_of_a_large_board_holds_only_its_own_part(write_spec, tmp_path):
    spec = write_spec("components: {board: {type: hex-board, columns: 12, rows: 12, size: 60mm}}")
    pages = pnp.build(spec, output=tmp_path / "out", formats="svg").folder.glob("svg/*.svg")
    holding = [page for page in pages if 'aria-label="f5"' in page.read_text(encoding="utf-8")]
    assert 1 <= len(holding) <= 2
