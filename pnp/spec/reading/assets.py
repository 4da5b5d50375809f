"""Finds the pictures and fonts that a spec names, with the same outcome on every system."""

import os
import re
import stat
import unicodedata
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Finding, Place, closest

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


class BadAsset(Exception):
    """A file cannot be used. The caller knows who asked for it, and makes the Finding."""

    def __init__(self, code: str, cause: str, hint: str) -> None:
        super().__init__(code, cause, hint)
        self.code, self.cause, self.hint = code, cause, hint

    def finding(self, place: Place, what: str) -> Finding:
        return place.error(self.code, f"{what}: {self.cause}", self.hint)


class Asset(NamedTuple):
    """A file as it is now: once edited it is another Asset, so caches may use it as their key."""

    path: Path
    size_bytes: int
    modified_ns: int

    @property
    def name(self) -> str:
        return self.path.name

    def read(self, max_bytes: int) -> bytes:
        if not self.size_bytes:
            raise BadAsset("empty-file", f"`{self.name}` is empty", "save or copy the file again")
        if self.size_bytes > max_bytes:
            cause = f"`{self.name}` is {self.size_bytes / 1e6:,.0f} MB"
            raise BadAsset("too-large", cause, f"save a smaller one; the most is {max_bytes / 1e6:g} MB")
        try:
            return self.path.read_bytes()
        except OSError as error:
            cause = f"cannot read `{self.name}`: {error.strerror}"
            raise BadAsset("cannot-read", cause, "check that it is yours to read") from error


class AssetFinder:
    """Finds files by name, in any letter case and with either slash.

    It remembers folders, so make one for each build.
    """

    def __init__(self, folder: Path, *, finds_folders: bool = False) -> None:
        self._folder, self._finds_folders = folder, finds_folders
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._subfolders: dict[Path, list[Path]] = {}

    def find(self, typed: str) -> Asset:
        name = typed.strip().strip('"').replace("\\", "/")
        if re.match(r"[A-Za-z][\w+.-]+://", name):
            hint = "pnp never uses the network: save the file beside the spec and give its name"
            raise BadAsset("file-not-found", f"`{typed}` is a web address", hint)
        steps = [step for step in name.split("/") if step not in ("", ".")]
        if not _ABSOLUTE.match(name):
            return self._follow(steps, typed)
        # Two slashes would name another computer, on Windows.
        if not name.startswith("//") and Path(name).is_absolute() and (asset := self._asset(Path(name))):
            return asset
        return self._moved(steps, typed)

    def _moved(self, steps: list[str], typed: str) -> Asset:
        """A full path from another computer: the longest end of it that leads to a file here."""
        for start in range(len(steps)):
            try:
                return self._follow(steps[start:], typed)
            except BadAsset as fault:
                if fault.code != "file-not-found":
                    raise
        raise _missing(typed, "put the file beside the spec, and give its path from there")

    def _follow(self, steps: list[str], typed: str) -> Asset:
        path = self._folder
        for step in steps:
            path /= step if step == ".." else self._entry(path, step, typed)
        if asset := self._asset(path):
            return asset
        raise _missing(typed, "name a file, not a folder")

    def _entry(self, folder: Path, step: str, typed: str) -> str:
        listing = self._listing(folder)
        matches = listing.get(_folded(step), [])
        if step in matches:
            return step
        if len(matches) > 1:
            cause = f"`{typed}` could be " + " or ".join(f"`{match}`" for match in matches)
            raise BadAsset("ambiguous-file", cause, "rename one: Windows and macOS cannot tell them apart")
        if not matches:
            # Comparing with every name in a large folder, for every row, would take minutes.
            alike = [names[0] for key, names in listing.items() if key[:2] == _folded(step)[:2]]
            likely = self._one_folder_down(folder, step) or closest(step, alike[:50])
            raise _missing(typed, f"did you mean `{likely}`?" if likely else "check its name and its folder")
        return matches[0]

    def _one_folder_down(self, folder: Path, name: str) -> str | None:
        """Its path from the spec's folder. Pictures are often in `art/`, and named without it."""
        if folder not in self._subfolders:
            entries = (folder / names[0] for names in self._listing(folder).values())
            self._subfolders[folder] = [entry for entry in entries if os.path.isdir(entry)][:20]  # noqa: PTH112
        for inner in self._subfolders[folder]:
            if matches := self._listing(inner).get(_folded(name)):
                return (inner / matches[0]).relative_to(self._folder).as_posix()
        return None

    def _asset(self, path: Path) -> Asset | None:
        try:
            status = path.stat()
        except (OSError, ValueError):
            return None
        is_wanted = stat.S_ISREG(status.st_mode) or (self._finds_folders and stat.S_ISDIR(status.st_mode))
        return Asset(path, status.st_size, status.st_mtime_ns) if is_wanted else None

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                names = sorted(entry.name for entry in folder.iterdir())
            except (OSError, ValueError):
                names = []
            for name in names:
                listing.setdefault(_folded(name), []).append(name)
        return self._listings[folder]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # macOS stores accents apart from their letters.


def _missing(typed: str, hint: str) -> BadAsset:
    return BadAsset("file-not-found", f"there is no file `{typed}`", hint)
