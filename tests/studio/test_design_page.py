"""The Design and Layouts views, in a real browser."""

import re

from playwright.sync_api import expect

from pnp.jobs.load import load
from pnp.spec.editing.saving import write_values
from tests.play.games import small_race
from tests.studio.client import DECK, MIX, edit
from tests.studio.hands import downloaded_pdf

BOTH_FIGURES = """row => {
    const figures = [".was", ".value"].map((part) => document.querySelector(`${row} ${part}`)?.textContent);
    return figures.every(Boolean) && figures;
}"""


def test_a_count_changes_the_verdict_and_the_pdf_and_is_saved(page, serve, copy_game):
    spec = copy_game("tunnels-and-trenches")
    write_values(
        load(spec), {("components", "tunnel-tiles", "items", key, "count"): n for key, n in MIX.items()}
    )
    page.goto(serve(spec, judging=True).url)
    length = '#verdict [data-measure="median turns"]'
    expect(page.locator(length)).to_be_visible()
    expect(page.locator("#verdict .headline")).not_to_contain_text("Not playable")
    expect(page.locator(f"{length} .range")).to_have_text(re.compile(r"From [\d.]+ \w+ to [\d.]+ \w+"))
    pieces, (pages, a4_width) = int(page.locator("#piece-total").inner_text()), downloaded_pdf(page)
    expect(page.locator("#page-total")).to_have_text(str(pages))

    count = page.get_by_label("Straight count")
    count.fill("119")
    count.press("Enter")
    page.get_by_label("More: Straight").click()
    expect(page.locator("#piece-total")).to_have_text(str(pieces + 120 - MIX["straight"]))
    expect(page.locator("#verdict .headline")).to_contain_text("Not playable")
    figures = page.wait_for_function(BOTH_FIGURES, arg=length).json_value()  # At once, since they sharpen.
    before, after = (float(figure.strip("was ")) for figure in figures)
    assert after < before - 3

    page.get_by_label("Paper").select_option("letter")
    more_pages, letter_width = downloaded_pdf(page)
    assert more_pages > pages and (a4_width, letter_width) == (595, 612)
    page.get_by_label("Backs").select_option("long-edge")
    assert downloaded_pdf(page)[0] > more_pages

    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#changes")).to_have_text("Everything is saved")
    assert load(spec).items("tunnel-tiles")["straight"].count == 120


def test_a_tuned_mix_is_tried_and_saved(page, serve, tmp_path):
    spec = small_race(tmp_path, "targets: {turns_mean: {max: 11}}\ntune: {lock: [curve]}\n")
    page.goto(serve(spec, judging=True, counts={"straight": 2, "curve": 4, "dead-end": 18}).url)
    expect(page.locator("#verdict .headline")).to_contain_text("Not playable")
    page.get_by_role("button", name="Tune the mix").click()
    edit(spec, "title: Small race", "title: Small race\nsubtitle: Edited meanwhile")
    page.get_by_role("button", name="Try this mix").first.click()
    expect(page.locator("#verdict .headline:is(.good, .close)")).to_be_visible()
    tuned = int(page.get_by_label("Straight count").input_value())
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#changes")).to_have_text("Everything is saved")
    assert load(spec).items("tunnel-tiles")["straight"].count == tuned > 2
    expect(page.locator(".outcome")).to_contain_text("the targets")
    assert not re.search("--[a-z]|pnp [a-z]", page.locator("#tuning").inner_text())
    page.get_by_label("More: Dead end").click()
    expect(page.locator(".outcome")).to_contain_text("The game has changed since it was tuned")


def test_a_mistake_shows_its_line_over_the_last_good_preview(page, serve, write_spec):
    spec = write_spec("components:\n  coins:\n    type: tokns\n    items: {gold: {count: 3}}")
    page.goto(serve(spec).url)
    mistakes, coin = page.locator("#mistakes"), page.locator(".item [data-digest]")
    expect(mistakes).to_contain_text("line 3")
    edit(spec, "tokns", "tokens")
    expect(mistakes).to_be_hidden()
    look = coin.get_attribute("data-digest")

    edit(spec, "count: 3", "count: many")
    expect(mistakes).to_contain_text("line 4")
    expect(mistakes.locator("pre")).to_contain_text("count: many")
    expect(coin).to_have_attribute("data-digest", look)
    expect(page.locator("#piece-total")).to_have_text("3")

    edit(spec, "count: many", "count: 5, name: Silver")
    expect(mistakes).to_be_hidden()
    expect(page.locator("#piece-total")).to_have_text("5")
    expect(coin).not_to_have_attribute("data-digest", look)


def test_a_page_that_missed_a_restart_shows_the_new_studios_game(page, serve, write_spec):
    spec = "components: {coins: {type: tokens, items: {gold: {count: N}}}}"
    studio, next_studio = (serve(write_spec(spec.replace("N", count), count)) for count in "35")
    page.goto(studio.url)
    expect(page.locator("#piece-total")).to_have_text("3")
    studio.server.app = next_studio.server.app
    studio.open_game.feed.post()
    expect(page.locator("#piece-total")).to_have_text("5")


def test_a_large_deck_draws_what_is_in_view_and_reports_a_fault_that_is_not(page, serve, tmp_path):
    deck = tmp_path / "deck.csv"
    rows = "".join(f"Card {number},1,Words\n" for number in range(80, 200))
    deck.write_text(f"{DECK}{rows}Windbag,1,{'On and on. ' * 400}\n", encoding="utf-8")
    page.goto(serve(deck, judging=True).url)
    expect(page.locator("#mistakes")).to_contain_text("Windbag")
    expect(page.locator("#verdict .headline.bad")).to_have_text("Not ready to print: 1 error")
    expect(page.locator(".item [data-digest]").first).to_be_visible()
    assert page.locator(".item [data-digest]").count() < 30 < page.locator(".item").count()
    page.locator(".item").last.scroll_into_view_if_needed()
    expect(page.get_by_label("Card 140 count")).to_be_attached()
    page.get_by_label("Find an item").fill("zebra")
    expect(page.locator("#no-match")).to_have_text("No item has “zebra” in its name.")
    page.get_by_label("Find an item").fill("card 199")
    expect(page.locator(".item:visible [data-digest]")).to_have_count(1)
    page.get_by_role("button", name="Sheets").click()
    expect(page.locator("#sheets img").first).to_be_visible()
    page.get_by_role("button", name="Enlarge Page 1", exact=True).click()
    expect(page.locator("#dialog svg")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Download PDF").click()
    expect(page.locator("#message")).to_contain_text("Windbag")
    expect(page.get_by_role("button", name="Download it anyway")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Download PDF")).to_be_focused()


def test_a_designers_words_stay_words(page, serve, write_spec):
    markup = "<img src=x onerror=alert(1)>"
    spec = write_spec(
        f'components: {{cards: {{type: cards, title: "{markup}", items: {{"{markup}": {{}}}}}}}}'
    )
    edit(spec, "title: Test", f'title: "{markup}"')
    page.goto(serve(spec).url)
    for part in ("h1", ".component h2", ".item .name"):
        expect(page.locator(part)).to_contain_text(markup)
    edit(spec, "type: cards", f'type: "{markup}"')
    expect(page.locator("#mistakes")).to_contain_text(markup)
    assert page.locator("img").count() == 0


def test_a_layout_is_judged_and_saved(page, serve, copy_game):
    spec = copy_game("the-trenches")
    page.goto(serve(spec, judging=True).url + "#layouts")
    page.get_by_role("button", name="open", exact=True).click()
    for square in ("c2", "c4", "e8"):
        page.locator(f'#layout-board [data-square="{square}"]').click()
    expect(page.locator("#layout-words")).to_have_text("walls=c2,c4,a6,e8")
    for words in ("favour North", "5.53", "4.98"):
        expect(page.locator("#layout-verdict")).to_contain_text(words)
    expect(page.locator("#layout-verdict:has([aria-label^=fail]) .headline.close")).to_contain_text(
        "playable"
    )
    page.locator("#figures figure").last.scroll_into_view_if_needed()
    expect(page.locator("#figures [data-digest]")).to_have_count(2)
    page.get_by_label("Name this layout").fill("long way: round")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="long way: round")).to_be_visible()
    assert load(spec).layouts["long way: round"] == {"walls": ("c2", "c4", "a6", "e8")}
