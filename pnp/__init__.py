"""Print, check and simulate a board game from one file.

The names in `__all__` are the public API, described in docs/api.md. Every module below is private.
"""

TYPE_CHECKING = False  # The command cannot catch Ctrl-C until this module is loaded, so it imports nothing.
if TYPE_CHECKING:
    from typing import Any

    from pnp.diagnostics import CheckError, Finding, InputError, PnpError, Progress
    from pnp.jobs.build import build
    from pnp.jobs.compare import compare
    from pnp.jobs.find_layouts import find_layouts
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
    "find_layouts",
    "load",
    "simulate",
    "sweep",
    "tune",
    "validate",
]


def __getattr__(name: str) -> "Any":
    """Imports a name on first use, so that printing never waits for the simulator."""
    if name not in __all__:
        raise AttributeError(f"module 'pnp' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"pnp.jobs.{name}" if name.islower() else "pnp.diagnostics"), name)


def __dir__() -> list[str]:
    return __all__
