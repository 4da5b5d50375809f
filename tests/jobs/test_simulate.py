import csv
import json
import re
from collections import Counter

import pytest

from pnp.diagnostics import Progress
from pnp.jobs.simulate import simulate
from tests.play.games import NAMES, small_race


@pytest.mark.parametrize("name", NAMES)
def test_the_json_and_the_csv_tell_the_same_games(run, tmp_path, name):
    result = run(
        "simulate", name, "--games", 301, "--bots", "greedy,random", "--alternate", "--csv", "g.csv", "--json"
    )
    summary = json.loads(result.stdout)
    with (tmp_path / "g.csv").open(newline="", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    assert [int(row["game"]) for row in rows] == list(range(1, 302))
    winners = Counter(row["winner"] for row in rows)
    assert [summary[key] for key in ("games", "first_wins", "second_wins", "draws")] == [
        301,
        *(winners[key] for key in ("first", "second", "none")),
    ]
    assert summary["turns_mean"] == pytest.approx(sum(int(row["turns"]) for row in rows) / 301)
    assert summary["by_bot"]["a"]["games"] == sum(row.get(f"{row['winner']}_bot") == "greedy" for row in rows)
    assert sum(reason["games"] for reason in summary["draw_reasons"].values()) == summary["draws"]
    assert summary["seconds"] > 0 and summary["tables"]


def test_the_terminal_shows_intervals_a_histogram_and_the_family_s_table(run, tmp_path):
    text = run("simulate", small_race(tmp_path), "--games", 500).stdout
    assert all(part in text for part in ("500 simulated games", "95% interval", "####", "dead-end"))


@pytest.mark.parametrize("name", NAMES)
def test_solo_counts_crossings(name):
    result = simulate(name, games=200, solo=True)
    assert result.second_wins == 0 and result.first_wins + result.draws == 200
    assert sum(bar.games for bar in result.length.histogram) == result.first_wins > 100


def test_a_fixed_layout_is_played_in_every_game(run, tmp_path):
    words = "south=o... north=oooo"
    run("simulate", small_race(tmp_path), "--games", 20, "--layout", words, "--csv", "g.csv")
    assert all(line.endswith(words) for line in (tmp_path / "g.csv").read_text("utf-8").splitlines()[1:])


class CtrlC(Progress):
    def advance(self, task, done, total):
        raise KeyboardInterrupt


def test_ctrl_c_gives_the_run_s_first_games(tmp_path):
    spec = small_race(tmp_path)
    stopped = simulate(spec, games=10**8, csv=tmp_path / "g.csv", progress=CtrlC())
    assert stopped.interrupted and 0 < stopped.games < 10**8
    assert stopped.by_seat == simulate(spec, games=stopped.games).by_seat
    assert len((tmp_path / "g.csv").read_text("utf-8").splitlines()) == 1 + stopped.games


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--games", 0], "`games` cannot be 0"),
        (["--seed", -1], "`seed` cannot be -1"),
        (["--jobs", 0], "`jobs` cannot be 0"),
        (["--bots", "a,b,c"], "one bot or 2"),
        (["--bots", "greedy,serch"], "did you mean `search`"),
        (["--solo", "--alternate"], "nobody to swap"),
        (["--layout", "south=ox"], "layout"),
        (["--csv", "small/game.yaml/g.csv"], "cannot write"),
    ],
)
def test_bad_options_give_status_2(run, tmp_path, words, said):
    result = run("simulate", small_race(tmp_path), *words)
    assert result.exit_code == 2 and said in result.stderr


def test_a_game_without_rules_cannot_be_played(run, write_spec):
    result = run("simulate", write_spec("components: {coins: {type: tokens}}"))
    assert result.exit_code == 2 and "no-rules" in result.stderr


def test_a_proved_error_is_mentioned_beside_the_figures(run):
    words = ("simulate", "the-trenches", "--games", "5", "--json")
    result = run(*words, "--set", "components.board.rows=9")
    assert result.exit_code == 0 and json.loads(result.stdout)["games"] == 5
    assert "8 squares apart" in result.stderr and "pnp validate" not in run(*words).stderr


def test_the_histogram_shows_a_gap_as_one_row(run):
    kinds = ("straight", "curve", "tee", "cross", "double-curve", "overpass")
    counts = [word for kind in kinds for word in ("--count", f"{kind}=0")]
    result = run("simulate", "tunnels-and-trenches", "--games", "1,000", *counts, "--count", "dead-end=8")
    assert "1,000 simulated games" in result.stdout
    rows = re.findall(r"^ +[0-9-]+ +([0-9.]+)%(?:  #+)?$", result.stdout, re.MULTILINE)
    assert len(rows) == 3 and rows[1] == "0.0"


def test_the_sides_go_by_their_own_titles(run, tmp_path):
    words = ["simulate", small_race(tmp_path), "--set", "sides.south.title=Sappers", "--games", 10]
    assert "First player (Sappers) wins" in run(*words).stdout
    assert "Sappers have no outlet" in run(*words, "--layout", "south=.... north=oooo").stderr
