"""Numbers as PDF, SVG and digests take them: short, and never with an exponent."""

import re
from collections.abc import Sequence

_TRAILING_ZEROS = re.compile(r"\.?0+ ")


def numbers(values: Sequence[float], decimals: int = 3) -> str:
    """With a space between each and the next. Equal values give equal text, so results may be cached."""
    return _TRAILING_ZEROS.sub(" ", f"%.{decimals}f " * len(values) % tuple(values)).replace("-0 ", "0 ")[:-1]


def matrix(transform: Sequence[float]) -> str:
    """A scale's error grows with distance, so it gets more decimals than a length."""
    return numbers(transform, 6)
