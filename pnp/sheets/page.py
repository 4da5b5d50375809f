"""A Page: its size and its pieces are known at once; it is drawn only when asked for."""

from collections.abc import Callable
from dataclasses import dataclass

from pnp.draw.drawing import Drawing
from pnp.draw.geometry import IDENTITY, Transform
from pnp.sheets.placement import Placement


@dataclass(frozen=True)
class Page:
    """One side of a sheet of paper.

    `draw` is not cached, so that a long document can be written one page at a time.
    `bookmark` names the section that starts here, and is empty on the section's later pages.
    `placements` say where pieces come out on the paper. `correction` is how the drawing departs
    from that, to undo a printer's own scale and offset.
    """

    width_mm: float
    height_mm: float
    draw: Callable[[], Drawing]
    bookmark: str = ""
    placements: tuple[Placement, ...] = ()
    correction: Transform = IDENTITY
