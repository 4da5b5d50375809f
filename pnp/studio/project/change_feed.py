"""Tells whoever is waiting that something has changed."""

import threading

from pnp.diagnostics import Progress


class ChangeFeed(Progress):
    """`serial` grows with each change. `notice` explains a wait in this process, such as compiling."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self.serial = 0
        self.notice = ""

    def post(self) -> None:
        with self._changed:
            self.serial += 1
            self._changed.notify_all()

    def say(self, message: str) -> None:
        if message != self.notice:
            self.notice = message
            self.post()

    def wait(self, seen: int, timeout_s: float) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self.serial != seen, timeout_s)
            return self.serial
