"""Choosing a game and starting a project, with no terminal."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from pnp.jobs.load import load
from tests.studio.client import DECK
from tests.studio.hands import button, downloaded_pdf, press, skip_in_firefox, usually_on_a_phone


@pytest.fixture
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


def test_the_games_here_are_listed_at_addresses_that_survive_a_restart(page, serve, here):
    (here / "owls.csv").write_text(DECK, encoding="utf-8")
    page.goto(serve(None).url + "?game=bats.csv")
    expect(page.locator("#no-such-game")).to_contain_text("There is no game “bats.csv” here")
    expect(page.locator("#game-list h2")).to_have_text(["owls", "The Trenches", "Tunnels and Trenches"])
    address = page.locator("#game-list a").first.get_attribute("href")
    (here / "bats.csv").write_text("title\nBat\n", encoding="utf-8")
    page.goto(serve(None).url.rstrip("/") + address)
    expect(page.get_by_label("Moth count")).to_have_value("2")


@usually_on_a_phone
def test_a_dropped_spreadsheet_becomes_a_project_and_a_pdf(page, serve, here):
    page.goto(serve(None).url)
    expect(page.locator("#new-project")).to_be_visible()
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "night.csv"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        DECK,
    )
    press(page, "Create it")
    expect(page.locator("#piece-total")).to_have_text("3")
    assert downloaded_pdf(page)[0] == int(page.locator("#page-total").inner_text())
    assert (here / "night-game" / "night.csv").read_text(encoding="utf-8") == DECK


def test_a_copy_of_a_game_is_made_under_a_free_name(page, serve, here):
    (here / "taken").mkdir()
    page.goto(serve(None).url)
    expect(button(page, "Sniper's Wood")).to_contain_text("A variant of The Trenches")
    press(page, "Lantern Isles")
    for name, said in (("taken", "already something called"), ("../out", "cannot be a folder's name")):
        page.get_by_label("Name of its folder").fill(name)
        press(page, "Create it")
        expect(page.locator("#message")).to_contain_text(said)
    page.get_by_label("Name of its folder").fill("mine")
    page.keyboard.press("Enter")
    expect(page.locator("#file")).to_have_text("mine/game.yaml")
    assert sorted(path.name for path in here.parent.glob("*/*")) == ["mine", "taken"]


def test_a_folder_of_pictures_becomes_a_project(page, serve, here, tmp_path):
    skip_in_firefox(page)
    (art := tmp_path / "art").mkdir()
    for name in ("moth", "owl"):
        Image.new("RGB", (750, 1050), "teal").save(art / f"{name}.png")
    page.goto(serve(None).url)
    page.locator("#from-files [webkitdirectory]").set_input_files(art)
    press(page, "Create it")
    expect(page.locator("#piece-total")).to_have_text("2")
    assert load(here / "art-game").piece_count("cards") == 2
