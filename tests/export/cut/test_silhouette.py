"""Registration marks on the page, and the DXF that cuts it, read back by another library."""

import math
from itertools import pairwise

import ezdxf
import pytest

from pnp.draw.geometry import Box, box_around
from tests.printed import BLACK, WHITE, Printed, box_of, colours_in, crop, ink_box
from tests.sheets.coloured import component, found, mismatch_mm, spec_of

CORNER_MM = 17.3  # The marks, and the clear room that the camera needs around them.


@pytest.fixture
def built(write_spec, tmp_path):
    return lambda *components, **options: Printed(
        write_spec(spec_of(*components)), tmp_path, formats="pdf,dxf", **options
    )


def corners(printed, number):
    """Top left, top right, bottom left, bottom right."""
    right_mm, bottom_mm = (mm - CORNER_MM for mm in printed.size_mm(number))
    boxes = (Box(x, y, CORNER_MM, CORNER_MM) for y in (0, bottom_mm) for x in (0, right_mm))
    return [crop(printed.pixels(number), box) for box in boxes]


def paths_in(printed, number, layer):
    """Each as points in mm from the top left of the page."""
    document = ezdxf.readfile(printed.result.folder / "dxf" / f"page-{number:02}.dxf")
    assert not document.audit().has_errors and document.header["$INSUNITS"] == ezdxf.units.MM
    for line in document.modelspace().query(f"POLYLINE[layer=='{layer}']"):
        points = [(x, printed.size_mm(number)[1] - y) for x, y, _ in line.points()]
        yield points + points[:1] * line.is_closed


def length_mm(paths):
    return sum(math.dist(*line) for path in paths for line in pairwise(path))


@pytest.mark.parametrize("paper", ["a4", "letter", "a4-landscape"])
def test_three_marks_stand_alone_in_their_corners_around_eight_cards(built, paper):
    printed = built(component("cards", 16), registration="silhouette", paper=paper, bleed="0.6mm")
    assert len(printed.entries(page=1)) == 8
    near, far = 9.5, CORNER_MM - 16
    *marks, bare = corners(printed, 1)
    wanted = [Box(near, near, 6, 6), Box(far, near, 6.5, 6.5), Box(near, far, 6.5, 6.5)]
    assert all(mismatch_mm(ink_box(mark), box) < 0.2 for mark, box in zip(marks, wanted, strict=True))
    inside_the_angles = [colours_in(mark, box.inset(1.3)) for mark, box in zip(marks, wanted, strict=True)]
    assert inside_the_angles == [{BLACK}, {WHITE}, {WHITE}]
    assert marks[1].getpixel((8 * 7, 8 * 15)) == marks[2].getpixel((8 * 15, 8 * 7)) == BLACK
    assert all(each.getextrema() == ((255, 255),) * 3 for each in (bare, *corners(printed, 2)))
    assert "length 6 mm" in printed.pages[0]


def test_four_marks_are_all_angles_and_a_split_board_keeps_clear_of_them(built):
    printed = built("  map: {type: picture-board, size: 380 x 520mm}\n", registration="silhouette-4")
    for number in printed.numbers:
        for mark in corners(printed, number):
            assert ink_box(mark).size == pytest.approx((6.5, 6.5), abs=0.2)
            assert colours_in(mark, ink_box(mark).inset(1.3)) == {WHITE}


def test_the_dxf_cuts_where_the_pieces_are_printed(built):
    rounds = component("rounds", 2, "type: tokens, size: 30mm, shape: round", backs=False)
    printed = built(component("cards", 1, backs=False), rounds, registration="silhouette")
    paths = list(paths_in(printed, 1, "cut"))
    assert len(paths) == len(printed.entries()) == 3
    for entry in printed.entries():
        path = min(paths, key=lambda path: mismatch_mm(box_around(path), box_of(entry)))
        assert mismatch_mm(box_around(path), found(printed, entry)) < 0.3 and path[0] == path[-1]
        if entry["component"] == "rounds":
            middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(path)]
            assert all(abs(math.dist(at, box_of(entry).centre) - 15) < 0.015 for at in path + middles)
    assert "page-01.dxf" in (printed.result.folder / "dxf/positions.csv").read_text("utf-8-sig")


def test_folds_are_on_a_layer_of_their_own_and_shared_edges_are_cut_once(built):
    die = built("  dice: {type: dice, edge: 20mm, items: {d6: {}}}\n")
    assert length_mm(paths_in(die, 1, "score")) == pytest.approx(12 * 20, abs=0.05)
    deck = built(component("cards", 9, backs=False))
    assert length_mm(paths_in(deck, 1, "cut")) == pytest.approx(12 * 63.5 + 12 * 88.9, abs=0.05)
