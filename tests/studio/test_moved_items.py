"""An unsaved change stays with its item, whatever an editor does to the table meanwhile."""

import pytest

from pnp.studio.project.moved_items import follow_item


def rows(text):
    cells = (dict(zip(("title", "text", "cost"), row.split(","), strict=False)) for row in text.split())
    return {f"row {number}": row for number, row in enumerate(cells)}


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        (",a ,b ,c", ",new ,a ,b ,c", 2),
        ("x,a x,b", "x,b x,a", 0),
        ("x,a x,a y,c", "z,z x,a x,a", 2),
        ("x,a y,b", "x,a z,b", 1),
        ("x,a y,b,1", "w,w x,a y,changed,2", 2),
        ("x,a y,b", "x,a", None),
        ("x,a,1 y,b,1", "x,a,1 z,c,1", None),
        ("x,a y,b", "x,a v,b w,b", None),
        ("x,a x,b", "x,c", None),
    ],
)
def test_the_second_row_is_found_again_or_given_up(before, after, found):
    key = follow_item(rows(before), rows(after), "row 1", are_rows=True)
    assert key == (None if found is None else f"row {found}")
