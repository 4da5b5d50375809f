"""Editing items, rules and files in a real browser, beside somebody who edits them elsewhere."""

import re

import pytest
from playwright.sync_api import expect

from pnp.jobs.load import load
from tests.games.own.specs import write_game
from tests.play.games import small_race
from tests.studio.client import edit
from tests.studio.hands import button, is_uncovered, press, save, touch, type_in, usually_on_a_phone

COINS = """
    components:
      coins:
        type: tokens
        items:
          gold: {count: 3}  # the best
          tin: {count: 1}
"""


@pytest.fixture
def deck(tmp_path):
    def write(text):
        (path := tmp_path / "deck.csv").write_text(text, encoding="utf-8")
        return path

    return write


@usually_on_a_phone
def test_cards_are_edited_added_and_removed_in_their_table(page, serve, deck):
    table = deck("title,text\nMoth,Flutters\nOwl,Hoots\nBat,Flits\n")
    page.goto(serve(table).url)
    press(page, "Edit Moth")
    art = page.locator("#dialog pnp-picture[data-digest]")
    look = art.get_attribute("data-digest")
    type_in(page, "Text", 'Says "hush",\nand goes')
    expect(art).not_to_have_attribute("data-digest", look)
    type_in(page, "Title", "Lunar moth")
    press(page, "Done")
    press(page, "Edit Owl")
    press(page, "Remove this item")
    press(page, "Add to Cards")
    page.get_by_label("Its name").fill("Fox")
    press(page, "Add it")
    type_in(page, "Text", "Barks")
    press(page, "Done")
    press(page, "More: Bat")
    expect(page.locator(".item .name > :first-child")).to_have_text(["Lunar moth", "Bat", "Fox"])
    expect(page.locator("#changes")).to_contain_text("5 changes unsaved")
    save(page)
    assert table.read_text(encoding="utf-8") == (
        'title,text,count\nLunar moth,"Says ""hush"",\nand goes",\nBat,Flits,2\nFox,Barks,\n'
    )


def test_a_rule_is_edited_in_place_and_shown_as_unsaved_in_every_view(page, serve, tmp_path):
    spec = small_race(tmp_path)
    before = spec.read_text(encoding="utf-8")
    page.goto(serve(spec).url)
    press(page, "Rules")
    type_in(page, "Hand", "lots")
    expect(page.locator(".field .fault:visible")).to_contain_text("needs a whole number")
    type_in(page, "Hand", "4")
    page.get_by_label("Edges").select_option("free")
    for view in ("Files", "Layouts", "Play"):
        touch(page.get_by_role("link", name=view))
        expect(page.locator("#changes")).to_contain_text("2 changes unsaved")
    press(page, "2 changes")
    press(page, "Undo: Edges")
    expect(page.locator("#changes")).to_contain_text("Hand 2 → 4")
    page.locator("#save").press("Enter")
    expect(page.locator("#unsaved")).to_be_hidden()
    expect(page.get_by_role("link", name="Play")).to_be_focused()
    assert spec.read_text(encoding="utf-8") == before.replace("hand: 2", "hand: 4")


def test_a_file_is_mended_at_its_line_and_never_saved_over_another_edit(page, serve, write_spec):
    spec = write_spec(COINS.replace("count: 3", "count: many"))
    page.goto(serve(spec).url)
    press(page, "Go to line 5")
    text = page.get_by_label("The file's text")
    expect(text).to_be_focused()
    assert text.evaluate("box => box.value.slice(box.selectionStart).trimStart()").startswith("gold:")
    expect(page.locator("#line-marks .error")).to_have_attribute("data-line", "5")
    text.fill(mended := text.input_value().replace("many", "7"))
    save(page)
    expect(page.locator("#line-marks .error")).to_have_count(0)
    assert spec.read_text(encoding="utf-8") == mended

    text.fill(mended + "# mine\n")
    edit(spec, "the best", "theirs")
    touch(page.locator("#save"))
    expect(page.locator("#message")).to_contain_text("edited elsewhere")
    press(page, "Close")
    press(page, "Undo")
    expect(text).to_have_value(mended.replace("the best", "theirs"))


def test_a_rules_file_shows_its_mistake_at_its_line(page, serve, tmp_path):
    page.goto(serve(write_game(tmp_path, "pig")).url + "#files")
    press(page, "rules.py")
    text = page.get_by_label("The file's text")
    expect(text).to_have_value(re.compile("def play"))
    line = text.input_value().partition("turns()")[0].count("\n") + 1
    text.fill(text.input_value().replace("turns()", "turnz()"))
    save(page)
    expect(page.locator("#line-marks .error")).to_have_attribute("data-line", str(line))
    expect(page.locator("#file-findings")).to_contain_text("Did you mean turns?")


def test_an_unsaved_count_follows_its_card_or_is_dropped_with_a_word(page, serve, deck):
    table = deck("title,text,count\nMoth,Grey,1\nMoth,Brown,1\nOwl,Hoots,1\nBat,Flits,1\n")
    page.goto(serve(table).url)
    for place, count in ((1, "5"), (2, "6"), (3, "7")):
        page.locator(".stepper input").nth(place).fill(count)
        page.keyboard.press("Enter")
    expect(page.locator("#changes")).to_contain_text("3 changes")
    table.write_text(
        "title,text,count\nMoth,Grey,1\nMoth,White,1\nMoth,Brown,1\nTawny,Hoots,1\n", encoding="utf-8"
    )
    expect(page.locator("#dropped")).to_contain_text("Bat is no longer in the file")
    press(page, "I see")
    save(page)
    assert table.read_text("utf-8").split()[1:] == [
        "Moth,Grey,1",
        "Moth,White,1",
        "Moth,Brown,5",
        "Tawny,Hoots,6",
    ]


@usually_on_a_phone
def test_save_stays_in_view_of_a_mistake_and_waits_until_it_is_mended(page, serve, write_spec):
    spec = write_spec(COINS + "".join(f"          coin {number}: {{}}\n" for number in range(45)))
    page.goto(serve(spec, values={"components.coins.items.gold.count": "4"}).url)
    type_in(page, "Gold count", "2.5")
    expect(page.locator("#message")).to_contain_text("A count is a whole number")
    press(page, "More: Gold")
    expect(page.locator("#changes")).to_contain_text("Gold 4 → 5")
    edit(spec, "{}", "{count: x}")
    expect(page.locator("#mistakes")).to_be_visible()
    page.locator(".item").last.scroll_into_view_if_needed()
    assert is_uncovered(page.locator("#save"))
    assert page.locator("#mistakes").bounding_box()["height"] < page.viewport_size["height"] / 4
    touch(page.locator("#save"))
    expect(page.locator("#message")).to_contain_text("Mend the mistake first")
    edit(spec, "{count: x}", "{}")
    expect(page.locator("#mistakes")).to_be_hidden()
    page.locator("#save").press("Enter")
    expect(page.locator("#changes")).to_have_text("Everything is saved")
    expect(page.locator("#save")).to_be_focused()
    expect(page.get_by_label("Gold count")).to_have_value("5")
    assert load(spec).items("coins")["gold"].count == 5


def test_ten_presses_in_one_place_add_ten(page, serve, tmp_path):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(serve(small_race(tmp_path)).url)
    more = button(page, "More: Straight")
    more.scroll_into_view_if_needed()
    box = more.bounding_box()
    for count in range(9, 19):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#changes")).to_contain_text(f"8 → {count}")


@usually_on_a_phone
def test_the_chosen_layout_follows_its_file_and_is_replaced_among_its_comments(page, serve, tmp_path):
    lines = "layouts:\n  mine:\n    south: ooo.  # ours\n    # theirs:\n    north: .ooo  # wide\n"
    spec = small_race(tmp_path, lines)
    page.goto(serve(spec).url + "#layouts")
    press(page, "mine")
    expect(page.locator("#layout-words")).to_contain_text("south=ooo.")
    edit(spec, "south: ooo.", "south: oo.o")
    expect(page.locator("#layout-words")).to_contain_text("south=oo.o")
    touch(page.locator('#layout-board [data-square="a0"]'))
    page.get_by_label("Name this layout").fill("mine")
    press(page, "Save layout")
    press(page, "Replace it")
    expect(page.locator("#message")).to_contain_text("Saved the layout")
    assert spec.read_text(encoding="utf-8").replace('"', "").endswith(lines.replace("ooo. ", ".o.o "))
