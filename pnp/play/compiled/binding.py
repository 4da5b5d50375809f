"""Joins the play that is written once to one family's kernels."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from pnp.play.bots import search
from pnp.play.compiled import loops
from pnp.play.compiled.compiling import compiled, kernel
from pnp.play.compiled.kernel_cache import sources_hash
from pnp.play.compiled.kernel_interface import Kernels, Rules, State
from pnp.play.compiled.streams import Stream

_TEMPLATES = (
    search.judge,
    search.select_child,
    search.try_action,
    search.search_action,
    loops.choose,
    loops.play_games,
)
"""Each after those that it calls."""


class Bound(NamedTuple):
    choose: Callable[..., int]
    play_games: Callable[..., int]


@kernel
def _no_script(rules: Rules, state: State, number: int, bot_rng: Stream) -> int:
    """Never called: it lets `choose` compile for a family with no scripted bot."""
    return 0


def _modules(kernels: Kernels) -> tuple[str, ...]:
    return (
        loops.__name__,
        search.__name__,
        *sorted({function.__module__ for function in kernels if function}),
    )


def code_hash(kernels: Kernels) -> str:
    """Changes with any code that takes part in the family's games."""
    return sources_hash(_modules(kernels))


@functools.cache
def bind(kernels: Kernels) -> Bound:
    """Compiles a copy of each template, with the family's kernels among its globals.

    numba cannot cache a function that takes others as arguments or closes over them, but it can cache these.
    """
    names: dict[str, Any] = kernels._asdict()
    names["scripted_action"] = kernels.scripted_action or _no_script
    family = kernels.apply.__module__.replace(".", "_")
    for template in _TEMPLATES:
        copy = FunctionType(template.__code__, {**template.__globals__, **names})
        copy.__qualname__ = f"{template.__name__}_{family}"  # Or two families' machine code would clash.
        names[template.__name__] = compiled(copy, also_from=_modules(kernels))
    return Bound(names["choose"], names["play_games"])
