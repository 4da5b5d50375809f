"""The marks by which a Silhouette cutter finds the print, and the room that they leave for pieces."""

from collections.abc import Iterator

from pnp.draw.drawing import BLACK, Mark, Shape, Stroke
from pnp.draw.geometry import Box, polyline, rectangle
from pnp.sheets.paper import printable_area
from pnp.spec.model.printing import PrintOptions

INSET_MM = 10  # The least that Silhouette Studio allows.
_LENGTH_MM = 6  # Short enough to leave room for eight poker cards on A4 and on Letter.
_THICKNESS_MM = 1
_SQUARE_MM = 5
_CLEARANCE_MM = 1.5  # Other ink this near to a mark may be read as part of it.
_CORNER_MM = INSET_MM + _LENGTH_MM + _CLEARANCE_MM
SETTINGS = f"inset {INSET_MM} mm, length {_LENGTH_MM} mm, thickness {_THICKNESS_MM} mm"


def registration_marks(options: PrintOptions) -> Iterator[Mark]:
    """A square at the top left and angles at the top right and bottom left, or else four angles."""
    frame = Box(0, 0, *options.paper).inset(INSET_MM)
    line, corners = Stroke(BLACK, _THICKNESS_MM, join="miter"), [(1, 0), (0, 1)]
    if options.registration == "silhouette-4":
        corners += [(0, 0), (1, 1)]
    else:
        yield Shape(rectangle(Box(INSET_MM, INSET_MM, _SQUARE_MM, _SQUARE_MM)), BLACK, line)
    for across, down in corners:
        x_mm, y_mm = frame.at(across, down)
        to_x_mm, to_y_mm = x_mm + _LENGTH_MM * (1 - 2 * across), y_mm + _LENGTH_MM * (1 - 2 * down)
        yield Shape(polyline([(to_x_mm, y_mm), (x_mm, y_mm), (x_mm, to_y_mm)]), stroke=line)


def areas_between_marks(options: PrintOptions) -> list[Box]:
    """The wide and the tall part of the page that the cutter reaches, clear of the corners."""
    printable, areas = printable_area(options), []
    for across_mm, down_mm in ((INSET_MM, _CORNER_MM), (_CORNER_MM, INSET_MM)):
        x_mm, y_mm = max(across_mm, printable.x_mm), max(down_mm, printable.y_mm)
        areas.append(Box(x_mm, y_mm, options.paper.width_mm - 2 * x_mm, options.paper.height_mm - 2 * y_mm))
    return areas


def area_for_footer(options: PrintOptions) -> Box:
    """The printable area between the corners. Its foot is past the cutter's reach, so it costs no piece."""
    printable = printable_area(options)
    x_mm = max(_CORNER_MM, printable.x_mm)
    return printable._replace(x_mm=x_mm, width_mm=options.paper.width_mm - 2 * x_mm)
