"""Plays matches in batches on every core. No result depends on how many cores there are."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import SILENT, Progress
from pnp.play.match import Match
from pnp.play.results import Batch
from pnp.play.tally import Tally

Result = TypeVar("Result")

_MAX_IN_A_BATCH = 2000
_MIN_IN_A_BATCH = 100
_ITERATIONS_IN_A_BATCH = 500
_BATCHES_WANTED = 32


class Work(NamedTuple):
    """Some games of a match to play, by their numbers."""

    match: Match
    numbers: range


def first(games: int) -> range:
    """The numbers of a run's first games."""
    return range(1, games + 1)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def split(work: Work) -> Iterator[Work]:
    """Batches of up to a second or so. They depend on the work alone, so that a resumed run finds them."""
    match, numbers = work
    if iterations := match.searches:
        size = max(1, _ITERATIONS_IN_A_BATCH // iterations)
    else:
        size = min(_MAX_IN_A_BATCH, max(_MIN_IN_A_BATCH, len(numbers) // _BATCHES_WANTED))
    size = max(1, int(size / match.engine.turn_cost))
    return (Work(match, numbers[start : start + size]) for start in range(0, len(numbers), size))


def play_batch(match: Match, numbers: range, stop: NDArray[np.bool_] | None = None) -> Batch:
    return match.engine.play_batch(match, numbers, stop)


def tally_batch(work: Work, stop: NDArray[np.bool_] | None = None) -> Tally:
    return Tally.of(play_batch(*work, stop))


class Runner:
    """Plays games on this machine. `jobs` is the number of threads; the default is one for each core."""

    def __init__(self, jobs: int | None = None, progress: Progress = SILENT) -> None:
        self.jobs = jobs or available_cores()
        self.progress = progress

    def prepare(self, match: Match) -> None:
        """Checks the bots' names, and has the engine get ready. Playing does this by itself."""
        with match.engine.explaining_waits(self.progress):
            play_batch(match, range(0))

    def play(self, match: Match, numbers: range, task: str = "Playing") -> Tally:
        return self.play_all([Work(match, numbers)], task)[0]

    def play_all(self, works: Sequence[Work], task: str = "Playing") -> list[Tally]:
        """A tally for each, under one progress bar."""
        tallies = [Tally.empty()] * len(works)
        done, total = 0, sum(len(work.numbers) for work in works)
        owners = (index for index, work in enumerate(works) for _ in split(work))
        if works:
            self.prepare(works[0].match)
        with closing(self.tallies(part for work in works for part in split(work))) as results:
            for index, tally in zip(owners, results, strict=True):
                tallies[index] += tally
                done += tally.games
                self.progress.advance(task, done, total)
        return tallies

    def tallies(self, parts: Iterable[Work]) -> Generator[Tally, None, None]:
        """One for each batch, in order. A cluster's runner overrides this."""
        return self._in_order(tally_batch, parts)

    def batches(self, match: Match, numbers: range) -> Generator[Batch, None, None]:
        """Every game's row, in order. Closing the generator stops the threads at once."""
        self.prepare(match)
        return self._in_order(lambda work, stop: play_batch(*work, stop), split(Work(match, numbers)))

    def _in_order(
        self, play: Callable[[Work, NDArray[np.bool_]], Result], parts: Iterable[Work]
    ) -> Generator[Result, None, None]:
        """Keeps only a few batches in hand, so that memory does not grow with the run."""
        stop = np.zeros(1, np.bool_)
        waiting: deque[Future[Result]] = deque()
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                for part in parts:
                    waiting.append(pool.submit(play, part, stop))
                    if len(waiting) >= 4 * self.jobs:
                        yield _result(waiting.popleft())
                while waiting:
                    yield _result(waiting.popleft())
            finally:
                stop[0] = True


def _result(future: Future[Result]) -> Result:
    while not wait([future], timeout=0.2).done:  # On Windows, an endless wait would not hear Ctrl-C.
        pass
    return future.result()
