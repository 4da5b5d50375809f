"""Nothing that a player may not see reaches the page. These read what comes over the socket."""

import json

import pytest

from pnp.play.session import Session
from tests.play.secrets import with_other_secrets
from tests.studio.client import SEED, refusal_codes

GAMES = ["tunnels-and-trenches", "the-trenches"]


def go_on(studio):
    position = studio.position
    if position["waits_for"] == "move":
        return studio.play("move", words=position["choices"][-1]["words"])
    return studio.play({"bot": "bot", "hand-over": "take-over"}[position["waits_for"]])


def leaks(studio, players):
    """How often other secrets changed an answer, and how often they differed from the real ones."""
    studio.play("start", players=players)
    session, leaked, differed = studio.open_game.play_view.live_game.session, 0, 0
    for number in range(40):
        if (position := go_on(studio))["waits_for"] == "nobody":
            break
        real, truth = session.state, session.view(None)
        for seat in (0, 1) if position["viewer"] is None else [position["viewer"]]:
            session.state = with_other_secrets(real, seat, number)
            differed += session.view(None) != truth
            leaked += studio.get("play") != position
            session.state = real
    return leaked, differed


@pytest.mark.parametrize("players", [["person", "greedy"], ["greedy", "person"], ["person", "person"]])
@pytest.mark.parametrize("game", GAMES)
def test_an_answer_is_the_same_whatever_the_secrets_are(serve, game, players):
    studio = serve(game)
    leaked, differed = leaks(studio, players)
    assert leaked == 0 and differed >= 5
    assert not any(str(SEED).encode() in body for body in studio.heard)


@pytest.mark.parametrize("game", GAMES)
def test_a_view_that_leaks_would_be_caught(serve, game, monkeypatch):
    monkeypatch.setattr(Session, "view", lambda session, seat: session.state.view(None))
    assert leaks(serve(game), ["person", "greedy"])[0] >= 5


@pytest.mark.parametrize("game", GAMES)
def test_the_cover_holds_nothing_of_either_player(serve, game):
    studio, covers = serve(game), 0
    studio.play("start", players=["person", "person"])
    session = studio.open_game.play_view.live_game.session
    for _ in range(30):
        position = studio.position
        told = {event["text"] for event in position["story"]}
        seats = (0, 1) if position["viewer"] is None else [position["viewer"]]
        assert all(told <= {event.text for event in session.story(seat)} for seat in seats)
        if position["waits_for"] == "hand-over":
            covers += 1
            assert (position["areas"], position["choices"], position["prompt"]) == ([], [], "")
            assert studio.play("hint")["refused"] and studio.play("why-not", picks=[], turn_deg=0)["refused"]
        else:
            assert position["viewer"] == position["seat"]
        go_on(studio)
    assert covers >= 5


def test_taking_back_the_other_players_move_brings_the_cover_down(serve):
    studio = serve("tunnels-and-trenches")
    studio.play("start", players=["person", "person"], layout="even")
    for _ in range(3):
        go_on(studio)
    assert studio.position["viewer"] == 1
    position = studio.play("undo")
    assert (position["waits_for"], position["seat"], position["areas"]) == ("hand-over", 0, [])


def test_the_record_is_kept_back_until_the_end_and_then_ends_undoing(serve, run, tmp_path):
    studio = serve("tunnels-and-trenches")
    studio.play("start", players=["person", "greedy"], layout="even")
    assert set(studio.play("hint")) == {"words", "moment"}
    while studio.position["waits_for"] != "nobody":
        assert refusal_codes(studio.play("record")) == refusal_codes(studio.play("review")) == ["bad-request"]
        go_on(studio)
    assert studio.position["can_undo"]
    assert not any(str(SEED).encode() in body for body in studio.heard)
    record = studio.play("record")
    assert record["seed"] == SEED and studio.play("undo")["refused"]
    (tmp_path / "saved.json").write_text(json.dumps(record))
    assert "person as South" in run("replay", "saved.json").stdout

    assert studio.play("open", name="own.json", text=json.dumps(record))["kind"] == "replay"
    record["components"]["board"]["image"] = "../private.png"
    assert refusal_codes(studio.play("open", name="forged.json", text=json.dumps(record))) == ["bad-record"]


def test_a_click_on_an_old_position_plays_nothing(serve):
    studio = serve("tunnels-and-trenches")
    old = studio.play("start", players=["person"], layout="even")
    new = studio.play("move", words="discard")
    assert studio.post("play/move", moment=old["moment"], words="discard") == new
