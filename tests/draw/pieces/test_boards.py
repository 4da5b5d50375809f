import pytest

from tests.printed import PrintedByCommand


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", ["the-trenches", "tunnels-and-trenches"])
def test_a_bundled_board_takes_two_pages(run, game, paper):
    assert len(PrintedByCommand(run, game, "--paper", paper, "--only", "board").document) == 2


def test_the_grid_follows_the_cell_and_every_line_has_its_coordinate(run, write_spec):
    printed = PrintedByCommand(
        run, write_spec("cell: 24mm\ncomponents:\n  map: {type: board, columns: 4, rows: 3}")
    )
    (entry,) = printed.pieces
    image = printed.face(entry, 10)
    across = [x for x in range(image.width) if image.getpixel((x, image.height // 2 + 60)) < 170]
    lines = [x for x in across if x - 1 not in across and 100 < x < image.width - 100]
    assert [(x - lines[0]) / 10 for x in lines] == pytest.approx([0, 24, 48], abs=0.2)
    labels = "".join(printed.pages[entry["page"] - 1].split("Test")[0].split())
    assert sorted(labels) == sorted("abcd012" * 2)
