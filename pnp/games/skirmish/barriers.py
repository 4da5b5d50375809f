"""Finds walls that the die could place so as to shut a carrier in. Plain Python: every build runs it."""

from collections import deque
from collections.abc import Iterator

from pnp.games.skirmish.schema import Skirmish
from pnp.spec.model.scene import Square

_AROUND = [(across, along) for along in (1, 0, -1) for across in (1, 0, -1) if across or along]


def barrier(skirmish: Skirmish, seat: int, most_points: int) -> tuple[Square, ...] | None:
    """The walls of one barrier, which are none if the terrain alone makes it. None where no barrier is found.

    Steps are orthogonal, so a barrier is a chain of shut squares, touching at least at their corners, from
    the rim west of the start to the rim east of it. A square keeps only the chain with the fewest walls.
    """
    start = skirmish.starts[seat]
    squares = set(skirmish.squares) - {start}
    shut = {s for s in squares if skirmish.ground(s).blocks or skirmish.ground(s).cost > most_points}
    wall_squares = {s for s in squares if s.row in skirmish.wall_rows and s.column < skirmish.wall_lanes}
    walls_per_row = skirmish.rules.walls_per_row

    def is_on_rim(square: Square, lane: int) -> bool:
        is_that_way = square.column < start.column if lane == 0 else square.column > start.column
        return square.column == lane or (square.row == start.row and is_that_way)

    def extended(walls: tuple[Square, ...], to: list[Square]) -> Iterator[tuple[Square, tuple[Square, ...]]]:
        for square in to:
            if square in shut:
                yield square, walls
            elif square in wall_squares and sum(wall.row == square.row for wall in walls) < walls_per_row:
                yield square, (*walls, square)

    west = [square for square in skirmish.squares if square != start and is_on_rim(square, 0)]
    waiting, seen = deque(sorted(extended((), west), key=lambda chain: len(chain[1]))), set()
    while waiting:
        square, walls = waiting.popleft()
        if square in seen:
            continue
        seen.add(square)
        if is_on_rim(square, skirmish.columns - 1):
            return walls
        around = [Square(square.column + across, square.row + along) for across, along in _AROUND]
        for chain in extended(walls, around):
            (waiting.appendleft if chain[1] == walls else waiting.append)(chain)
    return None
