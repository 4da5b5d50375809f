"""Single instructions for sets that are held as the bits of an integer."""

from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic


def _size_of(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _first_of(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], cgutils.false_bit)


size_of: Any = intrinsic(_size_of)
first_of: Any = intrinsic(_first_of)
"""The lowest member of a set that is not empty."""
