"""The room on a sheet of paper."""

from pnp.draw.geometry import Box
from pnp.spec.model.printing import PrintOptions
from pnp.spec.model.values import Size

TOLERANCE_MM = 1e-4  # Three poker cards fill a Letter page exactly, but not in floating point.
FOOTER_MM = 3.2


def printable_area(options: PrintOptions) -> Box:
    """Inside the margins, and inside what a printer that shrinks the page can cover."""
    across_mm, down_mm = (
        max(options.margin_mm, length_mm * (1 - scale) / 2)
        for length_mm, scale in zip(options.paper, options.scale, strict=True)
    )
    width_mm, height_mm = options.paper
    return Box(across_mm, down_mm, width_mm - 2 * across_mm, height_mm - 2 * down_mm)


def beside_footer(room: Size) -> tuple[Size, Size]:
    """What is left with the footer below, and with it at the side."""
    width_mm, height_mm = room
    return Size(width_mm, height_mm - FOOTER_MM), Size(width_mm - FOOTER_MM, height_mm)


def turned(size: Size) -> Size:
    return Size(size.height_mm, size.width_mm)


def fits(size: Size, room: Size) -> bool:
    """Upright or on its side."""
    return all(a <= b + TOLERANCE_MM for a, b in zip(sorted(size), sorted(room), strict=True))
