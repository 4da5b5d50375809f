"""Puts pieces in the slots of a label sheet or a cutting die, which lie where the maker put them."""

from collections.abc import Iterator, Sequence

from pnp.draw.geometry import Box, box_around
from pnp.sheets.cutout import Cutout
from pnp.sheets.paper import turned
from pnp.sheets.placement import Placement
from pnp.sheets.sheet import Sheet
from pnp.spec.model.sheet_layout import SheetLayout
from pnp.spec.model.values import Size

_MAX_SHORTFALL_MM = 1.0  # Lets a 63 x 88 mm card lie in a poker card's slot.
_MAX_EXCESS_MM = 0.15  # For a size that was rounded from inches.


def grid_box(layout: SheetLayout) -> Box:
    (width_mm, height_mm), paper = layout.extent_mm, layout.paper
    x_mm = (paper.width_mm - width_mm) / 2 if layout.left_mm is None else layout.left_mm
    y_mm = (paper.height_mm - height_mm) / 2 if layout.top_mm is None else layout.top_mm
    return Box(x_mm, y_mm, width_mm, height_mm)


def turn_to_fit_deg(size: Size, layout: SheetLayout) -> int | None:
    """How a piece of this size is turned to fill a slot, or None if it does not."""
    for turn_deg, sides in ((0, size), (90, turned(size))):
        spares_mm = (slot_mm - mm for slot_mm, mm in zip(layout.size, sides, strict=True))
        if all(-_MAX_EXCESS_MM <= spare_mm <= _MAX_SHORTFALL_MM for spare_mm in spares_mm):
            return turn_deg
    return None


def fills_a_slot(cutout: Cutout, layout: SheetLayout) -> bool:
    return cutout.can_bleed and turn_to_fit_deg(cutout.size, layout) is not None


def fixed_sheets(cutouts: Sequence[Cutout], layout: SheetLayout, bleed_mm: float) -> Iterator[Sheet]:
    """Fills the slots row by row. Every cutout must fill one."""
    slots = list(_slots(layout, bleed_mm))
    for start in range(0, len(cutouts), len(slots)):
        on_sheet = zip(cutouts[start : start + len(slots)], slots, strict=False)
        placed = tuple(_centred(cutout, layout, *slot) for cutout, slot in on_sheet)
        in_full_rows = len(placed) - len(placed) % layout.columns
        grids = tuple(grid for grid in (placed[:in_full_rows], placed[in_full_rows:]) if grid)
        yield Sheet(grids, reserved=box_around(corner for _, box in slots for corner in box.corners))


def _slots(layout: SheetLayout, bleed_mm: float) -> Iterator[tuple[Box, Box]]:
    """Each slot, and how far its bleed may run: halfway to a neighbour, whether or not that is in use."""
    x_mm, y_mm = grid_box(layout)[:2]
    across = _spans(x_mm, layout.columns, layout.size.width_mm, layout.column_gap_mm, bleed_mm)
    down = _spans(y_mm, layout.rows, layout.size.height_mm, layout.row_gap_mm, bleed_mm)
    for top_mm, bleed_top_mm, bleed_bottom_mm in down:
        for left_mm, bleed_left_mm, bleed_right_mm in across:
            bleed_box = box_around([(bleed_left_mm, bleed_top_mm), (bleed_right_mm, bleed_bottom_mm)])
            yield Box(left_mm, top_mm, *layout.size), bleed_box


def _spans(
    first_mm: float, total: int, length_mm: float, gap_mm: float, bleed_mm: float
) -> list[tuple[float, float, float]]:
    """Along one side: where each slot starts, and where its bleed starts and ends."""
    inner_mm, spans = min(bleed_mm, gap_mm / 2), []
    for index in range(total):
        start_mm = first_mm + index * (length_mm + gap_mm)
        before_mm, after_mm = (bleed_mm if index == end else inner_mm for end in (0, total - 1))
        spans.append((start_mm, start_mm - before_mm, start_mm + length_mm + after_mm))
    return spans


def _centred(cutout: Cutout, layout: SheetLayout, slot: Box, bleed_box: Box) -> Placement:
    turn_deg = turn_to_fit_deg(cutout.size, layout) or 0
    (x_mm, y_mm), size = slot.centre, turned(cutout.size) if turn_deg else cutout.size
    box = Box(x_mm - size.width_mm / 2, y_mm - size.height_mm / 2, *size)
    return Placement(cutout, box, turn_deg, bleed_box)
