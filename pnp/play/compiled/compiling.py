"""Compiles kernels with numba."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast
from weakref import WeakSet

import numba
from numba.core import cgutils, event, types
from numba.extending import intrinsic

from pnp.diagnostics import NOWHERE, InputError, Progress
from pnp.play.compiled.kernel_cache import KernelCache, can_be_written, kernels_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_told: "WeakSet[Progress]" = WeakSet()
_held_signals: list[int] = []


def kernel(function: Function) -> Function:
    """Compiles a function that makes no arrays or lists, and so counts no references.

    It may be called from Python or from another kernel, and releases the GIL. Indexes are not checked.
    """
    return compiled(function)


def compiled(function: Function, *, also_from: tuple[str, ...] = ()) -> Function:
    """`also_from` names modules whose code it calls without importing them."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        message = "NUMBA_DISABLE_JIT is set, and the rules of play run only when compiled"
        raise InputError(NOWHERE.error("bad-option", message, "unset it"))
    options: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    dispatcher: Any = numba.njit(nogil=True, **options)(function)
    dispatcher._cache = KernelCache(function, (function.__module__, *also_from))
    dispatcher.get_call_template = _widening(dispatcher.get_call_template)
    dispatcher.compile = _holding_ctrl_c()(dispatcher.compile)
    return cast(Function, dispatcher)


def _hold(number: int, _frame: object) -> None:
    _held_signals.append(number)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Until the kernel in hand, or one that it calls, is compiled. LLVM calls Python back through ctypes,
    which would print a KeyboardInterrupt as a traceback and carry on.
    """
    usual = signal.getsignal(signal.SIGINT)
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or usual not in (signal.default_int_handler, _hold):
        yield
        return
    signal.signal(signal.SIGINT, _hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if _held_signals:
            _held_signals.clear()
            raise KeyboardInterrupt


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
    if can_be_written(folder := kernels_folder()):
        return "Later runs start at once."
    return f"{folder} cannot be written: set PNP_CACHE_DIR to a folder that can, to do this only once."


@contextmanager
def announcing_compilation(progress: Progress) -> Iterator[None]:
    """Says so, once to each `progress`, if any kernel called inside has to be compiled."""
    with event.install_listener("numba:compile", _Announcer(progress)):
        yield
