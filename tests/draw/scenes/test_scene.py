from typing import get_args, get_type_hints

import pytest
from PIL import ImageChops

from pnp.draw.art.game_art import GameArt
from pnp.draw.pieces.boards import square_centres_mm
from pnp.draw.scenes.artist import SceneArtist
from pnp.export.png import rasterise
from pnp.jobs.load import load
from pnp.spec.model.scene import Cue, Laid, Scene, Square
from pnp.spec.model.values import Size
from tests.draw.looking import game_and_art, grey

WITHIN, WINDOW = Size(70, 90), (Square(1, 1), Square(3, 4))


@pytest.fixture(scope="module")
def artist():
    return SceneArtist(*game_and_art("the-trenches"))


def picture(artist, pieces=(), cues=()):
    return grey(artist.draw(Scene(pieces, cues, WINDOW), WITHIN), 4)


def test_a_scene_fills_its_room_and_defaults_to_true_size(artist):
    drawing = artist.draw(Scene(window=WINDOW), WITHIN)
    assert drawing.width_mm <= WITHIN.width_mm and drawing.height_mm == pytest.approx(WITHIN.height_mm, abs=1)
    assert artist.grid(Scene()).box(Square(0, 10)) == (8, 8, 30, 30)


def test_a_crowd_stays_on_its_square_and_all_of_it_shows(artist):
    square = Square(2, 3)
    crowd = tuple(
        Laid("units", key, square, side)
        for side in ("south", "north")
        for key in ("runner", "cannon", "machine-gun")
    )
    box, whole = artist.grid(Scene(window=WINDOW), WITHIN).box(square), picture(artist, crowd)
    left, top, right, bottom = (px / 4 for px in ImageChops.difference(picture(artist), whole).getbbox())
    assert (
        box.x_mm - 1 <= left < right <= box.right_mm + 1 and box.y_mm - 1 <= top < bottom <= box.bottom_mm + 1
    )
    for index in range(len(crowd)):
        swapped = (*crowd[:index], Laid("bombs", "bomb", square, "south"), *crowd[index + 1 :])
        assert picture(artist, swapped) != whole


def test_every_kind_of_cue_looks_different_in_grey(artist):
    kinds = get_args(get_type_hints(Cue)["kind"])
    looks = {picture(artist, cues=(Cue(kind, (Square(2, 1), Square(2, 3))),)).tobytes() for kind in kinds}
    assert len(looks - {picture(artist).tobytes()}) == len(kinds)


def test_an_arrow_does_not_hide_another_on_the_same_squares(artist):
    lane = tuple(Square(2, row) for row in range(1, 5))
    south, north = Cue("arrow", lane, side="south"), Cue("arrow", lane[::-1], side="north")
    one, both = (
        ImageChops.difference(picture(artist), picture(artist, cues=cues)).getbbox()
        for cues in ((north,), (south, north))
    )
    assert both[2] - both[0] > 1.5 * (one[2] - one[0])


def test_what_lies_outside_the_window_is_not_drawn(artist):
    far = Square(0, 9)
    assert picture(artist, (Laid("walls", "wall", far),), (Cue("arrow", (far, far), "x"),)) == picture(artist)


def test_a_heat_label_too_wide_for_its_square_is_left_out(artist):
    def shaded(label):
        return picture(artist, cues=(Cue("heat", (Square(2, 1),), label),)).tobytes()

    assert shaded("1") != shaded("") == shaded("100.000 per cent")


@pytest.mark.parametrize("top", ["flat", "pointy"])
def test_a_hex_tile_covers_the_hexagon_that_is_printed_there_and_no_more(write_spec, top):
    shape = f"size: 20mm, top: {top}"
    spec = write_spec(f"""
        components:
          board: {{type: hex-board, columns: 3, rows: 3, {shape}}}
          tiles: {{type: tiles, shape: hex, {shape}, items: {{bend: {{paths: [0-2]}}}}}}
    """)
    game = load(spec)
    artist, square = SceneArtist(game, GameArt(game)), Square(1, 1)
    tile = artist.overlay(Scene((Laid("tiles", "bend", square, turn_deg=60),)))
    covered = rasterise(tile, *(round(4 * mm) for mm in tile.size), transparent=True).getchannel("A")
    left, upper, right, lower = (px / 4 for px in covered.getbbox())
    first, *_, middle = square_centres_mm(game, "board")[:5]
    corner = artist.grid(Scene()).box(Square(0, 2)).centre
    expected = [start + end - printed for start, end, printed in zip(corner, middle, first, strict=True)]
    assert [(left + right) / 2, (upper + lower) / 2] == pytest.approx(expected, abs=0.3)
    assert sum(covered.histogram()[128:]) / 4**2 == pytest.approx(20**2 * 3**0.5 / 2, rel=0.04)
    assert artist.draw(Scene(), WITHIN).width_mm == pytest.approx(WITHIN.width_mm, abs=1)
