"""Random numbers for kernels: SplitMix64, whose whole state is one word that the caller holds.

Saved records replay through these functions, so the numbers that they give must never change.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.compiling import kernel

Stream = Any
"""One record of `STREAM`."""

STREAM = np.dtype([("word", np.uint64)])
CHANCE = 2
"""The purpose of the stream that rolls the dice. The seats' own are numbered around it."""
_STEP = np.uint64(0x9E3779B97F4A7C15)


@kernel
def _mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def start(stream: Stream, seed: int, number: int, purpose: int) -> None:
    """Gives each purpose, in each game of each run, numbers of its own."""
    of_game = _mix(_mix(np.uint64(seed) + _STEP) + np.uint64(number) * _STEP)
    stream.word = _mix(of_game + np.uint64(purpose + 1) * _STEP)


@kernel
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit` - 1."""
    stream.word += _STEP
    return np.int64(((_mix(stream.word) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))  # type: ignore[return-value]


@kernel
def stream_of(seat: int) -> int:
    return seat + (seat >= CHANCE)


@kernel
def start_game(streams: NDArray[Any], seed: int, number: int) -> None:
    for purpose in range(len(streams)):
        start(streams[purpose], seed, number, purpose)


def game_streams(seats: int) -> NDArray[Any]:
    """Room for chance and for each seat."""
    return np.zeros(max(seats, CHANCE) + 1, STREAM)


def new_stream(seed: int, number: int = 0, purpose: int = 0) -> Stream:
    stream = np.zeros(1, STREAM).view(np.recarray)[0]
    start(stream, seed, number, purpose)
    return stream
