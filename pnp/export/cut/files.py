"""An SVG of cuts and scores for each sheet of pieces, and a table of where they lie."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pnp.diagnostics import SILENT, Progress
from pnp.draw.geometry import Box, Line, Outline, box_around, polyline, rectangle, scale
from pnp.draw.number_text import numbers, path_data
from pnp.export.csv_table import write_table
from pnp.export.cut.paths import single_pass
from pnp.export.file_names import page_file_name
from pnp.sheets.page import Page
from pnp.sheets.placement import Placement
from pnp.spec.model.values import MM_PER_PT, Colour

_HAIRLINE_PT = 0.072  # A thousandth of an inch. Laser drivers engrave what is thicker.
_TO_POINTS = scale(1 / MM_PER_PT)


def write_cut_files(
    pages: Sequence[Page], folder: Path, *, cut: Colour, score: Colour, progress: Progress = SILENT
) -> None:
    """Writes a file for each sheet, named for the page with its fronts.

    A page's `correction` is left out: it serves to land the print on these very lines.
    """
    rows = []
    for number, page in enumerate(pages, 1):
        if fronts := [placement for placement in page.placements if not _is_back(placement)]:
            scores, cuts = single_pass(_scores(page, fronts)), single_pass(_cuts(fronts))
            name = page_file_name(number, len(pages), "svg")
            (folder / name).write_bytes(_svg(page, {"score": (score, scores), "cut": (cut, cuts)}))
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


def _svg(page: Page, layers: dict[str, tuple[Colour, list[Outline]]]) -> bytes:
    """The cut file. Each layer is one compound path, since Cricut's program rearranges separate ones.

    A size in mm over coordinates in points suits importers that read either. Some mishandle transforms.
    """
    root = Element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=f"{numbers([page.width_mm])}mm",
        height=f"{numbers([page.height_mm])}mm",
        viewBox=numbers(_TO_POINTS.box(Box(0, 0, page.width_mm, page.height_mm))),
    )
    for name, (colour, paths) in layers.items():
        if paths:
            layer = SubElement(root, "g", id=name)
            pen = {"fill": "none", "stroke": colour.hex, "stroke-width": str(_HAIRLINE_PT)}
            steps = " ".join(path_data(_TO_POINTS.outline(path)).strip() for path in paths)
            SubElement(layer, "path", pen, d=steps)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
