import csv
import io
import math
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter
from resvg_py import svg_to_bytes

from pnp.draw.geometry import Box, polygon, rectangle, turn
from pnp.export.cut.paths import single_pass
from tests.printed import PT_PER_MM, PX_PER_MM, Printed, box_of
from tests.sheets.coloured import component, spec_of

SVG = "{http://www.w3.org/2000/svg}"
TOLERANCE_PX = math.floor(0.2 * PX_PER_MM)


@pytest.fixture
def built(write_spec, tmp_path):
    return lambda *components, **options: Printed(
        write_spec(spec_of(*components)), tmp_path / "output", formats="pdf,cut", **options
    )


def cut_file(printed, number):
    return printed.result.folder / "cut" / f"page-{number:02}.svg"


def lines_in(path, colour):
    """The straight stretches of this colour, in mm."""
    for element in ElementTree.parse(path).iter(f"{SVG}path"):
        if element.get("stroke") == colour:
            for run in element.get("d").split("M"):
                ends = re.findall(r"([\d.]+) ([\d.]+) ?(?=[LZ]|$)", run)
                yield from pairwise((float(x) / PT_PER_MM, float(y) / PT_PER_MM) for x, y in ends)


def length_mm(lines):
    return sum(math.dist(*line) for line in lines)


def cut_pixels(path, size):
    """The cuts, one pixel wide, as another program draws them."""
    svg = (
        path.read_text("utf-8")
        .replace('"0.072"', f'"{PT_PER_MM / PX_PER_MM}"')
        .replace('"#0000ff"', '"none"')
    )
    alpha = Image.open(io.BytesIO(svg_to_bytes(svg_string=svg, dpi=25.4 * PX_PER_MM))).getchannel("A")
    assert alpha.size == pytest.approx(size, abs=1)
    return alpha.crop((0, 0, *size)).point(lambda level: 255 * (level > 80))


def rim_of_the_art(pixels):
    """Art is coloured; paper, marks and the footer are not."""
    red, green, _ = pixels.split()
    art = ImageChops.difference(red, green).point(lambda level: 255 * (level > 20))
    return ImageChops.difference(art, art.filter(ImageFilter.MinFilter(3)))


def strays(mask, near):
    within = near.filter(ImageFilter.BoxBlur(TOLERANCE_PX)).point(lambda level: 255 * (level > 0))
    return ImageChops.subtract(mask, within).getbbox()


@pytest.mark.parametrize(
    "options",
    [{"paper": "a5", "backs": "none"}, {"paper": "a5-landscape", "backs": "short-edge"}],
)
def test_the_cuts_run_along_the_edges_of_the_print(write_spec, tmp_path, options):
    spec = spec_of(
        component("cards", 2, "type: cards, size: mini-american, shape: rounded"),
        component("hexes", 2, "type: cards, size: 30mm, shape: hex"),
        component("rounds", 2, "type: tokens, size: 20mm, shape: round"),
        component("slips", 3, "type: tokens, size: 37 x 12mm"),
    )
    spec = re.sub(r'front: "#\w+"', 'front: "#0050c8"', spec).replace("fill: black", 'fill: "#0050c8"')
    printed = Printed(write_spec(spec), tmp_path, formats="pdf,cut", gap="2mm", guides="none", **options)
    fronts = {entry["page"] for entry in printed.entries(face="front")}
    assert set((printed.result.folder / "cut").glob("*.svg")) == {cut_file(printed, n) for n in fronts}
    for number in fronts:
        rim = rim_of_the_art(printed.pixels(number))
        cuts = cut_pixels(cut_file(printed, number), rim.size)
        assert (strays(cuts, rim), strays(rim, cuts)) == (None, None)
        assert strays(ImageChops.offset(cuts, round(0.4 * PX_PER_MM), 0), rim)


def test_a_shared_edge_is_cut_once_and_the_rim_last(built):
    path = cut_file(built(component("cards", 8, backs=False)), 1)
    assert length_mm(lines_in(path, "#ff0000")) == pytest.approx(11 * 63.5 + 11 * 88.9, abs=0.05)
    middles = [((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in lines_in(path, "#ff0000")]
    inner = [(73, 148), (105, 104), (105, 193), (137, 148)]
    assert sorted(middles[:4]) == [pytest.approx(middle, abs=1) for middle in inner]


@given(
    st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1), st.sampled_from([0, 30, 90, 180])
)
def test_any_squares_of_a_grid_have_each_edge_once(squares, degrees):
    side_mm = 88.9 / 3
    boxes = [Box(0.0025 + x * side_mm, y * side_mm, side_mm, side_mm) for x, y in squares]
    paths = single_pass(turn(degrees).outline(rectangle(box)) for box in boxes)
    edges = {(2 * x + dx, 2 * y + dy) for x, y in squares for dx, dy in ((0, 1), (2, 1), (1, 0), (1, 2))}
    lines = [line for path in paths for line in pairwise(at for _, at in path if at)]
    assert length_mm(lines) == pytest.approx(len(edges) * side_mm)


def test_an_edge_that_is_shared_in_part_is_cut_once():
    paths = single_pass([polygon([(0, 0), (10, 0), (0, -5)]), polygon([(4, 0), (20, 0), (20, 5)])])
    level = [line for path in paths for line in pairwise(at for _, at in path if at)]
    assert length_mm(line for line in level if line[0][1] == line[1][1]) == pytest.approx(20)


def test_a_split_board_keeps_its_tabs(built):
    printed = built("  map: {type: picture-board, size: 300 x 200mm}\n")
    first, second = printed.entries()
    for entry, tab_mm in ((first, 10), (second, 0)):
        box, lines = box_of(entry), list(lines_in(cut_file(printed, entry["page"]), "#ff0000"))
        bevels_mm = 2 * (math.hypot(tab_mm, tab_mm) - tab_mm)
        assert length_mm(lines) == pytest.approx(2 * (box.width_mm + box.height_mm) + bevels_mm, abs=0.05)
        assert all(min(math.dist(corner, start) for start, _ in lines) < 0.01 for corner in box.corners)


def test_folds_are_scored_first_and_in_the_chosen_colours(built):
    dice = "  dice: {type: dice, edge: 20mm, items: {d6: {}}}\n"
    path = cut_file(built(dice, cut_colour="black", score_colour="#00ff00"), 1)
    assert length_mm(lines_in(path, "#00ff00")) == pytest.approx(12 * 20, abs=0.05)  # The edges of a cube.
    root = ElementTree.parse(path).getroot()
    assert [(layer.get("id"), layer[0].get("stroke")) for layer in root] == [
        ("score", "#00ff00"),
        ("cut", "#000000"),
    ]
    assert (root.get("width"), root.get("height")) == ("210mm", "297mm")
    assert "transform" not in path.read_text("utf-8")


@pytest.mark.parametrize("paper", ["a4", "a4-landscape"])
def test_a_sheet_to_fold_is_scored_between_fronts_and_backs(built, paper):
    printed = built(component("cards", 1), backs="fold", paper=paper)
    front, back = (box_of(printed.entries(face=face)[0]) for face in ("front", "back"))
    ((start, end),) = lines_in(cut_file(printed, 1), "#0000ff")
    for point in (start, end):
        assert math.dist(point, front.centre) == pytest.approx(math.dist(point, back.centre), abs=0.01)
    assert length_mm(lines_in(cut_file(printed, 1), "#ff0000")) == pytest.approx(2 * (63.5 + 88.9), abs=0.05)


def test_a_printers_error_and_the_bleed_do_not_change_the_size_of_a_cut(built):
    printed = built(component("cards", 1, backs=False), scale="97%", bleed="3mm")
    (row,) = csv.DictReader((printed.result.folder / "cut/positions.csv").read_text("utf-8-sig").splitlines())
    on_paper_mm = 105 + (printed.entries()[0]["x_mm"] - 105) * 0.97
    assert (row["file"], row["width_mm"], row["height_mm"]) == ("page-01.svg", "63.5", "88.9")
    assert float(row["x_mm"]) == pytest.approx(on_paper_mm, abs=0.01)


def test_each_layer_is_one_compound_path(built):
    rounds = component("rounds", 5, "type: tokens, size: 20mm, shape: round", backs=False)
    root = ElementTree.parse(cut_file(built(rounds, "  dice: {type: dice, items: {d6: {}}}\n"), 1)).getroot()
    assert [len(layer) for layer in root] == [1, 1]
    assert root[1][0].get("d").count("M") == 6
