"""Parts a piece that is larger than the page along its grid lines, with glue tabs and labelled joins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from pnp.draw.cropping import Cropper
from pnp.draw.drawing import Drawing, Group, Mark, Use
from pnp.draw.geometry import Box, Point, polygon, rectangle, shift, turn
from pnp.draw.piece import Face, LazyDrawing
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.sheets.cutout import Cutout, with_reverse
from pnp.sheets.paper import TOLERANCE_MM, beside_footer, turned
from pnp.spec.model.values import Size

_TABS_MM = (10.0, 6.0)  # The narrower one only where it saves a part.
_LABEL_MM = 4.0
_MAX_UNCROPPED = 6  # So few parts may each hold the whole drawing, which a PDF then stores once.
_LABEL_STYLE = TextStyle(size_pt=7.5, align="centre")


class _Split(NamedTuple):
    """The edges of the parts, with those of the whole piece."""

    xs_mm: list[float]
    ys_mm: list[float]
    tab_mm: float

    @property
    def columns(self) -> int:
        return len(self.xs_mm) - 1

    @property
    def rows(self) -> int:
        return len(self.ys_mm) - 1


def split(cutout: Cutout, room: Size, typesetter: Typesetter) -> list[Cutout]:
    """The fewest parts that each fit `room`. A piece that cannot be parted so comes back whole."""
    splits = []
    for tab_mm, inner in product(_TABS_MM, beside_footer(room)):
        for width_mm, height_mm in (inner, turned(inner)):
            xs_mm = _even_edges(cutout.size.width_mm, cutout.piece.splits_x_mm, width_mm, tab_mm)
            ys_mm = _even_edges(cutout.size.height_mm, cutout.piece.splits_y_mm, height_mm, tab_mm)
            if xs_mm and ys_mm:
                splits.append(_Split(xs_mm, ys_mm, tab_mm))
    best = min(splits, key=lambda each: each.columns * each.rows, default=None)
    if best is None:
        return [cutout]
    places = product(range(best.rows), range(best.columns))
    cropper = Cropper(cutout.faces[0].art) if best.rows * best.columns > _MAX_UNCROPPED else None
    return [_Part(cutout, best, row, column, typesetter, cropper).cutout() for row, column in places]


def _even_edges(length_mm: float, splits_mm: Sequence[float], room_mm: float, tab_mm: float) -> list[float]:
    """As few parts as possible, and then no part larger than it need be."""
    stops_mm = [*sorted(at for at in splits_mm if 0 < at < length_mm), length_mm]
    best = _edges(stops_mm, room_mm, tab_mm)
    low_mm, high_mm = 0.0, room_mm
    while best and high_mm - low_mm > 0.5:
        middle_mm = (low_mm + high_mm) / 2
        if len(edges := _edges(stops_mm, middle_mm, tab_mm)) == len(best):
            best, high_mm = edges, middle_mm
        else:
            low_mm = middle_mm
    return best


def _edges(stops_mm: list[float], room_mm: float, tab_mm: float) -> list[float]:
    """Each part as large as fits, or nothing where one cannot."""
    edges_mm, end_mm = [0.0], stops_mm[-1]
    while edges_mm[-1] < end_mm:
        start_mm = edges_mm[-1]
        reach_mm = start_mm + room_mm - (_LABEL_MM if start_mm else 0) + TOLERANCE_MM
        in_reach = [at for at in stops_mm if start_mm < at <= reach_mm - (tab_mm if at < end_mm else 0)]
        if not in_reach:
            return []
        edges_mm.append(in_reach[-1])
    return edges_mm


@dataclass(frozen=True)
class _Part:
    """Its tabs, on the right and below, go under its neighbours. Other joins are labelled in the waste."""

    whole: Cutout
    split: _Split
    row: int
    column: int
    typesetter: Typesetter
    cropper: Cropper | None

    @property
    def number(self) -> int:
        return self.row * self.split.columns + self.column + 1

    @property
    def source(self) -> Box:
        """Within the whole piece."""
        left, right = self.split.xs_mm[self.column : self.column + 2]
        top, bottom = self.split.ys_mm[self.row : self.row + 2]
        return Box(left, top, right - left, bottom - top)

    @property
    def box(self) -> Box:
        """Within the cutout."""
        return self.source._replace(x_mm=_LABEL_MM * (self.column > 0), y_mm=_LABEL_MM * (self.row > 0))

    @property
    def tabs(self) -> Size:
        has_right, has_below = self.column + 1 < self.split.columns, self.row + 1 < self.split.rows
        return Size(self.split.tab_mm * has_right, self.split.tab_mm * has_below)

    @property
    def size(self) -> Size:
        return Size(self.box.right_mm + self.tabs.width_mm, self.box.bottom_mm + self.tabs.height_mm)

    def cutout(self) -> Cutout:
        top_left, top_right, bottom_right, bottom_left = self.box.corners
        right_tab, lower_tab = self._tab_tips()
        outline = polygon([top_left, top_right, *right_tab, bottom_right, *lower_tab, bottom_left])
        shown = cache(partial(self.cropper.within, self.source)) if self.cropper else self.whole.faces[0].art
        face = Face("front", self.box, _window(shown, self.source, clipped=True))
        whole = self.whole
        front = Cutout(
            whole.id, whole.piece, self.size, (face,), outline, labels=cache(self._joins), part=self.number
        )
        if whole.behind is None:
            return front
        # A tab covers its neighbour's back, so it carries that art too.
        art = _window(whole.behind.faces[0].art, whole.mirror().box(self.source), clipped=False)
        return with_reverse(front, Face("back", front.mirror().box(self.box), art))

    def _tab_tips(self) -> tuple[list[Point], list[Point]]:
        box, (right_mm, below_mm) = self.box, self.tabs
        x_mm, y_mm = self.size
        taper_mm = min(self.split.tab_mm, box.width_mm / 3, box.height_mm / 3)
        right = [(x_mm, box.y_mm + taper_mm), (x_mm, box.bottom_mm - taper_mm)]
        lower = [(box.right_mm - taper_mm, y_mm), (box.x_mm + taper_mm, y_mm)]
        return right if right_mm else [], lower if below_mm else []

    def _joins(self) -> Drawing:
        return Drawing(*self.size, (*self._tab_labels(), *self._edge_labels()))

    def _tab_labels(self) -> Iterator[Mark]:
        box, half_mm = self.box, self.split.tab_mm / 2
        sides = zip(
            self._tab_tips(),
            ((box.right_mm + half_mm, box.centre[1]), (box.centre[0], box.bottom_mm + half_mm)),
            (self.number + 1, self.number + self.split.columns),
            (True, False),
            strict=True,
        )
        for tips, centre, other, is_upright in sides:
            if tips:
                text = f"Join {self.number}–{other}: keep this tab, and glue it under part {other}"
                yield self._label(text, centre, is_upright)

    def _edge_labels(self) -> Iterator[Mark]:
        x_mm, y_mm = self.box.centre
        for has_join, other, centre, is_upright in (
            (self.column > 0, self.number - 1, (_LABEL_MM / 2, y_mm), True),
            (self.row > 0, self.number - self.split.columns, (x_mm, _LABEL_MM / 2), False),
        ):
            if has_join:
                text = (
                    f"Join {other}–{self.number}: cut along this edge, and lay it on the tab of part {other}"
                )
                yield self._label(text, centre, is_upright)

    def _label(self, text: str, centre: Point, is_upright: bool) -> Mark:
        length_mm = self.box.height_mm if is_upright else self.box.width_mm
        label = self.typesetter.label(text, _LABEL_STYLE, centre, "middle", max_width_mm=length_mm * 0.8)
        return Group(label.marks, turn(-90 * is_upright, centre))


def _window(art: LazyDrawing, source: Box, *, clipped: bool) -> LazyDrawing:
    @cache
    def draw() -> Drawing:
        box = Box(0, 0, source.width_mm, source.height_mm)
        moved = Use(art(), shift(-source.x_mm, -source.y_mm))
        view = Group((moved,), clip=rectangle(box)) if clipped else moved
        return Drawing(*box.size, (view,), art().findings)

    return draw
