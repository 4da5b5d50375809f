"""Makes a spec's pieces, and reads their art back."""

import math
from typing import NamedTuple

import pytest

from pnp.diagnostics import InputError
from pnp.draw.art.game_art import GameArt
from pnp.draw.drawing import GlyphRun, Group, Use
from pnp.draw.geometry import IDENTITY
from pnp.draw.pieces import pieces_of
from pnp.export.png import rasterise
from pnp.jobs.load import load

PX_PER_MM = 5
RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


class Words(NamedTuple):
    """`middle` is that of the baseline; `turn_deg` is clockwise."""

    text: str
    size_pt: float
    left_mm: float
    right_mm: float
    middle: tuple[float, float]
    turn_deg: float
    run: GlyphRun


def pieces(path, art=GameArt):
    game = load(path)
    return pieces_of(game, art(game))


def fronts(path):
    return [piece.faces[0].art() for piece in pieces(path)]


def faults(path):
    with pytest.raises(InputError) as refusal:
        pieces(path)
    return refusal.value.findings


def words_in(drawing):
    return list(_words(drawing.marks, IDENTITY))


def _words(marks, transform):
    for mark in marks:
        if isinstance(mark, GlyphRun):
            left, middle, right = (
                transform.point((mark.x_mm + mark.width_mm * s, mark.y_mm)) for s in (0, 0.5, 1)
            )
            turn_deg = math.degrees(math.atan2(transform.b, transform.a)) % 360
            yield Words(mark.text.strip(), mark.size_pt, left[0], right[0], middle, turn_deg, mark)
        elif isinstance(mark, Group | Use):
            inside = mark.marks if isinstance(mark, Group) else mark.drawing.marks
            yield from _words(inside, mark.transform.then(transform))


def text_in(drawing):
    return " ".join(words.text for words in words_in(drawing))


def colours_of(drawing):
    """A function from a point in mm to the colour that prints there."""
    pixels = rasterise(drawing, round(drawing.width_mm * PX_PER_MM), round(drawing.height_mm * PX_PER_MM))
    return lambda x_mm, y_mm: pixels.getpixel((int(x_mm * PX_PER_MM), int(y_mm * PX_PER_MM)))


def corners_of(outline):
    return [at[-2:] for verb, at in outline if verb != "Z"]
