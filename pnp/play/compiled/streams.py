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
def _unmix(word: np.uint64) -> np.uint64:
    word = (word ^ word >> np.uint64(31) ^ word >> np.uint64(62)) * np.uint64(0x319642B2D24D8EC3)
    word = (word ^ word >> np.uint64(27) ^ word >> np.uint64(54)) * np.uint64(0x96DE1B173F119089)
    return word ^ word >> np.uint64(30) ^ word >> np.uint64(60)


@kernel
def start_evenly(stream: Stream, seed: int, number: int, trial: int) -> None:
    """As `start`, but over successive trials its first number falls evenly across its range.

    So a dozen trials of a die show each face about twice. The first number moves on by a multiple of the
    golden ratio, which differs from `number` to `number` so that two dice do not keep in step.
    """
    start(stream, seed, number, 0)
    stride = (np.uint64(1) + (stream.word & np.uint64(3))) * _STEP
    stream.word = _unmix(stream.word + np.uint64(trial) * stride) - _STEP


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
