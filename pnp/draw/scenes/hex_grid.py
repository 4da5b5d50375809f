"""Where the hexagons of a board lie in a Scene."""

from dataclasses import dataclass
from typing import Self

from pnp.draw.art.sketch import square_at
from pnp.draw.geometry import Box, scale, shift
from pnp.draw.maps.plan import STEP, Plan
from pnp.draw.scenes.board_grid import BoardGrid, frame_mm
from pnp.spec.model.scene import Square
from pnp.spec.model.values import Size

_ROOM_SHARE = 0.78  # Of a step. A square this wide barely crosses a hexagon's edges.


@dataclass(frozen=True)
class HexGrid(BoardGrid):
    """The whole board. `cell_mm` is from the middle of one hexagon to the next."""

    plan: Plan

    @classmethod
    def of(cls, plan: Plan, step_mm: float, within: Size | None) -> Self:
        """As large as fits `within`, or else with this step."""

        def step_inside(room: Size, edge_mm: float) -> float:
            lengths = zip(room, plan.field.size, strict=True)
            return max(0.1, STEP * min((room_mm - 2 * edge_mm) / span for room_mm, span in lengths))

        if within:
            step_mm = step_inside(within, frame_mm(step_inside(within, frame_mm(0))))
        return cls(range(plan.grid.columns), range(plan.grid.rows), step_mm, plan)

    def _in_frame(self, box: Box) -> Box:
        edge_mm = frame_mm(self.cell_mm)
        return scale(self.cell_mm / STEP).then(shift(edge_mm, edge_mm)).box(box)

    @property
    def field(self) -> Box:
        return self._in_frame(self.plan.field)

    def tile_box(self, square: Square) -> Box:
        return self._in_frame(shift(*self.plan.centre(square)).box(self.plan.cell))

    def box(self, square: Square) -> Box:
        """The room for counters and cues."""
        return square_at(self.tile_box(square).centre, self.cell_mm * _ROOM_SHARE)
