"""Every way that paths can lie on a square, and tables that answer questions about all of them at once.

There are only 51 such shapes, so a set of shapes is one integer with a bit for each. A set of ports is four
bits, from north (1) clockwise to west (8).
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from pnp.spec.model.paths import COMPASS, Segments

NORTH, EAST, SOUTH, WEST = range(len(COMPASS))
PORTS = len(COMPASS)
ALL_PORTS = (1 << PORTS) - 1
ACROSS = 2
"""`port ^ ACROSS` is the neighbour's port that it meets."""


def _arrangements(ports: tuple[int, ...]) -> Iterator[Segments]:
    if not ports:
        yield frozenset()
        return
    port = ports[-1]
    for others in _arrangements(ports[:-1]):
        yield others
        yield others | {frozenset({port})}
        for segment in sorted(others, key=min):
            yield others - {segment} | {segment | {port}}


SHAPES = tuple(_arrangements(tuple(range(PORTS))))
SHAPE_NUMBERS = {segments: number for number, segments in enumerate(SHAPES)}
EMPTY = SHAPE_NUMBERS[frozenset()]
TRENCH = len(SHAPES)
"""What a square of seat 0's trench holds in place of a shape. Seat 1's hold `TRENCH + 1`."""
RIM = TRENCH + 2


def shape_set(shapes: Iterable[Segments]) -> int:
    return sum(1 << SHAPE_NUMBERS[shape] for shape in shapes)


def _reach() -> NDArray[np.int8]:
    reach = np.zeros((RIM + 1, ALL_PORTS + 1), np.int8)
    for number, segments in enumerate(SHAPES):
        for segment in segments:
            ports = sum(1 << port for port in segment)
            reach[number, np.arange(ALL_PORTS + 1) & ports != 0] |= ports
    return reach


def _shapes_where(holds: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Packs the first axis, which runs over shapes, into sets."""
    return np.asarray(np.tensordot(1 << np.arange(len(SHAPES), dtype=np.int64), holds[: len(SHAPES)], 1))


REACH = _reach()
"""[shape, ports]: the ports of every segment that has one of these."""
LINKING = _shapes_where(REACH[:, :, None] & np.arange(ALL_PORTS + 1) != 0)
"""[ports, others]: the shapes in which one segment has a port from each."""

_OPEN = REACH[:, ALL_PORTS, None]
_EARTH, _OPENINGS = np.divmod(np.arange((ALL_PORTS + 1) ** 2), ALL_PORTS + 1)
MATCHING = _shapes_where((_OPEN & _OPENINGS == _OPENINGS) & (_OPEN & _EARTH == 0))
"""[earth << PORTS | openings]: the shapes that are shut at the first ports and open at the second."""
