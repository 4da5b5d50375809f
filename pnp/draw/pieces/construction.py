"""What all pieces that fold have in common: fold lines and glue areas."""

from collections.abc import Callable, Iterable, Sequence

from pnp.draw.art.lettering import SMALLEST_PT
from pnp.draw.art.palette import HAIRLINE, INK, SOFT_INK
from pnp.draw.art.sketch import joined, pen
from pnp.draw.drawing import WHITE, Group, Mark, Shape
from pnp.draw.geometry import Line, Point, box_around, polygon, polyline, strokes, turn
from pnp.draw.piece import Piece
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.game import Copy

Maker = Callable[[Copy], Piece]

SMALL_PRINT = TextStyle(size_pt=SMALLEST_PT, colour=SOFT_INK, align="centre")
_HATCH_GAP_MM = 1.4
_LABEL_ROOM_MM = (7.5, 3.2)


def fold_marks(folds: Iterable[Line]) -> tuple[Mark, ...]:
    """Dashes on a pale line, so that they show over art of any colour."""
    outline = strokes(folds)
    return pen(outline, WHITE, 0.2), pen(outline, INK, 0.2, (1.2, 0.8))


def glue_marks(corners: Sequence[Point], typesetter: Typesetter, turn_deg: float = 0) -> tuple[Mark, ...]:
    """A hatched area, which says "glue" if it has room."""
    box, area = box_around(corners), polygon(corners)
    starts_mm = (box.x_mm + step * _HATCH_GAP_MM for step in range(int(sum(box.size) / _HATCH_GAP_MM) + 1))
    hatch = joined(polyline([(x_mm, box.y_mm), (x_mm - box.height_mm, box.bottom_mm)]) for x_mm in starts_mm)
    marks: list[Mark] = [Shape(area, WHITE), Group((pen(hatch, HAIRLINE, 0.12),), clip=area)]
    room = box_around(map(turn(-turn_deg).point, corners))
    if room.width_mm >= _LABEL_ROOM_MM[0] and room.height_mm >= _LABEL_ROOM_MM[1]:
        label = typesetter.label("glue", SMALL_PRINT, room.centre, "middle")
        marks.append(Group((Shape(polygon(label.box.corners), WHITE), *label.marks), turn(turn_deg)))
    return tuple(marks)
