"""What a newcomer needs to be told, and what a hasty hand must not do, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from pnp.studio.play.live_game import LiveGame
from tests.play.games import relay_game, small_race
from tests.studio.client import MIX
from tests.studio.hands import (
    HAND,
    after,
    assert_in_view,
    button,
    only_on_a_phone,
    play_square,
    play_until,
    press,
    press_to_move,
    start,
    touch,
    usually_on_a_phone,
)

RACE, SKIRMISH = "tunnels-and-trenches", "the-trenches"


def offers(word):
    return lambda position: any(choice["words"].startswith(word) for choice in position["choices"])


def join_at(page, studio, players, is_wanted, layout=None):
    """Opens the page on the first position of a new game that is wanted."""
    studio.position = studio.get("play")
    studio.play("start", players=players, layout=layout)
    position = play_until(studio, is_wanted)
    page.goto("about:blank")
    page.goto(studio.url + "#play")
    expect(page.locator("#game")).to_have_attribute("data-moment", str(position["moment"]))
    return position


def steps(studio):
    return len(studio.open_game.play_view.live_game.session.steps)


@usually_on_a_phone
def test_the_goal_the_rules_and_the_pieces_can_be_read_during_a_game(page, serve):
    start(page, serve(RACE, values={"rules.hand": "4"}), "Against a bot", "even")
    expect(page.locator("#goal")).to_contain_text("dig a tunnel")
    press(page, "Rules")
    expect(page.locator(".rulebook")).to_contain_text("Discard your whole hand, and draw 4.")
    expect(page.locator(".rulebook")).to_contain_text("Tunnel tiles: 56")
    page.locator(".rulebook figure").first.scroll_into_view_if_needed()
    expect(page.locator(".rulebook figure svg").first).to_be_visible()
    press(page, "Close")
    press(page, "Read: South")
    expect(page.locator("#dialog figure svg").first).to_be_visible()
    after(page, lambda: (press(page, "Close"), play_square(page.locator("#play-board .legal").first)))


def test_when_nothing_fits_the_page_says_to_discard_and_why(page, serve, tmp_path):
    studio = serve(small_race(tmp_path))
    seen = []

    def is_stuck(position):
        if position["waits_for"] == "move":
            seen.append(
                (
                    "Nothing fits" in position["prompt"],
                    len(position["choices"]) == 1 and offers("discard")(position),
                )
            )
        return bool(seen) and seen[-1][1]

    join_at(page, studio, ["person", "greedy"], is_stuck)
    assert all(said == is_so for said, is_so in seen) and len(seen) > 5
    expect(page.locator(".prompt")).to_contain_text("Nothing fits, so discard. However it is turned")
    for clicked in (HAND, '#play-board [data-square="b2"]'):
        page.evaluate("document.querySelector('.rule')?.remove()")
        touch(page.locator(clicked).first)
        expect(page.locator(".rule")).to_contain_text("Nothing fits, so discard")


def test_one_enter_or_click_too_many_does_nothing(page, serve):
    studio = serve(RACE, counts=MIX)
    start(page, studio, "Two people", "even")
    after(page, button(page, "I am South").dblclick)
    assert press_to_move(page, "n", "Enter") == "hand-over"
    page.keyboard.press("Enter")
    assert press_to_move(page, "Tab", "Enter") == "move"
    expect(page.locator("#turn-panel h2")).to_have_text("North to play")
    page.keyboard.press("Enter")
    assert steps(studio) == 1

    # The second click of a double click, once something else has come under the pointer.
    after(page, button(page, "Discard").click)
    for name in ("I am South", "Undo"):
        button(page, name).dispatch_event("click", {"detail": 2})
    assert after(page, button(page, "I am South").click) == "move" and steps(studio) == 2
    expect(page.locator("#turn-panel h2")).to_have_text("South to play")


@usually_on_a_phone
def test_alone_there_is_one_trench_to_lay_and_no_cover(page, serve, tmp_path):
    start(page, serve(small_race(tmp_path)), "Alone")
    for _ in range(4):
        expect(page.locator(".prompt")).to_contain_text("your trench")
        assert after(page, lambda: play_square(page.locator('.legal[data-square$="0"]').first)) == "move"
    expect(page.locator(".prompt")).not_to_contain_text("your trench")


def test_the_bots_roll_is_not_shown_as_mine(page, serve):
    def follows_a_roll(position):
        return position["waits_for"] == "move" and position["rolled_by"] == "north"

    join_at(page, serve(SKIRMISH), ["person", "greedy"], follows_a_roll, "open")
    expect(page.locator("#turn-panel h2")).to_have_text("South to play")
    expect(page.locator("#turn-panel .die")).to_have_count(0)
    assert_in_view(page, HAND, ".prompt", "#turn-panel button")


@pytest.mark.parametrize("verb", ["hand off", "shoot"])
def test_a_target_has_a_button_and_its_card_does_the_same(page, serve, verb):
    studio = serve(SKIRMISH, values={"runner.range": "10"})
    position = join_at(page, studio, ["person", "person"], offers(verb), "open")
    choice = next(choice for choice in position["choices"] if choice["words"].startswith(verb))
    expect(button(page, choice["label"])).to_be_visible()
    card = page.locator(f'.held.legal[data-pick="{choice["shortcuts"][0]}"]')
    after(page, lambda: [touch(card) for _ in range(2 if page.is_touched and choice["preview"] else 1)])
    before, action = studio.open_game.play_view.live_game.session.steps[-1]
    assert before.describe(action).words == choice["words"]


def test_a_bot_that_fails_can_be_asked_again(page, serve, tmp_path, monkeypatch):
    start(page, serve(relay_game(tmp_path, monkeypatch)), "Against bots")
    page.route("**/play/bot", lambda route: route.abort(), times=1)
    touch(page.locator(".held.legal").first)
    expect(page.locator(".rule")).to_contain_text("The studio did not answer")
    expect(page.locator(".busy")).to_have_count(0)
    page.faults.clear()
    with monkeypatch.context() as broken:
        broken.setattr(LiveGame, "play_bot", lambda game: 1 / 0)
        press(page, "Try again")
        expect(page.locator(".rule")).to_contain_text("itself went wrong")
    assert after(page, lambda: press(page, "Try again")) == "move"


@usually_on_a_phone
def test_a_finished_game_is_not_dropped_in_silence_and_survives_a_reload(page, serve, tmp_path, monkeypatch):
    studio = serve(relay_game(tmp_path, monkeypatch), values={"rules.goal": "40"})
    start(page, studio, "Against bots")
    play_until(studio, lambda position: position["waits_for"] == "nobody")
    page.reload()
    page.locator(".story-scroll").scroll_into_view_if_needed()
    expect(page.locator("#story li").last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#story li").first).not_to_be_in_viewport()
    after(page, lambda: press(page, "Step through it"))
    press(page, "Next")
    expect(page.locator(".prompt")).to_have_text(re.compile(r"Step 1 of \d+\. Red: Take the \w+"))

    press(page, "New game")
    expect(page.locator("#dialog")).to_contain_text("has not been saved")
    press(page, "Leave it")
    expect(page.get_by_label("The bot's pace")).to_have_value("quick")
    page.locator("#lobby [type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": b"{"}
    )
    expect(page.locator("#message .hint")).to_contain_text("Save the replay")


@only_on_a_phone
def test_a_phone_has_all_that_a_move_needs_in_view_and_a_tap_only_previews(page, serve):
    studio = serve(RACE, counts=MIX)
    start(page, studio, "Two people", "even")
    assert_in_view(page, "#turn-panel button")
    after(page, lambda: press(page, "I am South"))
    assert_in_view(page, HAND, ".prompt", "#turn-panel button")
    page.locator('#play-board [data-square="d4"]').tap()
    expect(page.locator(".rule")).to_be_visible()
    assert_in_view(page, HAND, ".rule")
    page.locator("#play-board .legal").first.tap()
    expect(page.locator(".move-preview svg").first).to_be_visible()
    assert steps(studio) == 0
    assert_in_view(page, HAND, ".advice")
    assert after(page, lambda: press(page, "Play it")) == "hand-over"

    join_at(page, serve(SKIRMISH), ["person", "greedy"], offers("hand off"), "open")
    assert_in_view(page, HAND, ".prompt", "#turn-panel button")
