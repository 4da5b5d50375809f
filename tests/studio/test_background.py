"""The second process: results come back, stale work stops, and a lost process is replaced."""

import itertools
import os
import threading
from contextlib import closing
from functools import partial

from pnp.studio.tasks.launcher import Launcher


def endless(stopped, progress):
    try:
        for step in itertools.count():
            progress.advance("Counting", step, step + 1)
            yield from [os.getpid()] if step == 0 else ()
    finally:
        stopped.touch()


def wait_for(stopped, progress):
    while not stopped.exists():
        progress.advance("Waiting", 0, 1)
    yield "stopped"


def divide(progress):
    yield 1 / 0


def crash(progress):
    yield os._exit(1)


def run_until(launcher, work, is_wanted=lambda task: not task.running):
    changed = threading.Semaphore(0)
    task = launcher.start(work, changed.release)
    while not is_wanted(task):
        assert changed.acquire(timeout=120)
    return task


def test_work_is_cancelled_faults_are_reported_and_a_lost_process_is_replaced(tmp_path):
    stopped = tmp_path / "stopped"
    with closing(Launcher()) as launcher:
        stale = run_until(launcher, partial(endless, stopped), lambda task: task.result)
        assert stale.result != os.getpid() and stale.note == "Counting"
        launcher.cancel(stale)
        assert run_until(launcher, partial(wait_for, stopped)).result == "stopped"
        assert [finding.code for finding in run_until(launcher, crash).failure] == ["background-stopped"]
        assert "ZeroDivisionError" in run_until(launcher, divide).failure[0].message


def test_work_that_cannot_be_sent_fails_and_is_not_waited_for():
    with closing(Launcher()) as launcher:
        unsendable = run_until(launcher, partial(wait_for, threading.Lock()))
        assert [finding.code for finding in unsendable.failure] == ["internal-error"]
