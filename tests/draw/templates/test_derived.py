"""Derived values, sequences and grids, as they reach the page."""

from pathlib import Path

import pytest
from PIL import Image

from tests.draw.pieces.making import BLUE, RED, WHITE, colours_of, faults, fronts, text_in, words_in
from tests.printed import Printed, ink_box

STARGAZERS = Path(__file__).parents[3] / "examples" / "stargazers"
SPRITES = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 500">
<symbol id="dot" viewBox="5 5 10 10"><circle cx="10" cy="10" r="5" fill="blue"/></symbol>
<rect id="big" width="900" height="400" fill="red"/>
<g transform="translate(600 100)" style="display:none"><rect id="bar" width="8" height="4" fill="blue"/></g>
<use id="clone" href="#big" x="10"/><g id="empty"/></svg>"""


@pytest.fixture
def card(write_spec):
    def write(layers, items="a: {}", more=""):
        return write_spec(f"""
            components: {{c: {{type: cards, size: 60 x 80mm, template: t, items: {{{items}}}}}}}
            templates: {{t: {{layers: [{layers}]}}}}
            {more}
        """)

    return write


def test_art_is_found_by_its_cards_title(card):
    spec = card('{image: "{title|slug}.png", fit: fill}', "a: {title: Café Guard}")
    Image.new("RGB", (600, 800), RED).save(spec.with_name("cafe-guard.png"))
    assert colours_of(*fronts(spec))(30, 40) == RED


def test_each_card_gets_its_own_sums(card):
    items = "a: {power: 3, hit-points: 4}, b: {power: 5, hit-points: 9}, c: {hit-points: 1}"
    spec = card('{text: "<{power+2}> {hit-points-1}"}', items)
    assert list(map(text_in, fronts(spec))) == ["<5> 3", "<7> 8", "<> 0"]


def test_an_items_text_does_sums_and_keeps_a_games_symbols(card):
    (face,) = fronts(card('{text: "{text}"}', 'a: {power: 3, text: "{power*2} {2/W} {T} {1/2} {+1}"}'))
    assert (text_in(face), face.findings) == ("6 {2/W} {T} {1/2} {+1}", ())
    (face,) = fronts(card('{text: "{text}"}', 'a: {power: X, text: "{power*2}"}'))
    assert "`power` is `X`" in face.findings[0].message


def test_a_look_up_turns_a_rarity_into_a_colour(card):
    lookups = "lookups: {tint: {rare: red, common: blue}}"
    spec = card('{fill: "{rarity|tint}"}', "a: {rarity: Rare}, b: {rarity: common}", lookups)
    assert [colours_of(face)(9, 9) for face in fronts(spec)] == [RED, BLUE]
    (fault,) = faults(card('{fill: "{rarity|tint}"}', "a: {rarity: raer}", lookups))
    assert (fault.line, "did you mean `rare`?" in fault.hint) == (1, True)


@pytest.mark.parametrize(
    ("layer", "line", "words"),
    [
        ('{text: "{power+1}"}', 1, "not a number"),
        ('{text: "{power} {powr+1}"}', 2, "did you mean `power`?"),
        ('{text: "{power|uper}"}', 2, "did you mean `upper`?"),
        ('{text: "{power} {row}"}', 2, "no field or column called `row`"),
        ('{text: "{power}", if: power > limit}', 2, "called `limit`"),
        ('{text: "{power}", grid: 7}', 2, "is not a grid"),
        ('{text: "{power}", grid: 2 x 2, repeat: 2}', 2, "both"),
        ('{grid: 50 x 50, layers: [{text: "{power}", repeat: 5}]}', 2, "10,000"),
        ('{text: x, repeat: "1..{power}"}', 1, "cannot be repeated"),
    ],
)
def test_a_mistake_is_told_once_at_its_line(card, layer, line, words):
    (fault,) = faults(card(layer, "a: {power: X}"))
    assert (fault.line, words in f"{fault.message} {fault.hint}") == (line, True)


def test_a_faulty_look_up_is_not_also_called_missing(card):
    (fault,) = faults(card('{fill: "{rarity|tint}"}', "a: {rarity: rare}", "lookups: {tint: red}"))
    assert fault.line == 3


def test_replacements_reach_the_standard_card_and_the_rulebook(write_spec, tmp_path):
    spec = write_spec("""
        components: {c: {type: cards, items: {a: {text: "Pay 🔥 and {T}", cost: 4}}}}
        replace: {"🔥": ":flame:", "{T}": tap}
        lookups: {word: {6: six}}
        rulebook: rules.md
    """)
    rules = "Burn 🔥 {c.a.cost+2|word} times.{if c.a.cost*2 > c.count} Often.{else} {c.count/0}{end}"
    spec.with_name("rules.md").write_text(rules, encoding="utf-8")
    printed = Printed(spec, tmp_path / "out")
    assert printed.result.findings == ()
    assert "Burn six times. Often." in printed.words and "Pay and tap" in printed.words


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('repeat: 2..5, text: "{n}"', "2 3 4 5"),
        ('repeat: 2..4, text: "{13-n}"', "11 10 9"),
        ('repeat: [10, 6, 2], text: "{n}"', "10 6 2"),
        ('repeat: [7], text: "{n}"', "7"),
        ('repeat: ["1,000", "{hp}"], text: "{n}"', "1,000 3"),
        ('repeat: "{hp-1}", text: "{n}"', "1 2"),
        ('repeat: 6, layers: [{text: "{n}", if: [n <= hp, n % 2 = 1]}]', "1 3"),
        ('repeat: 6, layers: [{text: "{n}", if: "n = {hp+1}"}]', "4"),
        ('grid: 2 x 2, text: "{n}:{row}{column}"', "1:11 2:12 3:21 4:22"),
    ],
)
def test_a_sequence_gives_n_its_values(card, keys, words):
    assert text_in(*fronts(card(f"{{{keys}}}, {{if: hp > 9, fill: red}}", "a: {hp: 3}"))) == words


def test_a_grids_cells_share_its_box_and_may_be_left_out(card):
    (face,) = fronts(
        card(
            '{grid: [2..4, [9, ., 8], [7]], text: "{n}", shape: rectangle, fill: red, '
            "gap: 6mm, height: 42mm, top: 0}"
        )
    )
    assert {w.text: round(w.middle[0]) for w in words_in(face)} == {
        "2": 8,
        "3": 30,
        "4": 52,
        "9": 8,
        "8": 52,
        "7": 8,
    }
    at = colours_of(face)
    assert [at(23, 1), at(19, 1), at(23, 17), at(45, 17), at(1, 41), at(45, 41)] == [
        RED,
        WHITE,
        WHITE,
        RED,
        RED,
        WHITE,
    ]


def test_each_copy_may_have_its_own_colour_and_style(card):
    (face,) = fronts(card('{repeat: [red, blue], text: x, colour: "{n}"}'))
    assert [words.run.colour[:3] for words in words_in(face)] == [RED, BLUE]
    styles = "styles: {s1: {size: 8pt}, s2: {size: 20pt}}"
    (face,) = fronts(card('{grid: 1 x 2, text: x, style: "s{row}"}', more=styles))
    assert [words.size_pt for words in words_in(face)] == [8, 20]


def test_one_element_of_an_svg_fills_its_layer(card):
    def showing(element):
        spec = card(f'{{image: "sheet.svg#{element}"}}')
        spec.with_name("sheet.svg").write_text(SPRITES, encoding="utf-8")
        return spec

    bar, dot = (colours_of(*fronts(showing(name))) for name in ("bar", "dot"))
    assert [bar(1, 26), bar(59, 54), bar(30, 24)] == [BLUE, BLUE, WHITE]
    assert [dot(1, 40), dot(30, 11), dot(3, 13)] == [BLUE, BLUE, WHITE]
    assert colours_of(*fronts(showing("clone")))(1, 40) == RED
    assert faults(showing("bra"))[0].hint == "did you mean `bar`?"
    assert "draws nothing" in faults(showing("empty"))[0].message


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_roll_and_write_prints_a_sheet_to_a_page_with_nothing_to_cut(tmp_path, paper):
    printed = Printed(STARGAZERS, tmp_path, paper=paper)
    assert printed.result.findings == ()
    assert [entry["page"] for entry in printed.pieces] == [3, 4]
    assert "Scissors" not in printed.pages[0] and "Star charts Paper" in printed.pages[0]
    assert all(words in printed.pages[2] for words in ("STARGAZERS", "1 3 6 10 15 21", "4 1 5 2 6 3"))
    assert ink_box(printed.pixels(3, 2), 2).y_mm > printed.pieces[0]["y_mm"]
