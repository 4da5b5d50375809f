"""Where a Cutout lies on its page, and where that puts its back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pnp.draw.geometry import Box, Transform, turned_into
from pnp.draw.piece import Face
from pnp.sheets.cutout import Cutout
from pnp.spec.model.printing import Flip
from pnp.spec.model.values import Size


class Turnover(NamedTuple):
    """A sheet turned over, or folded in half, about its vertical or its horizontal centre line."""

    paper: Size
    about_vertical: bool

    @classmethod
    def for_flip(cls, paper: Size, flip: Flip) -> "Turnover":
        is_portrait = paper.height_mm >= paper.width_mm
        return cls(paper, is_portrait == (flip == "long-edge"))

    def box(self, front: Box) -> Box:
        """Mirrored about the page, not the grid, so that part-filled rows and uneven margins work."""
        if self.about_vertical:
            return front._replace(x_mm=self.paper.width_mm - front.right_mm)
        return front._replace(y_mm=self.paper.height_mm - front.bottom_mm)

    def turn_deg(self, front_deg: int) -> int:
        """The back's top must meet the same edge of the paper as the front's top."""
        return (-front_deg if self.about_vertical else 180 - front_deg) % 360


@dataclass(frozen=True, slots=True)
class Placement:
    """`box` holds the turned cutout; `bleed_box` is as far as its art may run."""

    cutout: Cutout
    box: Box
    turn_deg: int
    bleed_box: Box

    @property
    def transform(self) -> Transform:
        """From the cutout to the page."""
        return turned_into(self.box, *self.cutout.size, self.turn_deg)

    def faces(self) -> Iterator[Face]:
        """Each face with its box and turn on the page."""
        for face in self.cutout.faces:
            box = self.box if face.box == self.cutout.box else self.transform.box(face.box)
            yield Face(face.name, box, face.art, (self.turn_deg + face.turn_deg) % 360)

    def behind(self, turnover: Turnover) -> "Placement | None":
        if self.cutout.behind is None:
            return None
        box, bleed_box = turnover.box(self.box), turnover.box(self.bleed_box)
        return Placement(self.cutout.behind, box, turnover.turn_deg(self.turn_deg), bleed_box)
