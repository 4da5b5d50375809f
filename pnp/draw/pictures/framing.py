"""Where a picture goes, given its proportions and the box that it is meant for."""

from typing import Literal, NamedTuple

from pnp.draw.geometry import Box

Fit = Literal["fit", "fill", "stretch"]
"""`fit` shows all of it; `fill` covers the box and cuts off what is over; `stretch` distorts it."""


class Framing(NamedTuple):
    """How a picture is fitted to a box, in shares from 0 to 1.

    `crop` is taken off the left, top, right and bottom first. `anchor` is the point, across and down,
    at which the picture and the box are held together. `fills_corners` suits a finished face, whose
    rounded corners may be clear.
    """

    fit: Fit = "fit"
    anchor: tuple[float, float] = (0.5, 0.5)
    crop: tuple[float, float, float, float] = (0, 0, 0, 0)
    fills_corners: bool = False

    def boxes(self, aspect: float, box: Box) -> tuple[Box, Box]:
        """Where the whole picture lies, and the part of it that shows. `aspect` is width over height."""
        left, top, right, bottom = self.crop
        kept_across, kept_down = 1 - left - right, 1 - top - bottom
        kept_aspect = aspect * kept_across / kept_down
        width_mm, height_mm = box.width_mm, box.height_mm
        if self.fit != "stretch":
            width_mm = (min if self.fit == "fit" else max)(width_mm, height_mm * kept_aspect)
            height_mm = width_mm / kept_aspect
        x_mm = box.x_mm + self.anchor[0] * (box.width_mm - width_mm)
        y_mm = box.y_mm + self.anchor[1] * (box.height_mm - height_mm)
        whole_width_mm, whole_height_mm = width_mm / kept_across, height_mm / kept_down
        whole = Box(
            x_mm - left * whole_width_mm, y_mm - top * whole_height_mm, whole_width_mm, whole_height_mm
        )
        return whole, Box(x_mm, y_mm, width_mm, height_mm) if self.fit == "fit" else box
