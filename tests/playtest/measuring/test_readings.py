import pytest

from pnp.playtest.measuring.measures import MEASURES
from pnp.playtest.measuring.readings import Reading, Spread
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.targets import Target


@pytest.mark.parametrize(
    ("decider", "other", "depends"),
    [(0.05, 0.05, False), (0.05, 0.4, True), (0.2, 0.05, True), (0.2, 0.2, False), (0.4, 0.4, False)],
)
def test_it_depends_on_play_only_where_players_differ(decider, other, depends):
    def reading(value, most, decides):
        estimate = Estimate(value, value - 0.01, value + 0.01)
        return Reading(MEASURES["draws"], "bot", Target(max=most), decides, estimate, 1000)

    spread = Spread(MEASURES["draws"], (reading(decider, 0.1, True), reading(other, 0.3, False)))
    assert spread.depends_on_play == depends
