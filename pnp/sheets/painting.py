"""Draws one side of a sheet of pieces."""

from collections.abc import Callable, Iterator

from pnp.draw.drawing import Drawing, Group, Mark, Use
from pnp.draw.geometry import Box, box_around, rectangle
from pnp.draw.ink.ink_saving import in_ink
from pnp.sheets.bleed import art_with_bleed
from pnp.sheets.footer import footer_box
from pnp.sheets.guides import cut_guides, fold_line, safe_zones
from pnp.sheets.layout import Sheet, area_for, bleed_of
from pnp.sheets.paper import printable_area
from pnp.sheets.placement import Placement
from pnp.spec.model.printing import PrintOptions


def paint_side(
    placements: tuple[Placement, ...],
    guided: Sheet | None,
    options: PrintOptions,
    footer_in: Callable[[Box | None], Drawing],
) -> Drawing:
    """`guided` is the sheet whose cut guides to draw. Backs get none: a small shift would make them lie."""
    area = printable_area(options)
    box = footer_box(area, box_around(corner for p in placements for corner in p.bleed_box.corners[::2]))
    footer = footer_in(box)
    marks = [mark for placement in placements for mark in _piece_marks(placement, options)]
    if guided:
        marks += cut_guides(guided, options.guides, area_for(options, guided.fold), [box] if box else [])
        if guided.fold:
            marks.append(fold_line(guided.fold, area, box))
    if options.safe_zone:
        marks += safe_zones(placements, options.ink)
    findings = [finding for placement in placements for finding in placement.cutout.findings()]
    return Drawing(*options.paper, (*marks, *footer.marks), (*findings, *footer.findings))


def _piece_marks(placement: Placement, options: PrintOptions) -> Iterator[Mark]:
    cutout, transform = placement.cutout, placement.transform
    bleed_mm = bleed_of(cutout, options)
    art = art_with_bleed(cutout, bleed_mm, options.ink)._replace(transform=transform)
    yield Group((art,), clip=rectangle(placement.bleed_box)) if bleed_mm else art
    if cutout.labels:
        yield Use(in_ink(cutout.labels(), options.ink), transform)
