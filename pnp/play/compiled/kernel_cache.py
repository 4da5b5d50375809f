"""Keeps kernels' machine code between runs."""

import functools
import hashlib
import re
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching
from numba.core.runtime.nrt import rtsys

from pnp.files import cache_folder

_IMPORT = re.compile(r"^from (pnp\.(?:play|games)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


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
    """Covers what the modules import too: numba would notice an edit only in a kernel's own file."""
    found, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        if module not in found and module in sys.modules:
            found.add(module)
            for parent, names in _IMPORT.findall(_source(module)):
                waiting += [parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    text = "\0".join([numba.__version__, *map(_source, sorted(found))])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class KernelCache(caching.NullCache):
    """numba's cache in our own folder. One that is damaged or read-only costs time, and nothing else."""

    def __init__(self, function: Callable[..., Any], modules: tuple[str, ...]) -> None:
        self._function, self._modules = function, modules

    @property
    def cache_path(self) -> str:
        return str(kernels_folder() / sources_hash(self._modules))

    def _on_disk(self, sig: Any, codegen: Any) -> Any:
        """Each signature and processor has its own files. numba numbers them in a shared index, where
        a kill or a second process can leave one's name on another's machine code.
        """
        folder = self.cache_path
        variant = hashlib.sha256(repr((sig, codegen.magic_tuple())).encode()).hexdigest()[:10]

        class Locator(caching._CacheLocator):
            get_cache_path = staticmethod(lambda: folder)
            get_source_stamp = get_disambiguator = staticmethod(lambda: variant)
            from_function = classmethod(lambda cls, *_: cls())
            # numba's own uses `tempfile`: see `can_be_written`.
            ensure_cache_path = staticmethod(lambda: Path(folder).mkdir(parents=True, exist_ok=True))

        class Files(caching.CompileResultCacheImpl):
            _locator_classes: Any = (Locator,)

        class Cache(caching.Cache):
            _impl_class: Any = Files

        return Cache(self._function)  # type: ignore[no-untyped-call]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # The public method first loads all that the compiler knows, which is half a second of start-up.
            rtsys.initialize(target_context)
            return self._on_disk(sig, target_context.codegen())._load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self._on_disk(sig, target_context.codegen()).flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            self._on_disk(sig, data.codegen).save_overload(sig, data)
