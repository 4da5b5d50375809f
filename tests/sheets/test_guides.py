"""A line shows where to cut wherever marks in the margin cannot."""

import pytest

from pnp.draw.geometry import Box
from tests.printed import Printed, box_of, crop


def contrast(printed, entry, box):
    darkest, lightest = crop(printed.pixels(entry["page"]), box).convert("L").getextrema()
    return lightest - darkest


@pytest.mark.parametrize("colour", ["black", "'#444444'", "darkgreen", "white"])
def test_the_cut_line_shows_on_any_art(write_spec, tmp_path, colour):
    spec = write_spec(f"""
        components: {{c: {{type: tiles, shape: hex, size: 40mm, template: t}}}}
        templates: {{t: {{background: {colour}}}}}
    """)
    printed = Printed(spec, tmp_path / "out", bleed="2mm")
    (entry,) = printed.pieces
    trim = box_of(entry)
    assert contrast(printed, entry, Box(trim.centre[0] - 1, trim.y_mm - 1, 2, 2)) > 80


@pytest.mark.parametrize(("guides", "is_lined"), [("marks", True), ("none", False)])
def test_path_tiles_that_touch_show_where_to_cut(write_spec, tmp_path, guides, is_lined):
    spec = write_spec("components: {c: {type: tiles, size: 50mm, items: {a: {count: 2, paths: [NESW]}}}}")
    printed = Printed(spec, tmp_path / "out", guides=guides)
    first, second = map(box_of, printed.pieces)
    x, y = ((a + b) / 2 for a, b in zip(first.centre, second.centre, strict=True))
    assert (contrast(printed, printed.pieces[0], Box(x - 1, y - 1, 2, 2)) > 80) == is_lined
