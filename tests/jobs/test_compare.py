import json
import re
from pathlib import Path

import pytest

import pnp
from pnp.jobs.compare import compare
from pnp.playtest.experiments.comparison import Edit, edits
from tests.play.games import small_race
from tests.tools import commit_everything


def verdicts(result):
    return {shift.after.measure.name: shift.verdict for shift in result.shifts}


def test_a_large_change_is_called_real(run, tmp_path):
    words = ("compare", small_race(tmp_path), "--count", "straight=0", "--games", 500)
    result = json.loads(run(*words, "--json").stdout)
    assert result["edits"] == [
        {"path": "components.tunnel-tiles.items.straight.count", "before": "8", "after": "0"}
    ]
    turns = result["measures"]["turns_mean"]
    assert turns["verdict"] == "higher"
    assert turns["change"]["value"] == pytest.approx(turns["after"]["value"] - turns["before"]["value"])
    assert result["panel"]["search"]["turns_mean"]["after"]["bot"] == "search"
    shown = run(*words).stdout
    assert "Real differences" in shown and "The rest of the panel" in shown
    assert "The rest of the panel" not in run(*words, "--bots", "greedy").stdout


def test_mere_luck_is_called_noise(tmp_path):
    """Listing the tiles in another order changes every game, and no probability."""
    spec, other = small_race(tmp_path), tmp_path / "other.yaml"
    lines = spec.read_text("utf-8").splitlines()
    lines[-3], lines[-2] = lines[-2], lines[-3]
    other.write_text("\n".join(lines), "utf-8")
    results = [compare(spec, other, games=300, seed=seed, bots="random") for seed in range(20)]
    assert not any(result.same_play for result in results)
    assert sum(set(verdicts(result).values()) != {"noise"} for result in results) <= 3


def test_a_change_of_looks_is_said_not_to_bear_on_play(run, tmp_path):
    result = run("compare", small_race(tmp_path), "--set", "title=Other", "--games", 50)
    assert "Nothing that changed bears on play" in result.stdout


def test_a_spec_alone_is_compared_with_its_last_commit(run, tmp_path):
    spec = small_race(tmp_path)
    assert run("compare", spec).exit_code == 2
    commit_everything(spec.parent)
    spec.write_text(spec.read_text("utf-8").replace("hand: 2", "hand: 4"), "utf-8")
    assert compare(spec, games=50).edits == (Edit("rules.hand", "2", "4"),)


def test_edits_cover_what_was_added_and_removed():
    found = edits(
        {"a": {"b": "1", "c": ["x"]}, "d": "2"}, {"a": {"b": "1", "c": ["x", "y"]}, "e": {"f": "3"}}
    )
    assert list(found) == [Edit("a.c", "[x]", "[x, y]"), Edit("d", "2", None), Edit("e.f", None, "3")]


def test_odds_targets_stand_beside_what_is_simulated(run):
    target = "{bend: {ask: at least one curve in a hand of 1 from tunnel tiles, min: 1%}}"
    game = pnp.load("tunnels-and-trenches", values={"targets.odds": target})
    curves, tiles = game.items("tunnel-tiles")["curve"].count, game.piece_count("tunnel-tiles")
    compared = pnp.compare(game, counts={"curve": 0}, games=20, bots="random").to_json()
    assert compared["measures"]["odds.bend"]["before"]["value"] == pytest.approx(curves / tiles)
    assert "draws" in compared["measures"] and "" not in compared["panel"]
    words = ["--set", f"targets.odds={target}", "--vary", "curve=0,4", "--games", 20, "--bots", "random"]
    assert "0.00% x" in run("sweep", "tunnels-and-trenches", *words).stdout


def test_a_report_ends_with_what_was_not_played_in_either_version(run):
    ending = "Not all that is printed was played: the bots play with 2 bombs, not 4. [not-simulated]"
    for command in ("simulate", "compare"):
        shown = run(command, "the-trenches", "--count", "bomb=2", "--games", 20, "--bots", "greedy").stdout
        assert shown.splitlines()[-1] == ending
    undone = compare(pnp.load("the-trenches", counts={"bomb": 2}), "the-trenches", games=20, bots="greedy")
    assert [finding.code for finding in undone.findings] == ["not-simulated"]


def test_long_values_are_shown_where_they_differ(run):
    before, after = (f"subtitle=A race under no man's land, for two {who}" for who in ("moles", "badgers"))
    run("new", "old", "--from", "tunnels-and-trenches")
    spec = Path("old/game.yaml")
    spec.write_text(re.sub("subtitle:.*", before.replace("=", ": "), spec.read_text("utf-8")), "utf-8")
    told = run("compare", "old", "--set", after, "--games", 20).stdout
    assert re.search(r"subtitle +\.\.\.for two moles +\.\.\.for two badgers", told)
