import pytest

from pnp.playtest.experiments.tuning.scoring import passed_narrowly
from pnp.playtest.measuring.measures import MEASURES
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.targets import Target

EVEN = Target(min=0.45, max=0.55)


@pytest.mark.parametrize(
    ("measure", "target", "estimate", "is_narrow"),
    [
        ("first_player_share", EVEN, (0.539, 0.529, 0.549), True),
        ("first_player_share", EVEN, (0.465, 0.451, 0.479), True),
        ("first_player_share", EVEN, (0.515, 0.485, 0.545), False),  # Few games, but far inside.
        ("draws", Target(max=0.003), (0, 0, 0.001), False),
        ("turns_median", Target(min=16, max=40), (16, 16, 16), False),
    ],
)
def test_a_pass_that_another_seed_might_lose_is_narrow(measure, target, estimate, is_narrow):
    reading = Reading(MEASURES[measure], "greedy", target, estimate=Estimate(*estimate), games=1000)
    assert reading.standing == "pass" and passed_narrowly(reading) == is_narrow
