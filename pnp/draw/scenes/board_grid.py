"""The squares of a board, and a map's frame with their coordinates: for the printed board and for Scenes."""

from dataclasses import dataclass

from pnp.draw.art.lettering import inscribe, stencil
from pnp.draw.art.palette import BUFF, INK, PAPER, SOFT_INK
from pnp.draw.art.sketch import joined, star_points
from pnp.draw.drawing import WHITE, Group, Mark, Shape, Stroke, ornament
from pnp.draw.geometry import Box, Outline, polygon, polyline, rectangle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.maps.grid import Grid
from pnp.spec.model.scene import Square

MAIN_BOARD = "board"
"""The component that a family's ground and Scenes belong to."""
_FRAME_PER_CELL = 8 / 30  # Six squares of 30 mm and their frame just fit across A4 and Letter.
_FRAME_LIMITS_MM = (5.0, 8.0)
_SMALLEST_LABEL_PITCH_MM = 4.0


def frame_mm(cell_mm: float) -> float:
    thinnest, thickest = _FRAME_LIMITS_MM
    return min(max(cell_mm * _FRAME_PER_CELL, thinnest), thickest)


@dataclass(frozen=True)
class BoardGrid:
    """Where some squares of a board lie in a drawing of them and their frame. North is up."""

    columns: range
    rows: range
    cell_mm: float

    @property
    def field(self) -> Box:
        """The squares, without the frame."""
        edge_mm = frame_mm(self.cell_mm)
        return Box(edge_mm, edge_mm, len(self.columns) * self.cell_mm, len(self.rows) * self.cell_mm)

    @property
    def whole(self) -> Box:
        return self.field.inset(-frame_mm(self.cell_mm))

    def shows(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows

    def box(self, square: Square) -> Box:
        across, down = square.column - self.columns[0], self.rows[-1] - square.row
        field, cell_mm = self.field, self.cell_mm
        return Box(field.x_mm + across * cell_mm, field.y_mm + down * cell_mm, cell_mm, cell_mm)

    def tile_box(self, square: Square) -> Box:
        """Around a tile that covers the square."""
        return self.box(square)

    @property
    def lines_x_mm(self) -> tuple[float, ...]:
        return tuple(self.field.x_mm + step * self.cell_mm for step in range(1, len(self.columns)))

    @property
    def lines_y_mm(self) -> tuple[float, ...]:
        return tuple(self.field.y_mm + step * self.cell_mm for step in range(1, len(self.rows)))


def field_marks(grid: BoardGrid, ground: Mark | None) -> list[Mark]:
    """The ground, cut to the squares, under the grid. With none, the squares are chequered faintly."""
    field = grid.field
    if ground is None:
        dark = (
            Square(column, row) for column in grid.columns for row in grid.rows if (column + row) % 2 == 0
        )
        ground = Shape(joined(rectangle(grid.box(square)) for square in dark), BUFF)
    uprights = (polyline(((x, field.y_mm), (x, field.bottom_mm))) for x in grid.lines_x_mm)
    levels = (polyline(((field.x_mm, y), (field.right_mm, y))) for y in grid.lines_y_mm)
    lines = joined((*uprights, *levels, rectangle(field)))
    return [
        Shape(rectangle(grid.whole), WHITE),
        Group((ground,), clip=rectangle(field)),
        Shape(lines, stroke=Stroke(SOFT_INK, min(0.3, 0.05 + grid.cell_mm / 110))),
    ]


def map_marks(grid: BoardGrid, painted: Mark) -> list[Mark]:
    """A map, which has its own grid lines, cut to the squares."""
    return [Shape(rectangle(grid.whole), WHITE), Group((painted,), clip=rectangle(grid.field))]


def frame_marks(grid: BoardGrid, names: Grid, setter: Typesetter) -> list[Mark]:
    """A neat line, a chequered scale of half squares, and the coordinates on all four sides."""
    edge_mm = frame_mm(grid.cell_mm)
    band_mm = edge_mm * 0.16
    band = joined((rectangle(grid.field), rectangle(grid.field.inset(-band_mm))))
    label_line = grid.whole.inset((edge_mm - band_mm) * 0.55)
    stars = (polygon(star_points(corner, edge_mm * 0.25, edge_mm * 0.08, 4)) for corner in label_line.corners)
    return [
        ornament(
            Shape(band, PAPER, Stroke(INK, edge_mm * 0.035, join="miter"), even_odd=True),
            Shape(_scale_bars(grid, band_mm), INK),
            Shape(
                rectangle(grid.whole.inset(edge_mm * 0.1)), stroke=Stroke(INK, edge_mm * 0.03, join="miter")
            ),
            Shape(joined(stars), INK),
        ),
        *(_coordinates(grid, names, setter, label_line) if names.coordinates != "none" else ()),
    ]


def _scale_bars(grid: BoardGrid, band_mm: float) -> Outline:
    field, half_mm = grid.field, grid.cell_mm / 2
    bars = [
        Box(x, y, half_mm, band_mm)
        for x in (field.x_mm, *grid.lines_x_mm)
        for y in (field.y_mm - band_mm, field.bottom_mm)
    ]
    bars += [
        Box(x, y, band_mm, half_mm)
        for y in (field.y_mm, *grid.lines_y_mm)
        for x in (field.x_mm - band_mm, field.right_mm)
    ]
    return joined(map(rectangle, bars))


def _coordinates(grid: BoardGrid, names: Grid, setter: Typesetter, line: Box) -> list[Mark]:
    """The letters and numbers in the frame. On very small squares, only every few are named."""
    style = stencil(frame_mm(grid.cell_mm) * 0.48, tracking_em=0)
    every = int(_SMALLEST_LABEL_PITCH_MM / grid.cell_mm) + 1
    marks: list[Mark] = []
    for column in grid.columns[::every]:
        x, _ = grid.box(Square(column, 0)).centre
        for y in (line.y_mm, line.bottom_mm):
            marks += inscribe(setter, names.column_label(column), style, (x, y - style.size_mm * 0.06))
    for row in grid.rows[::every]:
        _, y = grid.box(Square(0, row)).centre
        for x in (line.x_mm, line.right_mm):
            marks += inscribe(setter, names.row_label(row), style, (x, y))
    return marks
