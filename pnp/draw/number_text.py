"""Numbers as PDF, SVG and digests take them: short, and never with an exponent.

Equal values give equal text, so results may be cached.
"""

from collections.abc import Mapping, Sequence

from pnp.draw.geometry import Outline


def numbers(values: Sequence[float], decimals: int = 3) -> str:
    """Writes numbers briefly, with a space between each and the next."""
    return _filled("# " * len(values), values, decimals)[:-1]


def matrix(transform: Sequence[float]) -> str:
    """Writes a transform's six numbers.

    A scale's error grows with distance, so it gets more decimals than a length.
    """
    return numbers(transform, 6)


def outline_text(outline: Outline, patterns: Mapping[str, str], decimals: int = 3) -> str:
    """Writes an outline in a file format's own notation.

    `patterns` has each verb's form, with `#` and a space for each of its numbers.
    """
    pattern = "".join([patterns[verb] for verb, _ in outline])
    return _filled(pattern, [value for _, at in outline for value in at], decimals)


def path_data(outline: Outline, decimals: int = 3) -> str:
    """Writes an outline as an SVG path."""
    return outline_text(outline, {"M": "M# # ", "L": "L# # ", "C": "C# # # # # # ", "Z": "Z"}, decimals)


def _filled(pattern: str, values: Sequence[float], decimals: int) -> str:
    text = pattern.replace("#", f"%.{decimals}f") % tuple(values)
    for _ in range(decimals):  # Several times faster than a regular expression.
        text = text.replace("0 ", " ")
    return text.replace(". ", " ").replace("-0 ", "0 ")
