"""The games here are tosses of a coin with known odds, so that every verdict can be marked."""

from collections import Counter
from functools import partial

import numpy as np
import pytest

from pnp.play.results import ROW, Batch
from pnp.play.tally import Tally
from pnp.playtest.measuring.measures import MEASURES, standing
from pnp.playtest.measuring.sequential import Budget, Trial, run_trials
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.targets import Target, Targets
from tests.play.games import DRAW, FIRST_WINS, SECOND_WINS

FAIR = Target(min=0.45, max=0.55)


class Coins:
    """Stands in for the runner. A match is the first player's chance, or None where all games are drawn."""

    def __init__(self, seed=0):
        self.random, self.played = np.random.default_rng(seed), []

    def play_all(self, works, task):
        self.played += works
        return [self._toss(chance, len(numbers)) for chance, numbers in works]

    def _toss(self, chance, games):
        rows = np.zeros(games, ROW)
        rows["winners"] = DRAW
        if chance is not None:
            rows["winners"] = np.where(self.random.random(games) < chance, FIRST_WINS, SECOND_WINS)
        return Tally.of(Batch(rows, np.zeros((games, 0)), np.zeros(0, np.int64)))


def final(chances, coins, budget=Budget(200, looks=6), target=FAIR):  # noqa: B008
    trials = [
        Trial(chance, budget, partial(MEASURES["first_player_share"].estimate, None), target)
        for chance in chances
    ]
    return list(run_trials(trials, coins, ""))[-1]


def test_each_match_stops_once_it_is_clear_and_a_close_one_spends_its_budget():
    coins = Coins()
    outcomes = final([0.9, 0.5, 0.55, None], coins)
    assert [standing(outcome.estimate, FAIR) for outcome in outcomes] == ["fail", "pass"] + 2 * [
        "too close to call"
    ]
    plain, fair, close, drawn = (outcome.tally.games for outcome in outcomes)
    assert (plain, close, drawn) == (200, 6400, 200)
    assert plain < fair < close
    assert [n for chance, numbers in coins.played if chance == 0.55 for n in numbers] == list(range(1, 6401))


def test_trials_of_one_match_share_its_games():
    coins = Coins()
    final([0.9, 0.9], coins)
    assert len(coins.played) == 1


def test_repeated_looks_do_not_add_to_the_risk(monkeypatch):
    """On the very edge of a target every call is wrong. The risk is raised to 20% so that it can be seen."""
    monkeypatch.setattr("pnp.playtest.measuring.budgets.VERDICT_CONFIDENCE", 0.8)
    coins, target = Coins(), Target(max=0.5)
    runs = (final([0.5], coins, Budget(20, looks=6), target)[0] for _ in range(400))
    verdicts = Counter(standing(outcome.estimate, target) for outcome in runs)
    assert 0.05 < (verdicts["pass"] + verdicts["fail"]) / 400 < 0.2


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(16, 40, "pass"), (15, 17, "too close to call"), (14, 15, "fail"), (41, float("inf"), "fail")],
)
def test_a_target_includes_its_ends(low, high, expected):
    assert standing(Estimate(low, low, high), Target(min=16, max=40)) == expected


def test_every_target_of_play_has_a_measure():
    assert set(MEASURES) == set(Targets.model_fields) - {"bots", "odds"}
