"""Pictures of single pieces, as they look once they are cut out."""

from collections.abc import Sequence

from pnp.draw.drawing import WHITE, Drawing, Group, Shape, Use
from pnp.draw.geometry import Outline, rectangle, turned_into
from pnp.draw.piece import Piece
from pnp.spec.model.values import Size

Kinds = dict[tuple[str, str], list[Piece]]
"""Every copy of each item, by its component and key."""


def kinds_of(pieces: Sequence[Piece]) -> Kinds:
    kinds: Kinds = {}
    for piece in pieces:
        kinds.setdefault((piece.copy.component, piece.copy.key), []).append(piece)
    return kinds


def whole_outline(piece: Piece) -> Outline | None:
    """The cut round a piece's portrait.

    None for a plain rectangle, and for a piece that folds over, of which just one face is shown.
    """
    return piece.outline if len(piece.faces) == 1 else None


def portrait_size(piece: Piece) -> Size:
    if whole_outline(piece):
        return Size(piece.width_mm, piece.height_mm)
    face = next(face for face in piece.faces if face.name == "front")
    across, down = face.box[2:]
    return Size(down, across) if face.turn_deg % 180 else Size(across, down)


def front_of(piece: Piece) -> Drawing:
    """A piece's front at true size with every word kept, unlike the rulebook's thumbnails."""
    face = next(face for face in piece.faces if face.name == "front")
    art = face.art()
    if not (outline := whole_outline(piece)):
        return _trimmed(art)
    marks = [Use(art, turned_into(face.box, art.width_mm, art.height_mm, face.turn_deg))]
    marks += [Use(piece.construction())] if piece.construction else []
    cut_out = Shape(outline, WHITE), Group(tuple(marks), clip=outline)
    return Drawing(piece.width_mm, piece.height_mm, cut_out)


def back_of(piece: Piece) -> Drawing:
    """A piece's back at true size, or a blank if it has none."""
    draw = piece.reverse or next((face.art for face in piece.faces if face.name == "back"), None)
    return _trimmed(draw() if draw else Drawing(*portrait_size(piece), ()))


def _trimmed(art: Drawing) -> Drawing:
    edge = rectangle(art.box)
    return Drawing(art.width_mm, art.height_mm, (Shape(edge, WHITE), Group((Use(art),), clip=edge)))
