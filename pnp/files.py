"""Where pnp keeps its own files, and how it replaces a user's without risk."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pnp.diagnostics import InputError, Place

_PACKAGE = Path(__file__).parent


def bundled(folder: str) -> Path:
    """`specs` or `fonts`: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def cache_folder() -> Path:
    """For what can be made again. It may be missing or read-only."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("PNP_CACHE_DIR") or user_cache_path("pnp-tabletop", appauthor=False))


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        Place(str(path)).error(
            "cannot-write",
            f"cannot write this: {error.strerror or error}",
            "check that the disk has room, that the folder is yours to write in, "
            "and that no other program holds the file open",
        )
    )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Leaves either the old file or the whole new one, wherever the process is stopped."""
    target = path.resolve()  # Keeps a link a link.
    draft = target.with_name(f".pnp-{secrets.token_hex(6)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
