import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.playtest.experiments.tuning.search_space import Knob, Space, Sum
from pnp.spec.model.tuning import Limits, parse_choices, parse_limits

COUNTS = tuple(map(str, range(1, 21)))
SPACE = Space(
    tuple(Knob(name, ("components", "tiles", "items", name, "count"), COUNTS, "5") for name in "abcd"),
    (Sum((0, 1, 2, 3), Limits(20, 20), 1), Sum((0, 1), Limits(12), 2), Sum((1, 2), Limits(0, 6), 2)),
)


@given(st.lists(st.floats(-30, 50), min_size=4, max_size=4))
def test_any_point_is_brought_within_the_limits(point):
    nearest = SPACE.nearest(point)
    for candidate in (nearest, *SPACE.neighbours(nearest)):
        a, b, c, d = map(int, SPACE.values(candidate).values())
        assert a + b + c + d == 20 and a + b >= 12 and b + c <= 6
    assert SPACE.nearest(nearest) == nearest


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("2..4", "2 3 4"),
        ("4..10:3", "4 7 10"),
        ("d4..d12", "d4 d6 d8 d10 d12"),
        ("match, free", "match free"),
        (["1", "5..6", "1"], "1 5 6"),
        ({"min": "2", "max": "3"}, "2 3"),
        (range(3), "0 1 2"),
    ],
)
def test_values_to_try(typed, choices):
    assert parse_choices(typed) == tuple(choices.split())


@pytest.mark.parametrize(
    ("typed", "limits"),
    [("56", (56, 56)), ("8..", (8, None)), ("..5", (0, 5)), ("any", (0, None)), ({"min": "2"}, (2, None))],
)
def test_limits(typed, limits):
    assert parse_limits(typed) == limits
