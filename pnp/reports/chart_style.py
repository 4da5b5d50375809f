"""The house style for plots. matplotlib is slow to load, so import this only when there is one to draw."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib.style
from matplotlib import font_manager
from matplotlib.figure import Figure

from pnp.draw.art import palette
from pnp.files import bundled


@cache
def _house_font() -> str:
    for style in ("Regular", "Bold"):
        font_manager.fontManager.addfont(bundled("fonts") / f"FiraSans-{style}.ttf")
    return "Fira Sans"


@contextmanager
def house_figure(width_in: float, height_in: float) -> Iterator[Figure]:
    """Draw on the figure, and save it, inside the `with`."""
    ink, soft_ink = palette.INK.hex, palette.SOFT_INK.hex
    style = {
        "font.family": [_house_font(), "DejaVu Sans"],
        "font.size": 10.5,
        "text.color": ink,
        "text.parse_math": False,  # A designer's `$` is a dollar sign.
        "axes.edgecolor": palette.HAIRLINE.hex,
        "axes.labelcolor": soft_ink,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": palette.SAND.hex,
        "xtick.color": soft_ink,
        "ytick.color": soft_ink,
        "legend.frameon": False,
        "svg.hashsalt": "pnp",  # The same figure gives the same bytes.
    }
    # The defaults first, or a user's own matplotlibrc would restyle the plot, or call for LaTeX.
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield Figure(figsize=(width_in, height_in), layout="constrained")


def svg_bytes(figure: Figure) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    return stream.getvalue()
