"""Locks between processes, which the system frees when their holder dies."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_RETRY_S = 0.05


@contextmanager
def locked(path: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Waits for the lock. Its file is there only while it is held, or after a kill."""
    if (descriptor := _try_lock(path)) is None:
        on_wait()
    while descriptor is None:
        time.sleep(_RETRY_S)
        descriptor = _try_lock(path)
    try:
        yield
    finally:
        _remove(path, descriptor)


def remove_if_unlocked(path: Path) -> None:
    with suppress(OSError):
        if (descriptor := _try_lock(path)) is not None:
            _remove(path, descriptor)


def take_lock(descriptor: int) -> bool:
    """Locks an open file until it is closed, unless another holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network drives have no locks; building without one beats not building.
    return True


def _try_lock(path: Path) -> int | None:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    with suppress(FileNotFoundError, PermissionError):  # The last holder may have deleted it.
        if take_lock(descriptor) and os.path.samestat(os.fstat(descriptor), path.stat()):
            return descriptor
    os.close(descriptor)
    return None


def _remove(path: Path, descriptor: int) -> None:
    if sys.platform == "win32":  # It deletes no open file, so a waiter's lock file stays.
        os.close(descriptor)
    with suppress(OSError):
        path.unlink()
    if sys.platform != "win32":
        os.close(descriptor)
