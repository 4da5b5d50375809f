import csv
from itertools import product

import pytest
from PIL import Image

from tests.draw.pieces.making import RED, colours_of, fronts, text_in, words_in

CARD_WIDTH_MM = 63.5


@pytest.fixture
def deck(tmp_path):
    def write(*rows):
        with (tmp_path / "deck.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        Image.new("RGB", (600, 400), RED).save(tmp_path / "red.png")
        return tmp_path / "deck.csv"

    return write


def test_any_mix_of_columns_shows_all_that_it_has(deck):
    headers = ["Name", "Cost", "Type", "Text", "Art", "Power", "Story"]
    full = ["Moth", "0", "Insect", "Flutter.", "red.png", "no", "It loved a lamp."]
    rows = [[cell * keep for cell, keep in zip(full, mix, strict=True)] for mix in product((1, 0), repeat=7)][
        :-1
    ]
    for row, drawing in zip(rows, fronts(deck(headers, *rows)), strict=True):
        shown = text_in(drawing)
        assert drawing.findings == (), row
        assert all(cell in shown for cell in row if cell != "red.png"), row
        assert ("Power" in shown, "Story" in shown, "row" in shown) == (bool(row[5]), bool(row[6]), False)
        assert min((words.size_pt for words in words_in(drawing)), default=7) >= 7
    assert colours_of(fronts(deck(headers, full))[0])(30, 30) == RED


@pytest.mark.parametrize(
    "title", ["The Lord High Admiral of the Seven Narrow Seas", "W" * 30, "Very long " * 30]
)
def test_a_long_title_never_overprints_the_cost(deck, title):
    (drawing,) = fronts(deck(["title", "cost", "text"], [title, "10", "."]))
    *title_lines, cost, _ = words_in(drawing)
    assert cost.text == "10"
    assert max(line.right_mm for line in title_lines) < cost.left_mm < cost.right_mm < CARD_WIDTH_MM
    is_whole = "".join(line.text for line in title_lines).replace(" ", "") == title.replace(" ", "")
    assert is_whole != any(finding.code == "text-overflow" for finding in drawing.findings)


def test_values_and_headers_print_as_typed(deck):
    text = "Salt & Iron: if HP <3 and MP >1, rest"
    headers = ["title", "text", "*a*", "{b}", "No.", *"cdefgh"]
    (drawing,) = fronts(deck(headers, ["Żółć łąki", text, "2*3*4", "1,5", "007", *"CDEFGH"]))
    shown = text_in(drawing)
    assert all(typed in shown for typed in ("Żółć łąki", text, "*a*", "{b}", "No.", "2*3*4", "1,5", "007"))
    assert set("CDEFGH") <= set(shown.split())
    assert drawing.findings == ()


@pytest.mark.parametrize("column", range(5))
def test_a_missing_glyph_names_its_card_and_field(deck, column):
    headers, row = ["title", "text", "cost", "Power", "Story"], ["Moth", "Fly.", "1", "2", "A long story."]
    row[column] += "🔥"
    (finding,) = fronts(deck(headers, ["Bat", "", "", "", ""], row))[1].findings
    assert (finding.code, finding.line) == ("missing-glyph", 3)
    assert finding.message.startswith(f"the `{headers[column]}` of `Moth")


def test_the_picture_gives_way_to_long_text(deck):
    rows = [["A", "Draw a card and pass. " * times, "red.png"] for times in (2, 10, 18)]
    drawings = fronts(deck(["title", "text", "image"], *rows))
    heights_mm = [sum(colour_at(31, y) == RED for y in range(88)) for colour_at in map(colours_of, drawings)]
    assert heights_mm[0] >= heights_mm[1] > heights_mm[2] > 10
    assert [drawing.findings for drawing in drawings] == [()] * 3


def test_types_differ_in_colour_unless_a_column_gives_it(deck):
    def borders(*rows):
        return [colours_of(drawing)(1, 1) for drawing in fronts(deck(*rows))]

    ally, spell, ally_again = borders(["title", "type"], ["A", "Ally"], ["B", "Spell"], ["C", "ally"])
    assert ally == ally_again != spell
    assert borders(["title", "Color"], ["A", "#ff0000"]) == [(255, 204, 204)]
    assert "Sea green-ish" in text_in(fronts(deck(["title", "Colour"], ["A", "Sea green-ish"]))[0])


def test_a_template_builds_on_the_standard_card(write_spec):
    (drawing,) = fronts(
        write_spec("""
            components:
              deck: {type: cards, template: mine, items: {moth: {text: Fly., set: M1, power: 3}}}
            templates:
              mine:
                extends: standard
                layers:
                  - {name: title, size: 10pt}
                  - {text: "Set {set}", bottom: 0, height: 4mm, if: power > 1}
        """)
    )
    assert text_in(drawing) == "Moth Fly. power 3 Set M1"
    assert words_in(drawing)[0].size_pt == 10
