"""Lets many files in a folder change in what looks like one step."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS.


@contextmanager
def changing_in_one_step(folder: Path, spare: Path) -> Iterator[Path]:
    """Gives the path at which to change `folder`, while a copy made of hard links stands in its place.

    The real folder then returns, so that a shell or a file manager that is open in it notices nothing.
    After a kill or an error the copy stays, whole. Windows and some drives cannot exchange two
    folders: there the changes show one file at a time.
    """
    is_hidden = sys.platform != "win32" and _link_tree(folder, spare) and _exchange(folder, spare)
    yield spare if is_hidden else folder
    if is_hidden and not _exchange(folder, spare):
        raise OSError("the folder could not be put back")


def _link_tree(folder: Path, copy: Path) -> bool:
    try:
        shutil.copytree(folder, copy, symlinks=True, copy_function=os.link)
    except OSError:
        return False
    return True


def _exchange(first: Path, second: Path) -> bool:
    import ctypes

    libc, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_AT_FDCWD, a, _AT_FDCWD, b, _EXCHANGE) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(a, b, _EXCHANGE) == 0
