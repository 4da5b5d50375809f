"""Listens on the loopback address."""

import errno
import os
import socketserver
from typing import Any

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from pnp.diagnostics import InputError, Place
from pnp.studio.app import make_app
from pnp.studio.guard import LOOPBACK
from pnp.studio.project.game_list import GameList

USUAL_PORT = 8765
_ANY_PORT = 0


class _QuietHandler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: Any) -> None:
        pass


class Server(ThreadedWSGIServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would let two programs share a port.

    def server_bind(self) -> None:
        """Unlike the inherited one, it looks up no host name, and a failure does not end the process."""
        try:
            socketserver.TCPServer.server_bind(self)
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
            hint = "stop that program if it is an earlier studio, or leave out `--port` to take a free one"
            message = f"cannot listen on port {self.port}: {cause}"
            raise InputError(Place(excerpt=f"--port {self.port}").error("port-busy", message, hint)) from None

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/"


def listen(game_list: GameList, port: int | None) -> Server:
    """With no `port`, takes the usual one if it is free, and else any."""
    app = make_app(game_list)
    try:
        return Server(LOOPBACK, USUAL_PORT if port is None else port, app, _QuietHandler)
    except InputError:
        if port is not None:
            raise
        return Server(LOOPBACK, _ANY_PORT, app, _QuietHandler)
