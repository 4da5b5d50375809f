import io
import re
from xml.etree import ElementTree

from PIL import Image, ImageChops
from resvg_py import svg_to_bytes

from pnp.draw.drawing import Drawing
from pnp.export.png import rasterise
from pnp.export.svg import svg_of, write_svgs
from tests.export.reading import page_of
from tests.export.sampler import TEXT, sampler


def test_with_no_fonts_a_page_looks_like_the_pdf(tmp_path):
    page, _ = write_svgs([page_of(sampler())], tmp_path)
    png = svg_to_bytes(svg_path=str(page), resources_dir=str(tmp_path), dpi=508, skip_system_fonts=True)
    theirs, ours = Image.open(io.BytesIO(png)).convert("RGB"), rasterise(sampler(), 2000, 2000)
    assert theirs.size == ours.size
    difference = ImageChops.difference(theirs.reduce(10), ours.reduce(10))  # Half a millimetre to a pixel.
    assert max(highest for _, highest in difference.getextrema()) < 50


def test_pages_are_in_mm_sort_in_order_and_share_their_pictures(tmp_path):
    pages = [page_of(sampler())] * 2 + [page_of(Drawing(215.9, 279.4, ()))] * 99
    *paths, picture = write_svgs(pages, tmp_path)
    assert paths == sorted(tmp_path.glob("*.svg")) and len(paths) == len(pages)
    last = ElementTree.parse(paths[-1]).getroot()
    assert [last.get(key) for key in ("width", "height", "viewBox")] == [
        "215.9mm",
        "279.4mm",
        "0 0 215.9 279.4",
    ]
    assert list(picture.parent.iterdir()) == [picture]
    assert [path.read_text("utf-8").count(f"pictures/{picture.name}") for path in paths[:2]] == [1, 1]


def test_a_lone_svg_is_well_formed_self_contained_and_keeps_to_its_prefix():
    svg = svg_of(sampler(), "one")
    elements = list(ElementTree.fromstring(svg).iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    assert all(name.startswith("one") for name in ids) and len(set(ids)) == len(ids)
    assert set(re.findall(r'(?:href="|url\()(?!data:)([^")]*)', svg)) == {f"#{name}" for name in ids}
    assert TEXT.rstrip("\x07") in [element.get("aria-label") for element in elements]
    assert svg == svg_of(sampler(), "one")


def test_a_repeated_drawing_is_defined_once():
    assert svg_of(sampler()).count("evenodd") == 1


def test_pictures_can_be_linked_instead_of_embedded():
    svg = svg_of(sampler(), link=lambda image: f"/art/{image.width_px}")
    assert svg.count('href="/art/64"') == 1 and "data:" not in svg
