import re

import pytest
from PIL import Image, ImageChops, ImageOps

from tests.printed import Printed, box_of, colours_in, crop


def upright_size(entry):
    return box_of(entry)[2:][:: -1 if entry["turn_deg"] % 180 else 1]


def rows_of(entries, width_mm):
    rows = [[]]
    for entry in entries:
        if sum(upright_size(each)[0] for each in rows[-1]) >= width_mm - 0.01:
            rows.append([])
        rows[-1].append(entry)
    return rows


@pytest.fixture
def board(write_spec):
    spec = write_spec("""
        components: {board: {type: picture-board, size: 500mm, image: map.png, back: plain}}
        templates: {plain: {background: navy}}
        print: {instructions: no, backs: none}
    """)
    ramp = Image.linear_gradient("L")
    Image.merge("RGB", (ramp, ramp.rotate(90), ramp.point(lambda _: 90))).save(spec.parent / "map.png")
    return spec


def test_the_parts_of_a_large_board_add_up_to_it(board, tmp_path):
    built = Printed(board, tmp_path)
    assert all(built.size_mm(number) == pytest.approx((210, 297), abs=0.01) for number in built.numbers)
    assert (len(built.numbers), {entry["id"] for entry in built.entries()}) == (6, {1})
    rows = rows_of(built.entries(), 500)
    assert [sum(upright_size(entry)[0] for entry in row) for row in rows] == [pytest.approx(500)] * len(rows)
    assert sum(upright_size(row[0])[1] for row in rows) == pytest.approx(500)
    whole, y_mm = Image.new("RGB", (100, 100)), 0
    for row in rows:
        x_mm = 0
        for entry in row:
            width_mm, height_mm = upright_size(entry)
            part = crop(built.pixels(entry["page"]), box_of(entry).inset(0.5)).reduce(8)
            part = part.rotate(entry["turn_deg"], expand=True).resize(
                (round(width_mm / 5), round(height_mm / 5))
            )
            whole.paste(part, (round(x_mm / 5), round(y_mm / 5)))
            x_mm += width_mm
        y_mm += height_mm
    difference = ImageChops.difference(whole, Image.open(board.parent / "map.png").resize((100, 100)))
    assert max(most for _, most in difference.getextrema()) < 10
    text = "".join(map(built.text, built.numbers))
    tabs, edges = (sorted(re.findall(rf"Join (\S+): {verb}", text)) for verb in ("keep", "cut"))
    assert tabs == edges
    assert len(set(tabs)) == 7


def test_each_part_has_its_back_behind_it(board, tmp_path):
    built = Printed(board, tmp_path, backs="long-edge", paper="a3")
    front = built.entries(page=1)[0]
    assert colours_in(ImageOps.mirror(built.pixels(2)), box_of(front).inset(0.3)) == {(0, 0, 128)}
    assert len(built.entries(face="back")) == len(built.entries(face="front")) > 1


def test_a_grid_is_parted_only_on_its_lines(write_spec, tmp_path):
    built = Printed(
        write_spec("cell: 37mm\ncomponents: {board: {type: board, columns: 12, rows: 5}}"), tmp_path
    )
    first, *middle, last = (upright_size(entry) for entry in built.entries())
    frame_mm = (first[1] - 5 * 37) / 2
    assert not any(
        round(mm, 2) % 37 for mm in (first[0] - frame_mm, last[0] - frame_mm, *(w for w, _ in middle))
    )
