"""The estimated findings, from real games. Each test gives its own mix and targets."""

import pytest

from pnp.diagnostics import NOWHERE, InputError
from pnp.games.family import family_of
from pnp.jobs.load import load
from pnp.playtest.measuring.measures import MEASURES
from pnp.playtest.measuring.sequential import Budget
from pnp.playtest.validation import bot_games
from pnp.playtest.validation.analyst import Effort, Restraint
from pnp.playtest.validation.bot_games import Budgets, Examination
from pnp.playtest.validation.findings import restraint_findings, target_findings
from pnp.playtest.validation.verdict import Verdict

SHAPES = ("straight", "curve", "tee", "cross", "double-curve", "overpass", "dead-end")
FAIR = {"first_player_share": {"min": "45%", "max": "55%"}, "draws": {"max": "10%"}}


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(bot_games, "QUICK", Budgets(Budget(100, 5), Budget(500, 3), None))
    monkeypatch.setattr(bot_games, "THOROUGH", Budgets(Budget(100, 1), Budget(500, 3), Budget(20, 1)))


def examine(game, thorough=False):
    return Examination(game, family_of(game).engine(game), Effort(seed=1, thorough=thorough), ())


def judge(game, thorough=False):
    *_, (readings, _) = examine(game, thorough).readings()
    analyst = family_of(game).analyst(game)
    return list(target_findings(game, analyst, Verdict("", "", 1, thorough, (), readings=readings)))


def race(targets, mix=(12, 12, 10, 4, 10, 6, 2)):
    return load(
        "tunnels-and-trenches", values={"targets": targets}, counts=dict(zip(SHAPES, mix, strict=True))
    )


@pytest.mark.parametrize(
    ("shape", "code"),
    [("curve", "too-many-draws"), ("cross", "too-many-draws"), ("straight", "first-player-advantage")],
)
def test_a_mix_of_one_shape_fails(shape, code):
    findings = judge(race(FAIR, [56 * (name == shape) for name in SHAPES]))
    (finding,) = (finding for finding in findings if finding.code == code)
    assert (finding.severity, finding.basis) == ("error", "estimated")
    assert finding.evidence["low"] > finding.evidence["max"]
    assert finding.line and finding.hint


def test_loose_targets_raise_nothing():
    targets = {name: {"max": "100%" if m.is_share else 1000} for name, m in MEASURES.items()}
    assert judge(race(targets)) == []


@pytest.mark.parametrize(
    ("side", "limit", "codes"),
    [
        (
            "max",
            lambda measure: "0%" if measure.is_share else 0,
            "first-player-advantage too-many-draws game-too-long game-too-long",
        ),
        (
            "min",
            lambda measure: "100%" if measure.is_share else 1000,
            "second-player-advantage too-few-draws game-too-short game-too-short",
        ),
    ],
)
def test_every_measure_can_fail_on_either_side(side, limit, codes):
    findings = judge(race({name: {side: limit(measure)} for name, measure in MEASURES.items()}))
    others = ["stuck-turns", "forced-turns", "lead-changes", "skill-and-luck"]
    assert [finding.code for finding in findings] == [*codes.split(), *others]
    assert {finding.severity for finding in findings} == {"error"}


def test_an_advisory_target_and_a_close_call_only_warn():
    # Separate programs find that `random` draws 60.8% of games with this mix.
    targets = {"bots": "random", "turns_mean": {"max": 5, "advisory": True}, "draws": {"max": "60.8%"}}
    assert [(finding.code, finding.severity) for finding in judge(race(targets))] == [
        ("too-close-to-call", "warning"),
        ("game-too-long", "warning"),
    ]


def test_each_bot_must_meet_a_target_and_search_waits_for_a_thorough_run():
    game = race({"turns_median": {"min": 600, "bots": ["random", "greedy", "search:2"]}})
    assert [finding.evidence.get("bot", finding.code) for finding in judge(game)] == [
        "random",
        "greedy",
        "left-for-thorough",
    ]
    *_, (readings, _) = examine(game, thorough=True).readings()
    assert [reading.standing for reading in readings if reading.bot == "search:2"] == ["fail"]


def test_an_unknown_bot_is_refused_at_its_line(copy_game):
    spec = copy_game("the-trenches")
    lines = spec.read_text(encoding="utf-8").splitlines()
    index = next(index for index, line in enumerate(lines) if line.startswith("targets:")) + 1
    lines.insert(index, "  bots: [gredy]")
    spec.write_text("\n".join(lines), encoding="utf-8")
    with pytest.raises(InputError, match="did you mean `greedy`") as caught:
        examine(load(spec))
    assert caught.value.findings[0].line == index + 1


def test_a_piece_hardly_matters_only_if_a_bot_can_do_without_it():
    def codes(bot, mix):
        restraint = Restraint("component", bot, "goes without", NOWHERE, "")
        return [f.code for f in restraint_findings(examine(race(FAIR, mix)).restraints([restraint]))]

    assert codes("greedy-no-cross", (30, 10, 5, 0, 5, 3, 3)) == ["hardly-matters"]
    assert codes("greedy-no-straight", (30, 10, 5, 0, 5, 3, 3)) == []


def test_running_the_carrier_is_dominant_only_where_markers_stack():
    def findings(markers):
        game = load("the-trenches", values={"rules.markers": markers})
        restraint = Restraint("strategy", "carrier", "only runs", NOWHERE, "")
        return list(restraint_findings(examine(game).restraints([restraint])))

    assert findings("one-per-card") == []
    (finding,) = findings("stack")
    assert finding.code == "dominant-strategy"
    assert finding.evidence["mirror_turns"] == pytest.approx(9, abs=1)
