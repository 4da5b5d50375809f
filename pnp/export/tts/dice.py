"""The image for a six-sided die with faces of its own, cut from the die's printed net."""

from pnp.draw.drawing import Drawing, Group, Use
from pnp.draw.geometry import Box, box_around, rectangle, shift, turned_into
from pnp.draw.pieces.nets import SOLIDS, unfold

CUSTOM_D6 = 1
_GRID = 3
# Each number's column, row and turn in the game's template. The top row is not used.
_CELLS = {2: (0, 1, 0), 4: (1, 1, 0), 5: (2, 1, 0), 1: (0, 2, 180), 3: (1, 2, 0), 6: (2, 2, 180)}


def d6_image(net_art: Drawing, edge_mm: float | None) -> Drawing:
    """`net_art` is the printed net, on which every face is upright."""
    edge_mm = edge_mm or SOLIDS[6].edge_mm
    net, face = unfold(6, edge_mm), Box(0, 0, edge_mm, edge_mm)
    marks = []
    for facet, number in zip(net.facets, net.numbers, strict=True):
        column, row, turn_deg = _CELLS[number]
        at, whole = box_around(facet.corners), net.facets_box
        to_face = shift(whole.x_mm - at.x_mm, whole.y_mm - at.y_mm)
        cell = face._replace(x_mm=column * edge_mm, y_mm=row * edge_mm)
        marks.append(
            Group((Use(net_art, to_face),), turned_into(cell, *face.size, turn_deg), rectangle(face))
        )
    return Drawing(_GRID * edge_mm, _GRID * edge_mm, tuple(marks))
