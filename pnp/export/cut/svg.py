"""One sheet's cuts and scores as SVG, for Cricut's program and for lasers."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pnp.draw.geometry import Box, scale
from pnp.draw.number_text import numbers, path_data
from pnp.export.cut.paths import SheetCuts
from pnp.spec.model.values import MM_PER_PT, Colour

_HAIRLINE_PT = 0.072  # A thousandth of an inch. Laser drivers engrave what is thicker.
_TO_POINTS = scale(1 / MM_PER_PT)


def cuts_as_svg(sheet: SheetCuts, *, cut: Colour, score: Colour) -> bytes:
    """The cut file. Each layer is one compound path, since Cricut's program rearranges separate ones.

    A size in mm over coordinates in points suits importers that read either. Some mishandle transforms.
    """
    root = Element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=f"{numbers([sheet.paper.width_mm])}mm",
        height=f"{numbers([sheet.paper.height_mm])}mm",
        viewBox=numbers(_TO_POINTS.box(Box(0, 0, sheet.paper.width_mm, sheet.paper.height_mm))),
    )
    for name, (colour, paths) in {"score": (score, sheet.scores), "cut": (cut, sheet.cuts)}.items():
        if paths:
            layer = SubElement(root, "g", id=name)
            pen = {"fill": "none", "stroke": colour.hex, "stroke-width": str(_HAIRLINE_PT)}
            steps = " ".join(path_data(_TO_POINTS.outline(path)).strip() for path in paths)
            SubElement(layer, "path", pen, d=steps)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
