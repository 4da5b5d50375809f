"""Finds the turns and mirrors that leave a board as it is, and the squares that spoil the others."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

from pnp.spec.maps.board_map import BoardMap
from pnp.spec.model.scene import Square

# By the angle of the mirror's line, in degrees clockwise from east.
EAST_TO_WEST = "mirrored east to west"
_MIRRORS = {0: "mirrored north to south", 90: EAST_TO_WEST}
_TURNS = {60: "a sixth of a turn", 90: "a quarter turn", 120: "a third of a turn", 180: "a half turn"}


class Symmetry(NamedTuple):
    """A turn or mirror that the board's outline allows, and the pairs of squares that differ under it."""

    name: str
    misfits: list[tuple[Square, Square]]


def symmetries(board: BoardMap) -> Iterator[Symmetry]:
    """Squares are alike when they play alike: their words, and whose start they are, do not count."""
    places = {square: complex(*board.grid.centre(square)) for square in board.squares}
    middle = sum(places.values()) / len(places)
    by_place = {_rounded(place - middle): square for square, place in places.items()}
    contents = {square: _content(board, square) for square in board.squares}
    for name, rotation, is_mirrored in _moves(360 // len(board.grid.sides)):
        images: dict[Square, Square] = {}
        for square, place in places.items():
            moved = rotation * ((place - middle).conjugate() if is_mirrored else place - middle)
            if (image := by_place.get(_rounded(moved))) is None:
                break
            images[square] = image
        if len(images) < len(places) or all(square == image for square, image in images.items()):
            continue
        misfits = {
            (min(square, image), max(square, image))
            for square, image in images.items()
            if contents[square] != contents[image] or not _has_like_edges(board, square, images)
        }
        yield Symmetry(name, sorted(misfits))


def _moves(step_deg: int) -> Iterator[tuple[str, complex, bool]]:
    for degrees in range(0, 180, step_deg // 2):
        yield (
            _MIRRORS.get(degrees, "mirrored across a diagonal"),
            cmath.rect(1, math.radians(2 * degrees)),
            True,
        )
    for degrees in range(180, 0, -step_deg):
        yield f"given {_TURNS[degrees]}", cmath.rect(1, math.radians(degrees)), False


def _rounded(place: complex) -> tuple[int, int]:
    return round(place.real * 1000), round(place.imag * 1000)


def _content(board: BoardMap, at: Square) -> object:
    square = board.squares[at]
    kind = "" if square.terrain.start else square.kind
    return kind, square.cost, square.blocks, bool(square.start), square.goal, sorted(square.fields.items())


def _has_like_edges(board: BoardMap, square: Square, images: dict[Square, Square]) -> bool:
    def between(first: Square, second: Square) -> object:
        lines = [(line.kind.cost, line.kind.blocks) for line in board.lines_between(first, second)]
        return sorted(lines), {road.kind.cost for road in board.roads_between(first, second)}

    if not (board.edge_lines or board.roads):
        return True
    return all(
        between(square, near) == between(images[square], images[near]) for near in board.neighbours(square)
    )
