"""The cache is tried on a tiny kernel, as compiling a family takes seconds."""

import builtins
import importlib
import io
import os
import signal
import sys

import pytest
from llvmlite.binding import executionengine

from pnp.diagnostics import InputError, Progress
from pnp.play.compiled import compiling, kernel_cache

SOURCE = """
from pnp.games.scratch_figures import BONUS
from pnp.play.compiled.compiling import kernel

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
    (tmp_path / "scratch_kernel.py").write_text(SOURCE, "utf-8")

    def forget():
        for name in ("pnp.games.scratch_kernel", "pnp.games.scratch_figures"):
            sys.modules.pop(name, None)
        kernel_cache._source.cache_clear()
        kernel_cache.sources_hash.cache_clear()
        importlib.invalidate_caches()

    def start(bonus=1):
        (tmp_path / "scratch_figures.py").write_text(f"BONUS = {bonus}\n", "utf-8")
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


@pytest.mark.parametrize(
    "damage",
    [lambda sound: sound[:40], lambda sound: b"", lambda sound: sound[:1024] + bytes(4096) + sound[5120:]],
    ids=["cut short", "empty", "a block of zeros"],
)
def test_a_damaged_cache_is_made_again(start_up, tmp_path, damage):
    start_up()
    [file] = (tmp_path / "cache").rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    answer, messages = start_up()
    assert answer == 11 and messages
    assert start_up() == (11, [])


def test_a_cache_that_cannot_be_written_is_explained_and_play_goes_on(start_up, tmp_path):
    (tmp_path / "cache").write_bytes(b"a file in the way, which stops even root")
    answer, [message] = start_up()
    assert answer == 11 and "PNP_CACHE_DIR" in message


def forbid_writing(monkeypatch, folder):
    """As permissions would, but for root and on Windows too."""

    def guard(module, name, writes):
        real = getattr(module, name)

        def guarded(path, *args, **keywords):
            if str(path).startswith(str(folder)) and writes(*args, **keywords):
                raise PermissionError(13, "Permission denied")
            return real(path, *args, **keywords)

        monkeypatch.setattr(module, name, guarded)

    for module in (builtins, io):
        guard(module, "open", lambda mode="r", *_, **__: "r" not in mode)
    guard(os, "open", lambda flags, *_, **__: flags & (os.O_WRONLY | os.O_RDWR))
    monkeypatch.setattr("tempfile.TemporaryFile", lambda **_: pytest.fail("on Windows, this would hang"))


def test_a_filled_read_only_cache_is_read_and_what_it_lacks_is_compiled(start_up, tmp_path, monkeypatch):
    start_up()
    filled = set((tmp_path / "cache").rglob("*.*"))
    forbid_writing(monkeypatch, tmp_path / "cache")
    assert start_up() == (11, [])
    answer, [message] = start_up(bonus=2)
    assert answer == 12 and "PNP_CACHE_DIR" in message
    assert set((tmp_path / "cache").rglob("*.*")) == filled


def test_ctrl_c_is_heard_though_it_comes_while_llvm_is_at_work(start_up, monkeypatch):
    copy_machine_code = executionengine.string_at

    def interrupted(*args):
        signal.raise_signal(signal.SIGINT)
        return copy_machine_code(*args)

    start_up(bonus=0)  # numba compiles some code of its own first.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has none.
    try:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(executionengine, "string_at", interrupted)
            start_up()
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert start_up() == (11, [])


def test_switching_the_compiler_off_is_a_clear_error(start_up, monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    with pytest.raises(InputError, match="NUMBA_DISABLE_JIT"):
        start_up()


def test_each_signature_keeps_its_own_code(start_up):
    for _ in range(2):
        assert start_up()[0] == 11
        assert sys.modules["pnp.games.scratch_kernel"].boosted(0.5) == 1.5


def test_numbas_own_cache_settings_cannot_bring_back_stale_code(start_up, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_LOCATOR_CLASSES", "InTreeCacheLocator", raising=False)
    assert (start_up()[0], start_up(bonus=2)[0]) == (11, 12)


def test_code_that_has_long_lain_unused_is_pruned(start_up, tmp_path):
    for bonus in (1, 2):
        start_up(bonus)
    old, recent = sorted((tmp_path / "cache/kernels").iterdir(), key=lambda folder: folder.stat().st_mtime_ns)
    os.utime(old, (0, 0))
    kernel_cache._prune.cache_clear()
    start_up(bonus=3)
    assert (old.exists(), recent.exists()) == (False, True)


def test_the_hash_covers_the_paths_that_kernels_are_built_from(monkeypatch):
    from pnp.games.tile_race.engine import TileRaceEngine
    from pnp.play.compiled.binding import code_hash

    before, read = code_hash(TileRaceEngine.kernels), kernel_cache._source
    with monkeypatch.context() as patch:
        patch.setattr(kernel_cache, "_source", lambda name: read(name) + "#" * name.endswith(".paths"))
        patch.setattr("pnp.play.compiled.binding.sources_hash", kernel_cache.sources_hash.__wrapped__)
        assert code_hash(TileRaceEngine.kernels) != before
