import math

import pytest

from pnp import load
from pnp.diagnostics import NOWHERE, InputError
from pnp.spec.maps.grid import Grid
from pnp.spec.maps.reading import board_map, with_squares
from pnp.spec.model.scene import Square

BOARD = """\
components:
  board:
    type: board
    columns: 3
    rows: 3
    terrain:
      mud: {symbol: m, colour: tan, icon: drop, cost: 3, depth: 2}
      rock: {symbol: "#", blocks: yes}
"""
MAP = "    map: |\n      m . .\n      . # .\n      . . m\n"
KINDS = {"a2": "mud", "b1": "rock", "c0": "mud"}


@pytest.fixture
def read(write_spec):
    def read(keys, **files):
        spec = write_spec(BOARD + keys)
        for suffix, content in files.items():
            (spec.parent / f"map.{suffix}").write_bytes(content)
        return board_map(load(spec))

    return read


def kinds(board):
    return {square.name: square.kind for square in board.squares.values() if square.kind}


def test_single_squares_win_over_the_map(read):
    board = read(MAP + "    squares: {c2: mud, a0: {terrain: mud, text: Ford, cost: 2}, a2: plain}")
    assert kinds(board) == {"c2": "mud", "b1": "rock", "a0": "mud", "c0": "mud"}
    ford, mud = board.named("a0"), board.named("C0")
    assert (ford.text, ford.cost, ford.fields, mud.cost) == ("Ford", 2, {"depth": "2"}, 3)
    assert (mud.place.line, mud.place.column) == (12, 11)
    assert board.named("b1").blocks and not board.is_blank


@pytest.mark.parametrize(
    ("keys", "files"),
    [
        ("    map: |\n      m..\n      .#.\n\n      ..m\n", {}),
        ("    map: |\n      mud . .\n       .  Rock  .\n      .\t.\tm\n", {}),
        ("    map: [m.., '.#.', [., ., m]]", {}),
        ("    map: map.txt", {"txt": "m . .\r\n. # .\r\n. . m\r\n".encode("utf-16")}),
        ("    map: map.csv", {"csv": b"m,.,.\n\n.,#,.\n  \n.,.,m\n"}),
        ("    map: Map.csv", {"csv": b"m,,\n,#,\n,,mud\n"}),
        ("    map: map.csv", {"csv": b";;;\n;m;.;.\n;.;#;.\n;.;.;m\n"}),
    ],
)
def test_every_way_of_typing_a_map_gives_the_same(read, keys, files):
    assert kinds(read(keys, **files)) == KINDS


@pytest.mark.parametrize(
    ("keys", "code", "where"),
    [
        (MAP.replace(". # .", ". #"), "ragged-map", "line 11, column 10"),
        (MAP.replace(". # .", ". # . m"), "ragged-map", "line 11, column 13"),
        (MAP + "      . . .\n", "ragged-map", "line 13, "),
        (MAP.replace("|", ">"), "ragged-map", "all on one line"),
        (MAP.replace("#", "x"), "unknown-symbol", "at b1 (line 11, column 9)"),
        ("    squares: {a1: mud, d1: mud}", "off-board", "line 9, column 24"),
        ("    squares: {a1: mdu}", "unknown-name", "line 9, column 19"),
        ("    squares: {a1: mud, A1: rock}", "duplicate-key", "line 9, column 24"),
        ("    roads: {lane: {through: a0 a7}}", "off-board", "line 9, column 32"),
        ("    squares: {b0: '-'}\n    roads: {lane: {through: a0 c0}}", "off-board", "leaves the board"),
        ("    edges: {wall: {along: [a0/c0]}}", "bad-value", "share no edge (line 9, column 28)"),
        ("    edges: {wall: {along: a0 NE}}", "bad-value", "no side `NE`"),
        ("    edges: {wall: {along: a0 b0}}", "bad-value", "`a0` is not an edge"),
        ("    tracks: {race: {through: snake, jumps: {2: 10}}}", "off-board", "line 9, column 48"),
        ("    tracks: {race: {through: a0 c0 b0}}", "bad-value", "passes `b0` twice"),
        ("    map: lost.csv", "file-not-found", "lost.csv"),
    ],
)
def test_a_fault_is_given_its_line_and_column(read, keys, code, where):
    with pytest.raises(InputError) as error:
        read(keys)
    (finding,) = error.value.findings
    assert finding.code == code and where in finding.message and finding.line and finding.hint


def test_a_fault_in_a_spreadsheet_names_its_cell(read):
    with pytest.raises(InputError, match=r"map.csv:2: .*`x`.*row 2, column C"):
        read("    map: map.csv", csv=b"m,,\n,#,x\n,,m\n")


@pytest.mark.parametrize(("cells", "size"), [(b"m,.,.\n.,#,.\n", "3 x 2"), (b"m,.\n.,#\n.,.\n", "2 x 3")])
def test_a_spreadsheet_that_lacks_a_row_or_a_column_is_refused(read, cells, size):
    with pytest.raises(InputError, match=f"map is {size}, but the board is 3 x 3"):
        read("    map: map.csv", csv=cells)


def test_a_misspelt_key_is_doubted(write_spec):
    (note,) = load(write_spec(BOARD.replace("blocks", "block"))).notes
    assert (note.code, note.line) == ("doubtful-field", 8)


def test_steps_follow_terrain_edges_and_roads(read):
    board = read(
        MAP + "    edges: {river: {along: [b0/c0, a1 north], cost: 2}, wall: {along: a0 N E, blocks: yes}}\n"
        "    roads: {lane: {through: [a0, a2], cost: 1/2}}"
    )
    steps = ["b0 c0", "c0 b0", "c1 c0", "b0 b1", "a0 b0", "a0 a1", "a1 a2", "b2 a2"]
    costs = [board.step_cost(*map(board.grid.square, step.split())) for step in steps]
    assert costs == [5, 3, 3, None, None, 0.5, 0.5, 3]


@pytest.mark.parametrize(
    ("through", "names"),
    [
        ("snake", "a0 b0 c0 c1 b1 a1 a2 b2 c2"),
        ("spiral", "a0 a1 a2 b2 c2 c1 c0 b0 b1"),
        ("rim", "a0 a1 a2 b2 c2 c1 c0 b0"),
        ("a0 c0 c1 a1 a0", "a0 b0 c0 c1 b1 a1"),
    ],
)
def test_a_track_is_numbered_along_its_way(read, through, names):
    (track,) = read(f"    tracks: {{race: {{through: {through}, first: 0, jumps: {{1: 4}}}}}}").tracks
    assert {number: str(square) for number, square in track.squares.items()} == dict(enumerate(names.split()))
    assert track.jumps == {1: 4}


def test_a_layout_changes_a_copy_of_the_game(write_spec):
    game = load(write_spec(BOARD + MAP + "    squares: {A0: {text: Ford}}"))
    placed = with_squares(game, "board", {"b1": (None, NOWHERE), "a0": ("rock", NOWHERE)})
    for board in (board_map(placed), board_map(load(placed, values={"title": "Read again"}))):
        assert kinds(board) == {"a2": "mud", "a0": "rock", "c0": "mud"} and board.named("a0").text == "Ford"
    assert kinds(board_map(game)) == KINDS


@pytest.mark.parametrize(("style", "name"), [("a0", "ab1"), ("none", "ab1"), ("a1", "ab2"), ("0101", "2804")])
def test_squares_answer_to_their_printed_names(style, name):
    grid = Grid(30, 5, "flat", style)
    assert grid.name(Square(27, 1)) == name and grid.square(name) == Square(27, 1)


@pytest.mark.parametrize("tiling", ["square", "flat", "pointy"])
@pytest.mark.parametrize("rows", [4, 5])
def test_neighbours_are_the_squares_one_step_away(tiling, rows):
    grid = Grid(5, rows, tiling)
    for square in grid:
        near = {
            other for other in grid if math.isclose(math.dist(grid.centre(square), grid.centre(other)), 1)
        }
        assert {other for other in grid.around(square) if other in grid} == near
        assert all(step in grid for step in grid.line(Square(0, 0), square))


def test_a_bundled_family_keeps_its_own_names_for_squares():
    with pytest.raises(InputError, match="name their squares from `a0`"):
        load("the-trenches", values={"components.board.coordinates": "a1"})
