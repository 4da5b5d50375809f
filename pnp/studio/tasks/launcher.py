"""Runs long work in a second process, so that compiling and simulating never hold up a redraw."""

import multiprocessing
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from pnp.diagnostics import NOWHERE, Finding, InputError, Progress
from pnp.studio.findings_json import Json, findings_json, findings_of
from pnp.studio.tasks.worker import serve

Work = Callable[[Progress], Iterator[Any]]
"""Yields ever better results. It is pickled, so it is a module's function or a `partial` of one."""

_LOST = NOWHERE.error(
    "background-stopped",
    "the process that does the long work has stopped",
    "make any change to start it again",
)


@dataclass(eq=False)
class Task:
    """How one piece of work stands. `note` says what it is doing, and `share` how much of that is done."""

    task_id: int
    on_change: Callable[[], None] = field(repr=False)
    running: bool = True
    note: str = ""
    share: float | None = None
    result: Any = None
    failure: tuple[Finding, ...] = ()

    def update(self, news: Json) -> None:
        vars(self).update(news)
        self.on_change()

    def fail(self, findings: tuple[Finding, ...]) -> None:
        self.update({"running": False, "failure": findings})

    def to_json(self) -> Json:
        state = {name: getattr(self, name) for name in ("running", "note", "share", "result")}
        return state | {"ticket": self.task_id, "failure": findings_json(self.failure)}


class Launcher:
    """The process starts with the first task, and again if it is lost. Only `result_of` waits for it."""

    def __init__(self) -> None:
        self._task_ids = count(1)
        self._tasks: dict[int, Task] = {}
        self._sender = ThreadPoolExecutor(1)
        self._worker: tuple[BaseProcess, Connection] | None = None

    def start(self, work: Work, on_change: Callable[[], None], after_s: float = 0) -> Task:
        task = Task(next(self._task_ids), on_change)

        def hand_over() -> None:
            with suppress(RuntimeError):  # The studio closed meanwhile.
                self._sender.submit(self._send, task, work)

        timer = threading.Timer(after_s, hand_over)
        timer.daemon = True
        timer.start()
        return task

    def result_of(self, work: Work) -> Any:
        """Waits for the last result. Raises InputError with the findings of a failure."""
        changed = threading.Semaphore(0)
        task = self.start(work, changed.release)
        while task.running:
            changed.acquire()
        if task.failure:
            raise InputError(*task.failure)
        return task.result

    def cancel(self, task: Task | None) -> None:
        if task and task.running:
            task.running = False
            self._sender.submit(self._recall, task)

    def close(self) -> None:
        if worker := self._worker:
            worker[0].terminate()  # Frees a sender that is waiting for it.
        self._sender.shutdown(cancel_futures=True)
        if worker := self._worker:
            worker[0].terminate()
            worker[0].join()

    def _send(self, task: Task, work: Work) -> None:
        if not task.running:
            return
        try:
            worker = self._worker or self._new_worker()
            self._tasks[task.task_id] = task
            worker[1].send((task.task_id, work))
        except Exception as error:  # The sender would keep it to itself, and the task would never end.
            self._tasks.pop(task.task_id, None)
            task.fail((_LOST,) if isinstance(error, OSError) else findings_of(error))

    def _recall(self, task: Task) -> None:
        if self._tasks.pop(task.task_id, None) and (worker := self._worker):
            with suppress(OSError):
                worker[1].send((task.task_id, None))

    def _new_worker(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")  # A process with threads cannot safely fork.
        ends: tuple[Any, Any] = context.Pipe()  # Their class differs on Windows.
        ours, theirs = ends
        process = context.Process(target=serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._worker = worker = process, ours
        threading.Thread(target=self._listen, args=(ours,), daemon=True).start()
        return worker

    def _listen(self, connection: Connection) -> None:
        with connection, suppress(EOFError, OSError):
            while True:
                task_id, news = connection.recv()
                task = (
                    self._tasks.get(task_id) if news.get("running", True) else self._tasks.pop(task_id, None)
                )
                if task and task.running:
                    task.update(news)
        lost, self._tasks, self._worker = self._tasks, {}, None
        for task in list(lost.values()):
            task.fail((_LOST,))
