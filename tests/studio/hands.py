"""What a person does in the page, with a mouse or a finger."""

import os

import pypdfium2
import pytest
from playwright.sync_api import expect

AT_REST = "#turn-panel:not([data-waits-for=bot])"
HAND = ".area:first-child .held"
only_on_a_phone = pytest.mark.parametrize("device", ["phone"])
# Each test runs once, so those where a finger or a small screen matters most take the phone's turn.
usually_on_a_phone = pytest.mark.parametrize("device", [os.environ.get("STUDIO_DEVICE", "phone")])


def button(page, name):
    return page.get_by_role("button", name=name).first


def touch(target):
    target.tap() if target.page.is_touched else target.click()


def press(page, name):
    touch(button(page, name))


def start(page, studio, mode, layout=None):
    page.goto(studio.url + "#play")
    page.get_by_label("The bot's pace").select_option("quick")
    page.get_by_label(mode).check()
    if layout:
        page.get_by_label("Set-up").select_option(f"named:{layout}")
    press(page, "Start the game")
    expect(page.locator(AT_REST)).to_be_visible()


def after(page, deed):
    """Does something that moves the game on, and returns what the game then waits for."""
    moment = page.get_attribute("#game", "data-moment")
    deed()
    rested = f'#game:not([data-moment="{moment}"]) {AT_REST}'
    found = page.wait_for_function(
        "selector => document.querySelector(selector)?.dataset.waitsFor", arg=rested
    )
    return found.json_value()


def press_to_move(page, *keys):
    return after(page, lambda: [page.keyboard.press(key) for key in keys])


def play_square(square):
    """A finger shows the move first, and then makes it."""
    name = square.get_attribute("data-square")
    touch(square)
    if square.page.is_touched:
        square.page.locator(f'#play-board .proposed[data-square="{name}"]').tap()


def play_until(studio, is_wanted):
    """Plays on without the page, by each position's first choice, which is far quicker."""
    studio.position = studio.get("play")
    while not is_wanted(position := studio.position):
        assert position["waits_for"] != "nobody", "the game ended first"
        if position["waits_for"] == "move":
            studio.play("move", words=position["choices"][0]["words"])
        else:
            studio.play({"bot": "bot", "hand-over": "take-over"}[position["waits_for"]])
    return position


def is_uncovered(target):
    """All of it is in the window, and nothing lies over its top, middle or foot."""
    return target.evaluate(
        """element => {
            const {left, width, top, height} = element.getBoundingClientRect();
            const at = (y) => document.elementFromPoint(left + width / 2, y);
            return [top + 2, top + height / 2, top + height - 2].every((y) => element.contains(at(y)));
        }"""
    )


def assert_in_view(page, *parts):
    """With the board, and without scrolling."""
    for part in ("#play-board", *parts):
        assert all(map(is_uncovered, page.locator(part).all() or [None])), part
    assert page.evaluate("scrollY") == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def skip_in_firefox(page):
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("Playwright neither sees Firefox's downloads nor gives it a folder")


def downloaded_pdf(page):
    """Its number of pages, and the first one's width in points."""
    skip_in_firefox(page)
    with page.expect_download() as download:
        press(page, "Download PDF")
    with pypdfium2.PdfDocument(download.value.path()) as document:
        return len(document), round(document[0].get_width())


def type_in(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.blur()


def save(page):
    touch(page.locator("#save"))
    expect(page.locator("#changes")).to_have_text("Everything is saved")
