"""Keeps pictures' bytes in memory up to a budget and the rest in temporary files, so memory stays flat."""

import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial

from pnp.diagnostics import InputError, Place

_MEMORY_BUDGET_BYTES = 16_000_000  # Most games never reach it, and so never touch the disk.
_FILE_BYTES = 500_000_000  # A file is freed only with the last of its pictures, so none grows for ever.
_LOCK = threading.RLock()  # Images are painted on threads, and the collector may run at any point.


class _Held:
    """Bytes that count against the budget for as long as they are in use."""

    total_bytes = 0

    def __init__(self, data: bytes) -> None:
        self._data = data
        _Held.total_bytes += len(data)

    def __call__(self) -> bytes:
        return self._data

    def __del__(self) -> None:
        with _LOCK:
            type(self).total_bytes -= len(self._data)


class _File:
    """It has no name, so the system removes it however the program ends."""

    newest: "Callable[[], _File | None]" = staticmethod(lambda: None)

    def __init__(self) -> None:
        self._stream, self.size_bytes = tempfile.TemporaryFile(), 0  # noqa: SIM115
        weakref.finalize(self, self._stream.close)
        _File.newest = weakref.ref(self)

    def append(self, data: bytes) -> Callable[[], bytes]:
        start = self._stream.seek(self.size_bytes)
        self._stream.write(data)
        self._stream.flush()
        self.size_bytes += len(data)
        return partial(self._read, start, len(data))

    def _read(self, start: int, size_bytes: int) -> bytes:
        with _LOCK:
            self._stream.seek(start)
            return self._stream.read(size_bytes)


def spooled(data: bytes) -> Callable[[], bytes]:
    """Stores the bytes, and returns a function that gives them back. They are freed along with it."""
    with _LOCK:
        if _Held.total_bytes + len(data) <= _MEMORY_BUDGET_BYTES:
            return _Held(data)
        try:
            file = _File.newest()
            return (file if file and file.size_bytes < _FILE_BYTES else _File()).append(data)
        except OSError as error:
            message = f"cannot keep this game's pictures in temporary space: {error.strerror or error}"
            hint = "free some room there, or name another folder in the variable TMPDIR"
            raise InputError(
                Place(str(tempfile.tempdir or "")).error("cannot-write", message, hint)
            ) from error
