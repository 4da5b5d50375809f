"""Finds words that are drawn but cannot be read: painted over, or of the same tone as their ground."""

from collections.abc import Iterator
from itertools import filterfalse, islice
from typing import NamedTuple

from pnp.draw.art.palette import lightness
from pnp.draw.drawing import WHITE, Drawing, GlyphRun, Group, Mark, Picture, Shape, Use
from pnp.draw.geometry import IDENTITY, Outline, Point, Transform, rectangle
from pnp.draw.ink.backgrounds import Patch, colour_at, filled, trails_of
from pnp.spec.model.values import MM_PER_PT, Colour

_MIN_DIFFERENCE = 0.13  # In lightness. White on yellow has 0.11.
_PROBES = (0.1, 0.5, 0.9)  # Along a run of words.
_MAX_LAYERS = 400  # Each is tried against every other, and repeats can make thousands.
_MID_LETTER_EM = 0.3


class Fault(NamedTuple):
    """Why some words cannot be read, and what to do."""

    cause: str
    hint: str


_COVERED = Fault("is hidden under a later layer", "move one of them, or list the text after it")
_FAINT = Fault("is too like its ground to be read", "change the text's `colour`, or the colour behind it")


class _Paint(NamedTuple):
    """`colour` is None for a picture."""

    patch: Patch
    colour: Colour | None
    is_opaque: bool


class _Words(NamedTuple):
    """`is_finished` ones have an outline, a shadow or a gradient, which sets them off from any ground."""

    run: GlyphRun
    points: list[Point]
    is_finished: bool = False


def unreadable_words(drawing: Drawing) -> Iterator[tuple[str, Fault]]:
    """Text that is itself translucent, such as a watermark, is taken to be meant so."""
    layers = list(islice(_layers(drawing.marks, IDENTITY, ()), _MAX_LAYERS))
    for index, words in enumerate(layers):
        if not isinstance(words, _Words) or words.run.colour.opacity < 1 or not words.run.text.strip():
            continue
        under, over = (
            [paint for paint in part if isinstance(paint, _Paint)]
            for part in (layers[:index], layers[index:])
        )
        if any(paint.is_opaque and colour_at([paint.patch], at) for paint in over for at in words.points):
            yield words.run.text.strip(), _COVERED
        elif not words.is_finished and all(_is_faint(words.run.colour, under, at) for at in words.points):
            yield words.run.text.strip(), _FAINT


def _is_faint(colour: Colour, under: list[_Paint], at: Point) -> bool:
    ground: Colour | None = WHITE
    for paint in (paint for paint in under if colour_at([paint.patch], at)):
        if paint.is_opaque or not paint.colour:
            ground = paint.colour
        elif ground:
            ground = ground.mixed(paint.colour, paint.colour.opacity)
    return ground is not None and abs(lightness(colour) - lightness(ground)) < _MIN_DIFFERENCE


def _layers(
    marks: tuple[Mark, ...], transform: Transform, clips: tuple[Patch, ...]
) -> Iterator[_Paint | _Words]:
    for mark in marks:
        match mark:
            case GlyphRun():
                y_mm = mark.y_mm - _MID_LETTER_EM * mark.size_pt * MM_PER_PT
                yield _Words(
                    mark, [transform.point((mark.x_mm + at * mark.width_mm, y_mm)) for at in _PROBES]
                )
            case Shape(fill=Colour() as fill) if mark.outline:
                yield _Paint(_area(mark.outline, transform, clips), fill, fill.opacity == 1)
            case Picture():
                yield _Paint(_area(rectangle(mark.box), transform, clips), None, mark.image.mode != "RGBA")
            case Group() if any(map(_is_ornament, mark.marks)) and GlyphRun in map(type, mark.marks):
                words = _layers(tuple(filterfalse(_is_ornament, mark.marks)), transform, clips)
                yield from (w._replace(is_finished=True) if isinstance(w, _Words) else w for w in words)
            case Group():
                inner = mark.transform.then(transform)
                yield from _layers(
                    mark.marks, inner, (_area(mark.clip, inner, clips),) if mark.clip else clips
                )
            case Use():
                yield from _layers(mark.drawing.marks, mark.transform.then(transform), clips)


def _is_ornament(mark: Mark) -> bool:
    return isinstance(mark, Group) and mark.is_ornament


def _area(outline: Outline, transform: Transform, clips: tuple[Patch, ...]) -> Patch:
    whole = filled(trails_of(transform.outline(outline)), WHITE)
    return Patch(
        whole.box, lambda at: whole.colour_at(at) if all(colour_at([clip], at) for clip in clips) else None
    )
