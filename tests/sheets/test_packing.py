from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.draw.geometry import Box
from pnp.sheets.packing import Run, pack
from pnp.sheets.paper import TOLERANCE_MM, printable_area, turned
from pnp.spec.model.printing import PrintOptions
from pnp.spec.model.values import CARD_SIZES, Size


def room_on(paper):
    return printable_area(PrintOptions(paper=paper)).size


def cells(grids):
    return [
        (g.run, g.cell(column, row)) for g in grids for row in range(g.rows) for column in range(g.columns)
    ]


@pytest.mark.parametrize(
    ("paper", "cards", "tiles"),
    [("a4", 9, 24), ("letter", 9, 20), ("legal", 10, 28), ("a3", 18, 54), ("tabloid", 18, 45)],
)
def test_a_sheet_holds_all_that_fits(paper, cards, tiles):
    for size, most in ((CARD_SIZES["poker"], cards), (Size(45, 45), tiles)):
        assert len(cells(pack([Run(size, 500)], room_on(paper))[0])) >= most


@pytest.mark.parametrize(("paper", "most"), [("a4", 8), ("letter", 6)])
def test_cards_with_bleed_turn_to_fit_more(paper, most):
    first, *_ = pack([Run(CARD_SIZES["poker"], 50, gap_mm=6, bleed_mm=3)], room_on(paper))
    assert len(cells(first)) == most
    assert all(grid.is_turned for grid in first)


def test_small_pieces_fill_the_room_beside_the_last_cards():
    sheets = pack([Run(CARD_SIZES["poker"], 10), Run(Size(18, 18), 60)], room_on("a4"))
    assert [len(cells(grids)) for grids in sheets] == [9, 61]


def test_a_small_piece_may_fill_half_of_a_small_folded_sheet():
    assert len(cells(pack([Run(Size(40, 40), 3)], Size(43, 135))[0])) == 3


def straight_cuts_part(boxes):
    """Whether cuts from edge to edge, each through one scrap, can free every box."""
    if len(boxes) < 2:
        return True
    for axis in (0, 1):
        for at in {box[axis] for box in boxes}:
            before = [box for box in boxes if box[axis] + box[axis + 2] <= at + 1e-6]
            after = [box for box in boxes if box[axis] >= at - 1e-6]
            if before and len(before) + len(after) == len(boxes):
                return straight_cuts_part(before) and straight_cuts_part(after)
    return False


lengths = st.floats(20, 185)
runs = st.builds(
    Run,
    st.builds(Size, lengths, lengths),
    st.integers(1, 25),
    st.sampled_from([0, 6]),
    st.sampled_from([0, 2]),
)


@settings(max_examples=25)
@given(st.lists(runs, min_size=1, max_size=4), st.sampled_from([0, 3]), st.sampled_from(["a4", "letter"]))
def test_any_mix_is_all_placed_apart_inside_the_room_and_can_be_cut(runs, bleed_mm, paper):
    runs, room = [run._replace(bleed_mm=bleed_mm) for run in runs], room_on(paper)
    placed = [cells(grids) for grids in pack(runs, room)]
    for number, run in enumerate(runs):
        sizes = [box.size for sheet in placed for each, box in sheet if each == number]
        assert len(sizes) == run.total
        assert set(sizes) <= {run.size, turned(run.size)}
    inner = Box(0, 0, *room).inset(bleed_mm - 1e-3)
    for boxes in ([box for _, box in sheet] for sheet in placed):
        assert not any(a.overlaps(b, TOLERANCE_MM) for a, b in combinations(boxes, 2))
        assert all(inner.x_mm <= box.x_mm and box.right_mm <= inner.right_mm for box in boxes)
        assert all(inner.y_mm <= box.y_mm and box.bottom_mm <= inner.bottom_mm for box in boxes)
        assert straight_cuts_part(boxes)
