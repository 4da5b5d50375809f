"""Plays a run's batches on a Dask cluster. A batch is fixed by its seed, so a lost one is played again."""

import logging
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from pnp.diagnostics import NOWHERE, InputError, Progress
from pnp.play.match import Match
from pnp.play.runner import Runner, Work, tally_batch
from pnp.play.tally import Tally

_CONNECT_S = 5
_PATIENCE_S = 2
_RETRIES = 3
_LOGGERS = ("distributed", "distributed.client", "tornado.application")
"""They log tracebacks for what we explain. Dask gives each its own level, so none follows its parent's."""


def _play(work: Work, fingerprint: str) -> Tally | None:
    """None from a worker whose pnp would play other games than ours."""
    return tally_batch(work) if work.match.fingerprint == fingerprint else None


class ClusterRunner(Runner):
    """A Runner whose batches are played by the workers of a Dask scheduler."""

    def __init__(self, address: str, progress: Progress) -> None:
        super().__init__(1, progress)
        self._address = address
        try:
            from distributed import Client
        except ImportError:
            hint = "install it with: pip install 'dask[distributed]'"
            raise InputError(
                NOWHERE.error("missing-extra", "`--scheduler` needs Dask, which is not installed", hint)
            ) from None
        for name in _LOGGERS:
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client: Any = Client(address, timeout=_CONNECT_S, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:  # A malformed address can raise nearly anything.
            hint = "start one with `dask scheduler`, and give the address that it prints: tcp://HOST:8786"
            message = f"cannot reach a Dask scheduler at `{address}`: {error}"
            raise InputError(NOWHERE.error("scheduler-unreachable", message, hint)) from None

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=_CONNECT_S)

    def prepare(self, match: Match) -> None:
        """The workers compile for themselves."""

    def tallies(self, parts: Iterable[Work]) -> Generator[Tally, None, None]:
        waiting: deque[Any] = deque()
        try:
            threads = 1
            for count, part in enumerate(parts):
                if count % 100 == 0:  # Workers may join at any time.
                    threads = max(1, sum(self._client.nthreads().values()))
                fingerprint = part.match.fingerprint
                waiting.append(self._client.submit(_play, part, fingerprint, pure=False, retries=_RETRIES))
                if len(waiting) >= 8 * threads:
                    yield self._result(waiting.popleft())
            while waiting:
                yield self._result(waiting.popleft())
        except InputError:
            raise
        except Exception as error:
            is_lost = isinstance(error, CancelledError)  # Its text is mostly the name of a task.
            cause = "the connection was lost" if is_lost else f"{type(error).__name__}: {error}"
            message = f"the cluster at `{self._address}` failed: {cause}"
            hint = "check that it is running, with pnp on each machine; the same command then resumes"
            raise InputError(NOWHERE.error("cluster-failed", message, hint)) from None

    def _result(self, future: Any) -> Tally:
        said = False
        while True:
            try:
                tally: Tally | None = future.result(timeout=_PATIENCE_S)
                break
            except TimeoutError:
                if not said and not self._client.nthreads():
                    said = True
                    self.progress.say(f"Waiting for a worker: start one with `dask worker {self._address}`.")
        if tally is None:
            message = "a worker has another version of pnp or numba, so its games could differ"
            hint = "install the same versions on every machine"
            raise InputError(NOWHERE.error("cluster-failed", message, hint))
        return tally
