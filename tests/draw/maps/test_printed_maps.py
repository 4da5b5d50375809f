import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

import pnp
from pnp.diagnostics import InputError
from pnp.draw.maps.painter import MapPainter
from pnp.draw.maps.plan import STEP, Plan
from pnp.draw.pieces import pieces_of
from pnp.draw.scenes.artist import SceneArtist
from pnp.draw.templates.faces import Faces
from pnp.export.png import rasterise
from pnp.export.svg import svg_of
from pnp.games.family import art_of
from pnp.spec.maps.reading import board_map
from pnp.spec.model.scene import Scene
from tests.draw.pieces.making import pieces, text_in
from tests.printed import Printed

PX = 4
TAN, BLUE = (210, 180, 140), (0, 0, 255)
BOARD = """\
components:
  board:
    type: board
    columns: 3
    rows: 3
"""


@pytest.fixture
def printed(write_spec, tmp_path):
    def printed(keys, board=BOARD, **options):
        return Printed(write_spec(board + keys), tmp_path / "out", **options)

    return printed


def pixels_of(printed):
    (entry,) = printed.entries(component="board")
    assert entry["turn_deg"] == 0
    x, y = entry["x_mm"], entry["y_mm"]
    box = [round(mm * PX) for mm in (x, y, x + entry["w_mm"], y + entry["h_mm"])]
    return printed.pixels(entry["page"], PX).crop(box).convert("RGB")


def patch(pixels, x_mm, y_mm, side_mm=20):
    return pixels.crop([round((mm + way * side_mm / 2) * PX) for way in (-1, 1) for mm in (x_mm, y_mm)])


def square(pixels, name, rows=3):
    return patch(pixels, 23 + 30 * "abcdefgh".index(name[0]), 23 + 30 * (rows - 1 - int(name[1])))


def commonest(pixels):
    return max(pixels.getcolors(1 << 20))[1]


def has(pixels, colour):
    return colour in {each for _, each in pixels.getcolors(1 << 20)}


def test_terrain_lies_where_the_map_says_and_the_legend_explains_it(printed):
    board = printed("""\
    terrain:
      mud: {symbol: m, colour: tan, cost: 3, cover: yes}
      rock: {symbol: "#", blocks: yes}
      lava: {symbol: l}
    map: [m . ., ". # .", . - m]
    squares: {a0: {terrain: mud, text: "Ford {depth}", depth: 2, toll: 5}}
""")
    pixels = pixels_of(board)
    names = [column + row for column in "abc" for row in "012"]
    assert [name for name in names if commonest(square(pixels, name)) == TAN] == ["a0", "a2", "c0"]
    assert commonest(square(pixels, "b0")) == (255, 255, 255)
    assert all(words in board.words for words in ("Mud costs 3, cover", "Rock no entry", "Ford 2 toll 5"))
    assert "Lava" not in board.words


def test_squares_of_one_kind_merge_and_their_corners_are_rounded(printed):
    pixels = pixels_of(printed("    terrain: {m: {colour: tan, pattern: none}}\n    map: [..., mm., ...]"))
    assert commonest(patch(pixels, 38, 64.5, 2)) == TAN
    assert commonest(patch(pixels, 67, 67, 1)) != TAN


@pytest.mark.parametrize(
    ("keys", "on", "off"),
    [
        ("edges: {wall: {along: a0/b0, colour: blue}}", (38, 83), (38, 53)),
        ("edges: {line: {along: b1 N, colour: blue}}", (53, 38), (53, 68)),
        ("roads: {lane: {through: a2 a0 c0, colour: blue}}", (23, 53), (53, 53)),
    ],
)
def test_edges_and_roads_run_where_they_are_typed(printed, keys, on, off):
    pixels = pixels_of(printed(f"    {keys}"))
    assert has(patch(pixels, *on, 6), BLUE) and not has(patch(pixels, *off, 20), BLUE)


def test_a_track_is_numbered_and_its_jumps_are_drawn(printed):
    plain = pixels_of(printed("    tracks: {race: {through: rim, first: 11}}"))
    board = printed("    tracks: {race: {through: rim, first: 11, jumps: {11: 15}}}")
    assert {*map(str, range(11, 19)), "Ladder"} <= set(board.words.split()) and "19" not in board.words
    assert ImageChops.difference(square(plain, "b1"), square(pixels_of(board), "b1")).getbbox()


@pytest.mark.parametrize("keys", ["", "    squares: {}\n    roads: {lane: {through: FIRST LAST}}\n"])
@pytest.mark.parametrize(("style", "first", "last"), [("a1", "a1", "c3"), ("0101", "0103", "0301")])
def test_hexagons_print_their_names(printed, keys, style, first, last):
    keys = f"    coordinates: {style}\n" + keys.replace("FIRST", first).replace("LAST", last)
    words = printed(keys, BOARD.replace("type: ", "type: hex-")).words
    assert first in words and last in words and "a0" not in words


def test_a_kind_may_be_a_picture_or_a_template(printed, tmp_path):
    (tmp_path / "game").mkdir()
    Image.new("RGB", (400, 400), BLUE).save(tmp_path / "game" / "sea.png")
    board = printed("""\
    terrain: {sea: {image: sea.png}, shop: {template: shop, price: 4}}
    squares: {a0: sea, c2: {terrain: shop, price: 7}}
templates: {shop: {background: tan, layers: [{text: "{title} at {price}"}]}}
""")
    pixels = pixels_of(board)
    assert (commonest(square(pixels, "a0")), commonest(square(pixels, "c2"))) == (BLUE, TAN)
    assert "Shop at 7" in board.words and "price 7" not in board.words


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("icon: dorp", "unknown-icon"),
        ("image: lost.png", "file-not-found"),
        ("template: x", "unknown-template"),
    ],
)
def test_art_that_is_not_there_is_reported_at_its_line(printed, keys, code):
    with pytest.raises(pnp.InputError) as error:
        printed(f"    terrain: {{mud: {{{keys}}}}}\n    squares: {{a0: mud}}")
    assert [(finding.code, finding.line) for finding in error.value.findings] == [(code, 6)]


def test_text_that_does_not_fit_its_square_is_reported(write_spec):
    (piece,) = pieces(write_spec(BOARD + f"    squares: {{b1: {{text: {'word ' * 200}}}}}"))
    assert [(each.code, each.line) for each in piece.faces[0].art().findings] == [("text-overflow", 6)]


def test_low_ink_is_lighter_and_still_tells_kinds_apart(printed):
    keys = "    terrain: {forest: {}, lava: {}, zap: {}}\n    squares: {a0: forest, b1: lava, c2: zap}"
    full, low = (pixels_of(printed(keys, ink=ink)).convert("L") for ink in ("full", "low"))
    darkness = [255 - ImageStat.Stat(pixels).mean[0] for pixels in (full, low)]
    assert darkness[1] < darkness[0] / 4
    marked = [255 - ImageStat.Stat(square(low, name)).mean[0] for name in ("a2", "c2", "b1", "a0")]
    assert marked[0] == 0 and sorted(set(marked)) == marked


@pytest.mark.parametrize("name", ["the-trenches", "tunnels-and-trenches"])
def test_terrain_shows_over_a_familys_art_in_print_and_in_scenes(name):
    values = {"components.board.terrain": {"bog": {"colour": "blue", "blocks": "yes"}}}
    values["components.board.terrain"]["open"] = {"symbol": ".", "colour": "blue"}
    game = pnp.load(name, values=values | {"components.board.squares": {"b3": "bog"}})
    rows = game.components["board"].rows
    (board,) = (piece for piece in pieces_of(game, art_of(game)) if piece.type == "board")
    for drawing in (board.faces[0].art(), SceneArtist(game, art_of(game)).draw(Scene())):
        pixels = rasterise(drawing, *(round(mm * PX) for mm in drawing.size))
        assert commonest(square(pixels, "b3", rows)) == BLUE and not has(square(pixels, "c3", rows), BLUE)


@pytest.mark.parametrize("top", ["flat", "pointy"])
def test_a_region_holds_the_middles_of_its_own_hexagons_only(printed, write_spec, top):
    spec = f"components: {{board: {{type: hex-board, top: {top}, columns: 5, rows: 4, coordinates: no,"
    spec += " terrain: {m: {colour: tan, pattern: none}}, map: [m.mm-, mm.m., -m.mm, .mmm.]}}"
    board, pixels = board_map(pnp.load(write_spec(spec))), pixels_of(printed("", spec))
    for each in board.squares.values():
        x, y = Plan(board).centre(each.square)
        assert (commonest(patch(pixels, x + 6, y + 6, STEP / 2)) == TAN) == (each.kind == "m")


def test_tabletop_simulator_snaps_tiles_to_the_squares_of_the_outline(write_spec, tmp_path):
    spec = write_spec(BOARD + "    map: [.--, ---, ---]\n  tiles: {type: tiles}")
    folder = pnp.build(spec, output=tmp_path / "out", formats="tts").folder
    (saved,) = (path for path in Path(folder, "tts").glob("*.json"))
    (board,) = (each for each in json.loads(saved.read_bytes())["ObjectStates"] if each.get("Locked"))
    (snap,) = board["AttachedSnapPoints"]
    assert (snap["Position"]["x"], snap["Position"]["z"]) == pytest.approx((60 / 106, -60 / 106), abs=1e-4)


def test_terrain_hides_no_wall_roll_and_cuts_no_name():
    values = {"components.board.terrain": {"bog": {"colour": "blue", "pattern": "none"}}}
    game = pnp.load("the-trenches", values=values | {"components.board.squares": {"b2": "bog", "c7": "bog"}})
    drawing = next(piece for piece in pieces_of(game, art_of(game)) if piece.type == "board").faces[0].art()
    pixels = rasterise(drawing, *(round(mm * PX) for mm in drawing.size))
    assert commonest(square(pixels, "b2", 11)) == BLUE and not has(patch(pixels, 53, 263, 5), BLUE)
    name = re.search(r'aria-label="GRIM[^"]*" transform="translate\([\d.]+ ([\d.]+)', svg_of(drawing))
    assert 30 < float(name[1]) < 60, "it moves from row 7 to row 9"


def test_the_starts_of_sides_that_the_spec_does_not_describe_differ(printed):
    pixels = pixels_of(printed("    squares: {a0: {start: blue}, b1: {start: Rome}, c2: {start: Gaul}}"))
    blue, rome, gaul = (patch(square(pixels, name), 10, 9, 9) for name in ("a0", "b1", "c2"))
    assert commonest(blue) == BLUE and len({commonest(sign) for sign in (blue, rome, gaul)}) == 3


def test_a_bare_hash_as_a_symbol_is_told_to_take_quotes(write_spec):
    with pytest.raises(InputError, match='put it in quotes: "#"'):
        pnp.build(write_spec(BOARD + "    terrain:\n      rock: {symbol: #, blocks: yes}\n    legend: no"))


def test_a_miniature_leaves_out_the_figures_that_would_hide_other_squares(write_spec):
    game = pnp.load(write_spec(BOARD + "    squares: {b1: {text: Ford, cost: 4}}"))
    painter = MapPainter(Faces(game, art_of(game)), "board", game.cell_mm)
    large, small = (text_in(painter.draw(step_mm, None)) for step_mm in (game.cell_mm, 5))
    assert "cost 4" in large and small == "Ford"
