import pytest
from PIL import ImageChops, ImageDraw

from pnp.draw.scenes.artist import SceneArtist
from pnp.games.tile_race.art.tiles import trench_tile, tunnel_tile
from pnp.jobs.load import load
from pnp.spec.model.paths import PortRing
from pnp.spec.model.scene import Scene
from pnp.spec.model.values import Size
from tests.draw.looking import game_and_art, grey
from tests.printed import PrintedByCommand

GAME = "tunnels-and-trenches"
QUARTER_TURNS = {"N": 0, "E": 90, "S": 180, "W": 270}


def edge(image, name):
    """The row of pixels just inside an edge, without the corners."""
    return image.rotate(QUARTER_TURNS[name]).crop((image.width // 5, 2, image.width * 4 // 5, 3))


def openings(image):
    """An opening is a pale floor, in the middle of the edge, between two dark walls."""
    found = set()
    for name in QUARTER_TURNS:
        row = edge(image, name).tobytes()
        third = len(row) // 3
        if min(row[:third]) < 100 and max(row[third:-third]) > 240 and min(row[-third:]) < 100:
            found.add(name)
    return found


def tile(*paths):
    return grey(tunnel_tile(PortRing().tile_paths(paths)), 10)


def test_each_printed_tile_opens_on_just_the_edges_that_its_paths_name(run, copy_game):
    spec = copy_game(GAME)
    added = "      fork: {count: 1, paths: [NEW, S]}\n      dead-end:"
    spec.write_text(spec.read_text(encoding="utf-8").replace("      dead-end:", added, 1), encoding="utf-8")
    game, printed = load(spec), PrintedByCommand(run, spec, "--only", "tunnel-tiles,trench-tiles")
    expected = {key: set("".join(item.paths)) for key, item in game.items("tunnel-tiles").items()}
    assert "fork" in expected
    assert len(printed.pieces) == game.piece_count("tunnel-tiles") + game.piece_count("trench-tiles")
    for entry in printed.pieces:
        found = openings(printed.face(entry, 8))
        if entry["component"] == "tunnel-tiles":
            assert found == expected[entry["name"]], entry
        else:
            assert ("N" in found) == (entry["name"] == "outlet"), entry


def test_walls_meet_exactly_in_every_turn():
    def walls(image, name):
        row = edge(image, name).tobytes()
        dark = [x for x, value in enumerate(row) if value < 75]
        return dark[0], len(row) - 1 - dark[-1]

    reach, _ = walls(tile("NS"), "N")
    for paths in (["NS"], ["NE", "SW"], ["NESW"], ["NS", "EW"], ["N"], ["NES", "W"]):
        for name in "".join(paths):
            assert walls(tile(*paths), name) == pytest.approx((reach, reach), abs=1), (paths, name)
    assert walls(grey(trench_tile(True), 10), "N") == pytest.approx((reach, reach), abs=1)


@pytest.mark.parametrize(("paths", "joins"), [(["NESW"], True), (["NS", "EW"], False), (["NW", "ES"], False)])
def test_only_tunnels_that_join_share_a_floor(paths, joins):
    floor = tile(*paths).point(lambda value: 255 * (value > 110))
    ImageDraw.floodfill(floor, (176, 2), 128)
    assert (floor.getpixel((297, 124)) == 128) == joins


def test_one_value_resizes_tiles_and_squares(run):
    pieces = PrintedByCommand(run, GAME, "--set", "cell=20mm").pieces
    assert {(p["w_mm"], p["h_mm"]) for p in pieces if "tiles" in p["component"]} == {(20, 20)}
    assert [p["w_mm"] for p in pieces if p["component"] == "board"] == [
        pytest.approx(8 * 20 + 10.67, abs=0.01)
    ]


def test_backs_give_nothing_away():
    game, art = game_and_art(GAME)
    for component in ("tunnel-tiles", "trench-tiles"):
        first, *others = (grey(art.face(copy, "back", Size(30, 30))(), 2) for copy in game.copies(component))
        assert first.getextrema()[0] < 150
        assert not any(ImageChops.difference(first, other).getbbox() for other in others)


@pytest.mark.parametrize(("columns", "rows"), [(1, 3), (2, 4), (16, 16)])
def test_figures_stay_on_any_board(columns, rows):
    game, art = game_and_art(
        GAME, **{"components.board.columns": str(columns), "components.board.rows": str(rows)}
    )
    shown = [scene for scene in art.figures().values() if scene != Scene()]
    assert len(shown) == (1 if columns == 1 else 5)
    for scene in shown:
        assert all(
            0 < laid.square.row < rows - 1 for laid in scene.pieces if laid.component == "tunnel-tiles"
        )
        assert SceneArtist(game, art).draw(scene, Size(80, 80)).width_mm <= 80.01


def test_a_mix_without_an_overpass_loses_only_that_figure(run, copy_game):
    spec = copy_game(GAME)
    lines = spec.read_text(encoding="utf-8").splitlines()
    spec.write_text("\n".join(line for line in lines if "overpass" not in line), encoding="utf-8")
    text = PrintedByCommand(run, spec, "--only", "rulebook", "--force").words
    assert "would join the two tunnels" in text and "South passes" not in text


def test_the_rules_follow_the_spec(run):
    usual = PrintedByCommand(run, GAME)
    changed = PrintedByCommand(
        run, GAME, "--only", "rulebook", "--set", "rules.edges=free", "--set", "rules.hand=2"
    ).words
    assert "hand of 3" in usual.words and "must meet opening" in usual.words and "Chunkymouth" in usual.words
    assert "hand of 2" in changed and "need not match" in changed and "must meet opening" not in changed
    assert usual.smallest_type_pt() >= 6.99
