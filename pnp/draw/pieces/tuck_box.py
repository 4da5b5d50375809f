"""A tuck box, sized to the cards that it holds."""

from functools import cache

from pnp.diagnostics import Finding, InputError, suggest
from pnp.draw.art.palette import BUFF, INK
from pnp.draw.art.sketch import polar
from pnp.draw.drawing import Drawing, Group, Mark, Shape
from pnp.draw.geometry import Box, Line, Outline, Point, polygon, rectangle, turn
from pnp.draw.piece import Face, Piece
from pnp.draw.pieces.construction import SMALL_PRINT, Maker, fold_marks, glue_marks
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.spec.model.components import Flat, TuckBox
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.values import MM_PER_PT, Size

_EASE_MM = 1.5  # Lets the deck slide out.
_MIN_DEPTH_MM = 5.0
_GLUE_MM, _TUCK_MM, _THUMB_MM = 9.0, 14.0, 8.0
_CLEARANCE_MM = 0.8  # Between a flap and what it must slide past.


class _Plan:
    """From the left: glue tab, side, front, side, back. Both lids hinge on the back and tuck in."""

    def __init__(self, face: Size, depth_mm: float) -> None:
        width_mm, height_mm = face
        self.tuck_mm = min(_TUCK_MM, height_mm / 3, width_mm / 3)
        self.depth_mm, top_mm = depth_mm, self.tuck_mm + depth_mm
        self.left = Box(min(_GLUE_MM, width_mm / 3), top_mm, depth_mm, height_mm)
        self.front = Box(self.left.right_mm, top_mm, width_mm, height_mm)
        self.right = Box(self.front.right_mm, top_mm, depth_mm, height_mm)
        self.back = Box(self.right.right_mm, top_mm, width_mm, height_mm)
        self.size = Size(self.back.right_mm, height_mm + 2 * top_mm)
        x_mm, bottom_mm = self.left.x_mm, self.left.bottom_mm
        self.tab = [(x_mm, bottom_mm), (0, bottom_mm - x_mm / 3), (0, top_mm + x_mm / 3), (x_mm, top_mm)]

    def _mirrored(self, point: Point) -> Point:
        return point[0], self.size.height_mm - point[1]

    def _dust_flap(self, side: Box) -> list[Point]:
        tip_mm, taper_mm = side.y_mm - self.tuck_mm, self.depth_mm / 6
        left, right = side.corners[:2]
        return [left, (left[0] + taper_mm, tip_mm), (right[0] - taper_mm - _CLEARANCE_MM, tip_mm), right]

    def _lid(self) -> list[Point]:
        left_mm, right_mm, tuck_mm = self.back.x_mm, self.back.right_mm, self.tuck_mm
        radius_mm = 0.7 * tuck_mm
        centres = (left_mm + _CLEARANCE_MM + radius_mm, right_mm - _CLEARANCE_MM - radius_mm)
        tongue = [
            polar((x_mm, radius_mm), radius_mm, start_deg + step_deg)
            for x_mm, start_deg in zip(centres, (-90, 0), strict=True)
            for step_deg in range(0, 91, 10)
        ]
        return [(left_mm, tuck_mm), *tongue, (right_mm, tuck_mm)]

    @property
    def outline(self) -> Outline:
        radius_mm, middle = min(_THUMB_MM, 0.6 * self.tuck_mm), (self.front.centre[0], self.front.y_mm)
        thumb = [polar(middle, radius_mm, degrees) for degrees in range(270, 89, -10)]
        first, rest = self._dust_flap(self.left), [*self._dust_flap(self.right), *self._lid()]
        return polygon([*first, *thumb, *rest, *map(self._mirrored, reversed(first + rest)), *self.tab[1:3]])

    @property
    def folds(self) -> tuple[Line, ...]:
        tuck: Line = ((self.back.x_mm, self.tuck_mm), (self.back.right_mm, self.tuck_mm))
        tops = [tuck, *(panel.corners[:2] for panel in (self.left, self.right, self.back))]
        uprights = [
            (box.corners[0], box.corners[3]) for box in (self.left, self.front, self.right, self.back)
        ]
        return (*uprights, *tops, *((self._mirrored(start), self._mirrored(end)) for start, end in tops))

    @property
    def edge_panels(self) -> list[tuple[Box, int]]:
        """The sides and the lids, each with the turn of its words."""
        lids = (
            Box(self.back.x_mm, y_mm, self.back.width_mm, self.depth_mm)
            for y_mm in (self.tuck_mm, self.back.bottom_mm)
        )
        return [(self.left, 270), (self.right, 90), *zip(lids, (180, 180), strict=True)]


def _inside(game: Game, name: str, component: TuckBox) -> tuple[Size, float]:
    """The room for one face, upright, and the depth of the stack."""
    decks = {key: about for key, about in game.components.items() if isinstance(about, Flat)}
    if strangers := [deck for deck in component.holds if deck not in decks]:
        place, cause = game.place("components", name, "holds"), "there are no cards, tiles or tokens called"
        raise InputError(
            *(place.error("unknown-name", f"{cause} `{s}`", suggest(s, decks)) for s in strangers)
        )
    sizes = [sorted(decks[deck].trim(game.cell_mm)) for deck in component.holds]
    width_mm, height_mm = (max(lengths) + _EASE_MM for lengths in zip(*sizes, strict=True))
    stack_mm = component.thickness_mm * sum(map(game.piece_count, component.holds))
    return Size(width_mm, height_mm), max(_MIN_DEPTH_MM, stack_mm + _EASE_MM)


def tuck_box(faces: Faces, name: str, component: TuckBox) -> Maker:
    game = faces.game
    face, depth_mm = _inside(game, name, component)
    plan, blank = _Plan(face, depth_mm), Blank(face)

    @cache
    def construction() -> Drawing:
        typesetter = faces.content.typesetter
        style = SMALL_PRINT._replace(size_pt=min(14, 0.55 * depth_mm / MM_PER_PT), colour=INK, bold=True)
        marks: list[Mark] = [*glue_marks(plan.tab, typesetter, 90)]
        findings: list[Finding] = []
        for panel, turn_deg in plan.edge_panels:
            room_mm = (panel.height_mm if turn_deg % 180 else panel.width_mm) - 4
            label = typesetter.label(
                game.title,
                style,
                panel.centre,
                "middle",
                max_width_mm=room_mm,
                min_size_pt=SMALL_PRINT.size_pt,
            )
            marks += [Shape(rectangle(panel), BUFF), Group(label.marks, turn(turn_deg, panel.centre))]
            findings += label.findings(game.place("title"), f"the title, on the side of `{name}`,")
        return Drawing(*plan.size, (*marks, *fold_marks(plan.folds)), tuple(dict.fromkeys(findings)))

    def make(copy: Copy) -> Piece:
        front = faces.art(copy, "front", blank, "cover")
        back = faces.given(copy, "back", blank, "back") or front
        return Piece(
            copy,
            component.type,
            game.item_place(name, copy.key),
            "card",
            *plan.size,
            faces=(Face("front", plan.front, front), Face("back", plan.back, back)),
            construction=construction,
            outline=plan.outline,
            folds=plan.folds,
            assembly="Score the dashed lines and fold them with the print outside. Glue the hatched tab "
            "inside the far edge. At each end, fold in the small flaps and tuck in the lid.",
        )

    return make
