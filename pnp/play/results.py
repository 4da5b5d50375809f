"""How games ended: one by itself, or a batch of them as arrays."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

NOBODY = 0
"""The winners of a draw. Any set of winners is a number with a bit for each seat."""

COUNTED = ("turns", "stuck_turns", "forced_turns", "lead_changes", "pieces_drawn", "pieces_wasted")
"""What is counted in each game."""
ROW = np.dtype(
    [("number", np.int64), *((name, np.int32) for name in ("rotation", "winners", "reason", *COUNTED))],
    align=True,
)
"""One game. `rotation` is the seat of the first of the match's bots; `reason` indexes `Engine.reasons`."""


def seats_in(winners: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(int(winners).bit_length()) if winners >> seat & 1)


class Outcome(NamedTuple):
    """How one game ended. `winners` are seats: none for a draw, and several for a shared win."""

    winners: tuple[int, ...]
    reason: int
    turns: int


@dataclass(frozen=True)
class Batch:
    """Some games of a match: a `ROW` and a layout's code for each, and the engine's own counters summed."""

    rows: NDArray[Any]
    layouts: NDArray[np.int16]
    counters: NDArray[np.int64]
