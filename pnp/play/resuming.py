"""Lets a long run take up where it stopped, by keeping each batch's tally on disk until the run ends.

A run is fixed by its seed, so it starts again from the top and finds its early batches already played.
"""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from itertools import tee
from pathlib import Path

from pnp.files import cache_folder
from pnp.play.match import Match
from pnp.play.runner import Runner, Work
from pnp.play.tally import Tally

_KEEP_S = 30 * 24 * 3600


class Resumable(Runner):
    """A Runner that does not play again what an interrupted run finished.

    Wraps another runner. `job` tells apart runs that begin with the same batch.
    """

    def __init__(self, inner: Runner, job: str) -> None:
        super().__init__(inner.jobs, inner.progress)
        self._inner, self._job = inner, job
        self._path: Path | None = None
        self._database: sqlite3.Connection | None = None

    def prepare(self, match: Match) -> None:
        self._inner.prepare(match)

    def tallies(self, parts: Iterable[Work]) -> Generator[Tally, None, None]:
        keyed = ((part, _key(part)) for part in parts)
        ahead, behind = tee((part, key, self._saved(key)) for part, key in keyed)
        with closing(self._inner.tallies(part for part, _, saved in ahead if not saved)) as played:
            for _, key, saved in behind:
                if saved:
                    yield saved
                else:
                    tally = next(played)
                    self._execute("replace into batches values (?, ?)", key, _packed(tally))
                    yield tally

    def close(self, *, finished: bool) -> None:
        if self._database:
            self._database.close()
        if finished and self._path:
            with suppress(OSError):
                self._path.unlink()

    def _saved(self, key: str) -> Tally | None:
        if not self._path:
            name = hashlib.sha256(f"{self._job} {key}".encode()).hexdigest()[:20]
            self._open(cache_folder() / "runs" / f"{name}.sqlite")
        found = self._execute("select tally from batches where key = ?", key)
        return _unpacked(found[0]) if found else None

    def _open(self, path: Path) -> None:
        self._path = path
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            for other in path.parent.iterdir():
                if other.stat().st_mtime < time.time() - _KEEP_S:
                    other.unlink()
        try:
            self._database = sqlite3.connect(path, isolation_level=None)
        except sqlite3.Error as error:
            self._give_up(error)
        self._execute("pragma synchronous = off")  # A killed process loses nothing even so.
        self._execute("create table if not exists batches (key text primary key, tally blob)")
        if self._execute("select key from batches limit 1"):
            self.progress.say("Resuming an earlier run where it stopped.")

    def _execute(self, statement: str, *values: str | bytes) -> tuple[bytes] | None:
        try:
            return self._database.execute(statement, values).fetchone() if self._database else None
        except sqlite3.Error as error:
            self._give_up(error)
            return None

    def _give_up(self, error: sqlite3.Error) -> None:
        self.progress.say(f"If this run is stopped it cannot resume: {self._path}: {error}.")
        self.close(finished=True)
        self._database = None


def _key(work: Work) -> str:
    return f"{work.match.fingerprint} {work.numbers}"


def _packed(tally: Tally) -> bytes:
    return zlib.compress(json.dumps(tally.to_json()).encode())


def _unpacked(packed: bytes) -> Tally | None:
    """SQLite keeps no checksums, so after a power cut it may hand back a damaged row as a sound one."""
    try:
        return Tally.from_json(json.loads(zlib.decompress(packed)))
    except zlib.error:
        return None
