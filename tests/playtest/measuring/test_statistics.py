import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.play.results import ROW, Batch
from pnp.play.tally import Tally
from pnp.playtest.measuring import statistics
from pnp.playtest.measuring.summary import histogram


def tally_of(turns, stuck_turns=0):
    rows = np.zeros(len(turns), ROW)
    rows["turns"], rows["stuck_turns"] = turns, stuck_turns
    return Tally.of(Batch(rows, np.zeros((0, 0), np.int16), np.zeros(0, np.int64)))


def ends(estimate):
    return estimate.low, estimate.high


def test_shares_and_their_differences_match_newcombe_s_worked_examples():
    assert ends(statistics.share(81, 263)) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert ends(statistics.share(0, 20)) == pytest.approx((0, 0.1611), abs=1e-4)
    change = statistics.difference(statistics.share(48, 80), statistics.share(56, 70))
    assert ends(change) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_mean_has_student_s_interval():
    turns = [12, 15, 11, 19, 14, 13, 17, 16, 12, 21]
    reach = 2.262 * np.std(turns, ddof=1) / math.sqrt(10)
    for mean in (statistics.mean(tally_of(turns), "turns"), statistics.mean_of(np.bincount(turns))):
        assert ends(mean) == pytest.approx((15 - reach, 15 + reach), abs=0.01)


def test_intervals_hold_the_truth_95_times_in_100_though_stuck_turns_come_in_runs():
    random, held = np.random.default_rng(1), np.zeros(2)
    for _ in range(400):
        turns = random.integers(1, 2002, 300)
        tally = tally_of(turns, turns * (random.random(300) < 0.3))
        ratio, median = (
            statistics.ratio(tally, "stuck_turns", "turns"),
            statistics.median(tally.length_counts()),
        )
        held += ratio.low <= 0.3 <= ratio.high, median.low <= 1001 <= median.high
    assert np.all((held >= 0.92 * 400) & (held <= 0.985 * 400))


@pytest.mark.parametrize("confidence", [0.95, 0.999])
def test_a_median_s_interval_has_at_least_its_confidence_by_the_binomial_law(confidence):
    for games in range(1, 120):
        low, high = ends(statistics.median(np.bincount(range(1, games + 1)), confidence))
        ways = sum(math.comb(games, below) for below in range(games + 1) if low <= below < high)
        assert ways / 2**games >= confidence


def test_too_few_games_give_no_false_precision():
    assert statistics.share(0, 0) is None
    assert statistics.mean(Tally.empty(), "turns") is None
    assert statistics.median(Tally.empty().length_counts()) is None
    assert statistics.mean(tally_of([9]), "turns").to_json() == {"value": 9, "low": 0, "high": None}


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=300))
def test_a_histogram_holds_every_game_once(turns):
    bars = histogram(np.bincount(turns), 2)
    assert len(bars) <= 15
    assert [bar.games for bar in bars] == [sum(b.shortest <= t <= b.longest for t in turns) for b in bars]
    assert sum(bar.games for bar in bars) == len(turns)
