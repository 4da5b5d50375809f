"""Boards: of squares, of hexagons, and of one picture."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import product

from pnp.draw.art.palette import INK, PAPER, SOFT_INK, veil
from pnp.draw.art.sketch import joined, pen
from pnp.draw.drawing import Drawing, Mark, Shape, Use
from pnp.draw.geometry import Box, box_around, hexagon_corners, polygon, rectangle, shift
from pnp.draw.piece import Face, LazyDrawing, Piece
from pnp.draw.pieces.construction import SMALL_PRINT, Maker
from pnp.draw.scenes.board_grid import MAIN_BOARD, BoardGrid, field_marks, frame_marks
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.boards import Board, HexBoard, PictureBoard
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.scene import Square
from pnp.spec.model.templates import STANDARD, template_name
from pnp.spec.model.values import Size

_BORDER_MM = 6.0
_SPLIT_STEP_MM = 5
_SMALLEST_LABELLED_MM = 12


def square_board(faces: Faces, name: str, component: Board) -> Maker:
    """The designer's picture or template takes the place of the family's ground."""
    grid = BoardGrid(range(component.columns), range(component.rows), faces.game.cell_mm)
    field, whole = Blank(grid.field.size), Blank(grid.whole.size)

    def framed(draw_ground: Callable[[], Drawing | None]) -> Drawing:
        ground = draw_ground()
        squares = field_marks(grid, Use(ground, shift(*grid.field[:2])) if ground else None)
        frame = frame_marks(grid, faces.content.typesetter)
        return Drawing(*whole.size, (*squares, *frame), ground.findings if ground else ())

    def ground_of(copy: Copy) -> Callable[[], Drawing | None]:
        image = component.image or Fields(faces.game, copy)["image"]
        if template := template_name(faces.game, copy, "front") or (image and STANDARD):
            return faces.printed(copy, template, field, "picture")
        return faces.game_art.ground if name == MAIN_BOARD else lambda: None

    def make(copy: Copy) -> Piece:
        piece = _board(faces, copy, whole, cache(partial(framed, ground_of(copy))))
        return replace(piece, splits_x_mm=grid.lines_x_mm, splits_y_mm=grid.lines_y_mm)

    return make


def picture_board(faces: Faces, name: str, component: PictureBoard) -> Maker:
    blank = Blank(component.trim(faces.game.cell_mm))
    return lambda copy: _board(faces, copy, blank, faces.art(copy, "front", blank, "picture"))


def hex_board(faces: Faces, name: str, component: HexBoard) -> Maker:
    cells = _hex_cells(faces.game, component)
    around = box_around(corner for box in cells.values() for corner in box.corners)
    blank = Blank(Size(around.right_mm + _BORDER_MM, around.bottom_mm + _BORDER_MM))

    @cache
    def over(ground: LazyDrawing) -> LazyDrawing:
        def draw() -> Drawing:
            frame = pen(rectangle(blank.box.inset(_BORDER_MM / 2)), INK, 0.5)
            grid = _hex_grid(cells, component, faces.content.typesetter)
            return Drawing(*blank.size, (Use(ground()), frame, *grid), ground().findings)

        return cache(draw)

    return lambda copy: _board(faces, copy, blank, over(faces.art(copy, "front", blank, "picture")))


def _hex_cells(game: Game, component: HexBoard) -> dict[Square, Box]:
    """Named as squares are, from the bottom left. Every second column, or row, is set half a step on."""
    width_mm, height_mm = component.hexagon(game.cell_mm)
    cells = {}
    for column, down in product(range(component.columns), range(component.rows)):
        is_flat = component.top == "flat"
        x, y = (0.75 * column, down + column % 2 / 2) if is_flat else (column + down % 2 / 2, 0.75 * down)
        corner = (_BORDER_MM + x * width_mm, _BORDER_MM + y * height_mm)
        cells[Square(column, component.rows - 1 - down)] = Box(*corner, width_mm, height_mm)
    return cells


def _hex_grid(cells: dict[Square, Box], component: HexBoard, typesetter: Typesetter) -> list[Mark]:
    outline = joined(polygon(hexagon_corners(box, component.top == "pointy")) for box in cells.values())
    has_own_image = any("image" in map(field_key, item.fields) for item in component.items.values())
    is_over_art = bool(component.image or component.template or has_own_image)
    marks: list[Mark] = [pen(outline, PAPER, 0.7) if is_over_art else Shape(outline, PAPER)]
    marks.append(pen(outline, SOFT_INK, 0.3))
    for square, box in cells.items():
        if component.coordinates != "none" and min(box.size) >= _SMALLEST_LABELLED_MM:
            drop = 0.08 if component.top == "flat" else 0.17
            at = (box.centre[0], box.y_mm + drop * box.height_mm + 1)
            label = typesetter.label(str(square), SMALL_PRINT, at, "middle")
            marks += [Shape(rectangle(label.box.inset(-0.3), 1), veil(PAPER, 0.8))] * is_over_art
            marks += label.marks
    return marks


def _board(faces: Faces, copy: Copy, blank: Blank, art: LazyDrawing) -> Piece:
    splits_x_mm, splits_y_mm = (
        tuple(range(_SPLIT_STEP_MM, math.ceil(mm), _SPLIT_STEP_MM)) for mm in blank.size
    )
    return Piece(
        copy,
        "board",
        faces.game.place("components", copy.component),
        "card",
        *blank.size,
        faces=(Face("front", blank.box, art),),
        reverse=faces.given(copy, "back", blank, "back"),
        splits_x_mm=splits_x_mm,
        splits_y_mm=splits_y_mm,
    )
