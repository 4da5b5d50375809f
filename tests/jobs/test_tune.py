import json

import pytest

from pnp.jobs.load import load
from pnp.jobs.simulate import simulate
from pnp.jobs.tune import tune
from pnp.jobs.validate import validate
from pnp.playtest.experiments.tuning import tuner
from pnp.playtest.experiments.tuning.exploring import Exploration
from pnp.playtest.measuring.sequential import Budget
from pnp.playtest.validation import bot_games
from pnp.reports.verdict_text import headline
from tests.play.games import small_race

QUICK_GAMES = "targets: {turns_mean: {max: 11, panel: {max: 40}}}\n"
ANY_TILES = "tune: {dead_weight: yes}\n"
RUINED = {"straight": 2, "curve": 4, "dead-end": 18}
AS_OPTIONS = [word for name, count in RUINED.items() for word in ("--count", f"{name}={count}")]


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    effort = Exploration(generations=4, polishes=2, games=50)
    monkeypatch.setattr(tuner, "QUICK", tuner.Plan(effort, 2, 1))
    monkeypatch.setattr(tuner, "THOROUGH", tuner.Plan(effort, 2, 2))
    monkeypatch.setattr(
        bot_games, "QUICK", bot_games.Budgets(Budget(500, 3), Budget(200), Budget(50), 0.1, 1, 1)
    )


def test_it_mends_a_ruined_mix_and_saves_nothing_but_the_numbers(run, tmp_path):
    spec = small_race(tmp_path, QUICK_GAMES)
    before = spec.read_text("utf-8")
    result = run("tune", spec, *AS_OPTIONS, "--write", "--json")
    found = json.loads(result.stdout)
    counts = found["counts"]
    assert result.exit_code == 0 and not found["start"]["met"]
    assert sum(counts.values()) == 24 and min(counts.values()) >= 1
    for name, paths in (("straight", "NS"), ("curve", "NE"), ("dead-end", "N")):
        before = before.replace(f"8, paths: [{paths}]", f"{counts[name]}, paths: [{paths}]")
    assert spec.read_text("utf-8") == before
    assert simulate(spec, games=3000, seed=77).turns_mean <= 11
    assert found["alternatives"]
    assert all(other["counts"] != counts and other["trade_off"] for other in found["alternatives"])
    assert {target["bot"] for target in found["targets"]} == {"greedy"} and "search" in found["panel"]
    assert headline(validate(spec, seed=78)).startswith("Playable")


def test_the_change_is_about_as_small_as_it_can_be_and_the_same_for_any_jobs(tmp_path):
    game = load(small_race(tmp_path, QUICK_GAMES + ANY_TILES), counts=RUINED)
    result = tune(game, jobs=1)
    assert result.to_json() == tune(game, jobs=3).to_json()
    fewer = result.best.steps // 2 - 3
    halfway = load(game, counts={"straight": 2 + fewer, "dead-end": 18 - fewer})
    assert fewer > 0 and simulate(halfway, games=3000).turns_mean > 11


def test_a_game_that_meets_its_targets_is_left_alone(run, tmp_path):
    spec = small_race(tmp_path, "targets: {turns_mean: {max: 40}}\n" + ANY_TILES)
    before = spec.read_bytes()
    assert "as it is" in run("tune", spec, "--write").stdout
    assert spec.read_bytes() == before


def test_every_answer_keeps_to_the_limits(tmp_path):
    limits = "tune: {total: 26, each: 2..15, groups: [{items: [curve, dead-end], total: 14..}]}\n"
    result = tune(small_race(tmp_path, QUICK_GAMES + limits), vary={"rules.hand": "2..3"}, lock=["curve"])
    for answer in (result.best, *result.alternatives):
        counts = answer.counts
        assert (sum(counts.values()), counts["curve"]) == (26, 8)
        assert counts["dead-end"] >= 6 and answer.values["rules.hand"] in "23"


def test_limits_that_leave_one_other_version_try_that_one(tmp_path):
    spec = small_race(tmp_path, "targets: {turns_mean: {max: 40}}\n")
    result = tune(spec, vary={"rules.hand": "4"}, lock=["tunnel-tiles"])
    assert result.ok and result.values == {"rules.hand": "4"}


def test_a_single_count_with_too_many_values_to_list_is_searched(tmp_path):
    values = {"components.tunnel-tiles.items": {"straight": {"count": 2, "paths": ["NS"]}}}
    game = load(small_race(tmp_path, "targets: {turns_mean: {max: 40}}\n"), values=values)
    result = tune(game, total="any", vary={"straight": "1..120"})
    assert result.ok and 2 < result.counts["straight"] < 30


def test_targets_that_cannot_be_met_give_status_1_and_save_nothing(run, tmp_path):
    spec = small_race(tmp_path, "targets: {turns_mean: {max: 2}}\n")
    before = spec.read_bytes()
    result = run("tune", spec, "--write")
    assert result.exit_code == 1 and "targets-not-met" in result.stderr and "nearest" in result.stdout
    assert spec.read_bytes() == before


@pytest.mark.parametrize("thorough", [False, True])
def test_the_search_bot_is_held_to_its_own_targets(tmp_path, thorough):
    targets = 'targets: {turns_mean: {max: 40}, draws: {min: 99%, bots: "search:2"}}\n'
    result = tune(small_race(tmp_path, targets), thorough=thorough, lock=["curve"])
    assert not result.ok
    assert any("`search:2` games" in finding.message for finding in result.findings)


def test_an_answer_that_depends_on_play_is_only_the_nearest(run, tmp_path):
    result = run(
        "tune", small_race(tmp_path, "targets: {turns_mean: {max: 40, panel: {max: 2}}}\n"), "--write"
    )
    assert result.exit_code == 1 and "only the nearest" in result.stdout.splitlines()[0]
    assert "games are too long for `" in result.stderr and "Nothing was saved" in result.stderr


def test_it_answers_with_dead_weight_only_when_told_to(tmp_path):
    game = load(
        small_race(tmp_path, "targets: {turns_mean: {max: 40}}\n"), counts={"dead-end": 12, "curve": 4}
    )
    assert "dead-weight" in [finding.code for finding in validate(game).findings]
    mended = tune(game)
    assert mended.ok and "dead-weight" not in [
        f.code for f in validate(load(game, counts=mended.counts)).findings
    ]
    for told in (tune(game, lock=["dead-end"]), tune(load(game, values={"tune.dead_weight": True}))):
        assert told.ok and told.best.steps == 0


def test_exact_odds_targets_hold_too(tmp_path):
    odds = (
        "targets: {turns_mean: {max: 40}, odds: {bend: {ask: at least 1 curve in a hand of 1, min: 50%}}}\n"
    )
    assert tune(small_race(tmp_path, odds)).counts["curve"] >= 12


def test_it_tunes_a_unit_s_figures():
    lengths = [simulate(load("the-trenches", values=_health(hp)), games=500).turns_mean for hp in (1, 2)]
    target = {"targets": {"turns_mean": {"min": sum(lengths) / 2}}, "tune": {}}
    game = load("the-trenches", values=_health(2) | target)
    result = tune(game, vary={"runner.hit_points": "1..4"})
    assert result.ok and result.values == {"components.units.items.runner.hit_points": "1"}
    assert result.counts["runner"] == game.items("units")["runner"].count


def _health(hit_points):
    return {"components.units.items.runner.hit_points": hit_points}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--total", 2], "impossible-limits"),
        (["--total", "lots"], "not a number or a range"),
        (["--lock", "tunnel-tiles"], "nothing-to-tune"),
        (["--lock", "curv"], "did you mean `curve`"),
        (["--vary", "curve=a,b"], "not a count"),
        (["--vary", "rules.hnd=1..3"], "did you mean `hand`"),
        (["--set", "tune.mix=tiles"], "no component `tiles`"),
        (["--set", "tune.groups=[{items: [bend], total: 3}]"], "no item `bend`"),
    ],
)
def test_bad_limits_give_status_2(run, tmp_path, words, said):
    result = run("tune", small_race(tmp_path), *words)
    assert result.exit_code == 2 and said in result.stderr


def test_the_headline_owns_up_when_the_panel_misses_an_advisory_target(run, tmp_path):
    result = run(
        "tune", small_race(tmp_path, "targets: {turns_mean: {max: 40, advisory: yes, panel: {max: 2}}}\n")
    )
    assert result.exit_code == 0 and "[bots-disagree]" in result.stderr
    assert "some of the panel miss" in result.stdout.splitlines()[0]
