"""Any Drawing in grey, or in little ink.

Low ink turns a picture into a line drawing. Broad areas are emptied and outlined in their own colour, so
that sides can still be told apart. Fine marks keep their contrast with what they lay on, so light on dark
becomes dark on white. Ornaments are left out, and so is texture: faint hatching, specks and wandering lines.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

from pnp.draw.art.palette import lightness
from pnp.draw.drawing import BLACK, WHITE, Drawing, GlyphRun, Group, Mark, Picture, Shape, Stroke, Use
from pnp.draw.geometry import Outline, Point, Transform
from pnp.draw.ink.backgrounds import (
    Patch,
    Trail,
    colour_at,
    filled,
    moved,
    spacing,
    stroked,
    thickness,
    trails_of,
)
from pnp.draw.pictures.image import Image
from pnp.spec.model.printing import Ink
from pnp.spec.model.values import Colour

_BROAD_MM = 0.8  # Marks this thick are emptied.
_LINE_MM = 0.2  # The widest line that is left.
_FINEST_MM = 0.08  # Finer lines are the detail of miniatures.
_MANY, _CLOSE_MM = 7, 4.0  # So many strokes, so close together, are texture. The pips of a die are not.
_LARGE_TEXT_PT = 12

# Contrast with the ground, from 0 to 1.
_FAINT = 0.17  # Below it an area gets no outline.
_PLAIN = 0.4  # Below it a fine mark is decoration.

# Lightness, from 0 to 1.
_DARK = 0.6
_PALE = 0.75
_SMALL_TEXT, _LARGE_TEXT = 0.5, 0.66
_OUTLINE, _DETAIL, _DECORATION, _TEXTURE = 0.5, 0.64, 0.84, 0.87

_WASH = 0.04  # What is left of a dark area, so that full and empty pips still differ.
_PICTURE_WASH = 0.25
_PROBES = 6
_REMEMBERED = 2048


def in_ink(drawing: Drawing, ink: Ink) -> Drawing:
    if ink == "grey":
        return _grey_drawing(drawing)
    return _low_drawing(drawing, 1.0, WHITE)[0] if ink == "low" else drawing


def _grey(colour: Colour) -> Colour:
    level = round(255 * lightness(colour))
    return Colour(level, level, level, colour.opacity)


@lru_cache(maxsize=_REMEMBERED)
def _grey_drawing(drawing: Drawing) -> Drawing:
    return Drawing(*drawing.size, tuple(map(_grey_mark, drawing.marks)), drawing.findings)


def _grey_mark(mark: Mark) -> Mark:
    match mark:
        case Shape(fill=fill, stroke=stroke):
            stroke = stroke and stroke._replace(colour=_grey(stroke.colour))
            return mark._replace(fill=fill and _grey(fill), stroke=stroke)
        case GlyphRun():
            return mark._replace(colour=_grey(mark.colour))
        case Picture():
            return mark._replace(image=_inked_image(mark.image, "grey"))
        case Group():
            return mark._replace(marks=tuple(map(_grey_mark, mark.marks)))
        case Use():
            return mark._replace(drawing=_grey_drawing(mark.drawing))


@lru_cache(maxsize=64)
def _inked_image(image: Image, ink: Ink) -> Image:
    if ink == "grey":
        return image.mapped(lambda pixels: pixels.convert("L"))
    washed = [round(255 - (255 - level) * _PICTURE_WASH) for level in range(256)]
    return image.mapped(lambda pixels: pixels.point(washed * 3))


@lru_cache(maxsize=_REMEMBERED)
def _low_drawing(drawing: Drawing, scale: float, ground: Colour) -> tuple[Drawing, list[Patch]]:
    lightener = _Lightener(scale, lambda _: ground)
    marks = tuple(lightener.marks(drawing.marks))
    return Drawing(*drawing.size, marks, drawing.findings), lightener.patches


class _Lightener:
    """Goes through marks in the order of painting, and remembers the broad ones as they were."""

    def __init__(self, scale: float, beneath: Callable[[Point], Colour]) -> None:
        self._scale, self._beneath = scale, beneath
        self._bands: list[Outline] = []
        self.patches: list[Patch] = []

    def marks(self, marks: tuple[Mark, ...]) -> Iterator[Mark]:
        for mark in marks:
            match mark:
                case Shape():
                    yield from self._shape(mark)
                case GlyphRun():
                    ground = self._ground((mark.x_mm + mark.width_mm / 2, mark.y_mm))
                    yield mark._replace(colour=_text_colour(mark.colour, ground, mark.size_pt * self._scale))
                case Picture():
                    yield mark._replace(image=_inked_image(mark.image, "low"))
                case Group() if not mark.is_ornament:
                    yield self._group(mark)
                case Use():
                    ground = self._ground(mark.transform.point(mark.drawing.box.centre))
                    drawing, patches = _low_drawing(mark.drawing, self._scaled(mark.transform), ground)
                    self.patches += moved(patches, mark.transform)
                    yield mark._replace(drawing=drawing)

    def _ground(self, point: Point) -> Colour:
        return colour_at(self.patches, point) or self._beneath(point)

    def _scaled(self, transform: Transform) -> float:
        """Rounded, so that uses of about one size share a drawing."""
        factor = math.sqrt(abs(transform.a * transform.d - transform.b * transform.c))
        return float(f"{self._scale * factor:.2g}") or self._scale

    def _group(self, group: Group) -> Group:
        inner = _Lightener(self._scaled(group.transform), lambda at: self._ground(group.transform.point(at)))
        marks = tuple(inner.marks(group.marks))
        self.patches += moved(inner.patches, group.transform)
        return group._replace(marks=marks)

    def _shape(self, shape: Shape) -> Iterator[Shape]:
        if not (trails := trails_of(shape.outline)):
            return
        grounds = list(dict.fromkeys(map(self._ground, _points_on(trails))))
        if fill := shape.fill:
            ground = _most_unlike(fill, grounds)
            yield from self._fill(shape._replace(stroke=None), fill, shape.stroke, trails, ground)
        if stroke := shape.stroke:
            ground = _most_unlike(stroke.colour, grounds)
            yield from self._stroke(shape._replace(fill=None), stroke, trails, ground)

    def _fill(
        self, shape: Shape, fill: Colour, edge: Stroke | None, trails: list[Trail], ground: Colour
    ) -> Iterator[Shape]:
        seen = _over(fill, ground)
        if thickness(trails, shape.even_odd) * self._scale < _BROAD_MM:
            if edge and lightness(seen) > max(_DARK, lightness(edge.colour)):
                yield shape._replace(fill=_emptied(fill, seen))
            elif not self._is_crowded(trails):
                yield shape._replace(fill=_line_colour(seen, ground, _DETAIL))
            elif _contrast(seen, ground) >= _PLAIN:
                yield shape._replace(fill=_line_colour(seen, ground, _DECORATION))
            return
        self.patches.append(filled(trails, seen))
        yield shape._replace(fill=_emptied(fill, seen))
        if _contrast(seen, ground) >= _FAINT and not (edge and _contrast(edge.colour, ground) >= _FAINT):
            yield Shape(
                shape.outline, stroke=Stroke(_line_colour(seen, ground, _OUTLINE), _LINE_MM / self._scale)
            )

    def _stroke(self, shape: Shape, stroke: Stroke, trails: list[Trail], ground: Colour) -> Iterator[Shape]:
        seen, width_mm = _over(stroke.colour, ground), stroke.width_mm * self._scale

        def drawn(colour: Colour, width_mm: float) -> Shape:
            return shape._replace(stroke=stroke._replace(colour=colour, width_mm=width_mm / self._scale))

        if width_mm >= 2 * _BROAD_MM:
            self.patches.append(stroked(trails, stroke.width_mm, seen))
            is_lining = shape.outline in self._bands  # The inside of a road whose edges are drawn already.
            self._bands.append(shape.outline)
            if _contrast(seen, ground) >= _FAINT and stroke.colour.opacity == 1 and not is_lining:
                yield drawn(_line_colour(seen, ground, _OUTLINE), width_mm)
                width_mm -= 4 * _LINE_MM
            yield drawn(_emptied(stroke.colour, seen), width_mm)
        elif width_mm < _FINEST_MM and self._scale < 1:
            return
        elif not (self._is_crowded(trails) or _wanders(shape.outline, trails)):
            yield drawn(_line_colour(seen, ground, _DETAIL), min(width_mm, _LINE_MM))
        elif _contrast(seen, ground) >= _PLAIN:
            yield drawn(_line_colour(seen, ground, _TEXTURE), min(width_mm, _LINE_MM))

    def _is_crowded(self, trails: list[Trail]) -> bool:
        return len(trails) >= _MANY and spacing(trails) * self._scale < _CLOSE_MM


def _wanders(outline: Outline, trails: list[Trail]) -> bool:
    """As a contour does, and no frame, rule or grid."""
    verbs = [verb for verb, _ in outline]
    return verbs.count("C") >= _MANY and verbs.count("Z") < len(trails)


def _points_on(trails: list[Trail]) -> list[Point]:
    points = [point for trail in trails for point in trail]
    return points[:: -(-len(points) // _PROBES)]


def _most_unlike(colour: Colour, grounds: list[Colour]) -> Colour:
    """A mark that showed anywhere along its way must still show."""
    return max(grounds, key=lambda ground: _contrast(colour, ground))


def _over(colour: Colour, ground: Colour) -> Colour:
    return ground.mixed(colour, colour.opacity)


def _contrast(colour: Colour, ground: Colour) -> float:
    return max(abs(a - b) for a, b in zip(colour[:3], ground[:3], strict=True)) / 255


def _emptied(colour: Colour, seen: Colour) -> Colour:
    """Opaque paint still hides what is under it."""
    if colour.opacity < 1:
        return colour._replace(opacity=colour.opacity * 2 * _WASH)
    return WHITE.mixed(colour, _WASH) if lightness(seen) < _DARK else WHITE


def _line_colour(seen: Colour, ground: Colour, limit: float) -> Colour:
    """The darker of a mark and its ground, and no darker than `limit`."""
    if _contrast(seen, ground) < _FAINT:
        return WHITE.mixed(BLACK, max(0, lightness(ground) - lightness(seen)) / 2)
    darker = min(seen, ground, key=lightness)
    return _no_darker(darker, limit if _contrast(seen, ground) >= _PLAIN else max(limit, _DECORATION))


def _text_colour(colour: Colour, ground: Colour, size_pt: float) -> Colour:
    """Light text takes the colour of what it lay on, or black where that is pale or a picture."""
    if lightness(colour) >= max(_DARK, min(lightness(ground), _PALE)):
        colour = ground if lightness(ground) < _DARK else BLACK
    return _no_darker(colour, _LARGE_TEXT if size_pt >= _LARGE_TEXT_PT else _SMALL_TEXT)


def _no_darker(colour: Colour, limit: float) -> Colour:
    if lightness(colour) >= limit:
        return colour
    return colour.mixed(WHITE, (limit - lightness(colour)) / (1 - lightness(colour)))
