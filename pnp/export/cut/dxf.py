"""One sheet's cuts and scores as DXF, for Silhouette Studio's free edition.

It is release 12 with only polylines, the least that a reader must know. That takes too few lines to be worth
ezdxf, which brings in numpy; the tests read the files back with it.
"""

import math
from collections.abc import Iterator

from pnp.draw.geometry import Outline, Point
from pnp.draw.number_text import numbers
from pnp.export.cut.paths import SheetCuts

Tag = tuple[int, object]
"""A group code and its value."""

_MILLIMETRES = 4
_COLOURS = {"score": 5, "cut": 1}  # Blue and red.
_MAX_ERROR_MM = 0.01


def cuts_as_dxf(sheet: SheetCuts) -> bytes:
    """The file, in mm from the paper's bottom left corner."""
    header: list[Tag] = [(9, "$ACADVER"), (1, "AC1009"), (9, "$INSUNITS"), (70, _MILLIMETRES)]
    tables: list[Tag] = [(0, "TABLE"), (2, "LAYER"), (70, len(_COLOURS))]
    entities: list[Tag] = []
    for layer, paths in (("score", sheet.scores), ("cut", sheet.cuts)):
        tables += [(0, "LAYER"), (2, layer), (70, 0), (62, _COLOURS[layer]), (6, "CONTINUOUS")]
        entities += (tag for path in paths for tag in _polyline(path, layer, sheet.paper.height_mm))
    tags: list[Tag] = []
    for name, section in (("HEADER", header), ("TABLES", [*tables, (0, "ENDTAB")]), ("ENTITIES", entities)):
        tags += [(0, "SECTION"), (2, name), *section, (0, "ENDSEC")]
    return "".join(f"{code:>3}\r\n{value}\r\n" for code, value in [*tags, (0, "EOF")]).encode()


def _polyline(path: Outline, layer: str, paper_height_mm: float) -> Iterator[Tag]:
    points, is_closed = list(_flattened(path)), path[-1][0] == "Z"
    yield from [(0, "POLYLINE"), (8, layer), (62, _COLOURS[layer]), (66, 1), (10, 0), (20, 0), (30, 0)]
    yield 70, int(is_closed)
    for x_mm, y_mm in points[:-1] if is_closed else points:  # A closed path's last point is its first.
        yield from [(0, "VERTEX"), (8, layer), (10, numbers([x_mm])), (20, numbers([paper_height_mm - y_mm]))]
    yield from [(0, "SEQEND"), (8, layer)]


def _flattened(path: Outline) -> Iterator[Point]:
    pen = 0j
    for _, at in path:
        points = [complex(x, y) for x, y in zip(at[::2], at[1::2], strict=True)]
        for point in _along_curve(pen, *points) if len(points) == 3 else points:
            pen = point
            yield point.real, point.imag


def _along_curve(a: complex, b: complex, c: complex, d: complex) -> list[complex]:
    """Points on a cubic curve, after its start. Wang's formula says how many keep within the error."""
    bend_mm = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    steps = math.ceil(math.sqrt(0.75 * bend_mm / _MAX_ERROR_MM)) or 1
    shares = [(step / steps, 1 - step / steps) for step in range(1, steps + 1)]
    return [u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d for t, u in shares]
