"""Cards, tiles and tokens: flat, or folded over on themselves."""

from functools import cache

from pnp.draw.art.palette import INK
from pnp.draw.art.sketch import pen
from pnp.draw.drawing import Drawing
from pnp.draw.geometry import Box, shift
from pnp.draw.piece import Face, Piece, Stock
from pnp.draw.pieces.construction import Maker, fold_marks
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.draw.templates.standard_source import Kind
from pnp.spec.model.components import Flat, Tokens
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.layers import ShapeName
from pnp.spec.model.template_reads import lists_every_field
from pnp.spec.model.templates import template_name

_SHAPES: dict[str, ShapeName] = {
    "square": "rectangle",
    "rounded": "rectangle",
    "round": "oval",
    "hex": "hexagon",
}
_RADIUS_MM = 3.0
_MOUNTING = "Glue the whole sheet to opaque card, let it dry flat, then cut."


def blank_of(game: Game, component: Flat) -> Blank:
    size = component.trim(game.cell_mm)
    radius_mm = min(_RADIUS_MM, min(size) / 6) if component.radius_mm is None else component.radius_mm
    radius_mm *= component.shape == "rounded"
    return Blank(size, _SHAPES[component.shape], radius_mm, component.top == "pointy", component.ring)


def _kind(game: Game, name: str) -> Kind:
    if any(item.paths for item in game.items(name).values()):
        return "paths"
    return "card" if lists_every_field(game, name) else "counter"


def flat_pieces(faces: Faces, name: str, component: Flat) -> Maker:
    game = faces.game
    blank, kind = blank_of(game, component), _kind(game, name)
    outline = None if component.shape == "square" else blank.outline

    def make(copy: Copy) -> Piece:
        # Mounting would hide a back that the designer has drawn.
        stock: Stock = (
            "mounted" if component.type == "tiles" and not template_name(game, copy, "back") else "card"
        )
        return Piece(
            copy,
            component.type,
            game.item_place(name, copy.key),
            "paper" if component.type == "sheets" else stock,
            *blank.size,
            faces=(Face("front", blank.box, faces.art(copy, "front", blank, kind)),),
            reverse=faces.given(copy, "back", blank, "back"),
            outline=outline,
            assembly=_MOUNTING if stock == "mounted" else "",
            is_seamless=_is_seamless(faces, copy, blank, kind),
        )

    return make


def _is_seamless(faces: Faces, copy: Copy, blank: Blank, kind: Kind) -> bool:
    """Paths, and a tile's picture or template, run to the edge. The standard counter has a frame."""
    if kind != "paths" and faces.game.components[copy.component].type != "tiles":
        return False
    if template_name(faces.game, copy, "front") or "image" in map(field_key, copy.item.fields):
        return True
    is_drawn = kind == "paths" or faces.game_art.face(copy, "front", blank.size)
    return bool(is_drawn) and not faces.game_art.shows_tile_edges(copy)


def tokens(faces: Faces, name: str, component: Tokens) -> Maker:
    return (_fold_over_tokens if component.fold else flat_pieces)(faces, name, component)


def _fold_over_tokens(faces: Faces, name: str, component: Tokens) -> Maker:
    """A shaped one is folded as a rectangle and trimmed afterwards, since a curve makes no hinge."""
    game = faces.game
    blank, kind = blank_of(game, component), _kind(game, name)
    width_mm, height_mm = blank.size
    folds = (((width_mm, 0.0), (width_mm, height_mm)),)
    is_shaped = component.shape != "square"

    @cache
    def construction() -> Drawing:
        guide = pen(shift(width_mm, 0).outline(blank.outline), INK, 0.12)
        return Drawing(2 * width_mm, height_mm, (*fold_marks(folds), *([guide] if is_shaped else ())))

    def make(copy: Copy) -> Piece:
        front = Face("front", Box(width_mm, 0, *blank.size), faces.art(copy, "front", blank, kind))
        return Piece(
            copy,
            component.type,
            game.item_place(name, copy.key),
            "card",
            2 * width_mm,
            height_mm,
            faces=(front, Face("back", blank.box, faces.art(copy, "back", blank, "back"))),
            construction=construction,
            folds=folds,
            assembly="Cut out each pair in one piece, fold on the dashed line with the print outside, "
            + ("glue shut, then trim along the outline." if is_shaped else "and glue shut."),
        )

    return make
