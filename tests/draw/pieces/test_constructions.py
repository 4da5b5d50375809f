import math
from itertools import combinations

import pytest
from PIL import Image

from pnp.draw.art.game_art import GameArt
from pnp.draw.drawing import Drawing
from pnp.draw.geometry import box_around
from tests.draw.pieces.making import (
    BLUE,
    RED,
    colours_of,
    corners_of,
    faults,
    pieces,
    text_in,
    words_in,
)

SIDES = "sides: {a: {colour: red, emblem: star}, b: {colour: blue, emblem: moon}}\n"


@pytest.fixture
def made(write_spec):
    return lambda keys, more="": pieces(write_spec(f"components:\n  it: {{{keys}}}\n{more}"))


@pytest.mark.parametrize("cell_mm", [20, 30, 45])
def test_a_standee_closes_into_a_steady_triangle_and_four_share_a_square(made, cell_mm):
    (piece,) = made("type: standees", f"cell: {cell_mm}mm")
    first, ridge, last = sorted(start[1] for start, _ in piece.folds)
    base_mm, slope_mm = piece.height_mm - last, last - ridge
    assert ridge - first == pytest.approx(slope_mm)
    assert base_mm / 2 < first < base_mm, "the glued flap covers most of the base, and lies within it"
    assert max(base_mm, piece.width_mm) < cell_mm / 2
    weight_height_mm = math.sqrt(slope_mm**2 - (base_mm / 2) ** 2) * slope_mm / piece.height_mm
    assert math.degrees(math.atan2(min(base_mm, piece.width_mm) / 2, weight_height_mm)) > 35
    front, back = piece.faces
    assert (front.box.y_mm, front.turn_deg) == (ridge, 0), "both heads are at the ridge"
    assert (back.box.bottom_mm, back.turn_deg) == (ridge, 180)


def test_fold_over_tokens_are_alike_from_behind(made):
    tokens = made("type: tokens, fold: yes, per_side: yes, items: {1: {colour: green}, X: {}}", SIDES)
    backs = [token.faces[1].art().digest for token in tokens]
    assert backs[0] == backs[1] != backs[2] == backs[3]
    assert [text_in(token.faces[0].art()) for token in tokens] == ["1", "X"] * 2
    front, back = tokens[0].faces
    (((fold_mm, _), _),) = tokens[0].folds
    assert (2 * fold_mm - front.box.right_mm, *front.box[1:]) == back.box
    assert tokens[0].reverse is None


def test_a_screen_stands_on_a_level_foot_with_two_wings(made):
    (screen,) = made("type: screens")
    foot = sorted(x for x, y in corners_of(screen.outline) if y == screen.height_mm)
    left_mm, right_mm = sorted(start[0] for start, end in screen.folds if start[0] == end[0])
    assert foot == [0, screen.width_mm]
    assert left_mm == pytest.approx(screen.width_mm - right_mm)
    assert left_mm > screen.height_mm / 2


def test_tiles_are_mounted_unless_that_would_hide_their_backs(made):
    (plain,), (backed,) = made("type: tiles"), made("type: tiles, back: standard")
    assert (plain.stock, plain.reverse, backed.stock) == ("mounted", None, "card")
    assert "opaque" in plain.assembly
    assert backed.reverse().box == backed.faces[0].box


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ("type: cards", (63.5, 88.9)),
        ("type: cards, size: tarot landscape", (120.65, 69.85)),
        ("type: tiles", (40, 40)),
        ("type: tokens, size: 1 x 0.25 cells", (40, 10)),
        ("type: tiles, shape: hex, size: 30mm", (34.641, 30)),
        ("type: tiles, shape: hex, size: 30mm, across: corners", (30, 25.981)),
        ("type: tiles, shape: hex, size: 30mm, across: side, top: pointy", (51.962, 60)),
        ("type: picture-board, size: 50 x 30cm", (500, 300)),
    ],
)
def test_sizes(made, keys, size):
    (piece,) = made(keys, "cell: 40mm")
    assert (piece.width_mm, piece.height_mm) == pytest.approx(size, abs=0.001)
    assert piece.faces[0].art().box == piece.faces[0].box


@pytest.mark.parametrize("top", ["flat", "pointy"])
def test_a_hexagon_is_regular(made, top):
    (piece,) = made(f"type: tiles, shape: hex, size: 20mm, across: side, top: {top}")
    corners = corners_of(piece.outline)
    assert [math.dist(corner, piece.faces[0].box.centre) for corner in corners] == pytest.approx([20] * 6)
    assert [math.dist(corners[at], corners[at - 1]) for at in range(6)] == pytest.approx([20] * 6)


@pytest.mark.parametrize(("keys", "start"), [("round", (9, 0)), ("rounded, radius: 2mm", (2, 0))])
def test_round_and_rounded_outlines(made, keys, start):
    (piece,) = made(f"type: tokens, shape: {keys}")
    assert corners_of(piece.outline)[0] == start
    assert box_around(corners_of(piece.outline)) == piece.faces[0].box


@pytest.mark.parametrize(
    "keys",
    [
        "type: tiles, shape: hex, size: 30 x 40mm",
        "type: tiles, across: corners",
        "type: tiles, radius: 2mm",
        "type: tokens, size: two cells",
        "type: dice, back: standard",
    ],
)
def test_keys_that_make_no_sense_are_refused(write_spec, keys):
    (finding,) = faults(write_spec(f"components:\n  it: {{{keys}}}"))
    assert (finding.code, finding.line) == ("bad-value", 2)


@pytest.mark.parametrize("top", ["flat", "pointy"])
def test_a_hex_board_has_touching_cells_of_the_size_given(made, top):
    (board,) = made(f"type: hex-board, columns: 3, rows: 3, size: 25mm, top: {top}")
    labels = {words.text: words.middle for words in words_in(board.faces[0].art())}
    assert sorted(labels) == [column + row for column in "abc" for row in "012"]
    gaps = sorted(math.dist(*pair) for pair in combinations(labels.values(), 2))
    assert gaps[:16] == pytest.approx([25] * 16, abs=0.01)
    assert gaps[16] > 40


@pytest.mark.parametrize(
    "keys", ["picture-board, size: 90mm", "board, columns: 2, rows: 2", "hex-board, columns: 2, rows: 2"]
)
def test_every_board_takes_a_picture_and_can_be_split(made, tmp_path, keys):
    (tmp_path / "game").mkdir()
    Image.new("RGB", (600, 600), RED).save(tmp_path / "game" / "map.png")
    (board,) = made(f"type: {keys}, image: map.png")
    assert colours_of(board.faces[0].art())(22, 24) == RED
    assert board.splits_x_mm
    assert board.splits_y_mm


@pytest.mark.parametrize("cards", [40, 80])
def test_a_tuck_box_holds_its_deck(made, cards):
    deck = f"  deck: {{type: cards, size: bridge, items: {{a: {{count: {cards}}}}}}}"
    box = made("type: tuck-box, holds: deck, thickness: 0.3mm", deck)[0]
    creases = sorted(start[0] for start, end in box.folds if start[0] == end[0])
    side, front, other_side, back = (
        b - a for a, b in zip(creases, [*creases[1:], box.width_mm], strict=True)
    )
    tuck, top, bottom, lower_tuck = sorted(
        {round(start[1], 6) for start, end in box.folds if start[1] == end[1]}
    )
    assert [other_side, top - tuck, lower_tuck - bottom] == pytest.approx([side] * 3)
    assert back == pytest.approx(front)
    for room_mm, needed_mm in ((side, cards * 0.3), (front, 57.15), (bottom - top, 88.9)):
        assert 0.5 < room_mm - needed_mm < 2
    assert box_around(corners_of(box.outline)) == pytest.approx((0, 0, box.width_mm, box.height_mm))
    assert text_in(box.construction()).count("Test") == 4


def test_a_tuck_box_names_a_deck_that_is_not_there(write_spec):
    (finding,) = faults(
        write_spec("components:\n  deck: {type: cards}\n  box: {type: tuck-box, holds: dekc}")
    )
    assert (finding.line, finding.hint) == (3, "did you mean `deck`?")


def test_a_template_wins_over_the_family_which_wins_over_the_standard_look(write_spec):
    family_art = Drawing(30, 30, ())

    class Art(GameArt):
        def face(self, copy, face, size):
            return (lambda: family_art) if copy.key != "plain" and face == "front" else None

    spec = write_spec("""
        components:
          it: {type: tiles, items: {own: {template: blue}, family: {}, plain: {}}}
        templates:
          blue: {background: blue}
    """)
    own, family, plain = (piece.faces[0].art() for piece in pieces(spec, Art))
    assert colours_of(own)(15, 15) == BLUE
    assert family is family_art
    assert text_in(plain) == "Plain"
