"""Boards: of squares, of hexagons, and of one picture."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product

from pnp.draw.art.game_art import GameArt
from pnp.draw.art.palette import INK, PAPER, SOFT_INK, veil
from pnp.draw.art.sketch import joined, pen
from pnp.draw.drawing import WHITE, Drawing, Mark, Shape, Stroke, Use
from pnp.draw.geometry import Box, Point, box_around, hexagon_corners, polygon, rectangle, scale, shift
from pnp.draw.maps.legend import Legend, legend_splits_mm
from pnp.draw.maps.painter import MapPainter
from pnp.draw.maps.plan import STEP, Plan
from pnp.draw.piece import Face, LazyDrawing, Piece
from pnp.draw.pieces.construction import SMALL_PRINT, Maker
from pnp.draw.scenes.board_grid import MAIN_BOARD, BoardGrid, field_marks, frame_marks, frame_mm, map_marks
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.shapes import Blank
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.maps.grid import Grid
from pnp.spec.maps.reading import board_map
from pnp.spec.model.boards import Board, HexBoard, PictureBoard
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.scene import Square
from pnp.spec.model.templates import STANDARD, template_name
from pnp.spec.model.values import Size

_BORDER_MM = 6.0
_SPLIT_STEP_MM = 5
_WIDEST_SPLIT_GAP_MM = 40
_SMALLEST_LABELLED_MM = 12


def square_board(faces: Faces, name: str, component: Board) -> Maker:
    """Makes a board of squares. The designer's picture or template takes the place of the family's ground."""
    game, board = faces.game, board_map(faces.game, name)
    grid = BoardGrid(range(component.columns), range(component.rows), game.cell_mm)
    painter = None if board.is_blank else MapPainter(faces, name, game.cell_mm)
    field, into_frame = Blank(grid.field.size), shift(*grid.field[:2])

    def framed(draw_ground: Callable[[], Drawing | None], draw_over: Callable[[], Drawing | None]) -> Drawing:
        ground = draw_ground()
        if painter:
            ground = painter.draw(game.cell_mm, ground, draw_over())
            squares = map_marks(grid, Use(ground, into_frame))
        else:
            squares = field_marks(grid, Use(ground, into_frame) if ground else None)
        frame = frame_marks(grid, board.grid, faces.content.typesetter)
        return Drawing(*grid.whole.size, (*squares, *frame), ground.findings if ground else ())

    def make(copy: Copy) -> Piece:
        art = faces.game_art if name == game.named(MAIN_BOARD) else GameArt(game)
        if template := template_name(game, copy, "front") or (_has_image(game, copy, component) and STANDARD):
            draw = partial(framed, faces.printed(copy, template, field, "picture"), lambda: None)
        else:
            draw = partial(framed, art.ground, art.over_terrain)
        piece = _board(
            faces, copy, *_with_legend(painter, name, component, Blank(grid.whole.size), cache(draw))
        )
        splits_y_mm = (*grid.lines_y_mm, *legend_splits_mm(grid.whole.height_mm, piece.height_mm))
        return replace(piece, splits_x_mm=grid.lines_x_mm, splits_y_mm=splits_y_mm)

    return make


def _has_image(game: Game, copy: Copy, component: Board | HexBoard) -> bool:
    return bool(component.image or Fields(game, copy)["image"])


def _with_legend(
    painter: MapPainter | None, name: str, component: Board | HexBoard, blank: Blank, art: LazyDrawing
) -> tuple[Blank, LazyDrawing]:
    legend = Legend(painter, name, blank.size.width_mm) if painter and component.legend else None
    if not legend or not legend.box.height_mm:
        return blank, art
    whole = Blank(Size(blank.size.width_mm, blank.size.height_mm + legend.box.height_mm))

    def draw() -> Drawing:
        key = legend.draw()
        marks = (Shape(rectangle(whole.box), WHITE), Use(art()), Use(key, shift(0, blank.size.height_mm)))
        return Drawing(*whole.size, marks, (*art().findings, *key.findings))

    return whole, cache(draw)


def picture_board(faces: Faces, name: str, component: PictureBoard) -> Maker:
    blank = Blank(component.trim(faces.game.cell_mm))
    return lambda copy: _board(faces, copy, blank, faces.art(copy, "front", blank, "picture"))


def hex_board(faces: Faces, name: str, component: HexBoard) -> Maker:
    if not (board := board_map(faces.game, name)).is_blank:
        return _hex_map(faces, name, component)
    cells = _hex_cells(faces.game, component)
    around = box_around(corner for box in cells.values() for corner in box.corners)
    blank = Blank(Size(around.right_mm + _BORDER_MM, around.bottom_mm + _BORDER_MM))

    @cache
    def over(ground: LazyDrawing) -> LazyDrawing:
        def draw() -> Drawing:
            frame = pen(rectangle(blank.box.inset(_BORDER_MM / 2)), INK, 0.5)
            grid = _hex_grid(cells, component, board.grid, faces.content.typesetter)
            return Drawing(*blank.size, (Use(ground()), frame, *grid), ground().findings)

        return cache(draw)

    return lambda copy: _board(faces, copy, blank, over(faces.art(copy, "front", blank, "picture")))


def _hex_map(faces: Faces, name: str, component: HexBoard) -> Maker:
    step_mm = min(component.hexagon(faces.game.cell_mm))
    painter = MapPainter(faces, name, step_mm)
    blank = Blank(scale(step_mm / STEP).box(painter.plan.field).inset(-_BORDER_MM).size)

    def framed(draw_ground: LazyDrawing | None) -> Drawing:
        # The designer's picture covers the border too, as it does on a blank grid.
        ground = draw_ground() if draw_ground else None
        under = ground and Drawing(
            *blank.size, (Use(ground, shift(-_BORDER_MM, -_BORDER_MM)),), ground.findings
        )
        painted = painter.draw(step_mm, under)
        marks = (
            Use(ground) if ground else Shape(rectangle(blank.box), WHITE),
            pen(rectangle(blank.box.inset(1)), INK, 0.25),
            Shape(rectangle(blank.box.inset(2.2)), None if ground else PAPER, Stroke(INK, 0.7, join="miter")),
            Use(painted, shift(_BORDER_MM, _BORDER_MM)),
        )
        return Drawing(*blank.size, marks, painted.findings)

    def make(copy: Copy) -> Piece:
        has_art = template_name(faces.game, copy, "front") or _has_image(faces.game, copy, component)
        draw = cache(partial(framed, faces.art(copy, "front", blank, "picture") if has_art else None))
        piece = _board(faces, copy, *_with_legend(painter, name, component, blank, draw))
        names = zip(square_centres_mm(faces.game, name), painter.board.squares.values(), strict=True)
        named = [centre for centre, square in names if square.text]
        return replace(
            piece,
            splits_x_mm=_clear_of(piece.splits_x_mm, {x for x, _ in named}, step_mm / 2),
            splits_y_mm=_clear_of(piece.splits_y_mm, {y for _, y in named}, step_mm / 2),
        )

    return make


def _clear_of(splits_mm: tuple[float, ...], names_mm: set[float], reach_mm: float) -> tuple[float, ...]:
    """The places to part a map that do not run through a name, unless that leaves too little choice."""
    clear = [at for at in splits_mm if all(abs(at - name) >= reach_mm for name in names_mm)]
    gaps = (end - start for start, end in pairwise((0, *clear, *splits_mm[-1:])))
    return tuple(clear) if max(gaps, default=0) <= _WIDEST_SPLIT_GAP_MM else splits_mm


def square_centres_mm(game: Game, name: str) -> list[Point]:
    """Where on a printed board of squares or hexagons each square lies."""
    component, plan = game.components[name], Plan(board_map(game, name))
    if isinstance(component, HexBoard):
        step_mm, edge_mm = min(component.hexagon(game.cell_mm)), _BORDER_MM
    else:
        step_mm, edge_mm = game.cell_mm, frame_mm(game.cell_mm)
    onto = scale(step_mm / STEP).then(shift(edge_mm, edge_mm))
    return [onto.point(plan.centre(square)) for square in plan.board.squares]


def _hex_cells(game: Game, component: HexBoard) -> dict[Square, Box]:
    """The box of each hexagon of a blank board. Every second column, or row, is set half a step on."""
    width_mm, height_mm = component.hexagon(game.cell_mm)
    cells = {}
    for column, down in product(range(component.columns), range(component.rows)):
        is_flat = component.top == "flat"
        x, y = (0.75 * column, down + column % 2 / 2) if is_flat else (column + down % 2 / 2, 0.75 * down)
        corner = (_BORDER_MM + x * width_mm, _BORDER_MM + y * height_mm)
        cells[Square(column, component.rows - 1 - down)] = Box(*corner, width_mm, height_mm)
    return cells


def _hex_grid(
    cells: dict[Square, Box], component: HexBoard, names: Grid, typesetter: Typesetter
) -> list[Mark]:
    outline = joined(polygon(hexagon_corners(box, component.top == "pointy")) for box in cells.values())
    has_own_image = any("image" in map(field_key, item.fields) for item in component.items.values())
    is_over_art = bool(component.image or component.template or has_own_image)
    marks: list[Mark] = [pen(outline, PAPER, 0.7) if is_over_art else Shape(outline, PAPER)]
    marks.append(pen(outline, SOFT_INK, 0.3))
    for square, box in cells.items():
        if component.coordinates != "none" and min(box.size) >= _SMALLEST_LABELLED_MM:
            drop = 0.08 if component.top == "flat" else 0.17
            at = (box.centre[0], box.y_mm + drop * box.height_mm + 1)
            label = typesetter.label(names.name(square), SMALL_PRINT, at, "middle")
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
