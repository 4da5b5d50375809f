"""Tables as designers keep them: other headers, none at all, sections, and other tools' markup."""

import pytest

import pnp

HEADERS = "components.cards.headers"


@pytest.fixture
def load(tmp_path):
    def load_deck(text, values=None):
        (path := tmp_path / "deck.csv").write_text(text, encoding="utf-8")
        return pnp.load(path, values=values)

    return load_deck


def warnings(game):
    return [note for note in game.notes if note.severity == "warning"]


def counts_under(header):
    return f"title,text,{header}\nMoth,Fly,3\nBat,Hide,0\nOwl,Hunt,2\n"


@pytest.mark.parametrize("header", ["card-count", "Card Count", "CardCount", "card_qty", "# of copies"])
def test_a_header_that_can_only_mean_the_count_sets_it(load, header):
    game = load(counts_under(header))
    assert (game.piece_count("cards"), warnings(game)) == (5, [])


@pytest.mark.parametrize("header", ["Num", "#", "No.", "numCards", "Frequency", "Copies in deck", "Anzahl"])
def test_one_that_may_mean_it_is_asked_about_and_the_hint_works(load, header):
    (warning,) = warnings(load(counts_under(header)))
    assert f"`{header}`" in warning.message
    game = load(counts_under(header), dict([warning.hint.split('"')[1].split("=")]))
    assert (game.piece_count("cards"), warnings(game)) == (5, [])


@pytest.mark.parametrize(
    "text",
    [
        "title,No.\nMoth,1\nBat,2\n",
        "title,Num\nMoth,007\nBat,004\n",
        "title,Power,Discount\nMoth,3,2\nBat,2,2\n",
        "title,count,Card Count\nMoth,1,9\nBat,1,9\n",
        "title,text\nGold,\nMoth,Fly\n",
    ],
)
def test_other_numbers_and_bare_cards_are_left_in_peace(load, text):
    game = load(text)
    assert (game.piece_count("cards"), warnings(game)) == (2, [])


def test_section_headings_are_asked_about_until_they_have_a_count(load):
    text = "title,text,count\nInsects,,\nMoth,Fly,2\nMammals,,\nBat,Hide,3"
    (warning,) = warnings(load(text))
    assert "rows 2 and 4 (`Insects` and `Mammals`)" in warning.message
    game = load(text.replace(",,", ",,0"))
    assert (game.piece_count("cards"), warnings(game)) == (5, [])


def test_a_table_with_no_headers_is_told_to_add_them_or_may_state_them(load):
    text = "2,Moth,2,Fly away\n1,Bat,3,Hide"
    with pytest.raises(pnp.InputError, match="add a row of headers") as refusal:
        load(text)
    assert "rename" not in str(refusal.value)
    game = load(text, {HEADERS: "[count, title, cost, text]"})
    assert [(item.count, item.fields["cost"]) for item in game.items("cards").values()] == [
        (2, "2"),
        (1, "3"),
    ]


def test_a_column_takes_another_role_or_name_or_is_left_out(load):
    text = "My deck\nID,Karte,Art,HP,Notes\n7,Motte,Insekt,3,redo\n"
    game = load(text, {HEADERS: "{karte: title, Art: type, HP: Life, Notes: , ID: }"})
    assert game.items("cards")["Motte"].fields == {"title": "Motte", "type": "Insekt", "Life": "3"}
    assert warnings(game) == []
    with pytest.raises(pnp.InputError, match="did you mean `Karte`"):
        load(text, {f"{HEADERS}.Karta": "title"})


def test_other_tools_markup_gets_one_warning(load):
    rows = ["A,Fly\\nRest,", "B,if HP <3 & MP >1,art\\new.png", "C,Hide<br>Wait <b>now</b>,"]
    (warning,) = warnings(load("\n".join(["title,text,image", *rows])))
    assert "rows 2 and 4" in warning.message
    assert "line break" in warning.hint and "`**bold**`" in warning.hint and "italic" not in warning.hint
