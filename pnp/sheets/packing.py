"""Packs rectangles onto few sheets, in grids that straight cuts across the paper can part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, get_args

from pnp.draw.geometry import Box, box_around
from pnp.sheets.paper import TOLERANCE_MM, beside_footer, fits, turned
from pnp.spec.model.values import Size

_ROOMY_MM = 7.0  # Between grids: room for the cut marks of both.
_TIGHT_MM = 3.0
_SPACINGS_MM = ((_ROOMY_MM, _ROOMY_MM), (_ROOMY_MM, 0), (_TIGHT_MM, 0))
_SMALL_MM = 50.0
_OPEN_SHEETS = 40  # These two keep the work in proportion for a game of very many sizes.
_MAX_RUNS_TO_TURN = 16

_Turning = Literal["upright", "lowest", "turned"]
_TURNINGS: tuple[_Turning, ...] = get_args(_Turning)


class Run(NamedTuple):
    """Rectangles of one size, which stay in order. `spare_gap_mm` is used unless it costs a sheet."""

    size: Size
    total: int
    gap_mm: float = 0
    spare_gap_mm: float = 0
    bleed_mm: float = 0

    @property
    def size_with_bleed(self) -> Size:
        return Size(self.size.width_mm + 2 * self.bleed_mm, self.size.height_mm + 2 * self.bleed_mm)


class SheetGrid(NamedTuple):
    """Full rows of a run's next rectangles. `first` is the box of the top left one."""

    run: int
    first: Box
    columns: int
    rows: int
    gap_mm: float
    is_turned: bool

    def cell(self, column: int, row: int) -> Box:
        x_mm, y_mm, width_mm, height_mm = self.first
        x_mm += column * (width_mm + self.gap_mm)
        return Box(x_mm, y_mm + row * (height_mm + self.gap_mm), width_mm, height_mm)

    def moved(self, x_mm: float, y_mm: float) -> "SheetGrid":
        return self._replace(first=Box(self.first.x_mm + x_mm, self.first.y_mm + y_mm, *self.first.size))

    @property
    def box(self) -> Box:
        last = self.cell(self.columns - 1, self.rows - 1)
        return box_around([self.first[:2], (last.right_mm, last.bottom_mm)])


class _Plan(NamedTuple):
    """`border_mm` is kept free of small pieces, for their cut marks. Cards keep their usual grid."""

    spacing_mm: float
    border_mm: float
    room: Size
    sharing: Literal["none", "in-order", "largest-first", "unbroken"]
    turning: _Turning


@dataclass
class _Sheet:
    free: list[Box]
    has_footer: bool
    groups: int = 0
    grids: list[SheetGrid] = field(default_factory=list)


def pack(runs: Sequence[Run], room: Size, *, holds_footer: bool = True) -> list[list[SheetGrid]]:
    """The grids of each sheet, measured from the top left of `room`. Every run must fit in it.

    Several simple plans are tried. Of those that take the fewest sheets, the easiest to cut wins.
    """
    return list(map(list, _best_packing(tuple(runs), room, holds_footer)))


@lru_cache(maxsize=8)  # Most edits in the studio change no size and no count.
def _best_packing(runs: tuple[Run, ...], room: Size, holds_footer: bool) -> list[list[SheetGrid]]:
    inner_rooms = beside_footer(room) if holds_footer else (room,)
    packings = ((_pack(runs, room, plan), plan) for plan in _plans(runs, inner_rooms))
    return [sheet.grids for sheet in min(packings, key=lambda pair: _cost(*pair))[0]]


def _cost(sheets: list[_Sheet], plan: _Plan) -> tuple[float, ...]:
    without_footer = sum(not sheet.has_footer for sheet in sheets)
    groups = sum(sheet.groups for sheet in sheets)
    turned_grids = sum(grid.is_turned for sheet in sheets for grid in sheet.grids)
    return without_footer, len(sheets), -plan.spacing_mm, -plan.border_mm, groups, turned_grids


def _plans(runs: Sequence[Run], inner_rooms: Sequence[Size]) -> Iterator[_Plan]:
    has_small = any(max(run.size) < _SMALL_MM for run in runs)
    for (spacing_mm, border_mm), inner in product(_SPACINGS_MM[not has_small :], inner_rooms):
        if border_mm and min(inner) < _SMALL_MM + border_mm:  # It could leave no room for a small piece.
            continue
        yield _Plan(spacing_mm, border_mm, inner, "none", "upright")
        if len(runs) > 1:
            for turning in _TURNINGS if len(runs) <= _MAX_RUNS_TO_TURN else _TURNINGS[:1]:
                for sharing in ("in-order", "unbroken", "largest-first"):
                    yield _Plan(spacing_mm, border_mm, inner, sharing, turning)


def _pack(runs: Sequence[Run], whole_room: Size, plan: _Plan) -> list[_Sheet]:
    sheets: list[_Sheet] = []
    order = list(enumerate(runs))
    if plan.sharing in ("largest-first", "unbroken"):
        order.sort(key=lambda pair: -pair[1].size.width_mm * pair[1].size.height_mm)
    for number, run in order:
        has_footer = fits(run.size_with_bleed, plan.room)
        left, at = run.total, len(sheets) if plan.sharing == "none" else max(0, len(sheets) - _OPEN_SHEETS)
        while left:
            if at == len(sheets):
                sheets.append(_Sheet([Box(0, 0, *(plan.room if has_footer else whole_room))], has_footer))
            placed = _fill(sheets[at], number, run._replace(total=left), plan)
            assert placed or sheets[at].grids, "every run fits an empty sheet"
            left -= placed
            at += not placed
    return sheets


def _fill(sheet: _Sheet, number: int, run: Run, plan: _Plan) -> int:
    """Puts as many as it can in the smallest free space that holds any, and says how many."""
    least_mm = min(run.size) - TOLERANCE_MM
    spaces = [box for box in sheet.free if box.width_mm >= least_mm <= box.height_mm]
    for space in sorted(spaces, key=lambda box: box.width_mm * box.height_mm):
        if grid := _best_grid(space, number, run, plan):
            if plan.sharing == "unbroken" and sheet.grids and grid.columns * grid.rows < run.total:
                continue
            grids = _rows_for(grid, run.total)
            sheet.grids += grids
            sheet.groups += 1
            sheet.free.remove(space)
            sheet.free += _left_over(space, grids, run.bleed_mm + plan.spacing_mm)
            return min(run.total, grid.columns * grid.rows)
    return 0


def _best_grid(space: Box, number: int, run: Run, plan: _Plan) -> SheetGrid | None:
    gap_mm = run.gap_mm if plan.spacing_mm == _TIGHT_MM else max(run.gap_mm, run.spare_gap_mm)
    x_mm, y_mm, width_mm, height_mm = space.inset(run.bleed_mm)
    if plan.border_mm and max(run.size) + 2 * run.bleed_mm < _SMALL_MM:
        width_mm = min(width_mm, plan.room.width_mm - plan.border_mm - run.bleed_mm - x_mm)
        height_mm = min(height_mm, plan.room.height_mm - plan.border_mm - run.bleed_mm - y_mm)
    grids = []
    for is_turned, size in ((False, run.size), (True, turned(run.size))):
        columns = int((width_mm + gap_mm + TOLERANCE_MM) / (size.width_mm + gap_mm))
        rows = int((height_mm + gap_mm + TOLERANCE_MM) / (size.height_mm + gap_mm))
        if columns > 0 and rows > 0:
            grids.append(SheetGrid(number, Box(x_mm, y_mm, *size), columns, rows, gap_mm, is_turned))

    def merit(grid: SheetGrid) -> tuple[int, float]:
        held = min(run.total, grid.columns * grid.rows)
        if plan.turning == "lowest":
            return held, -held // grid.columns * grid.first.height_mm
        return held, plan.turning == "turned" and grid.is_turned and run.size != turned(run.size)

    return max(grids, key=merit, default=None)


def _rows_for(grid: SheetGrid, total: int) -> list[SheetGrid]:
    """The full rows, and under them the part-filled one."""
    rows, rest = divmod(min(total, grid.columns * grid.rows), grid.columns)
    grids = [grid._replace(rows=rows), grid._replace(first=grid.cell(0, rows), columns=rest, rows=1)]
    return [grid for grid in grids if grid.rows and grid.columns]


def _left_over(space: Box, grids: list[SheetGrid], clearance_mm: float) -> list[Box]:
    """The spaces beside and below. The first cut runs the way that leaves the larger one."""
    right_mm, bottom_mm = grids[0].box.right_mm + clearance_mm, grids[-1].box.bottom_mm + clearance_mm
    beside = Box(right_mm, space.y_mm, space.right_mm - right_mm, space.height_mm)
    below = Box(space.x_mm, bottom_mm, space.width_mm, space.bottom_mm - bottom_mm)
    used = grids[-1].box.bottom_mm - space.y_mm, grids[0].box.right_mm - space.x_mm
    if beside.width_mm * beside.height_mm > below.width_mm * below.height_mm:
        spaces = [beside, below._replace(width_mm=used[1])]
    else:
        spaces = [beside._replace(height_mm=used[0]), below]
    if len(grids) > 1:
        x_mm, y_mm = grids[1].box.right_mm + clearance_mm, grids[0].box.bottom_mm + clearance_mm
        spaces.append(Box(x_mm, y_mm, grids[0].box.right_mm - x_mm, grids[1].box.bottom_mm - y_mm))
    return [box for box in spaces if min(box.width_mm, box.height_mm) > 0]
