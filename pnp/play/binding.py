"""Joins the play that is written once to one family's kernels."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from pnp.play import loops, search
from pnp.play.compiling import compiled
from pnp.play.interface import Kernels


class Bound(NamedTuple):
    choose: Callable[..., int]
    play_games: Callable[..., int]


@functools.cache
def bind(kernels: Kernels) -> Bound:
    """Compiles a copy of each template, with the family's kernels among its globals.

    numba cannot cache a function that takes others as arguments or closes over them, but it can cache these.
    """
    names: dict[str, Any] = kernels._asdict()
    modules = (search.__name__, *sorted({function.__module__ for function in kernels}))
    family = kernels.apply.__module__.replace(".", "_")
    for template in (search.search_action, loops.choose, loops.play_games):
        copy = FunctionType(template.__code__, {**template.__globals__, **names})
        copy.__qualname__ = f"{template.__name__}_{family}"  # Or two families' machine code would clash.
        names[template.__name__] = compiled(copy, allocates=False, also_from=modules)
    return Bound(names["choose"], names["play_games"])
