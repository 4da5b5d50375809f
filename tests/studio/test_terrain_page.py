"""Painting terrain on the Layouts view, and playing on it."""

import json
import math
import shutil

import pytest
from playwright.sync_api import expect

from pnp.files import bundled
from pnp.jobs.load import load
from tests.games.own.specs import write_game
from tests.studio.hands import play_until, press, start, touch, usually_on_a_phone


def centre(page, square):
    box = page.locator(f'#layout-board [data-square="{square}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_stroke_paints_a_board_that_has_no_rules_and_is_saved(page, serve, write_spec):
    spec = write_spec(
        "components: {board: {type: board, columns: 4, rows: 4, terrain: {mud: {}}, squares: {d3: mud}}}"
    )
    page.goto(serve(spec).url + "#layouts")
    ground = page.locator("#layout-board > pnp-picture[data-digest]").first
    look = ground.get_attribute("data-digest")
    page.mouse.move(*centre(page, "a1"))
    page.mouse.down()
    page.mouse.move(*centre(page, "c1"), steps=6)
    page.mouse.up()
    expect(page.locator("#layout-words")).to_have_text("mud=a1,b1,c1")
    expect(ground).not_to_have_attribute("data-digest", look)
    press(page, "Plain")
    for square in ("b1", "d3"):
        page.locator(f'#layout-board [data-square="{square}"]').press("Enter")
    page.get_by_label("Name this layout").fill("wet")
    press(page, "Save layout")
    expect(page.locator("#message")).to_contain_text("Saved")
    assert load(spec).layouts["wet"] == {"plain": "d3", "mud": ("a1", "c1")}


def test_walls_and_terrain_make_one_layout_that_is_played_and_replayed(serve, tmp_path):
    studio = serve(shutil.copytree(bundled("examples") / "snipers-wood", tmp_path / "wood"))

    def ground(board):
        return studio.post("pictures", wanted={board["picture"]: ""})["pictures"][board["picture"]]["digest"]

    studio.post("layout/open")
    plain = ground(studio.get("status")["desk"]["board"])
    assert studio.post("layout/choose", name="after-rain") == {}
    assert (
        studio.post("layout/toggle", square="e2")
        == studio.post("layout/paint", brush="wood", squares=["c3"])
        == {}
    )
    draft = studio.get("status")["desk"]
    assert all(words in draft["words"] for words in ("walls=", "e2", "mud=c4,d6", "wood=c3")), draft["words"]
    position = studio.play("start", players=["person", "greedy"], from_desk=True)
    assert plain != ground(position["board"]) == ground(draft["board"]) and not position["is_old"]
    play_until(studio, lambda position: position["waits_for"] == "nobody")
    replay = studio.play("open", name="own.json", text=json.dumps(studio.play("record")))
    assert ground(replay["board"]) == ground(draft["board"])


def test_the_square_that_is_painted_is_the_one_clicked_whatever_the_board_calls_it(serve, write_spec):
    board = "type: hex-board, columns: 4, rows: 4, coordinates: a1, terrain: {mud: {}}"
    studio = serve(write_spec(f"components: {{board: {{{board}}}}}"))
    studio.post("layout/paint", brush="mud", squares=["b2"])
    draft = studio.get("status")["desk"]
    assert (draft["words"], draft["contents"]) == ("mud=b3", {"b2": "mud"})


STEPPING = """
def play():
    pawn = pieces("cards")[0]
    Board().named("0202").put(pawn)
    players[0].choose("Step", pawn.square.neighbours).put(pawn)
    tie()
"""


@usually_on_a_phone
def test_own_rules_are_played_on_a_board_of_hexagons(page, serve, tmp_path):
    board = 'board: {type: hex-board, columns: 4, rows: 4, coordinates: "0101"}'
    start(page, serve(write_game(tmp_path, STEPPING, more=board)), "Against a bot")
    expect(page.locator("#play-board > [data-digest]")).to_have_count(2)
    here = page.get_by_label("0202, Card").bounding_box()
    near = [square.bounding_box() for square in page.locator("#play-board .legal").all()]
    steps = [math.dist((box["x"], box["y"]), (here["x"], here["y"])) for box in near]
    assert steps == pytest.approx([here["width"]] * 6, abs=1)
    touch(page.get_by_label("0303, legal"))
    expect(page.get_by_label("0303, Card")).to_be_visible()
