"""A ruler, to show whether a printer has scaled the page."""

from pnp.draw.art.lettering import SMALLEST_PT, inscribe
from pnp.draw.art.sketch import joined
from pnp.draw.drawing import BLACK, Drawing, Mark, Shape, Stroke
from pnp.draw.geometry import polyline
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.values import MM_PER_INCH

LONGEST_MM = 150
_MARGIN_MM = 2
_UNIT_MM = 10
_HEIGHT_MM = 14
_TICKS_PER_INCH = 8


def ruler(setter: Typesetter, room_mm: float) -> Drawing:
    """Millimetres above a line and inches below it, as many whole centimetres long as there is room for."""
    length_mm = max(10, min(LONGEST_MM, int((room_mm - _MARGIN_MM - _UNIT_MM) / 10) * 10))
    style, line_y = TextStyle(size_pt=SMALLEST_PT, align="centre"), _HEIGHT_MM / 2
    ticks = [
        (float(mm), -(3.6 if mm % 10 == 0 else 2.6 if mm % 5 == 0 else 1.6)) for mm in range(length_mm + 1)
    ]
    labels = [(str(mm), float(mm), -5.4) for mm in range(0, length_mm + 1, 10)]
    for step in range(int(length_mm / MM_PER_INCH * _TICKS_PER_INCH) + 1):
        inches, part = divmod(step, _TICKS_PER_INCH)
        ticks.append((step * MM_PER_INCH / _TICKS_PER_INCH, 3.6 if part == 0 else 2.6 if part == 4 else 1.6))
        labels += [] if part else [(str(inches), inches * MM_PER_INCH, 5.4)]
    labels += [("mm", length_mm + 6.5, -2.2), ("inch", length_mm + 6.5, 2.2)]
    lines = [polyline(((_MARGIN_MM + x, line_y), (_MARGIN_MM + x, line_y + reach))) for x, reach in ticks]
    lines.append(polyline(((_MARGIN_MM, line_y), (_MARGIN_MM + length_mm, line_y))))
    marks: list[Mark] = [Shape(joined(lines), stroke=Stroke(BLACK, 0.15))]
    for text, x, y in labels:
        marks += inscribe(setter, text, style, (_MARGIN_MM + x, line_y + y))
    return Drawing(_MARGIN_MM + length_mm + _UNIT_MM, _HEIGHT_MM, tuple(marks))
