"""Compiles LLVM's text for this machine, keeps the result, and joins a game's rules to the kernels."""

import ctypes
import functools
import hashlib
import inspect
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from pnp.diagnostics import InputError
from pnp.files import cache_folder, write_atomically
from pnp.rules.native import kernels, primitives
from pnp.rules.runtime import memory

_DIGEST_BYTES = 32
_KEEP_S = 14 * 24 * 3600
_ONE_AT_A_TIME = threading.Lock()


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def kept(name: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave last time. A cache that is damaged or read-only costs only time."""
    path = cache_folder() / "rules" / name
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
            return stored[_DIGEST_BYTES:]
    content = make()
    with suppress(InputError, OSError):
        write_atomically(path, hashlib.sha256(content).digest() + content)
        for old in path.parent.iterdir():
            if old.stat().st_mtime < time.time() - _KEEP_S:
                old.unlink()
    return content


@functools.cache
def sources_digest(modules: tuple[str, ...]) -> str:
    """Changes with these kernels, and with all that turns them into machine code."""
    names = (*modules, __name__, kernels.__name__, primitives.__name__, memory.__name__)
    return digest([inspect.getsource(sys.modules[name]) for name in names])


def _processor() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _target(effort: int) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=effort, jit=True)


def _machine_code(text: str, effort: int) -> bytes:
    target, module = _target(effort), llvm.parse_assembly(text)
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=effort)
    options.loop_unrolling = options.loop_vectorization = False
    builder = llvm.create_pass_builder(target, options)
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))


class Linked:
    """One game's rules and the kernels of `modules`, ready to call. A call releases the GIL."""

    def __init__(self, rules_text: str, modules: tuple[str, ...]) -> None:
        def library() -> bytes:
            return _machine_code(
                kernels.translate(kernels.kernels_in(modules).values(), only_inline=False), 2
            )

        def rules() -> bytes:
            known = kernels.kernels_in(modules)
            called = sorted(set(re.findall(rf"call i64 @{kernels.PREFIX}(\w+)", rules_text)))
            small = kernels.translate((known[name] for name in called), only_inline=True)
            return _machine_code(f"{small}\n{rules_text}", 1)

        with _ONE_AT_A_TIME:
            facts = sources_digest(modules), llvmlite.__version__, llvm.get_process_triple(), _processor()
            codes = kept(f"{digest(facts)}.o", library), kept(f"{digest(facts, rules_text)}.o", rules)
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target(1))
            for code in codes:
                self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._engine.finalize_object()
        self._functions: dict[kernels.Kernel, Callable[..., int]] = {}

    def call(self, kernel: kernels.Kernel, *words: int) -> int:
        """Pointers are given as addresses."""
        if kernel not in self._functions:
            with _ONE_AT_A_TIME:
                address = self._engine.get_function_address(kernels.PREFIX + kernel.__name__)
            assert address, f"{kernel.__name__} is inline, or in none of the modules"
            self._functions[kernel] = ctypes.CFUNCTYPE(*[ctypes.c_int64] * (1 + len(words)))(address)
        return self._functions[kernel](*words)
