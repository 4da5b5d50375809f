"""Own rules go through every command, and a verdict says what each piece is worth."""

import json
import pickle
import re

import pnp
from pnp.games.own.engine import make_engine
from pnp.play.match import self_play
from pnp.play.runner import first
from tests.games.own.specs import write_game
from tests.tools import commit_everything

MARKET = """
def play():
    deck = Pile("cards", seen_by=nobody)
    deck.shuffle()
    for me in players:
        me.score = roll(rules.luck)
    for me in turns():
        if len(deck) < 2:
            win(*leaders([player.score for player in players]))
        offer = [card for card in (deck.draw(), deck.draw()) if card.points < 99]
        if len(offer) > 2:
            tie()
        if offer:
            me.score += me.choose("Take a card", offer).points
"""
CARDS = "ant: {points: 1, count: 5}, bee: {points: 1, count: 5}, cat: {points: 1, count: 4}, "
CARDS += "dragon: {points: 9}, egg: {points: 99}"


def test_a_verdict_names_the_strong_card_the_unused_one_and_the_idle_line(tmp_path):
    verdict = pnp.validate(write_game(tmp_path, MARKET, "luck: 6", CARDS))
    said = {finding.code: finding for finding in verdict.findings}
    assert "`dragon`" in said["too-strong"].message and "`egg`" in said["never-used"].message
    assert said["never-reached"].line == 12
    worth = verdict.measures["worth"]
    assert worth["dragon"]["low"] > 0.1 > worth["ant"]["high"]
    assert verdict.measures["uses"]["cards"]["dragon"]["chosen"] > 0.95


def test_replay_compare_and_sweep(run, tmp_path):
    folder = write_game(tmp_path / "g", MARKET, "luck: 6, players: 2..3", CARDS)
    told = run("replay", "g", "--players", 3, "--save", "a.json").stdout
    assert "Green takes " in told and run("replay", "a.json", "--pdf", "a.pdf").stdout == told
    assert (
        len(pnp.sweep(folder, vary={"rules.luck": "1,6"}, games=20, bots="random").to_json()["points"]) == 2
    )
    commit_everything(folder)
    (folder / "rules.py").write_text((folder / "rules.py").read_text().replace("< 2", "< 8"))
    compared = json.loads(run("compare", "g", "--games", 50, "--bots", "random", "--json").stdout)
    assert compared["measures"]["turns_mean"]["verdict"] == "lower"
    assert "keeps no copy of rules.py" in run("replay", "a.json").stderr


def test_a_changed_value_or_count_is_the_same_code_and_an_engine_travels(tmp_path):
    folder = write_game(tmp_path, MARKET, "luck: 6", CARDS)
    one, other = (make_engine(game) for game in (pnp.load(folder), pnp.load(folder, counts={"ant": 9})))
    assert one.rules.program.text == other.rules.program.text and one.fingerprint != other.fingerprint
    match = self_play(one)
    sent = pickle.loads(pickle.dumps(match))
    assert (sent.engine.play_batch(sent, first(30)).rows == one.play_batch(match, first(30)).rows).all()


def test_where_the_rules_count_no_turns_each_choice_is_one(run, tmp_path):
    source = MARKET.replace("for me in turns():", "for me in players * 9:")
    game = pnp.load(
        write_game(tmp_path / "g", source, "luck: 1", "a: {points: 0, count: 8}, b: {points: 5, count: 8}")
    )
    match = self_play(make_engine(game), "random", track_lead=True)
    rows = match.engine.play_batch(match, first(100)).rows
    assert set(rows["turns"]) == {8} and rows["lead_changes"].sum() > 0
    told = run("replay", "g").stdout
    assert "Turn 8" in told and "now has a score of" in told and "the win. Blue has a score of" in told


def test_the_report_and_the_tuner(run, tmp_path):
    folder = write_game(tmp_path / "g", MARKET.replace("< 2", "< rules.left"), "luck: 6, left: 8", CARDS)
    run("validate", "g", "--report", "verdict.html")
    assert "What each piece and option is worth" in (tmp_path / "verdict.html").read_text("utf-8")
    targets = {"first_player_share": {"min": "0%", "max": "100%"}, "turns_median": {"min": 8}}
    tuned = pnp.tune(
        pnp.load(folder, values={"targets": targets}), vary={"rules.left": "8,2"}, lock=["cards"]
    )
    assert tuned.ok and tuned.values == {"rules.left": "2"}


ONE_WAY = """
def play():
    hand, table = Pile("cards"), Pile()
    boat = players[0].choose("Sail", [(hand[0], 1), (hand[0], 2)])[0]
    card = players[1].choose_secretly("Play a card", list(hand)[1:]).reveal()
    hand.remove(card)
    table.add(card)
    win(players[roll(2) - 1])
"""


def test_what_nobody_can_go_without_is_given_no_worth_and_a_secret_is_told_whole(run, tmp_path):
    write_game(tmp_path / "g", ONE_WAY, cards="boat: {}, gull: {}, seal: {}")
    worths = json.loads(run("validate", "g", "--json").stdout)["measures"]["worth"]
    assert worths and "boat" not in worths
    told = " ".join(run("replay", "g").stdout.split())
    assert re.search(r"Orange plays (Gull|Seal) in secret,? and reveals \1. \1 goes to the table", told)
