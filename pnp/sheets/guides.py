"""What shows where to cut and fold, and the safe zone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from pnp.draw.drawing import BLACK, WHITE, Mark, Shape, Stroke
from pnp.draw.geometry import Box, Line, Outline, Point, box_around, polyline, rectangle, stretched, strokes
from pnp.sheets.paper import FOOTER_MM, TOLERANCE_MM
from pnp.sheets.placement import Placement, Turnover
from pnp.sheets.sheet import Sheet
from pnp.spec.model.printing import Guides, Ink
from pnp.spec.model.values import MM_PER_INCH, Colour

SAFE_ZONE_MM = MM_PER_INCH / 8
MARK_LINE = Stroke(BLACK, 0.12)
_CUT_LINE = Stroke(Colour(70, 70, 70), 0.12)
_PALE_LINE = Stroke(WHITE, 3 * MARK_LINE.width_mm)  # Under a dark one, so that it shows on dark art.
_FOLD_LINE = Stroke(Colour(70, 70, 70), 0.15, dash_mm=(2, 1.5))
_SAFE_LINE = Stroke(Colour(230, 0, 126), 0.15, dash_mm=(1, 1))
_MARK_MM = 4.0
_SHORTEST_MARK_MM = 1.0
_MARK_OFFSET_MM = 0.7
_MARK_CLEARANCE_MM = 1.2  # More than the offset, so that a mark is seen to belong to the nearer grid.
_CROSS_ARM_MM = 1.2


def cut_guides(sheet: Sheet, guides: Guides, area: Box, obstacles: Sequence[Box]) -> Iterator[Mark]:
    """Draws a sheet's cut marks and lines. Marks stay within `area`, and off the pieces and `obstacles`."""
    is_whole_page = len(sheet.fronts) == 1 and sheet.fronts[0].cutout.piece.stock == "paper"
    if guides == "none" or (guides == "marks" and is_whole_page and not sheet.fold):
        return
    inked = [box_around(c for p in (grid[0], grid[-1]) for c in p.bleed_box.corners) for grid in sheet.grids]
    boxy = tuple(
        (tuple(p.box for p in grid), bounds)
        for grid, bounds in zip(sheet.grids, inked, strict=True)
        if grid[0].cutout.is_boxy
    )
    yield from _stroked(_marks_around(boxy, area, (*inked, *obstacles)), MARK_LINE)
    hemmed_in = (p for p in sheet.fronts if _may_be_lost_on_dark_art(p, guides))
    yield from _stroked(tuple(step for p in hemmed_in for step in _cuts(p, guides)), _PALE_LINE)
    yield from _stroked(tuple(step for p in sheet.fronts for step in _cuts(p, guides)), _CUT_LINE)
    if guides == "crosses":
        crosses = strokes(_crosses(p for p in sheet.fronts if p.cutout.is_boxy))
        yield from _stroked(crosses, _PALE_LINE)
        yield from _stroked(crosses, MARK_LINE)


def fold_line(fold: Turnover, area: Box, footer: Box | None) -> Mark:
    """Draws the line that a sheet folds on. It stops short of the footer."""
    (x_mm, y_mm), inner = area.centre, area.inset(FOOTER_MM if footer else 0)
    across, down = [(area.x_mm, y_mm), (inner.right_mm, y_mm)], [(x_mm, area.y_mm), (x_mm, inner.bottom_mm)]
    return Shape(polyline(down if fold.about_vertical else across), stroke=_FOLD_LINE)


def safe_zones(placements: Iterable[Placement], ink: Ink) -> Iterator[Mark]:
    line = _SAFE_LINE._replace(colour=_CUT_LINE.colour) if ink == "grey" else _SAFE_LINE
    for placement in placements:
        cutout = placement.cutout
        for face in placement.faces():
            safe = face.box.inset(SAFE_ZONE_MM)
            if not cutout.can_bleed or min(safe.width_mm, safe.height_mm) <= 0:
                continue
            outline = rectangle(safe)
            if cutout.outline and len(cutout.faces) == 1:
                outline = placement.transform.then(stretched(face.box, safe)).outline(cutout.outline)
            yield Shape(outline, stroke=line)


def _stroked(outline: Outline, stroke: Stroke) -> Iterator[Mark]:
    if outline:
        yield Shape(outline, stroke=stroke)


def _bleeds(placement: Placement) -> bool:
    return placement.cutout.can_bleed and placement.bleed_box.width_mm > placement.box.width_mm + TOLERANCE_MM


def _may_be_lost_on_dark_art(placement: Placement, guides: Guides) -> bool:
    """Whether its cut line has art on both sides. An outline with no bleed has white paper on one."""
    cutout = placement.cutout
    return _bleeds(placement) or (
        not cutout.outline and (guides == "lines" or bool(cutout.piece.copy.item.paths))
    )


def _cuts(placement: Placement, guides: Guides) -> Outline:
    """The cuts that marks in the margin cannot show. Tiles that touch would read as one picture."""
    cutout = placement.cutout
    is_lined = guides == "lines" or (
        guides == "marks" and cutout.piece.is_seamless and not _bleeds(placement)
    )
    outline = cutout.outline or (rectangle(cutout.box) if is_lined else ())
    return placement.transform.outline(outline) if outline else ()


def _crosses(placements: Iterable[Placement]) -> Iterator[Line]:
    for x, y in sorted({(round(x, 3), round(y, 3)) for p in placements for x, y in p.box.corners}):
        yield (x - _CROSS_ARM_MM, y), (x + _CROSS_ARM_MM, y)
        yield (x, y - _CROSS_ARM_MM), (x, y + _CROSS_ARM_MM)


@lru_cache(maxsize=8)  # A deck's sheets are all alike.
def _marks_around(
    grids: tuple[tuple[tuple[Box, ...], Box], ...], area: Box, obstacles: tuple[Box, ...]
) -> Outline:
    """`grids` has each grid's boxes, and the bounds of its ink."""
    rays = (ray for boxes, bounds in grids for ray in _rays(boxes, bounds))
    return strokes(mark for start, step in rays if (mark := _mark(start, step, area, obstacles)))


def _rays(grid: Sequence[Box], bounds: Box) -> Iterator[tuple[Point, Point]]:
    """Where each cut leaves the grid, and its direction."""
    for x_mm in sorted({round(x, 4) for box in grid for x in (box.x_mm, box.right_mm)}):
        yield (x_mm, bounds.y_mm), (0, -1)
        yield (x_mm, bounds.bottom_mm), (0, 1)
    for y_mm in sorted({round(y, 4) for box in grid for y in (box.y_mm, box.bottom_mm)}):
        yield (bounds.x_mm, y_mm), (-1, 0)
        yield (bounds.right_mm, y_mm), (1, 0)


def _mark(start: Point, step: Point, area: Box, obstacles: Iterable[Box]) -> Line | None:
    """As much of a mark as there is room for, leaving half of a gap to the marks that come the other way."""
    along, across = (0, 1) if step[0] else (1, 0)

    def distances(box: Box) -> list[float]:
        ends = box[along], box[along] + box[along + 2]
        return sorted((end - start[along]) * step[along] for end in ends)

    reach_mm = min(_MARK_OFFSET_MM + _MARK_MM, distances(area)[1])
    for box in obstacles:
        near_mm, far_mm = distances(box)
        beside_mm = max(box[across] - start[across], start[across] - box[across] - box[across + 2])
        if far_mm > _MARK_OFFSET_MM and beside_mm < _MARK_OFFSET_MM / 2:
            share_mm = max(near_mm / 2 - _MARK_OFFSET_MM / 2, _MARK_OFFSET_MM + 1.1 * _SHORTEST_MARK_MM)
            reach_mm = min(reach_mm, near_mm - _MARK_CLEARANCE_MM, share_mm)
    if reach_mm - _MARK_OFFSET_MM < _SHORTEST_MARK_MM:
        return None
    first, last = ((start[0] + step[0] * mm, start[1] + step[1] * mm) for mm in (_MARK_OFFSET_MM, reach_mm))
    return first, last
