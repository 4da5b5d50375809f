import threading
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from pnp.studio.play import live_game
from pnp.studio.project.game_list import GameList
from pnp.studio.server import listen
from pnp.studio.tasks.launcher import Launcher, Task
from pnp.studio.tasks.long_jobs import make_pdf
from tests.studio.client import SEED, Client
from tests.tools import tool

PATIENCE_MS = 180_000  # The first test to need the kernels may have to compile them.


def _start_only_pdfs(launcher, work, on_change, start=Launcher.start):
    return start(launcher, work, on_change) if work.func is make_pdf else Task(0, on_change)


@pytest.fixture
def serve(monkeypatch):
    """Starts a studio on a free loopback port. Unless `judging`, its only background work is the PDF."""
    monkeypatch.setattr(live_game, "new_seed", lambda: SEED)
    monkeypatch.setenv("PNP_DEBUG", "1")
    with ExitStack() as stack:

        def start(game, *, judging=False, values=(), counts=()):
            if not judging:
                monkeypatch.setattr(Launcher, "start", _start_only_pdfs)
            game_list = stack.enter_context(
                closing(GameList(game, {"values": dict(values), "counts": dict(counts)}))
            )
            server = listen(game_list, 0)
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            return Client(server, game_list)

        yield start


@pytest.fixture(scope="package")
def browser():
    program = tool("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program)) as opened,
    ):
        yield opened


@pytest.fixture
def page(browser, serve):
    """Fails a test that logs an error or asks any other site for anything. It closes before the server."""
    faults = []
    with closing(
        browser.new_context(viewport={"width": 1200, "height": 800}, reduced_motion="reduce")
    ) as context:
        opened = context.new_page()
        opened.set_default_timeout(PATIENCE_MS)
        opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
        opened.on("pageerror", lambda error: faults.append(error.stack))
        opened.on("request", lambda sent: "http://127.0.0.1:" in sent.url or faults.append(sent.url))
        yield opened
    assert faults == []
