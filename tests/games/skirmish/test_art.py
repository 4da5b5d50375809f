import pytest
from PIL import ImageChops, ImageStat

from pnp.draw.pieces import pieces_of
from pnp.draw.scenes.artist import SceneArtist
from pnp.export.png import rasterise
from pnp.games.skirmish.schema import read_skirmish
from pnp.spec.model.scene import Scene
from pnp.spec.model.values import Size
from tests.draw.looking import game_and_art, grey
from tests.printed import PrintedByCommand

GAME = "the-trenches"


def faces(component, name, **values):
    pieces = [
        piece for piece in pieces_of(*game_and_art(GAME, **values)) if piece.copy.component == component
    ]
    return [(p.copy, grey(next(face for face in p.faces if face.name == name).art(), 5)) for p in pieces]


def test_a_sides_turn_markers_differ_in_front_and_are_alike_behind():
    for name, looks in (("front", 4), ("back", 1)):
        assert (
            len({image.tobytes() for copy, image in faces("turn-markers", name) if copy.side == "south"})
            == looks
        )


@pytest.mark.parametrize("component", ["units", "unit-cards", "bombs", "turn-markers"])
def test_sides_differ_even_when_their_colours_do_not(component):
    found = faces(component, "front", **{"sides.south.colour": "black", "sides.north.colour": "black"})
    south, north = (next(image for copy, image in found if copy.side == side) for side in ("south", "north"))
    assert ImageStat.Stat(ImageChops.difference(south, north)).mean[0] > 1


def test_cards_and_rules_quote_the_figures_that_play_uses(run):
    changes = ("components.units.items.cannon.damage=7", "rules.river_cost=3", "rules.markers=stack")
    printed = PrintedByCommand(
        run, GAME, "--force", *(word for change in changes for word in ("--set", change))
    )
    cards = " ".join(printed.pages[page - 1] for page in {p["page"] for p in printed.pieces})
    rules = " ".join(printed.pages[1:3])
    assert cards.count("7 damage there") == 2 and cards.count("River steps cost 3") == 6
    assert "takes 7 damage" in rules and "square costs 3" in rules
    assert "may take several" in rules and "one marker on a card" not in rules
    assert "The war came to Grim Valley" in rules and "c0 for South, d10 for North" in rules


@pytest.mark.parametrize("cell", ["30mm", "15mm"])
def test_no_type_is_under_seven_points(run, cell):
    assert PrintedByCommand(run, GAME, "--set", f"cell={cell}").smallest_type_pt() >= 6.99


@pytest.mark.parametrize(("columns", "rows"), [(1, 3), (3, 8), (9, 13)])
def test_the_river_and_the_figures_follow_the_board(columns, rows):
    game, art = game_and_art(
        GAME, **{"components.board.columns": str(columns), "components.board.rows": str(rows)}
    )
    image = rasterise(art.ground(), columns * 30, rows * 30).convert("RGB")
    colours = {
        row: ImageStat.Stat(image.crop((0, (rows - row) * 30 - 22, image.width, (rows - row) * 30 - 8))).mean
        for row in range(1, rows - 1)
    }
    assert (
        tuple(row for row, (red, _, blue) in colours.items() if blue > red) == read_skirmish(game).river_rows
    )
    artist = SceneArtist(game, art)
    for scene in art.figures().values():
        assert all(artist.grid(Scene()).shows(laid.square) for laid in scene.pieces)
        assert artist.draw(scene, Size(80, 80)).height_mm <= 80.01
