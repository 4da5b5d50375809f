"""A Sheet: the pieces that share one sheet of paper, and where each lies."""

from dataclasses import dataclass
from functools import cached_property

from pnp.draw.geometry import Box
from pnp.sheets.placement import Placement, Turnover


@dataclass(frozen=True)
class Sheet:
    """The fronts on one sheet, as grids that are each parted by straight cuts. `fold` is where it folds.

    `area` is what the fronts and their guides may use, where that is less than the printable area.
    `reserved` holds all the slots of a fixed layout, on which nothing else may be printed.
    """

    grids: tuple[tuple[Placement, ...], ...]
    fold: Turnover | None = None
    area: Box | None = None
    reserved: Box | None = None

    @cached_property
    def fronts(self) -> tuple[Placement, ...]:
        return tuple(placement for grid in self.grids for placement in grid)

    def backs(self, turnover: Turnover) -> tuple[Placement, ...]:
        return tuple(back for front in self.fronts if (back := front.behind(turnover)))
