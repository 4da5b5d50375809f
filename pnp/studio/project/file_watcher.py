"""Notices that a game's files have been saved. Polling works alike for every editor and kind of disk."""

import os
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pnp.spec.model.document import TABLE_SUFFIXES
from pnp.spec.model.game import Game

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff")
_SUFFIXES = (
    ".yaml",
    ".yml",
    ".py",
    ".md",
    ".ttf",
    ".otf",
    ".woff",
    ".woff2",
    *PICTURE_SUFFIXES,
    *TABLE_SUFFIXES,
)
_LEADS_OUT = re.compile(r"\.\./|/[^/]|[A-Za-z]:/")
_MAX_ENTRIES = 5000
_POLL_S = 0.02
_SETTLE_S = 0.02
_REST_PER_WORK = 10
_COARSEST_TICK_S = 2  # Of FAT, on memory sticks.

Stamps = dict[Path, tuple[int, int, int, bool]]


def places_of(game: Game) -> set[Path]:
    """Its folder, and each file that it names elsewhere. For `../art/{name}.png` that is the folder."""
    names = (text.strip().replace("\\", "/") for text in texts_in(game.document.data))
    outside = (name for name in names if _LEADS_OUT.match(name) and name.lower().endswith(_SUFFIXES))
    named = {game.folder / re.sub(r"[^/]*\{.*", "", name) for name in outside}
    return {game.folder, *game.document.sources, *named}


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)


def _files_in(folder: Path) -> Iterator[Path]:
    """Nearest first, and only so many: a spreadsheet's folder may be someone's whole home."""
    waiting, seen = deque([folder]), 0
    while waiting:
        with suppress(OSError), os.scandir(waiting.popleft()) as entries:
            for entry in entries:
                if (seen := seen + 1) > _MAX_ENTRIES:
                    return
                if entry.name.startswith((".", "~$")) or entry.name == "output":
                    continue
                if entry.is_dir():
                    waiting.append(Path(entry.path))
                elif entry.name.lower().endswith(_SUFFIXES):
                    yield Path(entry.path)


def _stamps(places: set[Path]) -> Stamps:
    stamps = {}
    for place in places:
        for file in _files_in(place) if os.path.isdir(place) else [place]:  # noqa: PTH112  It never raises.
            with suppress(OSError, ValueError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size, status.st_ino, _is_in_its_tick(status)
    return stamps


def _is_in_its_tick(status: os.stat_result) -> bool:
    """Where times are whole seconds, a second save may look like the first. So the tick's end is a change."""
    return status.st_mtime.is_integer() and abs(time.time() - status.st_mtime) <= _COARSEST_TICK_S


class FileWatcher:
    def __init__(self, file: Path, on_save: Callable[[], None]) -> None:
        self._places, self._on_save = {file, file.parent}, on_save
        self._seen = _stamps(self._places)
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def follow(self, places: set[Path]) -> None:
        """Watches these files and folders too."""
        with self._lock:
            added = places - self._places
            self._places, self._seen = self._places | added, _stamps(added) | self._seen

    def _watch(self) -> None:
        rest_s, latest = _POLL_S, None
        while not self._stopped.wait(rest_s):
            started_s = time.thread_time()
            with self._lock:
                earlier, latest = latest, _stamps(self._places)
                has_changed = latest != self._seen
                # An editor may empty a file before it fills it, so a change must be seen twice.
                if is_settled := has_changed and latest == earlier:
                    self._seen = latest
            idle_s = max(_POLL_S, (time.thread_time() - started_s) * _REST_PER_WORK)
            rest_s = _SETTLE_S if has_changed else idle_s
            if is_settled:
                self._on_save()
