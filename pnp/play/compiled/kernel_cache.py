"""Keeps kernels' machine code between runs.

numba's own cache sees no edit outside a kernel's file, trusts a damaged file, can be sent elsewhere by
environment variables, and spends half a second loading the compiler before it reads anything. So each
kernel is one file of ours here, and all that we use of numba's internals is `_reduce` and `_rebuild`.
"""

import functools
import hashlib
import os
import pickle
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import compiler, serialize
from numba.core.runtime.nrt import rtsys

from pnp.diagnostics import InputError
from pnp.files import cache_folder, write_atomically

_IMPORT = re.compile(r"^from (pnp[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_DIGEST_BYTES = 32
_KEEP_UNUSED_S = 14 * 24 * 3600
"""Two installed versions may share the cache, so another version's code goes only once it has lain unused."""


def kernels_folder() -> Path:
    return cache_folder() / "kernels"


def can_be_written(folder: Path) -> bool:
    """Not by `tempfile`: where Windows forbids writing, that tries two billion names before it gives up."""
    probe = folder / f"{secrets.token_hex(8)}.tmp"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.write_bytes(b".")  # A full disk still takes an empty file.
    except OSError:
        return False
    finally:
        with suppress(OSError):
            probe.unlink()
    return True


@functools.cache
def _source(module: str) -> str:
    return Path(sys.modules[module].__file__ or "").read_text(encoding="utf-8")


@functools.cache
def sources_hash(modules: tuple[str, ...]) -> str:
    """Changes with any of these modules, or with any of ours that they import, at any remove."""
    found, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found and module in sys.modules:
            found.add(module)
            for parent, names in _IMPORT.findall(_source(module)):
                waiting += [parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    text = "\0".join([numba.__version__, *map(_source, sorted(found))])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@functools.cache
def _mark_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


@functools.cache
def _prune(kernels: Path) -> None:
    with suppress(OSError):
        for folder in kernels.iterdir():
            if folder.stat().st_mtime < time.time() - _KEEP_UNUSED_S:
                shutil.rmtree(folder, ignore_errors=True)


class KernelCache:
    """What numba's dispatcher asks for one kernel. A cache that is damaged or read-only costs only time."""

    def __init__(self, function: Callable[..., Any], modules: tuple[str, ...]) -> None:
        self._function, self._modules = function, modules

    @property
    def cache_path(self) -> Path:
        return kernels_folder() / sources_hash(self._modules)

    def _file(self, signature: Any, codegen: Any) -> Path:
        switches = numba.config.BOUNDSCHECK, repr(numba.config.OPT)  # type: ignore[attr-defined]
        facts = self._function.__module__, signature, codegen.magic_tuple(), sys.version, switches
        variant = hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
        return self.cache_path / f"{self._function.__qualname__}-{variant}.nbc"

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            content = self._file(signature, target_context.codegen()).read_bytes()
        except OSError:
            return None
        digest, packed = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        if hashlib.sha256(packed).digest() != digest:  # Running damaged machine code would crash.
            return None
        _mark_used(self.cache_path)
        rtsys.initialize(target_context)
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(packed))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # It holds addresses that are good in this process alone.
            return
        packed = serialize.dumps(result._reduce())
        with suppress(InputError):
            write_atomically(self._file(signature, result.codegen), hashlib.sha256(packed).digest() + packed)
        _prune(kernels_folder())
