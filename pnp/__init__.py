"""Print, check and simulate a board game from one file.

The names in `__all__` are the public API, described in docs/api.md. Every module below is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import CheckError, Finding, InputError, PnpError, Progress

if TYPE_CHECKING:
    from pnp.jobs.build import build
    from pnp.jobs.compare import compare
    from pnp.jobs.load import load
    from pnp.jobs.simulate import simulate
    from pnp.jobs.sweep import sweep
    from pnp.jobs.tune import tune
    from pnp.jobs.validate import validate

__all__ = [
    "CheckError",
    "Finding",
    "InputError",
    "PnpError",
    "Progress",
    "build",
    "compare",
    "load",
    "simulate",
    "sweep",
    "tune",
    "validate",
]


def __getattr__(name: str) -> Any:
    """Imports a job on first use, so that printing never waits for the simulator."""
    if name not in __all__:
        raise AttributeError(f"module 'pnp' has no attribute {name!r}")
    return getattr(importlib.import_module(f"pnp.jobs.{name}"), name)


def __dir__() -> list[str]:
    return __all__
