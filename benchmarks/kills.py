"""Kills pnp with SIGKILL as it builds, tunes and saves, and checks what is left.

    python benchmarks/kills.py [--kills 200] [--seed 0] [build] [tune] [studio]

After each kill the project must be, byte for byte, either as it was or as an unbroken run leaves it.
The same command must then succeed, give that result, and leave no file of the killed run behind.

Half of the kills come from outside, at a random time in the run. Few of those would land in the
millisecond in which files are replaced, so the other half come after a random system call inside it.
Each run is forked from a warm process, so this needs Linux or macOS.
"""

import argparse
import functools
import json
import mmap
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

from pnp.cli.main import cli
from pnp.export import folder
from pnp.files import cache_folder
from pnp.spec.editing import saving

DECK = """\
format: 1
title: Deck
components:
  cards:
    type: cards
    items:
      moth: {count: 10}    # a comment that must survive
      lamp: {count: 2}
"""
RACE = """\
format: 1
title: Race
components:
  board: {type: board, columns: 4, rows: 5}
  trench-tiles: {type: tiles, items: {outlet: {count: 6}, plain: {count: 2}}}
  tunnel-tiles:
    type: tiles
    items:
      straight: {count: 2, paths: [NS]}    # a comment that must survive
      curve: {count: 4, paths: [NE]}
      dead-end: {count: 18, paths: [N]}
rules: {engine: tile-race, hand: 2}
targets: {turns_mean: {max: 11}}
"""
COLUMNS = ("kills", "while replacing", "left a draft", "old", "new", "damaged", "next run failed", "litter")


def pnp(*words):
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        status = cli.main(list(words), standalone_mode=False)
    assert not status, f"pnp {' '.join(words)} ended with status {status}"


def old_build():
    """With more pages than the new one, another format, and a file of the user's among them."""
    Path("game/game.yaml").write_text(DECK, encoding="utf-8")
    pnp("build", "game", "--format", "pdf,svg,png", "--dpi", "30")
    Path("output/game/svg/notes.txt").write_text("mine", encoding="utf-8")


def small_tuning():
    """The search is cut short to save time. The saving is the same."""
    from pnp.playtest.experiments.tuning import tuner
    from pnp.playtest.experiments.tuning.exploring import Exploration
    from pnp.playtest.measuring.sequential import Budget

    effort = Exploration(generations=3, polishes=1, games=50)
    tuner.QUICK = tuner.Plan(effort, Budget(300, 1), "search:2", Budget(4, 1), 1)
    Path("game/game.yaml").write_text(RACE, encoding="utf-8")


def tune():
    """The counts give the same start whether or not the killed run had saved."""
    start = ("--count=straight=2", "--count=curve=4", "--count=dead-end=18")
    pnp("tune", "game", *start, "--write", "--jobs=1")


def idle_studio():
    """Its second process, which judges the game and saves nothing, is left out to save time."""
    from pnp.studio.tasks.launcher import Launcher, Task

    Launcher.start = lambda self, work, on_change, after_s=0: Task(0, on_change)
    Path("game/game.yaml").write_text(DECK, encoding="utf-8")


def studio_save():
    from pnp.studio.project.game_list import GameList
    from pnp.studio.server import listen

    with closing(GameList("game", {})) as game_list, listen(game_list, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.002,)).start()
        try:
            for route, body in (("count", {"component": "cards", "key": "moth", "count": 3}), ("save", {})):
                with closing(HTTPConnection(*server.server_address)) as browser:
                    headers = {"Content-Type": "application/json"}
                    browser.request("POST", f"/games/0/{route}", json.dumps(body), headers)
                    assert "refused" not in (answer := json.load(browser.getresponse())), answer
        finally:
            server.shutdown()


class Victim(NamedTuple):
    """`replacing` is a module, then its functions that swap new files for old and tidy up."""

    prepare: Callable
    act: Callable
    replacing: tuple


VICTIMS = {
    "build": Victim(
        old_build, lambda: pnp("build", "game", "--count=moth=1"), (folder, "_publish", "_clear")
    ),
    "tune": Victim(small_tuning, tune, (saving, "write_together")),
    "studio": Victim(idle_studio, studio_save, (saving, "write_together")),
}


class Run(NamedTuple):
    was_killed: bool
    succeeded: bool
    was_replacing: bool
    calls: int
    seconds: float


def forked(victim, *, kill_after_s=None, kill_at_call=None):
    shared = memoryview(mmap.mmap(-1, 16)).cast("q")  # Whether it is replacing files, and its calls there.
    started_s = time.perf_counter()
    if not (child := os.fork()):
        try:
            for name in victim.replacing[1:]:
                _watch(victim.replacing[0], name, shared, kill_at_call)
            victim.act()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    if kill_after_s is not None:
        time.sleep(kill_after_s)
        os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    seconds = time.perf_counter() - started_s
    return Run(status == -signal.SIGKILL, status == 0, bool(shared[0]), shared[1], seconds)


def _watch(module, name, shared, kill_at_call):
    real = getattr(module, name)

    def count(frame, event, function):
        """Counts returns from the system's own functions, as only those change the disk."""
        is_system = getattr(function, "__module__", None) in ("posix", "io", "_io", "fcntl")
        if event == "c_return" and (is_system or function.__name__ in ("write", "flush", "close")):
            shared[1] += 1
            if shared[1] == kill_at_call:
                os.kill(os.getpid(), signal.SIGKILL)

    @functools.wraps(real)
    def watched(*arguments):
        shared[0] = 1
        sys.setprofile(count)
        try:
            return real(*arguments)
        finally:
            sys.setprofile(None)
            shared[0] = 0

    setattr(module, name, watched)


def snapshot():
    """Every file and folder of the project, hidden ones too."""
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def without_drafts(files):
    def is_draft(name):
        return name.startswith(".") and name.endswith((".tmp", ".pnp-work", ".pnp-lock"))

    return {path: content for path, content in files.items() if not any(map(is_draft, path.parts))}


def restore(files):
    for entry in Path().iterdir():
        shutil.rmtree(entry)
    for path, content in sorted(files.items()):
        path.mkdir() if content is False else path.write_bytes(content)


def trial(victim, kills, chance, journals):
    Path("game").mkdir()
    victim.prepare()
    old = snapshot()
    victim.act()  # Also warms this process.
    new = snapshot()
    assert new != old
    restore(old)
    usual, tally = forked(victim), Counter()
    while tally["kills"] < kills:
        restore(old)
        if tally["kills"] % 2:
            run = forked(victim, kill_at_call=chance.randint(1, usual.calls))
        else:
            run = forked(victim, kill_after_s=chance.uniform(0, usual.seconds))
        if not run.was_killed:
            assert run.succeeded
            usual = run
            continue
        left = without_drafts(found := snapshot())
        tally["old" if left == old else "new" if left == new else "damaged"] += 1
        tally.update({"kills": 1, "while replacing": run.was_replacing, "left a draft": found != left})
        usual = max(usual, again := forked(victim), key=lambda run: run.calls)
        left = without_drafts(found := snapshot())
        tally["next run failed"] += not again.succeeded or left != new
        tally["litter"] += found != left or any(journals.glob("*"))
    return tally


def own_cache(cache):
    """Shares the compiled rules with other runs, but not the journals, which are checked for litter."""
    (kernels := cache_folder().absolute() / "kernels").mkdir(parents=True, exist_ok=True)
    cache.mkdir()
    (cache / "kernels").symlink_to(kernels)
    os.environ["PNP_CACHE_DIR"] = str(cache)
    return cache


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="|".join(VICTIMS), default=list(VICTIMS))
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print(f"{'':8}", *COLUMNS, sep="  ")
    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        cache = own_cache(Path(scratch, "cache"))
        os.environ["PNP_SETTINGS"] = f"{scratch}/no-settings.yaml"
        for name in options.names:
            os.chdir(tempfile.mkdtemp(dir=scratch))
            tally = trial(VICTIMS[name], options.kills, random.Random(options.seed), cache / "runs")
            print(f"{name:8}", *(f"{tally[column]:{len(column)}}" for column in COLUMNS), sep="  ")
            faults += sum(tally[column] for column in COLUMNS[-3:])
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
