"""Where pnp keeps its own files, and how it replaces a user's without risk."""

import errno
import os
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pnp.diagnostics import InputError, Place

_PACKAGE = Path(__file__).parent
_PAUSES_S = (0.01, 0.04, 0.15, 0.3, 0.5)
_CANNOT_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)
_FREE_ROOM = "free some room on that disk, or write to another"
_FILE_IN_PATH = "a file has the name of a folder on this path: choose another path"
_REMEDIES: dict[int | None, str] = {
    errno.ENOSPC: _FREE_ROOM,
    errno.EDQUOT: _FREE_ROOM,
    errno.EFBIG: _FREE_ROOM,
    errno.EROFS: "write to a disk that is not read-only",
    errno.ENAMETOOLONG: "choose a shorter name",
    # Windows gives this for a path of over 260 characters.
    errno.ENOENT: "check that the drive is there, and try a folder with a shorter path",
    errno.EINVAL: 'choose a name without any of < > : " | ? *',
    errno.EEXIST: _FILE_IN_PATH,
    errno.ENOTDIR: _FILE_IN_PATH,
    errno.EISDIR: "a folder has this name: choose another",
}
_REMEDY = "close it in any program that has it open, and check that it and its folder are not read-only"


def bundled(folder: str) -> Path:
    """`specs` or `fonts`: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def cache_folder() -> Path:
    """For what can be made again. It may be missing or read-only."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("PNP_CACHE_DIR") or user_cache_path("pnp-tabletop", appauthor=False))


def cannot_write(path: Path, error: OSError) -> InputError:
    message = f"cannot write this: {error.strerror or error}"
    return InputError(Place(str(path)).error("cannot-write", message, _REMEDIES.get(error.errno, _REMEDY)))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Puts any failure of the system inside down to `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from error


def move(source: Path, target: Path) -> None:
    """Windows renames no open file, and its virus scanner opens each new one for a moment."""
    for pause_s in _PAUSES_S if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause_s)
    source.replace(target)


def check_replaceable(path: Path) -> None:
    """Asking first keeps a set of files whole. On Windows it fails for a file that a viewer holds."""
    # Windows refuses to replace a read-only file, and elsewhere a rename would overrule its owner.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    with suppress(FileNotFoundError):
        move(path, path)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Leaves either the old file or the whole new one, wherever the process is stopped."""
    with writing(path):
        if path.exists() and not path.is_file():  # A pipe or a device must stay one.
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))  # Keeps a link a link.
        with _draft_of(target) as stream:
            yield stream
            _sync(stream)


def write_atomically(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Replaces none of the files until all of them are safely on disk."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            stream = drafts.enter_context(replacing(path))
            stream.write(content)
            _sync(stream)


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    """A temporary file that becomes `target`. It is locked while in use: a kill leaves an unlocked one."""
    from filelock import lock_descriptor

    check_replaceable(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".pnp-{zlib.crc32(os.fsencode(target.name)):08x}"  # The name itself may be too long.
    for other in target.parent.glob(f"{prefix}-*.tmp"):
        with suppress(OSError):
            with other.open("r+b") as probe:
                is_abandoned = lock_descriptor(probe.fileno(), blocking=False)
            if is_abandoned:
                other.unlink()
    draft = target.with_name(f"{prefix}-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # Some network drives have no locks.
                lock_descriptor(stream.fileno(), blocking=False)
            with suppress(OSError):  # There is no old file, or the drive has no permissions.
                shutil.copymode(target, draft)
            yield stream
            if sys.platform == "win32":
                stream.close()
            move(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _sync(stream: BinaryIO) -> None:
    stream.flush()
    try:
        os.fsync(stream.fileno())
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise
