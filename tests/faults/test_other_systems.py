"""The branches for Windows and macOS, run on Linux against those systems' documented rules."""

import ctypes
import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from PIL import Image

from pnp import files
from pnp.diagnostics import InputError
from pnp.export import folder, folder_swap
from pnp.files import replacing, write_atomically, write_together

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are built on Linux")


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def windows(home, monkeypatch):
    """No open file can be renamed, replaced or deleted, nor a folder that holds one."""

    def refusing_open_files(real):
        def call(*paths, **options):
            held = [Path(os.path.realpath(link)) for link in Path("/proc/self/fd").iterdir()]
            if not options and any(f.is_relative_to(Path(p).absolute()) for p in paths for f in held):
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return real(*paths, **options)

        return call

    class TidyLock(FileLock):
        def release(self, force=False):
            """As filelock's own lock for Windows does."""
            super().release(force)
            with suppress(OSError):
                Path(self.lock_file).unlink()

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, refusing_open_files(getattr(os, name)))
    for module in (files, folder_swap):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(folder, "FileLock", TidyLock)
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda seconds: None))


@pytest.fixture
def built(run, home):
    Path("deck.csv").write_text("Name\nMoth\n", encoding="utf-8")
    assert run("build", "deck.csv").exit_code == 0
    return Path("output/deck/deck.pdf")


def test_on_windows_a_pdf_held_by_a_viewer_is_named_and_the_old_set_stays(run, windows, built):
    before = snapshot()
    with built.open("rb"):
        result = run("build", "deck.csv", "--paper", "letter")
    assert result.exit_code == 2 and f"{built}: error" in result.stderr and "close it" in result.stderr
    assert snapshot() == before
    assert run("build", "deck.csv", "--paper", "letter").exit_code == 0
    assert snapshot().keys() == before.keys() and built.read_bytes() != before[built]


def test_elsewhere_the_viewer_keeps_the_old_pdf_and_the_build_goes_ahead(run, built):
    old = built.read_bytes()
    with built.open("rb") as viewer:
        assert run("build", "deck.csv", "--paper", "letter").exit_code == 0
        assert viewer.read() == old != built.read_bytes()


def test_on_windows_a_table_open_in_a_spreadsheet_keeps_the_spec_unchanged_too(windows):
    spec, table = Path("game.yaml"), Path("cards.csv")
    write_together({spec: b"old", table: b"old"})
    for held in (spec, table):
        with held.open("rb"), pytest.raises(InputError, match=f"{held}: error"):
            write_together({spec: b"new", table: b"new"})
        assert snapshot() == {spec: b"old", table: b"old"}


def test_on_windows_a_virus_scanner_is_waited_for(windows, monkeypatch):
    with replacing(Path("game.yaml")) as stream:
        stream.write(b"new")
        scanner = next(Path().iterdir()).open("rb")
        monkeypatch.setattr(files.time, "sleep", lambda seconds: scanner.close())
    assert snapshot() == {Path("game.yaml"): b"new"}


def test_on_windows_only_abandoned_drafts_are_swept_up(windows):
    path = Path("games.csv")
    with replacing(path):
        (draft,) = Path().iterdir()
        write_atomically(path, b"quick")
    draft.touch()
    write_atomically(path, b"next")
    assert snapshot() == {path: b"next"}


def test_on_macos_folders_are_exchanged_by_its_own_call(run, built, monkeypatch):
    linux, flags = ctypes.CDLL(None), []

    def renamex_np(first, second, flag):
        flags.append(flag)
        return linux.renameat2(-100, first, -100, second, 2)

    monkeypatch.setattr(ctypes, "CDLL", lambda name: SimpleNamespace(renamex_np=renamex_np))
    old = built.read_bytes()
    assert run("build", "deck.csv", "--paper", "letter").exit_code == 0
    assert flags == [0x2, 0x2] and built.read_bytes() != old  # RENAME_SWAP, there and back.


def test_an_icon_is_found_when_macos_has_stored_its_accents_apart(run, home):
    Path("icons").mkdir()
    Image.new("RGB", (600, 600), "red").save("icons/e\u0301pe\u0301e.png")
    Path("deck.csv").write_text("Name,Icon\nMoth,épée\n", encoding="utf-8")
    result = run("build", "deck.csv")
    assert result.exit_code == 0 and any(Path("output/deck/svg/pictures").glob("*.png"))


def test_a_memory_stick_without_links_modes_or_syncing_still_takes_files(run, built, monkeypatch):
    def unsupported(*_, **__):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    before = snapshot()
    with monkeypatch.context() as patch:
        for name in ("link", "chmod", "fsync"):
            patch.setattr(os, name, unsupported)
        write_atomically(Path("deck.csv"), b"Name\nLamp\n")
        assert run("build", "deck.csv").exit_code == 0
    assert snapshot().keys() == before.keys() and built.read_bytes() != before[built]
