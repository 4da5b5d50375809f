"""Joins the play that is written once to one family's kernels."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from pnp.play.bots import search
from pnp.play.compiled import loops
from pnp.play.compiled.compiling import compiled
from pnp.play.compiled.kernel_cache import sources_hash
from pnp.play.compiled.kernel_interface import Kernels


class Bound(NamedTuple):
    choose: Callable[..., int]
    play_games: Callable[..., int]


def _modules(kernels: Kernels) -> tuple[str, ...]:
    return (loops.__name__, search.__name__, *sorted({function.__module__ for function in kernels}))


def code_hash(kernels: Kernels) -> str:
    """Changes with any code that takes part in the family's games."""
    return sources_hash(_modules(kernels))


@functools.cache
def bind(kernels: Kernels) -> Bound:
    """Compiles a copy of each template, with the family's kernels among its globals.

    numba cannot cache a function that takes others as arguments or closes over them, but it can cache these.
    """
    names: dict[str, Any] = kernels._asdict()
    family = kernels.apply.__module__.replace(".", "_")
    for template in (search.select_child, search.search_action, loops.choose, loops.play_games):
        copy = FunctionType(template.__code__, {**template.__globals__, **names})
        copy.__qualname__ = f"{template.__name__}_{family}"  # Or two families' machine code would clash.
        names[template.__name__] = compiled(copy, also_from=_modules(kernels))
    return Bound(names["choose"], names["play_games"])
