"""Pieces that stand up: standees and screens."""

from functools import cache

from pnp.draw.art.palette import BUFF
from pnp.draw.drawing import Drawing, Shape
from pnp.draw.geometry import Box, Line, polygon, rectangle
from pnp.draw.piece import SCREEN_WING_SHARE, Face, LazyDrawing, Piece
from pnp.draw.pieces.construction import Maker, fold_marks, glue_marks
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.spec.model.components import Screens, Standees
from pnp.spec.model.game import Copy

_BASE_PER_HEIGHT = 0.55
_GLUE_PER_BASE = 0.85  # A shorter flap lies flat inside the other's fold.
_WING_TIP_SHARE = 0.55  # Of a screen's height.


def standees(faces: Faces, name: str, component: Standees) -> Maker:
    """A strip that closes into a triangle, which can neither splay nor fall as a plain tent does."""
    game = faces.game
    blank = Blank(component.trim(game.cell_mm))
    width_mm, height_mm = blank.size
    base_mm = _BASE_PER_HEIGHT * height_mm
    flap = Box(0, 0, width_mm, _GLUE_PER_BASE * base_mm)
    back = Box(0, flap.bottom_mm, width_mm, height_mm)
    front = Box(0, back.bottom_mm, width_mm, height_mm)
    base = Box(0, front.bottom_mm, width_mm, base_mm)
    folds: tuple[Line, ...] = tuple(
        ((0, panel.y_mm), (width_mm, panel.y_mm)) for panel in (back, front, base)
    )

    @cache
    def construction() -> Drawing:
        glue = glue_marks(flap.corners, faces.content.typesetter)
        return Drawing(width_mm, base.bottom_mm, (*glue, Shape(rectangle(base), BUFF), *fold_marks(folds)))

    def make(copy: Copy) -> Piece:
        front_art = faces.art(copy, "front", blank, "counter")
        back_art = faces.given(copy, "back", blank, "back") or front_art
        return Piece(
            copy,
            component.type,
            game.item_place(name, copy.key),
            "card",
            width_mm,
            base.bottom_mm,
            faces=(Face("front", front, front_art), Face("back", back, back_art, 180)),
            construction=construction,
            folds=folds,
            assembly="Fold each strip on its three dashed lines, print outside, into a triangle. "
            "Glue the plain end over the hatched end to make the base.",
        )

    return make


def screens(faces: Faces, name: str, component: Screens) -> Maker:
    """Makes players' screens.

    A back is hinged to the front's top edge, so that the owner's side prints on any printer.
    """
    game = faces.game
    blank = Blank(component.trim(game.cell_mm))
    width_mm, height_mm = blank.size
    left_mm, right_mm = SCREEN_WING_SHARE * width_mm, (1 - SCREEN_WING_SHARE) * width_mm
    tip_mm = (1 - _WING_TIP_SHARE) * height_mm
    right_side = [(right_mm, 0.0), (width_mm, tip_mm), (width_mm, height_mm)]

    @cache
    def construction(flat_mm: float, folds: tuple[Line, ...]) -> LazyDrawing:
        return cache(lambda: Drawing(width_mm, flat_mm, fold_marks(folds)))

    def make(copy: Copy) -> Piece:
        back = faces.given(copy, "back", blank, "back")
        top_mm = height_mm if back else 0
        side = [(x, top_mm - y) for x, y in right_side[:0:-1] if back] + [
            (x, top_mm + y) for x, y in right_side
        ]
        folds: tuple[Line, ...] = tuple(((x, 0), (x, top_mm + height_mm)) for x in (left_mm, right_mm))
        folds += (((left_mm, top_mm), (right_mm, top_mm)),) if back else ()
        front = Face("front", Box(0, top_mm, *blank.size), faces.art(copy, "front", blank, "screen"))
        return Piece(
            copy,
            component.type,
            game.item_place(name, copy.key),
            "card",
            width_mm,
            top_mm + height_mm,
            faces=(front, Face("back", blank.box, back, 180)) if back else (front,),
            construction=construction(top_mm + height_mm, folds),
            outline=polygon([*side, *((width_mm - x, y) for x, y in reversed(side))]),
            folds=folds,
            assembly="Score the dashed lines. "
            + ("Fold it in half, print outside, and glue it shut. " if back else "")
            + "Bend both wings back from the front, so that it stands.",
        )

    return make
