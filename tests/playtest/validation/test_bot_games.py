"""The estimated findings, from real games. Each test gives its own mix and targets."""

import pytest

from pnp.diagnostics import NOWHERE, InputError
from pnp.games.family import family_of
from pnp.jobs.load import load
from pnp.play.runner import Runner
from pnp.playtest.measuring.budgets import Budget
from pnp.playtest.measuring.measures import MEASURES
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation import bot_games
from pnp.playtest.validation.analyst import Restraint
from pnp.playtest.validation.bot_games import BotGames, Budgets
from pnp.playtest.validation.unused_options import restraint_findings
from pnp.playtest.validation.validator import target_verdicts
from pnp.playtest.validation.verdict import Duel, Verdict
from pnp.reports.verdict_text import headline, panel_sentences

SHAPES = ("straight", "curve", "tee", "cross", "double-curve", "overpass", "dead-end")
FAIR = {"first_player_share": {"min": "45%", "max": "55%"}, "draws": {"max": "10%"}}


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(bot_games, "QUICK", Budgets(Budget(100, 5), Budget(300), Budget(500, 3), 0.05, 1, 1))


def examine(game):
    return BotGames(game, family_of(game).engine(game), Runner(), 1)


def verdict_on(game):
    family, unplayed = family_of(game), Verdict("", "", 1, False, ())
    return list(target_verdicts(game, family.engine(game), family.analyst(game), examine(game), unplayed))[-1]


def judge(game):
    """Leaves out what the rest of the panel says."""
    return [
        f
        for f in verdict_on(game).findings
        if f.code not in ("depends-on-play", "dead-weight", "fewer-games")
    ]


def race(targets, mix=(12, 12, 10, 4, 10, 6, 2), **rules):
    values = {"targets": targets, "rules": {"engine": "tile-race", **rules}}
    return load("tunnels-and-trenches", values=values, counts=dict(zip(SHAPES, mix, strict=True)))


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
            "first-player-advantage seat-advantage too-many-draws intended-endings "
            "game-too-long game-too-long",
        ),
        (
            "min",
            lambda measure: "100%" if measure.is_share else 1000,
            "second-player-advantage seat-advantage too-few-draws intended-endings "
            "game-too-short game-too-short",
        ),
    ],
)
def test_every_measure_can_fail_on_either_side(side, limit, codes):
    findings = judge(
        race({name: {side: limit(measure)} for name, measure in MEASURES.items()}, [30, 4, 4, 8, 4, 4, 2])
    )
    others = ["stuck-turns", "forced-turns", "wasted-draws", "lead-changes", "skill-and-luck"]
    assert [finding.code for finding in findings] == [*codes.split(), *others]
    assert {finding.severity for finding in findings} == {"error"}


def test_an_advisory_target_and_a_close_call_only_warn():
    # Separate programs find that `random` draws 60.8% of games with this mix.
    targets = {"bots": "random", "turns_mean": {"max": 5, "advisory": True}, "draws": {"max": "60.8%"}}
    assert [(finding.code, finding.severity) for finding in judge(race(targets))] == [
        ("too-close-to-call", "warning"),
        ("game-too-long", "warning"),
    ]


def test_each_bot_that_is_named_must_meet_a_target():
    game = race({"turns_median": {"min": 600, "bots": ["random", "greedy", "search:2"]}})
    assert [(f.evidence["bot"], f.severity) for f in judge(game)] == [
        (bot, "error") for bot in ("random", "greedy", "search:2")
    ]


def test_a_search_that_a_quick_run_cannot_settle_is_left_for_a_thorough_one():
    verdict = verdict_on(
        race({"first_player_share": {"min": "30%", "max": "70%", "bots": ["greedy", "search"]}})
    )
    assert [f.code for f in verdict.findings if f.evidence.get("bots") == ["search"]] == ["left-for-thorough"]
    assert headline(verdict).startswith("Playable")


def test_a_target_that_only_another_player_fails_depends_on_play(monkeypatch):
    """Strong players block, and so draw this mix far more often than `greedy` does."""
    monkeypatch.setattr(bot_games, "QUICK", Budgets(Budget(500, 3), Budget(300), Budget(50), 0.5, 1, 1))
    mix, draws = (16, 12, 7, 2, 9, 2, 8), {"max": "11%"}
    verdict = verdict_on(race({"draws": draws}, mix))
    [finding] = (finding for finding in verdict.findings if finding.code == "depends-on-play")
    failing = {reading["bot"] for reading in finding.evidence["failing"]}
    assert failing and "greedy" not in failing and all(f"`{bot}`" in finding.message for bot in failing)
    assert verdict.ok and headline(verdict) == "Playable, but it depends on how it is played"
    assert list(verdict.measures["panel"]) == [
        "greedy",
        *(bot for bot in verdict.engine.panel if bot != "greedy"),
    ]
    tolerant = verdict_on(race({"draws": draws | {"panel": {"max": "90%"}}}, mix))
    assert [finding for finding in tolerant.findings if finding.code == "depends-on-play"] == []


@pytest.mark.parametrize(
    ("mix", "dead"), [((4, 1, 7, 1, 1, 18, 24), ["dead-end"]), ((12, 12, 7, 3, 7, 6, 9), [])]
)
def test_a_common_tile_that_is_mostly_thrown_away_is_dead_weight(mix, dead):
    found = [f.evidence for f in verdict_on(race(FAIR, mix)).findings if f.code == "dead-weight"]
    assert [evidence["item"] for evidence in found] == dead
    assert all(evidence["thrown_away"] > 5 * evidence["used"] for evidence in found)


def test_draws_that_the_turn_limit_causes_are_blamed_on_it():
    by_limit, by_tiles = (
        next(f for f in judge(race(FAIR, mix, turn_limit=limit)) if f.code == "too-many-draws")
        for mix, limit in (((12, 12, 10, 4, 10, 6, 2), 20), ((0, 0, 0, 56, 0, 0, 0), 500))
    )
    assert by_limit.hint.startswith("raise `rules.turn_limit`") and "turn_limit" not in by_tiles.hint


def test_a_slow_game_plays_fewer_and_says_so():
    values = {
        "components.board.columns": 20,
        "components.board.rows": 20,
        "targets": {"draws": {"max": "100%"}},
    }
    counts = {"outlet": 30, "plain": 10, "straight": 200, "curve": 200}
    verdict = verdict_on(load("tunnels-and-trenches", values=values, counts=counts))
    found = {finding.code: finding.evidence for finding in verdict.findings}
    assert (
        found["left-for-thorough"]["bots"] == ["search"] and found["fewer-games"]["times_fewer"]["greedy"] > 5
    )
    assert 0 < verdict.measures["draws"]["games"] < 20


def test_a_target_that_the_game_has_no_measure_for_is_not_passed_in_silence():
    verdict = verdict_on(load("the-trenches", values={"targets": {"wasted_draws": {"max": "10%"}}}))
    assert [finding.code for finding in verdict.findings if finding.severity != "note"] == [
        "target-needs-rules"
    ]


def won(bot, opponent, share, restraint=None):
    return Duel(bot, opponent, Estimate(share, share - 0.04, share + 0.04), 500, 0.5, restraint)


def test_it_says_who_beats_whom_and_which_style_everyone_beats():
    styles = (won("a", "b", 0.51), won("a", "c", 0.7), won("c", "b", 0.4))
    assert panel_sentences(Verdict("", "", 0, False, (), styles=styles)) == [
        "Head to head: a beats c (70%); b beats c (60%); a and b are level.",
        "Everyone beats c, so people will not go on playing that way.",
    ]


@pytest.mark.parametrize(("strongest", "codes"), [([0.5], ["hardly-matters"]), ([0.65], []), ([], [])])
def test_a_piece_hardly_matters_only_if_the_strongest_player_agrees(strongest, codes):
    restraint = Restraint("component", "greedy-no-cannon", "goes without", NOWHERE, "")
    duels = [
        won("greedy", restraint.bot, 0.5, restraint),
        *(won("search", "search-no-cannon", share, restraint) for share in strongest),
    ]
    assert [finding.code for finding in restraint_findings(duels, "search")] == codes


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
        return [
            f.code for f in restraint_findings(examine(race(FAIR, mix)).restraints([restraint]), "search")
        ]

    assert codes("greedy-no-cross", (30, 10, 5, 0, 5, 3, 3)) == ["hardly-matters"]
    assert codes("greedy-no-straight", (30, 10, 5, 0, 5, 3, 3)) == []


def test_running_the_carrier_is_dominant_only_where_shots_do_no_harm():
    def findings(values):
        game = load("the-trenches", values=values)
        restraint = Restraint("strategy", "carrier", "only runs", NOWHERE, "")
        return list(restraint_findings(examine(game).restraints([restraint]), "search"))

    assert findings({}) == []
    (finding,) = findings({"rules.markers": "stack", "runner.hit_points": 99})
    assert finding.code == "dominant-strategy"
    assert finding.evidence["mirror_turns"] == pytest.approx(9, abs=1)
