"""The icons, pictures and templates that a spec puts on squares, and the signs for starts and goals."""

from collections.abc import Callable
from functools import cache
from itertools import cycle

from pnp.diagnostics import Place
from pnp.draw.art.palette import FLASH, INK, PAPER, lightness
from pnp.draw.art.sketch import fitted, inked, square_at, star_points
from pnp.draw.drawing import Drawing, Group, Use
from pnp.draw.geometry import Box, circle, polygon, stretched
from pnp.draw.icons.bundled_icons import emblem, icon
from pnp.draw.maps.plan import Plan
from pnp.draw.pictures.framing import Fit, Framing
from pnp.draw.piece import LazyDrawing
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.spec.maps.board_map import BoardMap, MapSquare
from pnp.spec.model.component_base import Item
from pnp.spec.model.engine_schema import MAX_SEATS
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.game import Copy, Game, standard_sides, title_of
from pnp.spec.model.template_reads import names_read
from pnp.spec.model.templates import lineage, named
from pnp.spec.model.values import BadValue, Colour, Size, parse_colour
from pnp.spec.reading.assets import BadAsset

_SIGN = Box(0, 0, 10, 10)


class Emblems:
    """Finds the art for the squares of one board. What cannot be used goes to the faults of `faces`."""

    def __init__(self, faces: Faces, component: str, plan: Plan, mm_per_unit: float) -> None:
        self._faces, self._component, self._plan = faces, component, plan
        size, tiling = Size(*(units * mm_per_unit for units in plan.cell.size)), plan.grid.tiling
        self._blank = Blank(size, "rectangle" if tiling == "square" else "hexagon", 0, tiling == "pointy")
        self._picture, self._in_cell = cache(self._draw_picture), cache(self._cut_to_cell)
        self.read_by = cache(self._read_by)
        self._checked: set[tuple[str, str]] = set()

    def check(self, square: MapSquare) -> None:
        content = self._faces.content
        checks: dict[str, Callable[[str], object]] = {
            "icon": content.icons.require,
            "image": content.pictures.aspect,
        }
        for key, check in checks.items():
            if (name := square.value(key)) and (key, name) not in self._checked:
                self._checked.add((key, name))
                try:
                    check(name)
                except BadAsset as bad:
                    self._faces.faults.append(bad.finding(self._place(square, key), f"this `{key}`"))
        self._template(square)

    def fields(self, square: MapSquare) -> Fields:
        """What a square's template or text may quote."""
        return Fields(self._faces.game, self._copy(square))

    def covers(self, square: MapSquare) -> list[Drawing]:
        """Its picture and its template, about the square's middle."""
        name, template = square.value("image"), self._template(square)
        is_shown = name and "image" not in self.read_by(square.value("template"))
        art = [self._picture(name, self._blank.box, "fill", self._place(square, "image"))] if is_shown else []
        return [self._in_cell(each) for each in (*art, *([template()] if template else ()))]

    def icon(self, square: MapSquare, colour: Colour) -> Drawing | None:
        name = square.value("icon")
        if not name or "icon" in self.read_by(square.value("template")):
            return None
        if file := self._faces.content.icons.file(name):
            box = Box(0, 0, *[min(self._blank.size) / 2] * 2)
            return self._picture(file, box, "fit", self._place(square, "icon"))
        return icon(name.strip().lower(), colour)

    def _read_by(self, template: str) -> set[str]:
        game = self._faces.game
        members = lineage(game, named(template, game.templates) or "") if template else ()
        return {field_key(name) for member in members for name in names_read(game, member)}

    def _template(self, square: MapSquare) -> LazyDrawing | None:
        name = square.value("template") and named(square.value("template"), self._faces.game.templates)
        return self._faces.printed(self._copy(square), name, self._blank, "picture") if name else None

    def _copy(self, square: MapSquare) -> Copy:
        colour = square.value("colour")
        fields = {key: square.value(key) for key in ("icon", "image", "start")} | {
            "title": square.terrain.title or title_of(square.kind),
            "terrain": square.kind,
            "text": square.text,
            "cost": str(square.cost),
            "colour": str(colour) if colour else "",
            **square.fields,
        }
        item = Item().model_copy(update={"name": square.name})
        item.fields.update(fields)
        return Copy(self._component, square.name, item, None, 1)

    def _place(self, square: MapSquare, key: str) -> Place:
        if key in square.own.model_fields_set:
            return square.place
        return self._faces.game.place("components", self._component, "terrain", square.kind, key)

    def _draw_picture(self, name: str, box: Box, fit: Fit, place: Place) -> Drawing:
        picture = self._faces.content.pictures.place(name, box, Framing(fit))
        return Drawing(*box.size, picture.marks, picture.findings(place, "this picture"))

    def _cut_to_cell(self, art: Drawing) -> Drawing:
        cut = Group(
            (Use(art, stretched(art.box, self._plan.cell)),), clip=polygon(self._plan.corners_about_middle)
        )
        return Drawing(0.01, 0.01, (cut,), art.findings)


def start_signs(game: Game, board: BoardMap) -> dict[str, Drawing]:
    """Each side's emblem on its colour. Sides that the game does not describe still differ in both."""
    sides = list(dict.fromkeys(square.start for square in board.squares.values() if square.start))
    emblems_taken = {side.emblem for side in game.sides.values()}
    standard = list(standard_sides(map(str, range(MAX_SEATS))).values())
    spares = cycle([look for look in standard if look.emblem not in emblems_taken] or standard)
    signs = {}
    for side in sides:
        if side in game.sides:
            signs[side] = _start_sign(emblem(game, side, PAPER), game.sides[side].colour)
        else:
            look = next(spares)
            colour = _colour_called(side) or look.colour
            signs[side] = _start_sign(icon(look.emblem, PAPER if lightness(colour) < 0.6 else INK), colour)
    return signs


def _colour_called(name: str) -> Colour | None:
    try:
        return parse_colour(name)
    except BadValue:
        return None


@cache
def _start_sign(sign: Drawing, colour: Colour) -> Drawing:
    disc = inked(circle(_SIGN.centre, 4.6), colour, PAPER, 0.7)
    return Drawing(*_SIGN.size, (disc, fitted(sign, square_at(_SIGN.centre, 5.6))))


@cache
def goal_sign() -> Drawing:
    return Drawing(*_SIGN.size, (inked(polygon(star_points((5, 5.4), 5, 2.2, 5)), FLASH, INK, 0.45),))
