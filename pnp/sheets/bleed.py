"""A cutout's art, cut off where it should stop, and continued from its edge where it stops short."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from pnp.draw.drawing import WHITE, Drawing, GlyphRun, Group, Mark, Shape, Use
from pnp.draw.geometry import Box, Outline, rectangle, stretched, turned_into
from pnp.draw.ink.ink_saving import in_ink
from pnp.sheets.cutout import Cutout
from pnp.sheets.paper import TOLERANCE_MM
from pnp.spec.model.printing import Ink

_EDGE_MM = 0.1  # The strip of art that is drawn out into the bleed.
_RING_MM = 0.5
_MAX_RINGS = 8


def art_with_bleed(cutout: Cutout, bleed_mm: float, ink: Ink) -> Group:
    """In the cutout's own coordinates. Bleed that the art brings lies over the bleed that is made."""
    layers = [(in_ink(face.art(), ink), face.box, face.turn_deg) for face in cutout.faces]
    if cutout.construction:
        layers.append((in_ink(cutout.construction(), ink), cutout.box, 0))
    uses = tuple(Use(art, turned_into(box, art.width_mm, art.height_mm, deg)) for art, box, deg in layers)
    art: tuple[Mark, ...] = uses
    if len(cutout.faces) > 1:  # Keeps one face's own bleed off the other.
        clipped = (
            Group((use,), clip=rectangle(_grown_outwards(face.box, cutout.box, bleed_mm)))
            for use, face in zip(uses, cutout.faces, strict=False)
        )
        art = (*clipped, *uses[len(cutout.faces) :])
    if bleed_mm <= TOLERANCE_MM:
        return Group(art, clip=cutout.outline or rectangle(cutout.box))
    bleed_box, ground = cutout.box.inset(-bleed_mm), _without_text(art)
    if cutout.outline is None:
        return Group((*_drawn_out_edges(ground, cutout.box, bleed_mm), *art), clip=rectangle(bleed_box))
    rings = _rings(ground, cutout.outline, cutout.box, bleed_mm)
    return Group((*rings, *art), clip=stretched(cutout.box, bleed_box).outline(cutout.outline))


def _grown_outwards(face: Box, whole: Box, by_mm: float) -> Box:
    left = face.x_mm - by_mm * (face.x_mm < TOLERANCE_MM)
    top = face.y_mm - by_mm * (face.y_mm < TOLERANCE_MM)
    right = face.right_mm + by_mm * (face.right_mm > whole.right_mm - TOLERANCE_MM)
    bottom = face.bottom_mm + by_mm * (face.bottom_mm > whole.bottom_mm - TOLERANCE_MM)
    return Box(left, top, right - left, bottom - top)


def _drawn_out_edges(ground: tuple[Mark, ...], trim: Box, bleed_mm: float) -> Iterator[Mark]:
    """Stretches a thin strip from each edge and corner. Each runs under the art, so that no seam shows."""

    def spans(length_mm: float) -> list[tuple[float, float, float, float]]:
        reach_mm = bleed_mm + _EDGE_MM
        return [
            (_EDGE_MM / 2, _EDGE_MM, -bleed_mm, reach_mm + _EDGE_MM),
            (length_mm - 1.5 * _EDGE_MM, _EDGE_MM, length_mm - 2 * _EDGE_MM, reach_mm + _EDGE_MM),
            (0, length_mm, 0, length_mm),
        ]

    *strips, _middle = product(spans(trim.width_mm), spans(trim.height_mm))
    for (x, width, to_x, to_width), (y, height, to_y, to_height) in strips:
        source = Box(x, y, width, height)
        yield Group(ground, stretched(source, Box(to_x, to_y, to_width, to_height)), rectangle(source))


def _rings(ground: tuple[Mark, ...], outline: Outline, trim: Box, bleed_mm: float) -> Iterator[Mark]:
    """Ever smaller copies of a shaped piece, of which only the rims stay in sight."""
    count = min(math.ceil(bleed_mm / _RING_MM), _MAX_RINGS)
    blank = Shape(stretched(trim, trim.inset(_EDGE_MM)).outline(outline), WHITE)  # Inset, so no seam shows.
    for ring in range(count, 0, -1):
        grown = stretched(trim, trim.inset(-bleed_mm * ring / count))
        yield Group((blank, *ground), grown, outline)
    yield blank


def _without_text(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Unseen copies of the text would still turn up in a search."""
    kept: list[Mark] = []
    for mark in marks:
        if isinstance(mark, Group):
            kept.append(mark._replace(marks=_without_text(mark.marks)))
        elif isinstance(mark, Use):
            kept.append(mark._replace(drawing=_drawing_without_text(mark.drawing)))
        elif not isinstance(mark, GlyphRun):
            kept.append(mark)
    return tuple(kept)


@lru_cache(maxsize=512)
def _drawing_without_text(drawing: Drawing) -> Drawing:
    return Drawing(*drawing.size, _without_text(drawing.marks))
