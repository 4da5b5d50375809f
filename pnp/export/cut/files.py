"""A file of cuts and scores for each sheet of pieces, and a table of where they lie."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pnp.diagnostics import SILENT, Progress
from pnp.draw.geometry import Box, Line, Outline, box_around, polyline, rectangle
from pnp.draw.number_text import numbers
from pnp.export.csv_table import write_table
from pnp.export.cut.paths import SheetCuts, single_pass
from pnp.export.file_names import page_file_name
from pnp.sheets.page import Page
from pnp.sheets.placement import Placement
from pnp.spec.model.values import Size


def write_cut_files(
    pages: Sequence[Page],
    folder: Path,
    suffix: str,
    encode: Callable[[SheetCuts], bytes],
    progress: Progress = SILENT,
) -> None:
    """Writes a file for each sheet, named for the page with its fronts.

    A page's `correction` is left out: it serves to land the print on these very lines.
    """
    rows = []
    for number, page in enumerate(pages, 1):
        if fronts := [placement for placement in page.placements if not _is_back(placement)]:
            scores, cuts = single_pass(_scores(page, fronts)), single_pass(_cuts(fronts))
            name = page_file_name(number, len(pages), suffix)
            (folder / name).write_bytes(encode(SheetCuts(Size(page.width_mm, page.height_mm), scores, cuts)))
            bounds = box_around((at[-2], at[-1]) for path in (*scores, *cuts) for _, at in path if at)
            rows.append([name, *numbers(bounds, 2).split()])
        progress.advance("Cut files", number, len(pages))
    if rows:
        write_table(folder / "positions.csv", ["file", *Box._fields], rows)


def _is_back(placement: Placement) -> bool:
    return placement.cutout.faces[0].name == "back"


def _cuts(fronts: Sequence[Placement]) -> Iterator[Outline]:
    for placement in fronts:
        cutout = placement.cutout
        yield placement.transform.outline(cutout.outline or rectangle(cutout.box))


def _scores(page: Page, fronts: Sequence[Placement]) -> Iterator[Outline]:
    for placement in fronts:
        yield from map(placement.transform.outline, map(polyline, placement.cutout.folds))
    if back := next(filter(_is_back, page.placements), None):
        yield polyline(_fold_between(fronts[0].box, back.box, page))


def _fold_between(front: Box, back: Box, page: Page) -> Line:
    """A sheet with backs beside its fronts is folded in half."""
    x_mm, y_mm = page.width_mm / 2, page.height_mm / 2
    if abs(front.x_mm - back.x_mm) > abs(front.y_mm - back.y_mm):
        return (x_mm, 0), (x_mm, page.height_mm)
    return (0, y_mm), (page.width_mm, y_mm)
