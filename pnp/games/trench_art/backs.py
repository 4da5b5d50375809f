"""Backs. They have no border for a printer's drift to spoil, and a busy pattern to hide what is behind."""

import math
from functools import lru_cache

from pnp.draw.art.palette import PAPER, tint
from pnp.draw.art.sketch import fitted, inked, joined, pen, rounded_off, square_at
from pnp.draw.drawing import Drawing, Group, Shape, Stroke, ornament
from pnp.draw.geometry import Box, circle, polyline, rectangle
from pnp.games.trench_art import BLEED
from pnp.spec.model.values import Colour, Size


@lru_cache(maxsize=64)
def lattice_back(size: Size, colour: Colour, badge: Drawing, pitch_mm: float) -> Drawing:
    """A badge on a lattice that is the same in every quarter turn."""
    box = Box(0, 0, *size)
    (x, y), reach = box.centre, max(size) / 2 + BLEED
    steps = math.ceil(2 * reach / pitch_mm)
    lines = (
        polyline(
            (
                (x - reach, y + step * pitch_mm - slope * reach),
                (x + reach, y + step * pitch_mm + slope * reach),
            )
        )
        for step in range(-steps, steps + 1)
        for slope in (-1, 1)
    )
    lattice = Shape(rounded_off(joined(lines)), stroke=Stroke(tint(colour, 0.75), min(0.4, pitch_mm * 0.2)))
    radius, sheet = min(size) * 0.3, rectangle(box.inset(-BLEED))
    marks = (
        Shape(sheet, tint(colour, 0.14)),
        Group((lattice,), clip=sheet),
        inked(circle(box.centre, radius), PAPER, colour, radius * 0.07),
        ornament(pen(circle(box.centre, radius * 0.87), colour, max(0.12, radius * 0.02))),
        fitted(badge, square_at(box.centre, radius * 1.25)),
    )
    return Drawing(*size, marks)
