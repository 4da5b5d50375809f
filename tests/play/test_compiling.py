"""The cache is tried on a tiny kernel, as compiling a family takes seconds."""

import importlib
import sys

import pytest

from pnp.diagnostics import Progress
from pnp.play import compiling

SOURCE = """
from pnp.games.scratch_figures import BONUS
from pnp.play.compiling import kernel

@kernel
def boosted(number):
    return number + BONUS
"""


class Heard(Progress):
    def __init__(self):
        self.messages = []

    def say(self, message):
        self.messages.append(message)


@pytest.fixture
def start_up(tmp_path, monkeypatch):
    """Imports the kernel afresh, as a new process would, and gives its answer and what was said."""
    import pnp.games

    monkeypatch.setattr(pnp.games, "__path__", [*pnp.games.__path__, str(tmp_path)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "scratch_kernel.py").write_text(SOURCE)

    def forget():
        for name in ("pnp.games.scratch_kernel", "pnp.games.scratch_figures"):
            sys.modules.pop(name, None)
        compiling._source.cache_clear()
        compiling.sources_hash.cache_clear()
        importlib.invalidate_caches()

    def start(bonus=1):
        (tmp_path / "scratch_figures.py").write_text(f"BONUS = {bonus}\n")
        forget()
        heard = Heard()
        with compiling.announcing_compilation(heard):
            return importlib.import_module("pnp.games.scratch_kernel").boosted(10), heard.messages

    yield start
    forget()


def test_it_compiles_once_and_again_when_an_imported_file_changes(start_up):
    answer, [message] = start_up()
    assert answer == 11 and "Compiling" in message
    assert start_up() == (11, [])
    assert start_up(bonus=2)[0] == 12


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_made_again(start_up, tmp_path, pattern):
    start_up()
    [file] = (tmp_path / "cache").rglob(pattern)
    file.write_bytes(file.read_bytes()[:40])
    answer, messages = start_up()
    assert answer == 11 and messages
    assert start_up() == (11, [])


def test_a_cache_that_cannot_be_written_is_explained_and_play_goes_on(start_up, tmp_path):
    (tmp_path / "cache").write_text("a file in the way, which stops even root")
    answer, [message] = start_up()
    assert answer == 11 and "PNP_CACHE_DIR" in message


def test_a_run_stopped_while_it_saves_cannot_leave_the_wrong_code_in_place(start_up, tmp_path, monkeypatch):
    start_up()
    [index] = (tmp_path / "cache").rglob("*.nbi")
    index.unlink()  # As a second process sees it, when both start at once.
    with monkeypatch.context() as patch:
        patch.setattr("numba.core.caching.IndexDataCacheFile._save_data", lambda *_: None)
        assert sys.modules["pnp.games.scratch_kernel"].boosted(0.5) == 1.5
    start_up()
    assert sys.modules["pnp.games.scratch_kernel"].boosted(0.5) == 1.5
