"""The definitions behind `pnp.rules`, in the same subset of Python as a rules file.

A parameter annotated as a Player, Piece, Square or Pile is checked when it is passed.
"""

from typing import Any, TypeVar

Result = TypeVar("Result")


def kernel(name: str, *values: object) -> Result:  # type: ignore[type-var]
    """Stands for a call of a kernel in `pnp.rules.runtime`, or for what the compiler does itself."""
    raise RuntimeError("a rules file is not run by Python: give its game to `pnp simulate`")


class HasFields:
    """Has the fields that the spec gives it, and any that the rules set."""

    def __getattr__(self, name: str) -> Any:
        return kernel("get_field")

    def __setattr__(self, name: str, value: object) -> None:
        kernel("set_field")
