"""A game for three or more, with no board, no `greedy` and no numba, goes through every command."""

import csv
import json
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

import pnp
from tests.budgets import shrink_budgets
from tests.play.games import relay_game

UNFAIR = ("--set", "rules.head_start=3")


@pytest.fixture
def relay(tmp_path, monkeypatch):
    shrink_budgets(monkeypatch)
    return relay_game(tmp_path, monkeypatch)


def test_a_run_counts_each_seat_and_shared_wins_as_its_rows_do(run, relay):
    words = (
        "simulate",
        relay,
        "--games",
        90,
        "--bots",
        "keen,random,random",
        "--alternate",
        "--csv",
        "a.csv",
    )
    found = json.loads(run(*words, "--json").stdout)
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8").splitlines()))
    winners = Counter(row["winner"] for row in rows)
    assert found["seat_wins"] == [winners["first"], winners["second"], winners["third"]]
    assert found["seat_wins"][:2] == [found["first_wins"], found["second_wins"]]
    assert found["shared_wins"] == 90 - sum(found["seat_wins"]) > 0 == found["draws"]
    assert [row["third_bot"] for row in rows[:3]] == ["random", "random", "keen"]
    assert (
        found["by_bot"]["a"]["games"] == sum(row.get(f"{row['winner']}_bot") == "keen" for row in rows) > 35
    )
    shown = run(*words).stdout
    assert "Third player (Green) wins" in shown and "Shared wins" in shown


@pytest.mark.parametrize("players", [1, 6])
def test_it_seats_from_one_to_six(run, relay, players):
    game = pnp.load(relay, values={"rules.fewest": 1}, players=players)
    assert len(pnp.simulate(game, games=10).seat_wins) == len(game.sides) == players
    assert pnp.validate(game).measures["panel"].keys() == {"keen", "random"}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--players", 2], "for 3 to 6 players, not 2"),
        (["--bots", "keen,random"], "does not name one bot or 3"),
        (["--bots", "greedy"], "no bot called `greedy`"),
        (["--solo"], "no way for one side to play alone"),
        (["--layout", "walls=a1"], "has no layouts"),
    ],
)
def test_what_it_lacks_is_refused_in_plain_words(run, relay, words, said):
    result = run("simulate", relay, *words)
    assert result.exit_code == 2 and said in result.stderr


def test_a_fair_share_is_a_third_and_a_favoured_seat_is_named(run, relay):
    fair, unfair = (json.loads(run("validate", relay, "--json", *words).stdout) for words in ((), UNFAIR))
    assert fair["ok"] and fair["measures"]["seat_edge"]["low"] == 0
    [error] = (finding for finding in unfair["findings"] if finding["severity"] == "error")
    share = unfair["measures"]["first_player_share"]["value"]
    assert error["code"] == "seat-advantage" and f"Red wins {share:.0%}" in error["message"]
    assert unfair["measures"]["seat_edge"]["value"] == pytest.approx(share - 1 / 3)


def test_the_report_needs_no_board(run, relay):
    assert run("validate", relay, "--report", "verdict.html").exit_code == 0
    page = Path("verdict.html").read_text("utf-8")
    assert all(
        words in page for words in ("Each seat&#39;s share", "takes the higher card", "Green takes the")
    )


def test_compare_sweep_and_tune(run, relay):
    compared = json.loads(run("compare", relay, *UNFAIR, "--games", 200, "--json").stdout)
    assert (
        compared["measures"]["seat_edge"]["verdict"]
        == compared["panel"]["keen"]["seat_edge"]["verdict"]
        == "higher"
    )
    swept = pnp.sweep(relay, vary={"rules.head_start": "0,3"}, games=100).to_json()
    assert swept["points"][1]["verdict"] == "fail" != swept["points"][0]["verdict"]
    game = pnp.load(relay, values={"rules.head_start": 3, "targets": {"seat_edge": {"max": "25%"}}})
    tuned = pnp.tune(game, vary={"rules.head_start": "0,3"}, lock=["cards"])
    assert tuned.ok and tuned.values == {"rules.head_start": "0"}


def test_a_shared_win_of_four_players_is_saved_replayed_and_drawn(run, relay):
    run("simulate", relay, "--players", 4, "--games", 30, "--csv", "a.csv")
    row = next(
        row for row in csv.DictReader(Path("a.csv").read_text("utf-8").splitlines()) if " " in row["winner"]
    )
    told = run("replay", relay, "--players", 4, "--number", row["game"], "--save", "a.json").stdout
    assert f"share the win after {row['turns']} turns" in told
    assert len(json.loads(Path("a.json").read_text("utf-8"))["ending"]["shared_by"]) == len(
        row["winner"].split()
    )
    assert run("replay", "a.json", "--pdf", "a.pdf").stdout == told
    assert "Blue takes the" in pypdfium2.PdfDocument("a.pdf")[0].get_textpage().get_text_range()
    assert "saved with 4 players" in run("replay", "a.json", "--players", 3).stderr


def test_a_build_prints_a_set_for_each_player(relay):
    game = pnp.load(relay, values={"components.cards.per_side": True})
    assert [pnp.build(game, players=n, output=relay.parent, formats="pdf").pieces for n in (None, 5)] == [
        36,
        60,
    ]
