"""A game's output folder: replaced only by a complete set, and only in the files that pnp wrote."""

import errno
import json
import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from pnp.diagnostics import SILENT, InputError, Place, Progress
from pnp.export.folder_swap import changing_in_one_step
from pnp.files import cannot_write, check_replaceable, move, writing

PARTIAL = "partial"
_LEDGER = ".pnp-files"  # Lists the files that pnp wrote in its folder, and the source that they came from.
_Recorded = dict[str, str] | None


class Source(NamedTuple):
    """What a set is built from. `sheet` is the one that was chosen, where a workbook stands in for a spec."""

    file: Path
    sheet: str = ""

    def is_same_as(self, other: "Source | None") -> bool:
        try:
            return other is not None and other.sheet == self.sheet and other.file.samefile(self.file)
        except OSError:
            return False


class FolderTaken(Exception):
    """The folder holds a set from another source, which is still there."""

    def __init__(self, source: Source) -> None:
        self.source = source


def replace_output(
    folder: Path,
    write: Callable[[Path], None],
    *,
    source: Source | None = None,
    partial: bool = False,
    progress: Progress = SILENT,
) -> list[Path]:
    """`write` fills an empty folder. Its files then replace the last build's, and their paths are returned.

    A partial set lives in a folder within the full one, and neither touches the other.
    Raises FolderTaken where the last build had another `source`.
    """
    within = Path(PARTIAL if partial else "")
    with writing(folder / within):
        real = Path(os.path.realpath(folder))
        real.parent.mkdir(parents=True, exist_ok=True)
        work = real.with_name(f".{real.name}.pnp-work")
        waiting = f"Waiting for another build that is writing to {folder}"
        with _locked(work.with_suffix(".pnp-lock"), lambda: progress.say(waiting)):
            if source and (other := source_of(real)) and other.file.exists() and not source.is_same_as(other):
                raise FolderTaken(other)
            _clear(work)  # Left by a build that was killed.
            try:
                (work / "draft" / within).mkdir(parents=True)
                write(work / "draft" / within)
                names = _publish(work, real, within, folder / within, _as_seen_from(real / within, source))
            finally:
                _clear(work)
    return [folder / within / name for name in names]


def source_of(folder: Path) -> Source | None:
    """What the set in this folder was built from, or else its partial set."""
    return recorded_source(folder) or recorded_source(folder / PARTIAL)


def recorded_source(folder: Path) -> Source | None:
    """What this folder's own list of files gives as their source. The first release gave none."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        source = json.loads((folder / _LEDGER).read_bytes())["source"]
        return Source(Path(os.path.realpath(folder / source["file"])), str(source["sheet"]))
    return None


def _as_seen_from(folder: Path, source: Source | None) -> _Recorded:
    """Its path is relative, so that it stays true when a project is moved or copied with its output."""
    if source is None:
        return None
    real = source.file.resolve()
    way = Path(os.path.relpath(real, folder) if real.drive == folder.drive else real)
    return {"file": way.as_posix(), "sheet": source.sheet}


@contextmanager
def _locked(path: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    except OSError:
        pass  # Some network drives have no locks; building without one beats not building.
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and there `release` removes it.
            path.unlink()
        lock.release()


def _clear(work: Path) -> None:
    """Deletes the work folder, with its copies of the user's read-only folders."""
    for parent, _, _ in os.walk(work):
        with suppress(OSError):
            Path(parent).chmod(stat.S_IRWXU)
    shutil.rmtree(work, ignore_errors=True)


def _publish(work: Path, folder: Path, within: Path, shown: Path, source: _Recorded) -> list[str]:
    draft = work / "draft" / within
    names = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
    if not os.path.lexists(folder):
        _write_ledger(draft, names, source, work)
        move(work / "draft", folder)
        return names
    old_names = _read_ledger(folder / within)
    _refuse_to_overwrite(folder / within, names, old_names, shown)
    _refuse_if_unchangeable(folder / within, [*old_names, *names], shown)
    with changing_in_one_step(folder, work / "copy") as hidden:
        target = hidden / within
        target.mkdir(exist_ok=True)
        _write_ledger(target, {*names, *old_names}, source, work)  # If stopped, both sets are known.
        _remove(target, set(old_names) - set(names))
        for name in names:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            move(draft / name, target / name)
        _write_ledger(target, names, source, work)
    return names


def _write_ledger(folder: Path, names: Iterable[str], source: _Recorded, work: Path) -> None:
    (work / _LEDGER).write_bytes(json.dumps({"source": source, "files": sorted(names)}, indent=0).encode())
    move(work / _LEDGER, folder / _LEDGER)


def _read_ledger(folder: Path) -> list[str]:
    """The files that pnp wrote. Only real ones inside the folder count, whatever the ledger says."""
    try:
        ledger = json.loads((folder / _LEDGER).read_bytes())
        entries = ledger["files"] if isinstance(ledger, dict) else ledger  # Older ones are a bare list.
        listed = {name for name in entries if isinstance(name, str)}
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError):
        return []
    found = (Path(parent, name) for parent, _, files in os.walk(folder) for name in files)
    names = (path.relative_to(folder).as_posix() for path in found if not path.is_symlink())
    return sorted(listed.intersection(names))


def _refuse_to_overwrite(folder: Path, names: list[str], old_names: list[str], shown: Path) -> None:
    parents = {parent for name in names for parent in Path(name).parents}
    in_the_way = [
        parent
        for parent in sorted(parents)
        if (folder / parent).is_symlink() or ((folder / parent).exists() and not (folder / parent).is_dir())
    ]
    # Some drives ignore letter case, so a new name may be an old file.
    by_case = {name.casefold(): folder / name for name in old_names}
    for name in sorted(set(names) - set(old_names)):
        path, ours = folder / name, by_case.get(name.casefold())
        if os.path.lexists(path) and not (ours and path.exists() and path.samefile(ours)):
            in_the_way.append(Path(name))
    if in_the_way:
        message = "pnp did not write this, and the build would replace it"
        hint = "move it away, or choose another folder with -o"
        raise InputError(*(Place(str(shown / p)).error("file-in-the-way", message, hint) for p in in_the_way))


def _refuse_if_unchangeable(folder: Path, names: list[str], shown: Path) -> None:
    """Stops before anything is changed: finding this out halfway would leave a mix of two sets."""
    for parent in sorted({Path(name).parent for name in names}):
        if (folder / parent).exists() and not os.access(folder / parent, os.W_OK):
            raise cannot_write(shown / parent, PermissionError(errno.EACCES, "the folder is read-only"))
    for name in dict.fromkeys(names):
        with writing(shown / name):
            check_replaceable(folder / name)


def _remove(folder: Path, names: set[str]) -> None:
    for name in names:
        (folder / name).unlink(missing_ok=True)
    for parent in sorted({parent for name in names for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):  # It holds other files.
            (folder / parent).rmdir()
