import errno
import itertools
import json
import os
import sys
import threading
import time
from pathlib import Path

import pytest

from pnp.diagnostics import InputError, Progress
from pnp.export import folder_swap
from pnp.export.folder import replace_output

OLD = {"game.pdf": "old", "manifest.json": "old", "svg/1.svg": "old", "svg/2.svg": "old", "png/1.png": "old"}
NEW = {"game.pdf": "new", "manifest.json": "new", "svg/1.svg": "new"}
MINE = {"notes.txt": "mine", "svg/logo.svg": "mine", "photos/a/b.jpg": "mine"}
can_exchange = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot exchange two folders")


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def publish(folder, files, **options):
    return replace_output(folder, lambda draft: put(draft, files), **options)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".pnp-files")
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def refusal(folder, files):
    with pytest.raises(InputError) as caught:
        publish(folder, files)
    return [(finding.code, Path(finding.file).name) for finding in caught.value.findings]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "output" / "game"
    publish(folder, OLD)
    put(folder, MINE)
    return folder


@pytest.fixture(params=["exchange", "file by file"])
def either_way(request, monkeypatch):
    if request.param == "file by file":
        monkeypatch.setattr(folder_swap, "_exchange", lambda first, second: False)


def test_stale_files_go_and_the_users_stay(folder, either_way):
    before = [(path.stat().st_ino, path.stat().st_mtime_ns) for path in (folder / name for name in MINE)]
    folder_before = folder.stat()
    assert publish(folder, NEW) == [folder / name for name in sorted(NEW)]
    assert contents(folder) == NEW | MINE
    assert before == [(path.stat().st_ino, path.stat().st_mtime_ns) for path in (folder / n for n in MINE)]
    assert os.path.samestat(folder_before, folder.stat())
    assert not (folder / "png").exists()
    assert list(folder.parent.iterdir()) == [folder]


def test_a_users_file_is_never_overwritten(folder):
    assert refusal(folder, NEW | {"svg/logo.svg": "new"}) == [("file-in-the-way", "logo.svg")]
    assert refusal(folder, {"notes.txt/1.png": "new"}) == [("file-in-the-way", "notes.txt")]
    assert refusal(folder, {"photos": "new"}) == [("file-in-the-way", "photos")]
    assert contents(folder) == OLD | MINE


@can_exchange
def test_a_link_or_an_edited_ledger_leads_nowhere_outside(folder, tmp_path):
    put(tmp_path, {"elsewhere/1.svg": "mine"})
    (folder / "link").symlink_to(tmp_path / "elsewhere")
    (folder / ".pnp-files").write_text(
        json.dumps([*OLD, "../../elsewhere/1.svg", "link/1.svg", 7]), encoding="utf-8"
    )
    assert refusal(folder, {"link/2.svg": "new"}) == [("file-in-the-way", "link")]
    publish(folder, NEW)
    assert contents(tmp_path / "elsewhere") == {"1.svg": "mine"}


def test_full_and_partial_sets_leave_each_other_alone(folder):
    publish(folder, OLD, partial=True)
    publish(folder, NEW, partial=True)
    partial = {f"partial/{name}": text for name, text in NEW.items()}
    assert contents(folder) == OLD | MINE | partial
    publish(folder, NEW)
    assert contents(folder) == NEW | MINE | partial


def test_a_full_disk_leaves_the_old_set(folder):
    def write(draft):
        put(draft, NEW)
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(InputError, match="No space left"):
        replace_output(folder, write)
    assert contents(folder) == OLD | MINE
    assert list(folder.parent.iterdir()) == [folder]


def test_a_file_held_open_as_on_windows_leaves_the_old_set(folder, either_way, monkeypatch):
    def replace(source, target, real=os.replace):
        if Path(target).name == "manifest.json":
            raise PermissionError(errno.EACCES, "The process cannot access the file")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    assert refusal(folder, NEW) == [("cannot-write", "manifest.json")]
    assert contents(folder) == OLD | MINE


def test_a_second_build_waits_for_the_first(folder):
    is_waiting = threading.Event()

    class Listener(Progress):
        def say(self, message):
            is_waiting.set()

    second = threading.Thread(target=publish, args=(folder, NEW), kwargs={"progress": Listener()})

    def write(draft):
        second.start()
        assert is_waiting.wait(30)
        put(draft, OLD | {"extra": "first"})

    replace_output(folder, write)
    second.join()
    assert contents(folder) == NEW | MINE


def test_builds_that_queue_up_go_in_one_at_a_time_and_leave_no_lock(folder):
    inside, company = [], []

    def write(draft):
        inside.append(1)
        put(draft, NEW)
        time.sleep(0.06)
        company.append(len(inside))
        inside.pop()

    threads = [threading.Thread(target=replace_output, args=(folder, write)) for _ in range(4)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert company == [1] * 4
    assert list(folder.parent.iterdir()) == [folder]


@can_exchange
def test_a_drive_without_locks_still_takes_a_build(folder, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", flock)
    publish(folder, NEW)
    assert contents(folder) == NEW | MINE


def dies_at_step(step, folder):
    """Publishes in a process that ends, with no cleaning up, just before its `step`th renaming or removal."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps = itertools.count()

    def die(event, _):
        if event in ("os.rename", "os.remove") and next(steps) == step:
            os._exit(1)

    sys.addaudithook(die)
    try:
        publish(folder, NEW)
    finally:
        os._exit(0)


@can_exchange
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_step_leaves_a_whole_set_and_the_next_build_cleans_up(folder):
    seen = []
    for step in itertools.count():
        was_killed = dies_at_step(step, folder)
        seen.append([OLD | MINE, NEW | MINE].index(contents(folder)))
        publish(folder, OLD)
        assert contents(folder) == OLD | MINE
        assert list(folder.parent.iterdir()) == [folder]
        if not was_killed:
            break
    assert seen == sorted(seen)
    assert seen.count(0) > 10
    assert seen[-1] == 1
