"""A fixed sheet layout: the grid of a label sheet or a cutting die, as its YAML file describes it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pnp.spec.model.papers import PaperValue, paper_title
from pnp.spec.model.values import BadValue, GapMm, SizeValue, SpecModel

MAX_SLOTS_A_SIDE = 100
_TOLERANCE_MM = 0.01


class SheetLayout(SpecModel):
    """Equal slots in rows and columns. The grid is centred, unless `left` and `top` say where it starts."""

    paper: PaperValue
    size: SizeValue
    shape: Literal["square", "round"] = "square"
    columns: int = Field(ge=1, le=MAX_SLOTS_A_SIDE)
    rows: int = Field(ge=1, le=MAX_SLOTS_A_SIDE)
    column_gap_mm: GapMm = Field(default=0.0, alias="column_gap")
    row_gap_mm: GapMm = Field(default=0.0, alias="row_gap")
    left_mm: GapMm | None = Field(default=None, alias="left")
    top_mm: GapMm | None = Field(default=None, alias="top")

    @property
    def extent_mm(self) -> tuple[float, float]:
        """The width and height of the whole grid."""
        return (
            self.columns * (self.size.width_mm + self.column_gap_mm) - self.column_gap_mm,
            self.rows * (self.size.height_mm + self.row_gap_mm) - self.row_gap_mm,
        )

    @model_validator(mode="after")
    def _lies_on_its_paper(self) -> Self:
        sides = zip(("columns", "rows"), (self.left_mm, self.top_mm), self.extent_mm, self.paper, strict=True)
        for key, start_mm, length_mm, paper_mm in sides:
            if (over_mm := (start_mm or 0) + length_mm - paper_mm) > _TOLERANCE_MM:
                cause = f"the {key} run {over_mm:.4g} mm off {paper_title(self.paper)} paper"
                raise BadValue(cause, "check `size` and the gaps: a gap runs from edge to edge", (key,))
        return self
