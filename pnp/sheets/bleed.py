"""A cutout's art, cut off where it should stop, and continued from its edge where it stops short."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from pnp.draw.drawing import WHITE, Drawing, GlyphRun, Group, Mark, Picture, Shape, Use
from pnp.draw.geometry import IDENTITY, Box, Outline, box_around, rectangle, stretched, turned_into
from pnp.draw.ink.ink_saving import in_ink
from pnp.sheets.cutout import Cutout
from pnp.sheets.paper import TOLERANCE_MM
from pnp.spec.model.printing import Ink

_EDGE_MM = 0.1  # The strip of art that is drawn out into the bleed.
_RING_MM = 0.5
_MAX_RINGS = 8


def art_with_bleed(cutout: Cutout, bleed_mm: float, ink: Ink) -> Group:
    """Draws a cutout with its bleed, in its own coordinates. Bleed is made only past the art's own."""
    layers = [(in_ink(face.art(), ink), face.box, face.turn_deg) for face in cutout.faces]
    if cutout.construction:
        layers.append((in_ink(cutout.construction(), ink), cutout.box, 0))
    uses = tuple(Use(art, turned_into(box, art.width_mm, art.height_mm, deg)) for art, box, deg in layers)
    art: tuple[Mark, ...] = uses
    if len(cutout.faces) > 1:  # Keeps one face's own bleed off the other.
        clipped = (
            Group((use,), clip=rectangle(face.box.grown_past(cutout.box, bleed_mm, TOLERANCE_MM)))
            for use, face in zip(uses, cutout.faces, strict=False)
        )
        art = (*clipped, *uses[len(cutout.faces) :])
    if bleed_mm <= TOLERANCE_MM:
        return Group(art, clip=cutout.outline or rectangle(cutout.box))
    bleed_box, ground = cutout.box.inset(-bleed_mm), _without_text(art)
    if cutout.outline is None:
        own_mm = _own_bleed_mm(layers[0][0].marks, layers[0][0].box) if len(layers) == 1 else 0
        made = (
            _drawn_out_edges(ground, cutout.box.inset(-own_mm), bleed_mm - own_mm)
            if own_mm < bleed_mm
            else ()
        )
        return Group((*made, *art), clip=rectangle(bleed_box))
    rings = _rings(ground, cutout.outline, cutout.box, bleed_mm)
    return Group((*rings, *art), clip=stretched(cutout.box, bleed_box).outline(cutout.outline))


def _own_bleed_mm(marks: tuple[Mark, ...], face: Box) -> float:
    """How far a picture runs past every edge of a face."""
    reach_mm = 0.0
    for mark in marks:
        box = None
        if isinstance(mark, Picture):
            box = mark.box
        elif isinstance(mark, Group) and mark.clip and mark.transform == IDENTITY and _is_picture(mark.marks):
            box = box_around((at[-2], at[-1]) for _, at in mark.clip if at)
        elif isinstance(mark, Use) and mark.transform == IDENTITY:
            reach_mm = max(reach_mm, _own_bleed_mm(mark.drawing.marks, face))
        if box:
            past_mm = (-box.x_mm, -box.y_mm, box.right_mm - face.right_mm, box.bottom_mm - face.bottom_mm)
            reach_mm = max(reach_mm, min(past_mm))
    return reach_mm


def _is_picture(marks: tuple[Mark, ...]) -> bool:
    return len(marks) == 1 and isinstance(marks[0], Picture)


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
        source = Box(trim.x_mm + x, trim.y_mm + y, width, height)
        target = Box(trim.x_mm + to_x, trim.y_mm + to_y, to_width, to_height)
        yield Group(ground, stretched(source, target), rectangle(source))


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
