import os
import threading
from contextlib import ExitStack, closing
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from pnp.studio.play import live_game
from pnp.studio.project.game_list import GameList
from pnp.studio.server import listen
from pnp.studio.tasks.launcher import Launcher, Task
from pnp.studio.tasks.long_jobs import make_pdf
from tests.studio import hasty_worker
from tests.studio.client import SEED, Client
from tests.tools import tool

# The first test to need the kernels may have to compile them.
PATIENCE_MS = int(os.environ.get("STUDIO_PATIENCE_MS", "180000"))
_DESK = {"viewport": {"width": 1100, "height": 720}}
_DEVICES = {
    "desk": ("chromium", _DESK | {"reduced_motion": "reduce"}),
    # What a browser's own bars leave of a phone that is 390 by 844.
    "phone": ("chromium", {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}),
    "firefox": ("firefox", _DESK),
}


def _start_only_pdfs(launcher, work, on_change, start=Launcher.start):
    return start(launcher, work, on_change) if work.func is make_pdf else Task(0, on_change)


@pytest.fixture
def serve(monkeypatch):
    """Starts a studio on a free loopback port. Unless `judging`, its only background work is the PDF."""
    monkeypatch.setattr(live_game, "new_seed", lambda: SEED)
    monkeypatch.setenv("PNP_DEBUG", "1")
    with ExitStack() as stack:

        def start(game, *, judging=False, values=(), counts=(), **loading):
            if judging:
                monkeypatch.setattr("pnp.studio.tasks.launcher.serve", hasty_worker.serve)
            else:
                monkeypatch.setattr(Launcher, "start", _start_only_pdfs)
            game_list = stack.enter_context(
                closing(GameList(game, {"values": dict(values), "counts": dict(counts), **loading}))
            )
            server = listen(game_list, 0)
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            return Client(server, game_list)

        yield start


@pytest.fixture(scope="module")
def context_of():
    """Gives a device's window. Playwright stops with each file: its event loop would upset other tests."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, ExitStack() as stack:

        @cache
        def browser(name):
            channel = (
                "moz-firefox" if name == "firefox" else None
            )  # The system's own, through WebDriver BiDi.
            launched = getattr(playwright, name).launch(executable_path=tool(name), channel=channel)
            return stack.enter_context(closing(launched))

        @cache
        def context(device):
            name, options = _DEVICES[device]
            return browser(name).new_context(**options)

        yield context


@pytest.fixture
def device():
    """Where a test runs unless it names its own. `STUDIO_DEVICE=phone` or `firefox` runs them all there."""
    return os.environ.get("STUDIO_DEVICE", "desk")


@pytest.fixture
def page(context_of, device, serve):
    """Fails a test that logs an error, asks any other site for anything, or ends wider than its window."""
    with closing(context_of(device).new_page()) as opened:  # Before the server closes.
        faults = opened.faults = []
        opened.is_touched = device == "phone"
        opened.set_default_timeout(PATIENCE_MS)
        opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
        opened.on("pageerror", lambda error: faults.append(error.stack))
        opened.on("request", lambda sent: _is_local(sent.url) or faults.append(sent.url))
        yield opened
        assert faults == []
        assert opened.evaluate("document.documentElement.scrollWidth") <= opened.viewport_size["width"]


def _is_local(url):
    return url.startswith("data:") or "http://127.0.0.1:" in url
