"""A game with no board, no layouts and no `greedy`, for one to six players, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.games.own.specs import write_game
from tests.play.games import relay_game


@pytest.fixture
def relay(tmp_path, monkeypatch):
    return relay_game(tmp_path, monkeypatch)


def take_a_card(page):
    moment = page.get_attribute("#game", "data-moment")
    page.locator(".held.legal").first.click()
    expect(page.locator("#game")).not_to_have_attribute("data-moment", moment)


def test_the_lobby_offers_what_the_rules_take_and_six_can_share_a_win(page, serve, relay):
    studio = serve(relay, values={"rules.goal": "0", "rules.head_start": "0"})
    page.goto(studio.url)
    with page.expect_response("**/players"):
        page.get_by_role("combobox", name="Players").select_option("5")
    assert studio.get("design")["players"] == 5
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#views a:visible")).to_have_text(["Design", "Files", "Play"])
    expect(page.get_by_label("Opponent")).to_have_value("keen")
    expect(page.get_by_label("Number of players").locator("option")).to_have_text(list("3456"))
    expect(page.get_by_label("Alone")).to_have_count(0)
    page.get_by_label("Number of players").select_option("6")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#turn-panel h2")).to_have_text(
        "Red, Amber, Green, Blue, Violet and Black share the win"
    )


def test_people_and_a_bot_take_turns_and_the_game_is_replayed(page, serve, relay):
    page.goto(serve(relay, values={"rules.goal": "1"}).url + "#play")
    page.get_by_label("Several people").check()
    page.get_by_label("Amber").select_option("keen")
    page.get_by_label("The bot's pace").select_option("quick")
    page.get_by_role("button", name="Start the game").click()
    for side in ("Red", "Green"):
        page.get_by_role("button", name=f"I am {side}").click()
        expect(page.locator("#play-board")).to_be_hidden()
        take_a_card(page)
    page.get_by_role("button", name="Step through it").click()
    page.get_by_role("button", name="End", exact=True).click()
    expect(page.locator("#story p")).to_contain_text(
        ["Red takes", "Amber takes", "Green takes", "best total"]
    )


def test_one_plays_alone_where_the_rules_take_one_and_reads_a_rulebook_with_tags(page, serve, relay):
    relay.with_name("rules.md").write_text("# Relay\n\nRun [#ff0000]hot[/#ff0000] for a :star:.", "utf-8")
    page.goto(
        serve(relay, values={"rules.goal": "1", "rules.fewest": "1", "rulebook": "rules.md"}).url + "#play"
    )
    page.get_by_label("Alone").check()
    page.get_by_role("button", name="Start the game").click()
    take_a_card(page)
    expect(page.locator("#turn-panel h2")).to_have_text("Red wins")
    page.get_by_role("button", name="Rules").click()
    expect(page.locator(".rulebook p:has(.icon svg)")).to_have_text("Run hot for a .")
    expect(page.get_by_text("hot", exact=True)).to_have_css("color", "rgb(255, 0, 0)")


def test_rules_that_go_wrong_are_not_called_a_draw(page, serve, tmp_path):
    source = """
    def play():
        players[0].coins = players[0].choose("How many?", [7, 8])
        players[0].coin += 1
        tie()
    """
    page.goto(serve(write_game(tmp_path, source)).url + "#play")
    page.get_by_role("button", name="Start the game").click()
    page.locator(".choice").first.click()
    expect(page.locator("#turn-panel h2")).to_have_text("The rules went wrong")
    expect(page.locator("#turn-panel code").last).to_have_text(".coins")
    page.get_by_role("button", name="Play again").click()
    page.get_by_role("button", name="Leave it").click()
    expect(page.locator("#lobby")).to_be_visible()
