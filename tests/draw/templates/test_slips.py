"""What a designer types on a first try either works, or gets a message that leads to what does."""

import pytest
from PIL import Image

import pnp
from pnp.draw.book.script import read_script
from tests.draw.pieces.making import BLUE, RED, colours_of, faults, fronts, text_in

ITEM = 'a: {power: 2, start: 3, rarity: Rare, tap: "{T}"}'
READ_ALL = '{text: "{power}{start}{rarity}{tap}", unless: power}'


@pytest.fixture
def card(write_spec):
    def write(layers, more=""):
        return write_spec(f"""
            components: {{c: {{type: cards, size: 60 x 80mm, template: t, items: {{{ITEM}}}}}}}
            templates: {{t: {{layers: [{READ_ALL}, {layers}]}}}}
            {more}
        """)

    return write


@pytest.mark.parametrize(
    ("layer", "hint"),
    [
        ('{text: x, if: "power = {strat}"}', "did you mean `start`?"),
        ('{text: x, unless: "power != 1 or {strat+1}"}', "did you mean `start`?"),
        ('{text: x, if: "game.title = {strat}"}', "did you mean `start`?"),
        ('{text: x, if: "rarity = {rarity|uper}"}', "did you mean `upper`?"),
        ("{repeat: 4, layers: [{text: x, if: n = start}]}", "braces: `{start}`"),
        ("{text: x, if: power = start-1}", "braces: `{start-1}`"),
        ('{text: x, if: "rarity = rare, mythic"}', "with `or`"),
        ("{text: x, if: rarity = rare and power}", "in a [list]"),
        ("{text: x, if: rarity|lower = raer}", "did you mean `rare`?"),
        ("{text: x, if: rarity > 2}", "look-up"),
        ("{text: x, repeat: 4, if: n > 2}", "move the condition"),
        ('{text: "{n}"}', "a `repeat` or a `grid`"),
        ('{grid: 1 x 1, fill: "#0001"}, {text: "{row}", repeat: 2}', "a `grid`"),
        ('{text: "[red]hot[/]"}', "[red]hot[/red]"),
    ],
)
def test_a_slip_that_would_pass_unseen_gets_one_warning(card, layer, hint):
    (finding,) = fronts(card(layer))[0].findings
    assert finding.severity == "warning" and hint in finding.hint


@pytest.mark.parametrize(
    ("layer", "text"),
    [
        ('{text: x, if: "power = {start-1}"}', "x"),
        ('{text: x, if: "power = {start}-1"}', "x"),
        ('{text: x, if: "{power}+{start} > 4"}', "x"),
        ('{text: x, if: "{power} >= {start}-1"}', "x"),
        ('{text: x, if: "{power}*{start} > 6"}', ""),
        ('{text: x, if: "tap = {T}"}', "x"),
        ('{text: x, if: "tap = {Q} or {2/W}"}', ""),
        ('{repeat: [start, 1], layers: [{text: "{n}", if: n = start}]}', "start"),
        ('{repeat: 2, layers: [{text: "{n}", repeat: "{n}", if: n = 2}]}', "1 2"),
        ('{text: "{T}: go"}', "tap: go"),
    ],
)
def test_what_is_meant_works_without_remark(card, layer, text):
    (face,) = fronts(card(layer, 'replace: {"{T}": tap}'))
    assert (text_in(face), face.findings) == (text, ())


@pytest.mark.parametrize(
    ("layer", "hint"),
    [
        ('{fill: "{frame|rarity}"}', "{FIELD|frame}"),
        ('{fill: "{frame[rarity]}"}', "{FIELD|frame}"),
        ("{text: x, if: not power}", "`unless`"),
        ('{text: "{power x 2}"}', "`*`"),
        ('{text: "{row}", repeat: 2}', "`grid`"),
        ("{fill: navy to goldd}", "did you mean `gold`?"),
    ],
)
def test_another_tools_way_is_answered_with_ours(card, layer, hint):
    (fault,) = faults(card(layer, "lookups: {frame: {rare: gold}}"))
    assert hint in fault.hint


@pytest.mark.parametrize("name", ["Gold Coin", "gold-coin", "gold_coin"])
def test_an_icon_whose_file_has_two_words_can_stand_in_text(card, name):
    spec = card(f'{{text: ":{name}:", size: 60pt, align: centre, valign: middle}}')
    spec.with_name("icons").mkdir()
    Image.new("RGB", (300, 300), RED).save(spec.parent / "icons" / "Gold Coin.png")
    (face,) = fronts(spec)
    assert (colours_of(face)(30, 40), text_in(face)) == (RED, "")


def test_an_svg_element_is_found_in_any_letter_case(card):
    spec = card('{image: "s.svg#{rarity}"}')
    rare = '<rect id="rare" width="8" height="8" fill="blue"/>'
    art = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{rare}</svg>'
    spec.with_name("s.svg").write_text(art, encoding="utf-8")
    assert colours_of(*fronts(spec))(30, 40) == BLUE


def test_an_emoji_is_blamed_on_its_own_column_and_the_hint_offers_replace(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("title,life,Effect or Rule\nMoth,5,Pay 🪙: heal {life*3}\n", encoding="utf-8")
    (finding,) = fronts(deck)[0].findings
    assert finding.message.startswith("the `Effect or Rule` of") and 'replace: {"🪙"' in finding.hint


def test_a_rulebook_may_use_a_symbol_that_is_replaced(card):
    spec = card("{text: x}", 'replace: {"{T}": turn}')
    script = read_script("First {T} it.", "r.md", pnp.load(spec), {})
    assert (script.lines, script.faults) == (["First turn it."], [])
