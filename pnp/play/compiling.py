"""Compiles kernels with numba, once, and keeps the machine code between runs."""

import functools
import hashlib
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakSet

import numba
from numba.core import caching, cgutils, event, types
from numba.core.runtime.nrt import rtsys
from numba.extending import intrinsic

from pnp.diagnostics import Progress
from pnp.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORT = re.compile(r"^from (pnp\.(?:play|games)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_told: "WeakSet[Progress]" = WeakSet()


def kernel(function: Function) -> Function:
    """Compiles a function that makes no arrays or lists, and so counts no references.

    It may be called from Python or from another kernel, and releases the GIL. Indexes are not checked.
    """
    return compiled(function)


def compiled(function: Function, *, also_from: tuple[str, ...] = ()) -> Function:
    """`also_from` names modules whose code it calls without importing them."""
    options: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    dispatcher: Any = numba.njit(nogil=True, **options)(function)
    dispatcher._cache = _LazyCache(function, (function.__module__, *also_from))
    dispatcher.get_call_template = _widening(dispatcher.get_call_template)
    return cast(Function, dispatcher)


def _widening(get_call_template: Callable[..., Any]) -> Callable[..., Any]:
    """Left alone, numba compiles a kernel again for each constant and width of integer passed to it."""

    def widened(kind: Any) -> Any:
        kind = types.unliteral(kind)
        return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind

    return lambda args, keywords: get_call_template(tuple(map(widened, args)), keywords)


def _copy_record(context: Any, target: Any, source: Any) -> Any:
    """Assigning one record to another makes LLVM move it byte by byte, which takes minutes to compile."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(target.size), 1)

    return (types.void(target, source), generate) if target == source else None


copy_record = cast(Callable[[Any, Any], None], intrinsic(_copy_record))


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


class _LazyCache(caching.NullCache):
    """numba's cache in our own folder. One that is damaged or read-only costs time, and nothing else."""

    def __init__(self, function: Callable[..., Any], modules: tuple[str, ...]) -> None:
        self._function, self._modules = function, modules

    @property
    def cache_path(self) -> str:
        return str(cache_folder() / "kernels" / sources_hash(self._modules))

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


class _Announcer(event.Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def on_start(self, _: Any) -> None:
        if self._progress not in _told:
            _told.add(self._progress)
            self._progress.say(f"Compiling the rules, which takes up to half a minute. {_next_time()}")

    def on_end(self, _: Any) -> None:
        pass


def _next_time() -> str:
    folder = cache_folder() / "kernels"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(b".")  # A full disk still takes an empty file.
    except OSError:
        return f"{folder} cannot be written: set PNP_CACHE_DIR to a folder that can, to do this only once."
    return "Later runs start at once."


@contextmanager
def announcing_compilation(progress: Progress) -> Iterator[None]:
    """Says so, once to each `progress`, if any kernel called inside has to be compiled."""
    with event.install_listener("numba:compile", _Announcer(progress)):
        yield
