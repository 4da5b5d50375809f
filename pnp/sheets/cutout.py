"""A Cutout: one flat shape to cut from a sheet. It is a whole piece, a part of a large one, or a back."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from pnp.diagnostics import Finding
from pnp.draw.geometry import Box, Line, Outline, Transform, box_around
from pnp.draw.piece import Face, LazyDrawing, Piece
from pnp.spec.model.values import Size


@dataclass(frozen=True, slots=True)
class Cutout:
    """`id` numbers its piece within the whole game. `labels` lie outside the cut; the rest is as in a Piece.

    `behind` is its reverse as seen after turning it over from left to right, when backs are printed.
    `part` counts the parts of a split piece from 1, and is 0 for a whole one.
    """

    id: int
    piece: Piece
    size: Size
    faces: tuple[Face, ...]
    outline: Outline | None = None
    folds: tuple[Line, ...] = ()
    construction: LazyDrawing | None = None
    labels: LazyDrawing | None = None
    behind: "Cutout | None" = None
    part: int = 0

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def is_boxy(self) -> bool:
        """Whether four straight cuts do most of the work, so that it can share them with its neighbours."""
        return self.outline is None or (not self.part and _follows_its_box(self.outline))

    @property
    def can_bleed(self) -> bool:
        """The edges of nets and of a board's parts are tabs and joins, which have no art to continue."""
        return not (self.part or (self.outline and self.folds))

    def findings(self) -> list[Finding]:
        """What went wrong in drawing it."""
        arts = (*(face.art for face in self.faces), self.construction)
        return [finding for art in arts if art for finding in art().findings]

    def mirror(self) -> Transform:
        return Transform(a=-1, e=self.size.width_mm)


def cutout_of(number: int, piece: Piece, with_back: bool) -> Cutout:
    size = Size(piece.width_mm, piece.height_mm)
    front = Cutout(number, piece, size, piece.faces, piece.outline, piece.folds, piece.construction)
    if not with_back or piece.reverse is None:
        return front
    return with_reverse(front, Face("back", front.mirror().box(piece.faces[0].box), piece.reverse))


def with_reverse(front: Cutout, back: Face) -> Cutout:
    """Art is never mirrored, but the cut is."""
    outline = front.outline and front.mirror().outline(front.outline)
    behind = Cutout(front.id, front.piece, front.size, (back,), outline, part=front.part)
    return replace(front, behind=behind)


@lru_cache(maxsize=64)
def _follows_its_box(outline: Outline) -> bool:
    steps = [(verb, (at[-2], at[-1])) for verb, at in outline if at]
    box = box_around(point for _, point in steps)
    along_edges_mm = 0.0
    for (_, (x1, y1)), (verb, (x2, y2)) in pairwise([*steps, ("L", steps[0][1])]):
        on_side = any(abs(x1 - x) + abs(x2 - x) < 0.01 for x in (box.x_mm, box.right_mm))
        on_end = any(abs(y1 - y) + abs(y2 - y) < 0.01 for y in (box.y_mm, box.bottom_mm))
        if verb == "L" and (on_side or on_end):
            along_edges_mm += abs(x2 - x1) + abs(y2 - y1)
    return along_edges_mm > 0.6 * 2 * (box.width_mm + box.height_mm)
