"""The background process: a thread for each task, which reports through a pipe until it is cancelled."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from pnp.diagnostics import Progress
from pnp.studio.findings_json import Json, findings_of

_REPORT_EVERY_S = 0.2
_NICENESS = 10


class _Cancelled(BaseException):
    """Not an Exception, so that no job takes it for a fault."""


class _Reporter(Progress):
    def __init__(self, send: Callable[[Json], None]) -> None:
        self.send, self.cancelled, self._due_s = send, False, 0.0

    def say(self, message: str) -> None:
        self.send({"note": message.strip(), "share": None})

    def advance(self, task: str, done: int, total: int) -> None:
        self.stop_if_cancelled()
        if time.monotonic() >= self._due_s:
            self._due_s = time.monotonic() + _REPORT_EVERY_S
            self.send({"note": task, "share": done / max(total, 1)})

    def stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise _Cancelled


def serve(connection: Connection) -> None:
    """Takes `(task_id, work)` to start a task and `(task_id, None)` to cancel it, until the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The studio hears Ctrl-C, and ends this process.
    if sys.platform != "win32":
        os.nice(_NICENESS)  # With few cores, a redraw and the browser come first.
    reporters: dict[int, _Reporter] = {}
    sending = threading.Lock()

    def run(task_id: int, work: Callable[[Progress], Iterator[Any]], reporter: _Reporter) -> None:
        with suppress(_Cancelled):
            try:
                for result in work(reporter):
                    reporter.stop_if_cancelled()
                    reporter.send({"result": result})
                reporter.send({"running": False})
            except Exception as error:
                reporter.send({"running": False, "failure": findings_of(error)})
        reporters.pop(task_id, None)

    def sender(task_id: int) -> Callable[[Json], None]:
        def send(news: Json) -> None:
            with sending, suppress(OSError):
                connection.send((task_id, news))

        return send

    with suppress(EOFError, OSError):
        while True:
            task_id, work = connection.recv()
            if work:
                reporters[task_id] = reporter = _Reporter(sender(task_id))
                threading.Thread(target=run, args=(task_id, work, reporter), daemon=True).start()
            elif stale := reporters.get(task_id):
                stale.cancelled = True
    os._exit(0)  # A normal exit would wait for the threads that are playing.
