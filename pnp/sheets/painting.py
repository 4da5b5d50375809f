"""Draws one side of a sheet of pieces."""

from collections.abc import Callable, Iterator

from pnp.draw.drawing import Drawing, Group, Mark, Use
from pnp.draw.geometry import Box, box_around, rectangle
from pnp.draw.ink.ink_saving import in_ink
from pnp.sheets.bleed import art_with_bleed
from pnp.sheets.footer import footer_box
from pnp.sheets.guides import cut_guides, fold_line, safe_zones
from pnp.sheets.layout import bleed_of
from pnp.sheets.paper import printable_area
from pnp.sheets.placement import Placement, Turnover
from pnp.sheets.registration import area_for_footer, registration_marks
from pnp.sheets.sheet import Sheet
from pnp.spec.model.printing import PrintOptions


def paint_side(
    placements: tuple[Placement, ...],
    sheet: Sheet,
    turnover: Turnover | None,
    options: PrintOptions,
    footer_in: Callable[[Box | None], Drawing],
) -> Drawing:
    """Draws the front of a sheet, or its back after `turnover`.

    Backs get no guides: a small shift would make them lie.
    """
    area = printable_area(options) if options.registration == "none" else area_for_footer(options)
    taken = box_around(corner for p in placements for corner in p.bleed_box.corners[::2])
    if sheet.reserved:
        taken = turnover.box(sheet.reserved) if turnover else sheet.reserved
    footer = footer_in(box := footer_box(area, taken))
    marks = [mark for placement in placements for mark in _piece_marks(placement, options)]
    if turnover is None:
        marks += _front_marks(sheet, options, box)
    if options.safe_zone:
        marks += safe_zones(placements, options.ink)
    findings = [finding for placement in placements for finding in placement.cutout.findings()]
    return Drawing(*options.paper, (*marks, *footer.marks), (*findings, *footer.findings))


def _front_marks(sheet: Sheet, options: PrintOptions, footer: Box | None) -> Iterator[Mark]:
    """What shows where to cut and fold. A sheet that a machine cuts gets guides only on request."""
    has_marks, area = options.registration != "none", sheet.area or printable_area(options)
    if "guides" in options.model_fields_set or not (has_marks or sheet.reserved):
        yield from cut_guides(sheet, options.guides, area, [footer] if footer else [])
    if has_marks:
        yield from registration_marks(options)
    if sheet.fold:
        yield fold_line(sheet.fold, printable_area(options), footer)


def _piece_marks(placement: Placement, options: PrintOptions) -> Iterator[Mark]:
    cutout, transform = placement.cutout, placement.transform
    bleed_mm = bleed_of(cutout, options)
    art = art_with_bleed(cutout, bleed_mm, options.ink)._replace(transform=transform)
    yield Group((art,), clip=rectangle(placement.bleed_box)) if bleed_mm else art
    if cutout.labels:
        yield Use(in_ink(cutout.labels(), options.ink), transform)
