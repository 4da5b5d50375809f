"""Turns printed sheets over, as a printer or a player would, and looks through them."""

import pytest
from PIL import ImageOps

from tests.printed import Pdf, box_of
from tests.sheets.coloured import black_corner, colour_of, component, find, found, mismatch_mm

UPRIGHT_AND_TURNED = (
    component("high", 4, "type: cards, size: 85 x 130mm"),
    component("wide", 5, "type: cards, size: 130 x 85mm"),
)


def assert_backs_meet_fronts(built, fronts, seen_through):
    """Seen through the paper, an upright back is mirrored: its black square is at the front's top right."""
    for entry in fronts:
        front = found(built, entry)
        back = find(seen_through, colour_of(entry["name"], "back"), front)
        assert mismatch_mm(front, back) <= 0.2
        assert black_corner(built.pixels(entry["page"]), front) == entry["turn_deg"] // 90
        assert black_corner(seen_through, back) == (entry["turn_deg"] // 90 + 1) % 4


def turned_over(pixels, backs):
    long_edge_is_upright = pixels.height > pixels.width
    return (ImageOps.mirror if long_edge_is_upright == (backs == "long-edge") else ImageOps.flip)(pixels)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize("paper", ["letter", "a4-landscape"])
def test_each_back_lies_behind_its_front_the_right_way_up(printed, paper, backs):
    built = printed(*UPRIGHT_AND_TURNED, paper=paper, backs=backs)
    fronts = built.entries(face="front")
    assert {entry["turn_deg"] for entry in fronts} == {0, 90}
    assert len(built.numbers) >= 4
    assert {entry["page"] for entry in fronts} == set(built.numbers[::2])
    for number in built.numbers[::2]:
        through = turned_over(built.pixels(number + 1), backs)
        assert_backs_meet_fronts(built, built.entries(page=number), through)
    for entry in built.entries(face="back")[::4]:
        assert mismatch_mm(found(built, entry), box_of(entry)) <= 0.3
        assert black_corner(built.pixels(entry["page"]), box_of(entry)) == entry["turn_deg"] // 90


@pytest.mark.parametrize(
    ("paper", "backs", "place"),
    [
        ("a4", "long-edge", (136.75, 15.15, 0)),
        ("a4", "short-edge", (9.75, 192.95, 180)),
        ("a4 landscape", "long-edge", (15.15, 136.75, 90)),
        ("a4 landscape", "short-edge", (192.95, 9.75, 270)),
    ],
)
def test_the_first_back_is_where_geometry_says(printed, paper, backs, place):
    (back,) = printed(component("cards", 9), paper=paper, backs=backs).entries(face="back", id=1)
    assert (back["x_mm"], back["y_mm"], back["turn_deg"]) == pytest.approx(place)


@pytest.mark.parametrize("paper", ["a4", "letter landscape"])
def test_a_folded_sheet_brings_each_back_to_its_front(printed, paper):
    built = printed(*UPRIGHT_AND_TURNED, paper=paper, backs="fold")
    for number in built.numbers:
        front, back = built.entries(page=number, id=built.entries(page=number)[0]["id"])
        folded = (ImageOps.mirror if front["y_mm"] == back["y_mm"] else ImageOps.flip)(built.pixels(number))
        assert_backs_meet_fronts(built, built.entries(page=number, face="front"), folded)
        assert "Fold on the dashed line" in built.text(number)
    assert len(built.entries(face="back")) == 9


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_folded_sheet_holds_four_cards_and_one_sided_pieces_are_not_folded(printed, paper):
    built = printed(component("cards", 4), component("plain", 9, backs=False), backs="fold", paper=paper)
    assert [len(built.entries(page=number, face="front")) for number in built.numbers] == [4, 9]


def test_backs_default_to_the_long_edge_and_one_sided_pages_stay_so(printed):
    built = printed(
        component("cards", 1), component("tiles", 1, "type: tiles", backs=False), instructions=True
    )
    assert [(entry["page"], entry["name"]) for entry in built.entries()] == [(3, "t0"), (5, "c0"), (6, "c0")]
    assert all(ImageOps.invert(built.pixels(number)).getbbox() is None for number in (2, 4))
    assert b"/DuplexFlipLongEdge" in built.result.files[0].read_bytes()


def test_separate_files_hold_the_two_sides_of_each_sheet(printed):
    built = printed(component("cards", 10), separate_backs=True)
    fronts, backs = (Pdf(built.result.folder / f"game-{side}.pdf") for side in ("fronts", "backs"))
    assert (len(fronts.numbers), len(backs.numbers)) == (2, 2)
    assert fronts.pixels(2) == built.pixels(3)
    assert backs.pixels(2) == built.pixels(4)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_scale_and_offset_undo_a_printer_that_has_them(printed, backs):
    built = printed(component("cards", 1), backs=backs, scale="95%,98%", back_offset="2mm,-1.5mm")
    sides = built.pixels(1), turned_over(built.pixels(2), backs)
    on_paper = []
    for pixels, face, (dx, dy) in zip(sides, ("front", "back"), ((0, 0), (2, -1.5)), strict=True):
        x, y, width, height = box = find(pixels, colour_of("c0", face), box_of(built.entries()[0]))
        placed = (105 + (x - 105) * 0.95 + dx, 148.5 + (y - 148.5) * 0.98 + dy, width * 0.95, height * 0.98)
        on_paper.append(box._make(placed))
    assert on_paper[0][2:] == pytest.approx((63.5, 88.9), abs=0.25)
    assert mismatch_mm(*on_paper) <= 0.2
    assert mismatch_mm(found(built, built.entries()[0]), box_of(built.entries()[0])) <= 0.2


def test_enlarged_pages_lose_nothing_off_the_paper(printed):
    built = printed(cards=9, paper="letter", scale="92%")
    for box in map(box_of, built.entries()):
        assert min(box.x_mm, box.y_mm, 215.9 - box.right_mm, 279.4 - box.bottom_mm) >= 0
        assert min(box[2:]) == pytest.approx(63.5 / 0.92, abs=0.01)
