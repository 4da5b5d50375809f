"""Draws the manual's pictures from the real pieces: `python docs/images/make_pictures.py`."""

import math
from pathlib import Path

from PIL import Image

from pnp.draw.art.lettering import inscribe
from pnp.draw.art.palette import veil
from pnp.draw.book.inventory import portrait
from pnp.draw.drawing import BLACK, WHITE, Drawing, Mark, Shape, Use
from pnp.draw.geometry import Box, rectangle, scale, shift, turn
from pnp.draw.icons.bundled_icons import ICON_NAMES, icon
from pnp.draw.pieces import pieces_of
from pnp.draw.scenes.artist import SceneArtist
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.export.png import rasterise
from pnp.games.family import family_of
from pnp.jobs.load import load
from pnp.jobs.printout import printout_of
from pnp.spec.model.scene import Laid, Scene, parse_square
from pnp.spec.model.values import Colour, Size

TABLE = Size(760, 420)
BAIZE = Colour(66, 78, 62)
COLOURS = 200  # Keeps the file small.

TUNNELS = (
    "c1 straight 0, c2 tee 0, d2 curve 270, d3 overpass 0, d4 curve 180, c3 curve 90, c4 dead-end 90,"
    "e3 curve 270, f1 straight 0, f2 curve 90, g6 straight 0, g5 double-curve 90, "
    "f5 curve 90, f4 curve 0, b6 curve 0, c6 curve 180"
)
UNITS = (
    "cannon b0 south, machine-gun e0 south, runner c4 south, runner b5 south, runner e3 south,"
    "cannon e10 north, machine-gun b10 north, runner e6 north, runner a7 north, runner f8 north"
)


class Set:
    """One bundled game's printed things."""

    def __init__(self, name: str) -> None:
        self.game = load(name)
        family = family_of(self.game)
        assert family
        self.art = family.art(self.game)
        self.pieces, self.artist = pieces_of(self.game, self.art), SceneArtist(self.game, self.art)

    def board(self, pieces: list[Laid]) -> Drawing:
        return self.artist.draw(Scene(tuple(pieces)))

    def piece(self, component: str, key: str, side: str | None = None) -> Drawing:
        wanted = (component, key, side)
        return portrait(
            next(p for p in self.pieces if (p.copy.component, p.copy.key, p.copy.side) == wanted), TABLE
        )

    def page(self, number: int) -> Drawing:
        page = printout_of(self.game).pages[number - 1].draw()
        return Drawing(page.width_mm, page.height_mm, (Shape(rectangle(page.box), WHITE), Use(page)))


def lying(thing: Drawing, x_mm: float, y_mm: float, turn_deg: float = 0, zoom: float = 1) -> Mark:
    """On the table with its shadow, centred here."""
    shadows = (
        Shape(shift(0.8, 1.3).outline(rectangle(thing.box.inset(-blur), blur)), veil(BLACK, 0.13))
        for blur in (0, 0.8, 1.6)
    )
    shaded = Drawing(thing.width_mm, thing.height_mm, (*shadows, Use(thing)))
    centred = shift(-thing.width_mm / 2, -thing.height_mm / 2).then(scale(zoom))
    return Use(shaded, centred.then(turn(turn_deg)).then(shift(x_mm, y_mm)))


def race_in_play(race: Set) -> Drawing:
    laid = [
        Laid(
            "trench-tiles",
            "outlet" if sign == "o" else "plain",
            parse_square(f"{file}{row}"),
            turn_deg=turn_deg,
        )
        for row, turn_deg, signs in ((0, 0, "o.o..oo."), (7, 180, ".o.oo.oo"))
        for file, sign in zip("abcdefgh", signs, strict=True)
    ]
    for square, kind, turn_deg in map(str.split, TUNNELS.split(",")):
        laid.append(Laid("tunnel-tiles", kind, parse_square(square), turn_deg=int(turn_deg)))
    return race.board(laid)


def skirmish_in_play(skirmish: Set) -> Drawing:
    laid = [Laid("walls", "wall", parse_square(square)) for square in ("b2", "e4", "c6", "d8")]
    board, grid = skirmish.board(laid), skirmish.artist.grid(Scene())
    standees = [piece for piece in skirmish.pieces if piece.copy.component == "units"]
    marks: list[Mark] = [Use(board)]
    for key, square, side in map(str.split, UNITS.split(",")):
        piece = next(piece for piece in standees if (piece.copy.key, piece.copy.side) == (key, side))
        standees.remove(piece)
        marks.append(lying(portrait(piece, TABLE), *grid.box(parse_square(square)).centre, zoom=1.15))
    return Drawing(board.width_mm, board.height_mm, tuple(marks))


def printed_set() -> Drawing:
    race, skirmish = Set("tunnels-and-trenches"), Set("the-trenches")
    marks = [
        Shape(rectangle(Box(0, 0, *TABLE).inset(-1)), BAIZE),
        lying(race.page(1), 122, 165, -5),
        lying(skirmish.page(1), 640, 163, 5),
        lying(race_in_play(race), 152, 274, 2),
        lying(skirmish_in_play(skirmish), 400, 196, -1.5),
        lying(skirmish.piece("unit-cards", "cannon", "north"), 575, 215, -9, 1.2),
        lying(skirmish.piece("unit-cards", "machine-gun", "south"), 702, 300, 10, 1.2),
        lying(skirmish.piece("unit-cards", "runner", "south"), 628, 322, -2, 1.2),
    ]
    for number, kind in enumerate(("cross", "double-curve", "overpass")):
        marks.append(lying(race.piece("tunnel-tiles", kind), 312 + 37 * number, 395, 11 - 9 * number))
    for number, key in enumerate("123X"):
        marks.append(
            lying(
                skirmish.piece("turn-markers", key, "north"), 440 + 25 * number, 396, 7 * (-1) ** number, 1.2
            )
        )
    for x_mm, y_mm, turn_deg in ((545, 300, 20), (558, 322, -12), (540, 340, 5)):
        marks.append(lying(skirmish.piece("hit-points", "hit-point"), x_mm, y_mm, turn_deg, 1.2))
    for side, x_mm, y_mm in (("south", 553, 385), ("north", 574, 398)):
        marks.append(lying(skirmish.piece("bombs", "bomb", side), x_mm, y_mm, x_mm % 30 - 10, 1.3))
    return Drawing(*TABLE, tuple(marks))


def icon_chart(across: int = 11) -> Drawing:
    setter, style = Typesetter(), TextStyle(size_pt=8, align="centre")
    marks: list[Mark] = []
    for number, name in enumerate(ICON_NAMES):
        x_mm, y_mm = 10 + 20 * (number % across), 2 + 18 * (number // across)
        marks += [Use(icon(name), shift(x_mm - 5, y_mm)), *inscribe(setter, name, style, (x_mm, y_mm + 13))]
    return Drawing(20 * across, 2 + 18 * math.ceil(len(ICON_NAMES) / across), tuple(marks))


def example_map() -> Drawing:
    return printout_of(load(Path(__file__).parents[2] / "examples" / "ambry-vale")).pieces[0].faces[0].art()


def save(drawing: Drawing, name: str, width_px: int) -> None:
    """Drawn large and then reduced, which keeps fine lines from thickening."""
    height_px = round(width_px * drawing.height_mm / drawing.width_mm)
    picture = rasterise(drawing, width_px * 3, height_px * 3).reduce(3).convert("RGB")
    few_colours = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few_colours.save(Path(__file__).with_name(name), optimize=True)


if __name__ == "__main__":
    save(printed_set(), "printed-set.png", 1700)
    save(icon_chart(), "icons.png", 1100)
    save(example_map(), "ambry-vale.png", 1000)
