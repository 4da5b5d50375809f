import pytest

from pnp.jobs.load import load
from pnp.spec.model.fields import spec_value


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("game.title", "The Trenches"),
        ("cell", "25 mm"),
        ("rules.move_die", "d4"),
        ("rules.river_cost", "3"),
        ("board.columns", "6"),
        ("components.board.rows", "11"),
        ("units.machine-gun.Hit Points", "4"),
        ("unit-cards.runner.count", "3"),
        ("units.per_side", "yes"),
        ("units.runner.wings", None),
        ("units.runner", None),
        ("rules", None),
        ("document.file", None),
    ],
)
def test_values_are_quoted_by_path_as_the_game_now_has_them(path, text):
    assert spec_value(load("the-trenches", values={"cell": "25mm", "rules.river_cost": "3"}), path) == text
