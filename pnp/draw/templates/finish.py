"""Draws gradients, shadows and the outlines of letters.

They are made of plain shapes and small pictures, so every format shows them alike. Each is an ornament over
or under flat marks, so low ink drops it and text stays text.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from pnp.draw.drawing import GlyphRun, Group, Mark, Picture, Shape, Stroke, ornament
from pnp.draw.geometry import Box, Outline, Transform, box_around, shift
from pnp.draw.pictures.image import Image
from pnp.draw.text.shaping import placed
from pnp.spec.model.paints import Gradient, Halo, Shadow
from pnp.spec.model.values import MM_PER_PT, Colour

_STEPS = 256
_THIN_PX = 4
_BLUR_RINGS = 8


def filled(edge: Outline, fill: Colour | Gradient) -> tuple[Mark, ...]:
    """Paints a shape's inside."""
    if not isinstance(fill, Gradient):
        return (Shape(edge, fill),)
    is_opaque = all(colour.opacity == 1 for colour in fill.colours)
    return (*([Shape(edge, fill.at(0.5))] if is_opaque else ()), ornament(_blend(edge, fill)))


def shadow_of(edge: Outline, shadow: Shadow, spread_mm: float = 0) -> Mark:
    """Draws the shadow that a shape casts, as if the shape were `spread_mm` larger all round."""
    colour, moved = shadow.colour, shift(shadow.right_mm, shadow.down_mm)
    if not shadow.blur_mm:
        pen = Stroke(colour, 2 * spread_mm) if spread_mm else None
        return ornament(Group((Shape(edge, colour, pen),), moved))
    # Faint lines of growing width pile up to the shadow's own strength at the edge.
    faint = colour._replace(opacity=1 - (1 - 0.8 * colour.opacity) ** (1 / _BLUR_RINGS))
    reaches_mm = (
        spread_mm + shadow.blur_mm * (ring / _BLUR_RINGS) ** 1.5 for ring in range(1, _BLUR_RINGS + 1)
    )
    rings = (Shape(edge, stroke=Stroke(faint, 2 * reach_mm)) for reach_mm in reaches_mm)
    return ornament(Group((Shape(edge, colour), *rings), moved))


def finished_text(
    marks: tuple[Mark, ...], gradient: Gradient | None, halo: Halo | None, shadow: Shadow | None
) -> tuple[Mark, ...]:
    """Dresses a block of text. The gradient goes on the words that are in the colour that stands for it."""
    runs = [mark for mark in marks if isinstance(mark, GlyphRun)]
    if not (letters := _letters(runs)):
        return marks
    under: list[Mark] = [shadow_of(letters, shadow, halo.width_mm if halo else 0)] if shadow else []
    if halo:
        under.append(ornament(Shape(letters, stroke=Stroke(halo.colour, 2 * halo.width_mm))))
    blended = _letters([run for run in runs if gradient and run.colour == gradient.at(0.5)])
    over = [ornament(_blend(blended, gradient))] if gradient and blended else []
    return (Group((*under, *marks, *over)),)


def _letters(runs: list[GlyphRun]) -> Outline:
    def outlines(run: GlyphRun) -> Iterator[Outline]:
        unit_mm = run.size_pt * MM_PER_PT / run.font.units_per_em
        for glyph, x, y in placed(run.words):
            onto = Transform(unit_mm, 0, 0, -unit_mm, run.x_mm + x * unit_mm, run.y_mm - y * unit_mm)
            yield onto.outline(run.font.outline(glyph.id))

    return tuple(step for run in runs for outline in outlines(run) for step in outline)


def _blend(edge: Outline, gradient: Gradient) -> Mark:
    box: Box = box_around((at[-2], at[-1]) for _, at in edge if at)
    return Group((Picture(_image(gradient), box),) if min(box.size) > 0 else (), clip=edge)


@lru_cache(maxsize=64)
def _image(gradient: Gradient) -> Image:
    """One picture serves every shape with this gradient, stretched to its box."""
    import PIL.Image  # A game with no pictures does not wait for it.

    down = PIL.Image.linear_gradient("L")
    across = down.transpose(PIL.Image.Transpose.TRANSPOSE)
    if gradient.direction == "outwards":  # Pillow's is white only in the corners; ours is at the sides.
        shares = PIL.Image.radial_gradient("L").point(lambda level: min(255, round(level * math.sqrt(2))))
    elif gradient.direction == "diagonally":
        shares = PIL.Image.blend(down, across, 0.5)
    else:
        shares = (
            down.crop((0, 0, _THIN_PX, _STEPS))
            if gradient.direction == "down"
            else across.crop((0, 0, _STEPS, _THIN_PX))
        )
    colours = [gradient.at(step / (_STEPS - 1)) for step in range(_STEPS)]
    channels = zip(*((*colour[:3], round(255 * colour.opacity)) for colour in colours), strict=True)
    return Image.of(PIL.Image.merge("RGBA", [shares.point(list(channel)) for channel in channels]))
