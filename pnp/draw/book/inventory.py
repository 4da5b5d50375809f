"""Pictures of pieces, and the list of what is in the box."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pnp.draw.art.lettering import SMALLEST_PT, inscribe, miniature
from pnp.draw.art.palette import SOFT_INK
from pnp.draw.book.columns import Strip, height_mm, spaced, stacked
from pnp.draw.book.compositor import Compositor, rule
from pnp.draw.drawing import Drawing, Mark, Shape, Stroke, Use
from pnp.draw.geometry import Box, rectangle, scale, shift, turned_into
from pnp.draw.piece import Piece
from pnp.draw.scenes.portraits import front_of, whole_outline
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.values import Size

_MAX_KINDS_NAMED = 12
_SAMPLES_OF_MANY = 4
_THUMBNAIL = Size(26, 11.5)
_TALLEST_IN_GALLERY_MM = 42
_NAME_SHARE = 0.27
_GAP_MM = 2.0


def portrait(piece: Piece, within: Size) -> Drawing:
    """Its front, cut out, and no larger than life. Of a piece that folds over, just that face."""
    front = front_of(piece)
    factor = min(1, within.width_mm / front.width_mm, within.height_mm / front.height_mm)
    small = miniature(front, factor, piece.type == "cards")
    edge = whole_outline(piece) or rectangle(front.box)
    rim = Shape(scale(factor).outline(edge), stroke=Stroke(SOFT_INK, 0.15))
    return Drawing(*small.size, (*small.marks, rim))


def by_component(pieces: Sequence[Piece]) -> dict[str, list[Piece]]:
    groups: dict[str, list[Piece]] = {}
    for piece in pieces:
        groups.setdefault(piece.copy.component, []).append(piece)
    return groups


def amount(game: Game, component: str) -> str:
    sides, count = game.sides_of(component), game.piece_count(component)
    differ = any(item.only_for for item in game.items(component).values())
    return f"×{count:,}" if sides == (None,) or differ else f"{count // len(sides):,} a side"


@dataclass(frozen=True)
class Inventory:
    game: Game
    compositor: Compositor

    def strips(self, pieces: Sequence[Piece], width_mm: float) -> list[Strip]:
        groups = by_component(pieces).items()
        strips = [strip for component, group in groups for strip in self._entry(component, group, width_mm)]
        return spaced(strips, self.compositor.gap_mm * 0.5)

    def gallery(self, pieces: Sequence[Piece], room: Box) -> list[Mark]:
        """One piece of each component over its name and count, if the room allows a fair picture."""
        groups = by_component(pieces)
        style = self.compositor.small._replace(align="centre")
        caption_mm = 2 * style.size_mm * style.line_height + _GAP_MM

        def picture_size(rows: int) -> Size:
            width_mm = room.width_mm / math.ceil(len(groups) / rows) - _GAP_MM
            return Size(width_mm, min(room.height_mm / rows - caption_mm - _GAP_MM, _TALLEST_IN_GALLERY_MM))

        rows = max(range(1, 4), key=lambda rows: min(picture_size(rows))) if groups else 0
        if not rows or min(size := picture_size(rows)) < _THUMBNAIL.height_mm:
            return []
        across, step_mm = math.ceil(len(groups) / rows), size.height_mm + caption_mm + _GAP_MM
        marks: list[Mark] = []
        for number, (component, group) in enumerate(groups.items()):
            row, place = divmod(number, across)
            in_row = min(across, len(groups) - row * across)
            x_mm = room.centre[0] + (place - (in_row - 1) / 2) * (size.width_mm + _GAP_MM)
            foot_mm = room.centre[1] + (row - rows / 2) * step_mm + size.height_mm + _GAP_MM / 2
            picture = portrait(group[0], size)
            marks.append(Use(picture, shift(x_mm - picture.width_mm / 2, foot_mm - picture.height_mm)))
            lines = (self.game.component_title(component), amount(self.game, component))
            for line, words in enumerate(lines):
                at = (x_mm, foot_mm + _GAP_MM / 2 + (line + 0.6) * style.size_mm * style.line_height)
                marks += inscribe(
                    self.compositor.setter, words, style._replace(bold=not line), at, size.width_mm
                )
        return marks

    def _entry(self, component: str, pieces: Sequence[Piece], width_mm: float) -> list[Strip]:
        """Its name and count, beside a picture of each kind."""
        text, place, name_mm = self.compositor.text, pieces[0].place, width_mm * _NAME_SHARE
        bold = self.compositor.body._replace(bold=True, line_height=1.15)
        name = text(self.game.component_title(component), bold, name_mm - 1, place)
        name += text(amount(self.game, component), self.compositor.small, name_mm - 1, place)
        first, *others = (row.indented(name_mm) for row in _wrapped(self._kinds(pieces), width_mm - name_mm))
        first = Strip(
            max(first.height_mm, height_mm(name)), (*stacked(name), *first.marks), _GAP_MM * 0.7, True
        )
        return [first, *others, Strip(_GAP_MM * 0.7, (rule(width_mm, _GAP_MM * 0.7),))]

    def _kinds(self, pieces: Sequence[Piece]) -> Iterator[Drawing]:
        """One side's stand for the others', unless there is only one kind."""
        kinds: dict[object, Piece] = {}
        is_one_kind = len({piece.copy.key for piece in pieces}) == 1
        for piece in pieces:
            kinds.setdefault(piece.copy.side if is_one_kind else piece.copy.key, piece)
        if is_one_kind or len(kinds) > _MAX_KINDS_NAMED:
            return (portrait(piece, _THUMBNAIL) for piece in list(kinds.values())[:_SAMPLES_OF_MANY])
        return map(self._captioned, kinds.values())

    def _captioned(self, piece: Piece) -> Drawing:
        copy, picture = piece.copy, portrait(piece, _THUMBNAIL)
        name = copy.item.name or (title_of(copy.key).lower() if len(copy.key) > 1 else copy.key)
        words = f"{name} ×{copy.item.count}" if copy.item.count > 1 else name
        words += f" ({self.game.side_title(copy.side)})" if copy.side and copy.item.only_for else ""
        style = self.compositor.small._replace(size_pt=SMALLEST_PT, align="centre", line_height=1.1)
        wanted_mm = self.compositor.setter.width_mm(words, style) + 0.1
        width_mm = max(picture.width_mm, min(wanted_mm, _THUMBNAIL.width_mm))
        caption = self.compositor.text(words, style, width_mm, piece.place)[:2]
        top = Box(0, 0, width_mm, _THUMBNAIL.height_mm)
        marks = (
            Use(picture, turned_into(top, picture.width_mm, picture.height_mm, 0)),
            *stacked(caption, 0, top.bottom_mm + 0.5),
        )
        return Drawing(width_mm, top.bottom_mm + 0.5 + height_mm(caption), marks)


def _wrapped(pictures: Iterator[Drawing], width_mm: float) -> Iterator[Strip]:
    marks: list[Mark] = []
    x_mm = tallest_mm = 0.0
    for picture in pictures:
        if marks and x_mm + picture.width_mm > width_mm:
            yield Strip(tallest_mm, tuple(marks), _GAP_MM * 0.6, keep=True)
            marks, x_mm, tallest_mm = [], 0, 0
        marks.append(Use(picture, shift(x_mm, 0)))
        x_mm, tallest_mm = x_mm + picture.width_mm + _GAP_MM, max(tallest_mm, picture.height_mm)
    yield Strip(tallest_mm, tuple(marks), _GAP_MM * 0.6, keep=True)
