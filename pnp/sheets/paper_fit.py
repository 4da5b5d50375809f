"""Proves that each piece fits on the paper."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from pnp.diagnostics import Finding
from pnp.draw.piece import Piece
from pnp.spec.model.boards import Board
from pnp.spec.model.component_base import Cells
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size, size_text

_SIZING_KEYS = {"dice": "edge", "tuck-box": "holds"}

_TOLERANCE_MM = 0.01


def paper_faults(game: Game, pieces: Iterable[Piece], printable: Size) -> Iterator[Finding]:
    """One finding for each component with a piece that no page can hold, upright or on its side."""
    short_mm, long_mm = sorted(length_mm + _TOLERANCE_MM for length_mm in printable)
    reported: set[str] = set()
    for piece in pieces:
        part = Size(
            _widest_part(piece.width_mm, piece.splits_x_mm), _widest_part(piece.height_mm, piece.splits_y_mm)
        )
        component = piece.copy.component
        if (min(part) > short_mm or max(part) > long_mm) and component not in reported:
            reported.add(component)
            yield _too_large(game, piece, part, printable)


def _widest_part(length_mm: float, splits_mm: Sequence[float]) -> float:
    if not splits_mm:
        return length_mm
    return max(end - start for start, end in pairwise((0, *sorted(splits_mm), length_mm)))


def _too_large(game: Game, piece: Piece, part: Size, printable: Size) -> Finding:
    component = piece.copy.component
    model = game.components[component]
    follows_cell = isinstance(model, Board) or isinstance(getattr(model, "size", None), Cells)
    key = "cell" if follows_cell else _SIZING_KEYS.get(model.type, "size")
    place = game.place(key) if follows_cell else game.place("components", component, key)
    remedy = "put fewer cards in it" if key == "holds" else f"make `{key}` smaller, check its unit"
    what = (
        "the smallest part that can be cut from" if piece.splits_x_mm or piece.splits_y_mm else "a piece of"
    )
    return place.finding(
        "error",
        "too-large-for-paper",
        f"{what} `{component}` is {size_text(part)}, and this paper can print {size_text(printable)}",
        f"{remedy}, or choose a larger paper",
        evidence={"component": component, "piece_mm": list(part), "printable_mm": list(printable)},
    )
