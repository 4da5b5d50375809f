"""Draws a position on the board, with the art of the printed pieces."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from pnp.draw.art.game_art import GameArt
from pnp.draw.art.lettering import miniature
from pnp.draw.art.palette import INK, PAPER, SIGNAL_RED, SOFT_INK
from pnp.draw.art.sketch import fit_factor, square_at
from pnp.draw.drawing import WHITE, Drawing, Group, Mark, Shape, Stroke, Use
from pnp.draw.geometry import Box, rectangle, shift, turned_into
from pnp.draw.maps.painter import MapPainter
from pnp.draw.piece import Piece
from pnp.draw.pieces import pieces_of
from pnp.draw.pieces.flat import blank_of
from pnp.draw.scenes.board_grid import MAIN_BOARD, BoardGrid, field_marks, frame_marks, frame_mm, map_marks
from pnp.draw.scenes.counters import counter
from pnp.draw.scenes.cues import CuePainter
from pnp.draw.scenes.hex_grid import HexGrid
from pnp.draw.templates.faces import Faces
from pnp.draw.text.game_fonts import typesetter_for
from pnp.spec.maps.reading import board_map
from pnp.spec.model.boards import Board, HexBoard
from pnp.spec.model.components import Component, Flat, Standees, Tiles, Tokens
from pnp.spec.model.game import Copy, Game
from pnp.spec.model.scene import Laid, Scene, Square
from pnp.spec.model.values import Size

_LONE_COUNTER_SHARE = 0.74  # Of a square.


class SceneArtist:
    """Draws the Scenes of one game. Keep it: every scene then shares the same art, which is stored once."""

    def __init__(self, game: Game, art: GameArt) -> None:
        board = game.components[game.named(MAIN_BOARD)]
        assert isinstance(board, Board | HexBoard)
        self._game, self._art, self._board, self._setter = game, art, board, typesetter_for(game)
        self._face, self._empty_board = cache(self._draw_face), cache(self._draw_empty_board)
        self._shrunk = cache(miniature)
        self._step_mm = min(board.hexagon(game.cell_mm)) if isinstance(board, HexBoard) else game.cell_mm

    def grid(self, scene: Scene, within: Size | None = None) -> BoardGrid:
        """Where each square lies in `draw(scene, within)`."""
        if isinstance(self._board, HexBoard):
            return HexGrid.of(self._map_painter.plan, self._step_mm, within)
        first, last = scene.window or (Square(0, 0), Square(self._board.columns, self._board.rows))
        columns = range(self._board.columns)[max(0, first.column) : last.column + 1]
        rows = range(self._board.rows)[max(0, first.row) : last.row + 1]
        if within is None:
            return BoardGrid(columns, rows, self._game.cell_mm)

        def cell_inside(edge_mm: float) -> float:
            width_mm, height_mm = (length_mm - 2 * edge_mm for length_mm in within)
            return max(0.1, min(width_mm / len(columns), height_mm / len(rows)))

        return BoardGrid(columns, rows, cell_inside(frame_mm(cell_inside(frame_mm(0)))))

    def draw(self, scene: Scene, within: Size | None = None) -> Drawing:
        """Draws a position as large as fits `within`, or at true size. Its labels stay readable."""
        ground, overlay = Use(self._empty_board(self.grid(scene, within))), self.overlay(scene, within)
        return Drawing(*overlay.size, (ground, *overlay.marks))

    def overlay(self, scene: Scene, within: Size | None = None) -> Drawing:
        """What `draw` lays on the empty board."""
        grid = self.grid(scene, within)
        painter = CuePainter(self._game, grid, self._setter)
        tiles: list[Mark] = []
        crowds: dict[Square, list[Laid]] = defaultdict(list)
        badges: list[Mark] = []
        for laid in (laid for laid in scene.pieces if grid.shows(laid.square)):
            if isinstance(self._model(laid.component), Tiles):
                tiles.append(self._piece(laid, grid.tile_box(laid.square)))
                badges += self._badges(laid, grid.box(laid.square), painter)
            else:
                crowds[laid.square].append(laid)
        counters: list[Mark] = []
        for square, crowd in crowds.items():
            for laid, box in zip(crowd, self._places(crowd, grid.box(square)), strict=True):
                counters.append(self._piece(laid, box))
                badges += self._badges(laid, box, painter)
        washes = (mark for cue in scene.cues for mark in painter.wash(cue))
        overlays = (mark for cue in scene.cues for mark in painter.overlay(cue, scene.cues))
        return Drawing(*grid.whole.size, (*tiles, *washes, *counters, *overlays, *badges))

    @cached_property
    def _ground(self) -> Drawing | None:
        return self._art.ground()

    @cached_property
    def _map_painter(self) -> MapPainter:
        return MapPainter(Faces(self._game, self._art), self._game.named(MAIN_BOARD), self._step_mm)

    def _draw_empty_board(self, grid: BoardGrid) -> Drawing:
        if isinstance(grid, HexGrid):  # Each hexagon carries its own coordinates.
            rim = Shape(rectangle(grid.whole.inset(0.3)), PAPER, Stroke(INK, 0.6, join="miter"))
            hexagons = Use(self._map_painter.draw(grid.cell_mm, None), shift(*grid.field[:2]))
            return Drawing(*grid.whole.size, (rim, hexagons))
        board, factor = board_map(self._game, self._game.named(MAIN_BOARD)), grid.cell_mm / self._game.cell_mm
        into_frame = shift(*grid.box(Square(0, self._board.rows - 1))[:2])
        ground = self._ground and self._shrunk(self._ground, factor)
        if board.is_blank:
            squares = field_marks(grid, Use(ground, into_frame) if ground else None)
        else:
            over = self._art.over_terrain()
            painted = self._map_painter.draw(grid.cell_mm, ground, over and miniature(over, factor))
            squares = map_marks(grid, Use(painted, into_frame))
        return Drawing(*grid.whole.size, (*squares, *frame_marks(grid, board.grid, self._setter)))

    def _places(self, crowd: Sequence[Laid], square: Box) -> list[Box]:
        """A box for each piece on a square, in centred rows. A token alone keeps its true proportion."""
        if len(crowd) == 1:
            component = self._model(crowd[0].component)
            is_flat = isinstance(component, Flat)
            share = max(self._size(crowd[0].component)) / self._step_mm if is_flat else _LONE_COUNTER_SHARE
            return [square_at(square.centre, square.width_mm * min(max(share, 0.5), 0.94))]
        across = math.ceil(math.sqrt(len(crowd)))
        step_mm, (x_mm, y_mm) = square.width_mm * 0.96 / across, square.centre
        rows = [range(start, min(start + across, len(crowd))) for start in range(0, len(crowd), across)]
        return [
            square_at(
                (
                    x_mm + (place - (len(row) - 1) / 2) * step_mm,
                    y_mm + (down - (len(rows) - 1) / 2) * step_mm,
                ),
                step_mm * 0.95,
            )
            for down, row in enumerate(rows)
            for place in range(len(row))
        ]

    def _model(self, component: str) -> Component:
        """A component's keys, or a plain token's where the spec leaves players to bring the piece."""
        return self._game.components.get(component) or Tokens(type="tokens")

    def _size(self, component: str) -> Size:
        """The size at which a face is asked for. A standee, seen from above, is a square counter."""
        model, cell_mm = self._model(component), self._game.cell_mm
        return model.trim(cell_mm) if isinstance(model, Flat) else Size(cell_mm, cell_mm)

    def _piece(self, laid: Laid, box: Box) -> Mark:
        face = self._face(laid.component, laid.item, laid.side, laid.number)
        small = self._shrunk(face, round(fit_factor(face, box), 6))
        return Use(small, turned_into(box, small.width_mm, small.height_mm, laid.turn_deg))

    def _draw_face(self, component: str, key: str, side: str | None, number: int) -> Drawing:
        model = self._model(component)
        copy = Copy(component, key, self._game.item(component, key), side, number)
        art = None if model.template else self._art.face(copy, "front", self._size(component))
        if art and isinstance(model, Standees):
            return art()
        if isinstance(model, Standees) and (disc := counter(self._game, copy)):
            return disc
        face = art() if art else self._printed_face(copy)
        edge = blank_of(self._game, model).outline if isinstance(model, Flat) else rectangle(face.box)
        rim = Shape(edge, stroke=Stroke(SOFT_INK, face.width_mm / 110))
        return Drawing(*face.size, (Shape(edge, WHITE), Group((Use(face),), clip=edge), rim))

    @cached_property
    def _pieces(self) -> list[Piece]:
        return pieces_of(self._game, self._art)

    def _printed_face(self, copy: Copy) -> Drawing:
        """The front of the printed piece that is most like this one, or a blank if its count is 0."""
        alike = [p for p in self._pieces if (p.copy.component, p.copy.key) == (copy.component, copy.key)]
        if not alike:
            return Drawing(*self._size(copy.component), ())
        piece = max(alike, key=lambda p: (p.copy.side == copy.side, p.copy.number == copy.number))
        return piece.faces[0].art()

    def _badges(self, laid: Laid, box: Box, painter: CuePainter) -> list[Mark]:
        """A standee's number at its top left and any badge at its bottom right, where they leave it seen."""
        if box.width_mm < painter.tag_mm * 1.6:
            return []
        top_left, _, bottom_right, _ = box.inset(painter.tag_mm * 0.3).corners
        is_standee = isinstance(self._model(laid.component), Standees)
        is_numbered = is_standee and self._game.items(laid.component)[laid.item].count > 1
        return [
            *painter.tag(str(laid.number) if is_numbered else "", top_left, INK),
            *painter.tag(laid.badge, bottom_right, SIGNAL_RED, solid=True),
        ]
