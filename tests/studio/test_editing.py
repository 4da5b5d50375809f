"""Following the files, and saving into them."""

import os
import re
from types import SimpleNamespace

import pytest
from PIL import Image

from pnp.jobs.load import load
from pnp.studio.project import file_watcher
from tests.play.games import relay_game
from tests.studio.client import edit, refusal_codes

SPEC = """
    components:
      tokens:   # kept as it is
        type: tokens
        items:
          coin: {count: 4}    # so is this
          gem:  {count: 2}
"""


def counts(design):
    return {item["key"]: item["count"] for item in design["components"][0]["items"]}


@pytest.fixture
def spec(write_spec):
    return write_spec(SPEC)


def test_saving_changes_only_those_numbers(serve, spec):
    before, studio = spec.read_text("utf-8"), serve(spec, counts={"gem": "3"}, values={"title": "Other"})
    assert studio.post("count", component="tokens", key="coin", count=12)["pieces"] == 15
    assert spec.read_text("utf-8") == before
    assert studio.post("save")["changes"] == []
    assert spec.read_text("utf-8") == before.replace("count: 4", "count: 12").replace("count: 2", "count: 3")


def test_an_edit_made_meanwhile_is_never_overwritten(serve, spec):
    studio = serve(spec)
    studio.post("count", component="tokens", key="coin", count=5)
    studio.open_game._watcher.stop()  # As when Save is pressed before the edit has been noticed.
    edit(spec, "count: 4", "count: 40")
    edited = spec.read_text("utf-8")
    assert refusal_codes(studio.post("save")) == ["edited-meanwhile"]
    assert spec.read_text("utf-8") == edited


def test_unsaved_counts_outlast_an_edit_but_yield_to_it(serve, spec):
    studio = serve(spec)
    studio.post("count", component="tokens", key="coin", count=5)
    revision = studio.post("count", component="tokens", key="gem", count=7)["revision"]
    edit(spec, "count: 4", "count: 40")
    studio.until(lambda status: status["revision"] > revision)
    assert counts(studio.post("save")) == {"coin": 40, "gem": 7}
    assert load(spec).piece_count("tokens") == 47


def test_a_second_save_within_one_tick_of_a_coarse_clock_is_noticed(serve, spec, monkeypatch):
    tick_s = 1_700_000_000
    clock = SimpleNamespace(**vars(file_watcher.time) | {"time": lambda: tick_s + 0.5})
    monkeypatch.setattr(file_watcher, "time", clock)
    os.utime(spec, (tick_s, tick_s))
    studio = serve(spec)
    with studio.open_game._watcher._lock:  # The edit's finer time must not be seen.
        edit(spec, "count: 4", "count: 5")
        os.utime(spec, (tick_s, tick_s))
    clock.time = lambda: tick_s + 3
    studio.until(lambda status: status["revision"] > 1)
    assert counts(studio.get("design"))["coin"] == 5


def test_a_table_outside_the_folder_is_followed_though_it_starts_with_a_mistake(serve, write_spec, tmp_path):
    table = tmp_path / "cards.csv"
    table.write_text("title,count\nMoth,many\n", encoding="utf-8")
    studio = serve(write_spec("components: {cards: {type: cards, table: ../cards.csv}}"))
    assert studio.get("status")["mistakes"]
    edit(table, "many", "2")
    assert studio.until(lambda status: not status["mistakes"])["revision"] == 1


def test_an_item_with_none_to_print_keeps_its_picture(serve, spec):
    studio = serve(spec)
    gem = studio.post("count", component="tokens", key="gem", count=0)["components"][0]["items"][1]
    assert "<svg" in studio.post("pictures", wanted={gem["picture"]: ""})["pictures"][gem["picture"]]["svg"]


def test_a_picture_saved_outside_the_folder_is_redrawn_and_no_other_is_sent(serve, write_spec, tmp_path):
    art = tmp_path / "moth.png"
    Image.new("RGB", (600, 400), "red").save(art)
    studio = serve(
        write_spec("components: {cards: {type: cards, items: {moth: {image: ../moth.png}, owl: {}}}}")
    )
    moth, owl = (item["picture"] for item in studio.get("design")["components"][0]["items"])
    first = studio.post("pictures", wanted={moth: "", owl: ""})["pictures"]
    Image.new("RGB", (600, 400), "blue").save(art)
    studio.until(lambda status: status["revision"] > 1)
    second = studio.post("pictures", wanted={key: first[key]["digest"] for key in first})["pictures"]
    assert "svg" not in second[owl]
    (tmp_path / "sent").write_bytes(studio.send(re.search('href="(/[^"]+)"', second[moth]["svg"])[1])[1])
    with Image.open(tmp_path / "sent") as sent:
        assert sent.getpixel((5, 5))[2] > 250


def test_a_layout_is_saved_over_another_only_when_asked(serve, copy_game):
    spec = copy_game("tunnels-and-trenches")
    studio = serve(spec)
    studio.post("layout/choose", name="pinched")
    studio.post("layout/toggle", square="c0")
    assert refusal_codes(studio.post("layout/toggle", square="c3")) == ["bad-request"]
    assert refusal_codes(studio.post("layout/save", name=" ")) == ["bad-request"]
    assert refusal_codes(studio.post("layout/save", name="even")) == ["layout-exists"]
    assert studio.post("layout/save", name="even", overwrite=True) == {}
    assert load(spec).layouts["even"] == {"south": "o.o.....", "north": "oooooooo"}


def test_a_game_that_fails_a_proof_downloads_only_when_forced(serve):
    studio = serve("tunnels-and-trenches", counts={"outlet": "0"})
    assert studio.post("pdf")["refused"]
    assert studio.send("/games/0/pdf", {"force": True})[1].startswith(b"%PDF")


def test_a_game_with_no_rules_can_be_tuned_once_it_has_an_odds_target(serve, spec):
    targets = {"odds": {"rich": {"ask": "at least one gem in a hand of 2", "min": "80%"}}}
    assert not serve(spec).get("status")["can_tune"]
    assert serve(spec, values={"targets": targets}).get("status")["can_tune"]


def test_the_number_of_players_outlasts_an_edit(serve, tmp_path, monkeypatch):
    studio = serve(spec := relay_game(tmp_path, monkeypatch))
    revision = studio.post("players", players=5)["revision"]
    edit(spec, "title: Relay", "title: Baton")
    studio.until(lambda status: status["revision"] > revision)
    assert studio.get("design")["players"] == 5


def test_the_rulebook_is_read_in_the_stated_encoding(serve, spec):
    spec.with_name("rules.md").write_bytes("Déjà vu.".encode("mac-roman"))
    studio = serve(spec, values={"rulebook": "rules.md"}, encoding="mac-roman")
    assert "Déjà vu." in str(studio.get("play/rulebook")["text"])
