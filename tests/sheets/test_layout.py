import pytest

from pnp.diagnostics import CheckError
from pnp.draw.geometry import Box
from tests.printed import BLACK, WHITE, Printed, box_of, colours_in, ink_box
from tests.sheets.coloured import colour_of, component, found, mismatch_mm

MIXED = (
    component("cards", 4, backs=False),
    component("tokens", 9, "type: tokens", backs=False),
    component("dominoes", 5, "type: cards, size: 100 x 20mm", backs=False),
    component("squares", 7, "type: tiles, size: 45mm", backs=False),
)


@pytest.mark.parametrize(
    ("paper", "size_mm"),
    [("A4", (210, 297)), ("letter", (215.9, 279.4)), ("legal", (215.9, 355.6)), ("6x8in", (152.4, 203.2))],
)
def test_every_piece_is_at_its_true_size_and_all_ink_is_inside_the_margins(printed, paper, size_mm):
    built = printed(*MIXED, paper=paper)
    sizes = {"cards": [63.5, 88.9], "tokens": [18, 18], "dominoes": [20, 100], "squares": [45, 45]}
    assert sorted(entry["id"] for entry in built.entries()) == list(range(1, 26))
    for entry in built.entries():
        assert sorted(box_of(entry)[2:]) == sizes[entry["component"]]
        assert round(mismatch_mm(found(built, entry), box_of(entry)), 6) <= 0.2
    assert built.manifest["paper_mm"] == pytest.approx(size_mm)
    for number in built.numbers:
        assert built.size_mm(number) == pytest.approx(size_mm, abs=0.01)
        ink = ink_box(built.pixels(number))
        assert min(ink.x_mm, ink.y_mm, size_mm[0] - ink.right_mm, size_mm[1] - ink.bottom_mm) >= 6.35 - 0.15
        assert f"Page {number} of {len(built.numbers)}" in built.text(number)


def test_stocks_never_share_a_page_but_components_do(printed):
    built = printed(*MIXED)
    pages = [{entry["component"] for entry in built.entries(page=number)} for number in built.numbers]
    assert pages == [{"squares"}, {"cards", "tokens", "dominoes"}]
    assert [mark.get_title() for mark in built.document.get_toc()] == ["Squares", "Cards, Tokens, Dominoes"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("cards", "on_each"), [(8, [8]), (9, [9]), (10, [9, 1])])
def test_a_bare_deck_fills_its_sheets_and_gets_no_other_pages(tmp_path, paper, cards, on_each):
    (tmp_path / "deck.csv").write_text(
        "title\n" + "".join(f"Card {n}\n" for n in range(cards)), encoding="utf-8"
    )
    built = Printed(tmp_path / "deck.csv", tmp_path, paper=paper)
    assert [len(built.entries(page=number)) for number in built.numbers] == on_each
    assert [entry["name"] for entry in built.entries()] == [f"Card {n}" for n in range(cards)]
    assert {entry["turn_deg"] for entry in built.entries()} == {0}
    assert {box_of(built.entries(page=number)[0]) for number in built.numbers} == {box_of(built.entries()[0])}


@pytest.mark.parametrize("keys", ["size: 2.5 x 3.5in", "size: 63.5 x 88.9mm", "shape: rounded"])
def test_poker_cards_fill_letter_exactly_with_the_footer_at_the_side(printed, keys):
    built = printed(component("cards", 9, f"type: cards, {keys}", backs=False), paper="letter")
    assert [(entry["x_mm"], entry["y_mm"]) for entry in built.entries(page=1)] == [
        pytest.approx((12.7 + 63.5 * column, 6.35 + 88.9 * row)) for row in range(3) for column in range(3)
    ]
    assert "Page 1 of 1" in built.text(1)
    assert len(colours_in(built.pixels(1), Box(206.2, 10, 3.2, 60))) > 2
    assert colours_in(built.pixels(1), Box(0, 273.3, 215, 6)) == {WHITE}


def test_large_cards_go_two_by_two_unsplit(printed):
    built = printed(component("cards", 5, "type: cards, size: 3.5 x 5in", backs=False), paper="letter")
    assert [(entry["page"], *box_of(entry)[2:]) for entry in built.entries()] == [
        (page, 88.9, 127) for page in (1, 1, 1, 1, 2)
    ]


def test_gap_and_margin_are_kept(printed):
    built = printed(cards=4, gap="4mm", margin="25mm")
    first, second, third, _ = map(box_of, built.entries(page=1))
    assert (second.x_mm - first.right_mm, third.y_mm - first.bottom_mm) == pytest.approx((4, 4))
    assert min(ink_box(built.pixels(1))[:2]) >= 24.9


def test_a_piece_that_fits_only_without_its_bleed_or_unfolded_is_refused(printed):
    large = component("cards", 1, "type: cards, size: 195 x 200mm")
    assert printed(large).result.ok
    for options, reason in (({"bleed": "3mm"}, "with its bleed"), ({"backs": "fold"}, "folded sheet")):
        with pytest.raises(CheckError, match=reason):
            printed(large, **options)


def has_ink(pixels, x_mm, y_mm):
    return any(sum(colour) < 600 for colour in colours_in(pixels, Box(x_mm, y_mm, 0, 0).inset(-0.25)))


def test_each_cut_has_marks_outside_the_art_and_none_on_it(printed):
    built = printed(cards=9)
    pixels = built.pixels(1)
    for step in range(4):
        x_mm, y_mm = 9.75 + 63.5 * step, 15.15 + 88.9 * step
        assert all(has_ink(pixels, *at) for at in ((x_mm, 13), (x_mm, 284), (8, y_mm), (202, y_mm)))
    for entry in built.entries():
        assert colours_in(pixels, box_of(entry)._replace(height_mm=10).inset(0.15)) == {
            colour_of(entry["name"], "front")
        }


@pytest.mark.parametrize(
    ("guides", "margin", "corner", "edge"),
    [("none", 0, 0, 0), ("marks", 1, 0, 0), ("crosses", 1, 1, 0), ("lines", 1, 1, 1)],
)
def test_each_choice_of_guides(write_spec, tmp_path, guides, margin, corner, edge):
    spec = write_spec(
        "components: {cards: {type: cards, template: t, items: {a: {count: 9}}}}\ntemplates: {t: {}}"
    )
    pixels = Printed(spec, tmp_path, guides=guides, instructions=False).pixels(1)
    assert [has_ink(pixels, 73.25, y_mm) for y_mm in (13, 104.05, 60)] == [margin, corner, edge]


def test_shaped_pieces_get_an_outline_and_no_art_beyond_it(printed):
    built = printed(component("tokens", 2, "type: tokens, shape: round, size: 40mm", backs=False))
    box, pixels = box_of(built.entries()[0]), built.pixels(1)
    assert colours_in(pixels, Box(box.x_mm, box.bottom_mm - 5, 5, 5)) == {WHITE}
    rim = colours_in(pixels, Box(box.centre[0], box.bottom_mm, 0, 0).inset(-0.3))
    assert any(blue < colour_of("t0", "front")[2] for _, _, blue in rim)


def test_the_safe_zone_shows_only_on_request(printed):
    for is_shown in (False, True):
        built = printed(cards=1, safe_zone=is_shown)
        box = box_of(built.entries()[0]).inset(3.175)
        along_it = colours_in(built.pixels(1), Box(box.x_mm, box.bottom_mm - 0.2, 20, 0.4))
        assert (len(along_it - {BLACK}) > 1) == is_shown
