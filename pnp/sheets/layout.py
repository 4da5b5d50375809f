"""Decides which cutouts share a sheet, and where each lies on it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.diagnostics import CheckError
from pnp.draw.geometry import Box, box_around
from pnp.draw.piece import Stock
from pnp.sheets.cutout import Cutout
from pnp.sheets.fixed_sheets import fills_a_slot, fixed_sheets
from pnp.sheets.packing import Run, SheetGrid, pack
from pnp.sheets.paper import FOOTER_MM, TOLERANCE_MM, fits, printable_area
from pnp.sheets.placement import Placement, Turnover
from pnp.sheets.registration import areas_between_marks
from pnp.sheets.sheet import Sheet
from pnp.spec.model.printing import PrintOptions
from pnp.spec.model.values import Size, size_text

_STOCKS: tuple[Stock, ...] = ("paper", "mounted", "card")  # All the plain paper first: the tray changes once.
_SHAPED_GAP_MM = 2.0  # Room for scissors between shapes that share no cut.
_FOLD_CLEARANCE_MM = 3.0
_MAX_HEADROOM_MM = 18.0


class _Room(NamedTuple):
    """The part of a sheet that fronts may use, with the fold beside it, if any."""

    area: Box
    fold: Turnover | None = None


def lay_out(cutouts: Sequence[Cutout], options: PrintOptions) -> list[Sheet]:
    """All the sheets, in printing order. Those of a fixed layout come last, as they need their own paper."""
    layout = options.fixed_layout
    in_slots = [cutout for cutout in cutouts if layout and fills_a_slot(cutout, layout)]
    others = [cutout for cutout in cutouts if not (layout and fills_a_slot(cutout, layout))]
    areas = [printable_area(options)] if options.registration == "none" else areas_between_marks(options)
    sheets = []
    for stock in _STOCKS:
        on_stock = [cutout for cutout in others if cutout.piece.stock == stock]
        if options.backs == "fold":
            halves = [_Room(area_for(options, fold), fold) for fold in both_folds(options)]
            sheets += _in_best_room([cutout for cutout in on_stock if cutout.behind], halves, options)
            on_stock = [cutout for cutout in on_stock if not cutout.behind]
        sheets += _in_best_room(on_stock, list(map(_Room, areas)), options)
    return [*sheets, *(fixed_sheets(in_slots, layout, options.bleed_mm) if layout else ())]


def area_for(options: PrintOptions, fold: Turnover | None) -> Box:
    """The printable area, or the half of it on the fronts' side of a fold."""
    area = printable_area(options)
    if fold is None:
        return area
    if fold.about_vertical:
        return area._replace(width_mm=area.width_mm / 2 - _FOLD_CLEARANCE_MM)
    return area._replace(height_mm=area.height_mm / 2 - _FOLD_CLEARANCE_MM)


def both_folds(options: PrintOptions) -> list[Turnover]:
    return [Turnover(options.paper, about_vertical) for about_vertical in (True, False)]


def squarest_fold(options: PrintOptions) -> Turnover:
    return Turnover.for_flip(options.paper, "short-edge")


def bleed_of(cutout: Cutout, options: PrintOptions) -> float:
    return options.bleed_mm if cutout.can_bleed else 0


def size_with_bleed(cutout: Cutout, options: PrintOptions) -> Size:
    return cutout.box.inset(-bleed_of(cutout, options)).size


def _in_best_room(cutouts: list[Cutout], rooms: Sequence[_Room], options: PrintOptions) -> list[Sheet]:
    """Of one or two rooms, uses the one that takes fewer sheets. What fits only the other goes there."""

    def too_large(among: list[Cutout], room: _Room) -> list[Cutout]:
        return [cutout for cutout in among if not fits(size_with_bleed(cutout, options), room.area.size)]

    squarest = max((room.area.size for room in rooms), key=min)
    _refuse_oversize(too_large(too_large(cutouts, rooms[0]), rooms[-1]), squarest, options)
    if len(rooms) == 1:
        return _packed(cutouts, options, rooms[0])
    choices = []
    for room, other in (rooms, rooms[::-1]):
        rest = too_large(cutouts, room)
        set_aside = set(map(id, rest))
        most = [cutout for cutout in cutouts if id(cutout) not in set_aside]
        choices.append(_packed(most, options, room) + _packed(rest, options, other))
    return min(choices, key=len)


def _refuse_oversize(cutouts: list[Cutout], room: Size, options: PrintOptions) -> None:
    findings = {}
    for cutout in cutouts:
        size, component = size_with_bleed(cutout, options), cutout.piece.copy.component
        if component not in findings and not fits(size, room):
            is_folded = options.backs == "fold" and cutout.behind is not None
            findings[component] = cutout.piece.place.error(
                "too-large-for-paper",
                f"a piece of `{component}` is {size_text(size)}"
                f"{' with its bleed' if size != cutout.size else ''}, and "
                f"{'half of a folded sheet' if is_folded else 'this paper'} "
                f"can print {size_text(room)}",
                "choose a larger paper, or less margin or bleed"
                + (", or add `--registration none`" if options.registration != "none" else "")
                + (", or print with `--backs long-edge`" if is_folded else ""),
                page_hint="choose a larger paper"
                + (" or two-sided backs" if is_folded else "")
                + ", or ask for less under `print` in the spec: margin, bleed or registration",
            )
    if findings:
        raise CheckError(*findings.values())


def _packed(cutouts: list[Cutout], options: PrintOptions, room: _Room) -> list[Sheet]:
    if not cutouts:
        return []
    alike: dict[Run, list[Cutout]] = {}
    for cutout in cutouts:
        run = run_of(cutout.size, bleed_of(cutout, options), options, is_boxy=cutout.is_boxy)
        alike.setdefault(run, []).append(cutout)
    runs = [run._replace(total=len(members)) for run, members in alike.items()]
    waiting = [iter(members) for members in alike.values()]
    area, fold = room
    sheets = []
    full_sheets: dict[tuple[int, bool], Size] = {}
    for grids in pack(runs, area.size, holds_footer=options.registration == "none"):
        bounds = box_around(c for grid in grids for c in grid.box.inset(-runs[grid.run].bleed_mm).corners)
        extent = bounds.size
        if len({(grid.run, grid.is_turned) for grid in grids}) == 1:
            # A deck's last sheet keeps the grid of the others, so that they can be cut as a stack.
            full = full_sheets.setdefault((grids[0].run, grids[0].is_turned), extent)
            extent = Size(*map(max, full, extent))
        moved = [grid.moved(*_origin(extent, area, fold)) for grid in grids]
        placed = (_placements(grid, moved, waiting[grid.run], runs[grid.run].bleed_mm) for grid in moved)
        sheets.append(Sheet(tuple(map(tuple, placed)), fold, area))
    return sorted(sheets, key=lambda sheet: min((p.cutout.id, p.cutout.part) for p in sheet.fronts))


def run_of(size: Size, bleed_mm: float, options: PrintOptions, *, is_boxy: bool = True) -> Run:
    gap_mm = 2 * bleed_mm if options.gap_mm is None else options.gap_mm
    return Run(size, 0, gap_mm, 0 if is_boxy else _SHAPED_GAP_MM, bleed_mm)


def _origin(extent: Size, area: Box, fold: Turnover | None) -> tuple[float, float]:
    """Centred, but out of the footer's way, near the top of a part-filled sheet, and close to a fold."""
    spare_x_mm, spare_y_mm = area.width_mm - extent.width_mm, area.height_mm - extent.height_mm
    x_mm, y_mm = spare_x_mm / 2, min(spare_y_mm / 2, _MAX_HEADROOM_MM)
    if fold:
        x_mm, y_mm = (spare_x_mm, y_mm) if fold.about_vertical else (x_mm, spare_y_mm)
    if spare_y_mm + TOLERANCE_MM >= FOOTER_MM:
        y_mm = y_mm if fold and not fold.about_vertical else min(y_mm, spare_y_mm - FOOTER_MM)
    elif spare_x_mm + TOLERANCE_MM >= FOOTER_MM and not (fold and fold.about_vertical):
        x_mm = min(x_mm, spare_x_mm - FOOTER_MM)
    return area.x_mm + x_mm, area.y_mm + y_mm


def _placements(
    grid: SheetGrid, on_sheet: list[SheetGrid], cutouts: Iterator[Cutout], bleed_mm: float
) -> Iterator[Placement]:
    """Where the gap is narrower than two bleeds, each neighbour gets half of it."""
    inner_mm = min(bleed_mm, grid.gap_mm / 2)

    def touches(upper: SheetGrid, lower: SheetGrid) -> bool:
        return abs(lower.first.y_mm - upper.box.bottom_mm - grid.gap_mm) < TOLERANCE_MM

    kin = [other for other in on_sheet if other.run == grid.run and other.first.x_mm == grid.first.x_mm]
    has_above = any(touches(other, grid) for other in kin)
    columns_below = max((other.columns for other in kin if touches(grid, other)), default=0)
    for row in range(grid.rows):
        for column in range(grid.columns):
            box = bleed_box = grid.cell(column, row)
            if bleed_mm:
                left, top, right, bottom = (
                    inner_mm if has_neighbour else bleed_mm
                    for has_neighbour in (
                        column > 0,
                        row > 0 or has_above,
                        column < grid.columns - 1,
                        row < grid.rows - 1 or column < columns_below,
                    )
                )
                corners = (box.x_mm - left, box.y_mm - top), (box.right_mm + right, box.bottom_mm + bottom)
                bleed_box = box_around(corners)
            yield Placement(next(cutouts), box, 90 if grid.is_turned else 0, bleed_box)
