"""What a player finds on the bundled games' pages."""

import pytest

from tests.printed import PrintedByCommand

TUNNELS = "tunnels-and-trenches"


def test_the_screens_remind_their_owners_of_the_rules_on_one_sided_pages(run):
    printed = PrintedByCommand(run, TUNNELS, "--only", "screens", "--paper", "letter")
    (page,) = printed.pages
    assert page.count("You win") == 2
    front, back = (entry for entry in printed.pieces if entry["id"] == printed.pieces[0]["id"])
    assert (back["x_mm"], back["y_mm"] + back["h_mm"]) == pytest.approx((front["x_mm"], front["y_mm"]))
    assert (back["turn_deg"] - front["turn_deg"]) % 360 == 180


def test_no_mark_lies_in_the_corner_of_a_tile(run):
    printed = PrintedByCommand(run, TUNNELS, "--only", "cross")
    rim = printed.face(printed.pieces[0], 20).crop((2, 2, 80, 6))
    darkest, lightest = rim.getextrema()
    assert lightest - darkest < 4


def test_the_first_page_and_the_rules_follow_the_options(run):
    options = ("--ink", "grey", "--backs", "fold", "--set", "sides.south.title=Allies")
    printed = PrintedByCommand(run, TUNNELS, *options)
    assert "colour" not in printed.pages[0].lower()
    assert "mount" not in printed.pages[0], "mounting would hide the tiles' backs"
    assert "You are Allies or North" in printed.words
    assert "south" not in printed.words.lower()


def test_a_pale_side_gets_dark_numbers_on_its_standees(run):
    printed = PrintedByCommand(
        run, "the-trenches", "--only", "units.runner", "--set", "sides.south.colour=yellow"
    )
    face = printed.face(printed.pieces[0], 10)
    assert face.crop((20, face.height - 50, face.width - 20, face.height - 10)).getextrema()[0] < 60
