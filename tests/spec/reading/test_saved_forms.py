"""Specs and tables as Notepad, TextEdit, chats and spreadsheets leave them."""

import json

import jsonschema
import pytest
import yaml

import pnp
from pnp.spec.model.fields import Fields
from pnp.spec.model.values import number_in

SPEC = "format: 1\ntitle: Moths\ncomponents:\n  cards:\n    type: cards\n    items:\n      moth: {count: 2}\n"
BLANKS = SPEC.replace("2}", "2, text: }") + "subtitle:\nlayouts:\n  # none yet\ntemplates:\nsides:\n"
AMERICAN = SPEC + "sides: {red: {color: red, emblem: star}}\nstyles: {plain: {color: gray}}\n"
RICH_TEXT = "{\\rtf1\\ansi\n\\f0 title,cost\\\nMoth,2\\\n}"


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", ["game.yaml.txt", "Game.YAML", "game.yml"])
def test_a_spec_is_found_under_the_name_that_its_editor_gave_it(saved, name):
    path = saved(name, SPEC)
    assert pnp.load(path).title == pnp.load(path.parent).title == "Moths"


@pytest.mark.parametrize("text", [BLANKS, SPEC + "\x1a"])
def test_what_is_left_blank_is_left_out(saved, text):
    game = pnp.load(saved("game.yaml", text))
    assert (game.subtitle, game.layouts, game.items("cards")["moth"].count) == ("", {}, 2)


@pytest.mark.parametrize("text", [BLANKS, AMERICAN])
def test_the_schema_accepts_what_loads(run, text):
    jsonschema.validate(yaml.safe_load(text), json.loads(run("schema").stdout))


def test_the_schema_still_wants_a_sides_colour(run):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            yaml.safe_load(AMERICAN.replace("color: red, ", "")), json.loads(run("schema").stdout)
        )


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("spec.txt", SPEC, None, "ends in .yaml"),
        ("game.yaml", RICH_TEXT, None, "Make Plain Text"),
        ("deck.csv", RICH_TEXT, None, "Make Plain Text"),
        ("deck.gsheet", "{}", None, "download the sheet"),
        ("game.yaml", SPEC.replace("Moths", "“Moths: a game”"), 2, "curly quotes"),
        ("game.yaml", SPEC + "cell: “30mm”", 8, "curly quotes"),
        ("game.yaml", SPEC.replace("Moths", "'Tis"), 2, "apostrophe"),
        ("game.yaml", SPEC.replace("Moths", "- Moths -"), 2, "in quotes"),
        ("game.yaml", SPEC + "\u200bcell: 30mm", 8, "invisible"),
        ("game.yaml", SPEC.replace("components", "\ufeffcomponents"), 3, "invisible"),
        ("game.yaml", SPEC.replace("{count: 2}", "2"), 7, "{count: 10}"),
        ("game.yaml", SPEC.replace("2}", "2, colour: #ff0000}"), 7, '"#ff0000"'),
        ("deck.csv", '"title,cost"\n"Moth,2"', 1, "Text to Columns"),
        ("deck.csv", 'title,text\nMoth,Fly\n"Bat,""Hide, then rest"""', 3, "Text to Columns"),
    ],
)
def test_a_slip_of_the_editor_is_named(saved, name, text, line, words):
    with pytest.raises(pnp.InputError) as caught:
        pnp.load(saved(name, text))
    (finding,) = caught.value.findings
    assert finding.line == line and words in str(finding)


def test_a_folder_without_a_spec_points_to_what_it_holds(saved):
    with pytest.raises(pnp.InputError, match=r"such as `.*deck\.csv`"):
        pnp.load(saved("deck.csv", "title\nMoth").parent)


@pytest.mark.parametrize(
    "text", ["| title | cost |\n|---|---|\n| Moth | 2 |", "title | cost\n:-- | --:\nMoth | 2"]
)
def test_a_markdown_table(saved, text):
    items = pnp.load(saved("deck.txt", text)).items("cards")
    assert [item.fields for item in items.values()] == [{"title": "Moth", "cost": "2"}]


def test_a_short_row_may_hold_a_comma(saved):
    assert list(pnp.load(saved("deck.csv", 'title,text\nBat,Fly\n"Moth, the big"')).items("cards")) == [
        "Bat",
        "Moth, the big",
    ]


@pytest.mark.parametrize(("text", "meant"), [("PiÃ±a", "ñ"), ("itâ€™s", "’"), ("IRMÃ Piña", None)])
def test_letters_that_were_once_misread_are_pointed_out(saved, text, meant):
    notes = pnp.load(saved("deck.csv", f"title\n{text}")).notes
    assert [note.message.split("`")[3] for note in notes if note.code == "garbled-text"] == [
        *filter(None, [meant])
    ]


def test_qty_in_a_spec_is_asked_about_and_stays_a_field(saved):
    game = pnp.load(saved("game.yaml", SPEC + "      fox: {qty: 3}\n      owl: {qty: 4, count: 1}\n"))
    assert [(note.code, note.line) for note in game.notes] == [("doubtful-count", 8)]
    assert [Fields(game, copy)["qty"] for copy in game.copies("cards")] == ["", "", "3", "4"]


@pytest.mark.parametrize(
    ("shown", "number"),
    [
        ("1,5", 1.5),
        ("0,125", 0.125),
        ("1,500", 1500),
        ("$2.50", 2.5),
        ("−3 €", -3),
        ("45%", 45),
        ("1,2,3", None),
    ],
)
def test_a_number_as_a_spreadsheet_shows_it(shown, number):
    assert number_in(shown) == number


def test_odds_count_a_cost_with_a_decimal_comma(run, saved):
    deck = saved("deck.csv", "title;cost\nMoth;1,5\nBat;2\nOwl;3")
    answer = run("odds", deck, "at least one card of cost 2 or less in a hand of 1", "--json")
    assert json.loads(answer.stdout)["chance"] == pytest.approx(2 / 3)


def test_a_plain_build_points_to_the_game_that_it_passed_over(run, saved, tmp_path):
    (tmp_path / "specs/other").mkdir(parents=True)
    saved("specs/other/game.yaml", SPEC)
    assert "pnp build ." not in run("build").stderr
    saved("game.yaml", SPEC)
    assert "pnp build ." in run("build").stderr
