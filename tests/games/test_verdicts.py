"""What a quick verdict says of mixes and rules whose faults are known."""

import textwrap

import pytest

import pnp
from pnp.playtest.measuring.budgets import Budget
from pnp.playtest.validation import bot_games
from pnp.reports.terminal.lines import Heading
from pnp.reports.terminal.verdict import verdict_lines
from pnp.reports.verdict_text import headline
from tests.games.tile_race.specs import SHAPES

RACE = "tunnels-and-trenches"


@pytest.fixture(autouse=True)
def few_searches(monkeypatch):
    budgets = bot_games.Budgets(Budget(1000, 3), Budget(500), Budget(100), 0.03, 1, 0)
    monkeypatch.setattr(bot_games, "QUICK", budgets)


def verdict_on(counts=None, **values):
    values = {key.replace("__", "."): value for key, value in values.items()}
    return pnp.validate(
        pnp.load(RACE, counts=counts and dict(zip(SHAPES, counts, strict=True)), values=values)
    )


def found(verdict, code):
    return [finding for finding in verdict.findings if finding.code == code]


def test_the_bundled_mix_is_a_road_set_that_no_player_spoils():
    counts = {key: item.count for key, item in pnp.load(RACE).items("tunnel-tiles").items()}
    assert sum(counts.values()) == 56 and min(counts.values()) >= 2 and counts["dead-end"] <= 8
    assert counts["straight"] + counts["curve"] >= 24 and counts["double-curve"] + counts["overpass"] >= 8
    verdict = verdict_on()
    assert verdict.ok and not found(verdict, "depends-on-play") + found(verdict, "dead-weight")
    assert list(verdict.measures["panel"]) == ["greedy", "novice", "racer", "blocker", "search"]
    shown = "\n".join(
        line.text if isinstance(line, Heading) else str(line) for line in verdict_lines(verdict)
    )
    assert len([row for line in shown.splitlines() for row in textwrap.wrap(line, 80)]) < 24


def test_a_mix_of_dead_ends_has_dead_weight():
    verdict = verdict_on((4, 1, 7, 1, 1, 18, 24), rules__stalemate="draw")
    assert [finding.evidence["item"] for finding in found(verdict, "dead-weight")] == ["dead-end"]


def test_a_mix_that_blockers_draw_depends_on_play():
    verdict = verdict_on((16, 12, 7, 2, 9, 2, 8), rules__stalemate="draw")
    [draws] = [f for f in found(verdict, "depends-on-play") if f.evidence["measure"] == "draws"]
    assert "blocks at every chance" in draws.message and "stalemate: farthest" in draws.hint
    assert verdict.ok and headline(verdict) != "Playable"


def test_a_low_turn_limit_is_blamed_for_the_games_that_it_cuts_short():
    verdict = verdict_on(rules__turn_limit=12)
    for code in ("too-many-draws", "intended-endings", "game-too-short"):
        [finding] = found(verdict, code)
        assert "turn_limit" in finding.hint and "tile" not in finding.hint


@pytest.mark.parametrize(
    ("target", "ends", "code"),
    [
        ("first_player_share", {"min": "70%"}, "second-player-advantage"),
        ("draws", {"min": "20%"}, "too-few-draws"),
        ("wasted_draws", {"max": "1%"}, "wasted-draws"),
    ],
)
def test_each_end_of_a_target_has_its_code(target, ends, code):
    assert found(verdict_on(**{f"targets__{target}": ends}), code)


def test_a_tile_with_no_path_gets_a_note():
    assert found(verdict_on(**{"components__tunnel-tiles__items__cross__paths": []}), "never-placed")
