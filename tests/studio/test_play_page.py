"""The Play view, in a real browser."""

import re

from playwright.sync_api import expect

from tests.studio.client import MIX
from tests.studio.hands import HAND, assert_in_view, play_square, press_to_move, skip_in_firefox, start


def test_a_tile_race_is_played_to_its_end_by_keyboard_and_replayed(page, serve):
    start(page, serve("tunnels-and-trenches", counts=MIX), "Against a bot", "even")
    story, chosen = page.locator("#story li"), page.locator(".held[aria-pressed=true]")
    page.locator('#play-board [data-square="d4"]').press("Enter")
    expect(page.locator(".rule")).to_contain_text("must extend your tunnel")
    assert_in_view(page, HAND, ".rule")
    legal = page.locator("#play-board .legal").count()
    page.keyboard.press("r")
    expect(chosen).to_have_accessible_name(re.compile("turned"))
    assert page.locator("#play-board .legal").count() != legal

    page.keyboard.press("h")
    expect(page.locator(".advice button")).to_be_focused()
    assert_in_view(page, HAND, ".advice")
    press_to_move(page, "Enter")
    expect(story).to_have_count(3)
    press_to_move(page, "u")
    expect(story).to_have_count(1)

    waits_for = "move"
    while waits_for == "move":  # With no tile to place, N does nothing and the focus is on Discard.
        waits_for = press_to_move(page, "n", "Enter")
    expect(page.locator("#turn-panel h2")).to_have_text(re.compile("wins|draw"))
    told = story.all_inner_texts()
    skip_in_firefox(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the replay").press("Enter")

    page.get_by_role("button", name="New game").press("Enter")
    page.locator("input[type=file]").set_input_files(
        {"name": "bad.json", "mimeType": "text/plain", "buffer": b"{"}
    )
    expect(page.locator("#message")).to_contain_text("bad.json")
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.locator("#turn-panel")).to_contain_text("Step 0 of")
    press_to_move(page, "ArrowRight")
    expect(story).to_have_count(2)
    page.evaluate(  # All before the first is answered.
        "for (const _ of Array(3)) document.body.dispatchEvent("
        "new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}))"
    )
    expect(page.locator("#turn-panel")).to_contain_text("Step 4 of")
    page.get_by_role("button", name="End", exact=True).press("Enter")
    expect(story).to_have_count(len(told))
    assert story.all_inner_texts() == told


def test_a_skirmish_is_played_to_its_end_by_keyboard(page, serve):
    start(page, serve("the-trenches"), "Against a bot", "open")
    for _ in range(3):  # Two guns, and the first marker.
        press_to_move(page, "Enter")
    page.keyboard.press("1")
    expect(page.locator(".rule")).to_contain_text("has a marker already")
    press_to_move(page, "2")
    for _ in range(2):
        waits_for = press_to_move(page, "Enter")
    expect(page.locator('.theirs .held[aria-label*="with Face down"]').first).to_be_visible()
    press_to_move(page, "Enter")
    expect(page.locator("#turn-panel .die")).to_have_accessible_name(re.compile("on a d4"))
    while waits_for == "move":
        waits_for = press_to_move(page, "Enter")
    expect(page.locator("#turn-panel h2")).to_contain_text("wins")
    press_to_move(page, "Enter")
    expect(page.locator("#turn-panel h2")).to_have_text("Replay")


def test_two_people_get_a_cover_between_turns_on_a_tablet(page, serve):
    page.set_viewport_size({"width": 768, "height": 1024})
    start(page, serve("tunnels-and-trenches"), "Two people", "even")
    for side in ("South", "North"):
        expect(page.locator("#turn-panel h2")).to_have_text(f"Pass to {side}")
        expect(page.locator(".held")).to_have_count(0)
        page.get_by_role("button", name=f"I am {side}").click()
        expect(page.locator(".area").first).to_contain_text(side)
        assert page.evaluate("document.documentElement.scrollWidth") <= 768
        play_square(page.locator("#play-board .legal").first)
    expect(page.locator("#story li")).to_have_count(3)
