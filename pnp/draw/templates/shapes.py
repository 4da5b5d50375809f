"""The outlines of pieces, and of the shapes that a layer can take."""

from typing import NamedTuple

from pnp.draw.art.sketch import star_points
from pnp.draw.geometry import Box, Outline, ellipse, hexagon_corners, polygon, polyline, rectangle
from pnp.draw.templates.arrange import largest_within
from pnp.spec.model.component_base import HEX_FLATS_PER_CORNERS
from pnp.spec.model.layers import ShapeName
from pnp.spec.model.paths import PortRing
from pnp.spec.model.values import Size

_POLYGONS = {"diamond": ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)), "triangle": ((0.5, 0), (1, 1), (0, 1))}


class Blank(NamedTuple):
    """A face before anything is drawn on it. `ring` holds the ports that its paths end on."""

    size: Size
    shape: ShapeName = "rectangle"
    radius_mm: float = 0
    is_pointy: bool = False
    ring: PortRing = PortRing()

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def outline(self) -> Outline:
        return shape_in(self.box, "piece", 0, self)[0]


def shape_in(box: Box, shape: ShapeName | None, radius_mm: float, blank: Blank) -> tuple[Outline, Box]:
    """The outline, and the part of `box` that it takes: a regular shape is not stretched."""
    if shape == "piece":
        inset_mm = (blank.size.width_mm - box.width_mm) / 2
        shape, radius_mm = blank.shape, radius_mm or max(blank.radius_mm - inset_mm, blank.radius_mm / 3)
    match shape:
        case "circle":
            return ellipse(box := largest_within(box, 1)), box
        case "oval":
            return ellipse(box), box
        case "hexagon":
            box = largest_within(box, HEX_FLATS_PER_CORNERS ** (1 if blank.is_pointy else -1))
            return polygon(hexagon_corners(box, blank.is_pointy)), box
        case "star":
            box = largest_within(box, 1)
            return polygon(star_points(box.centre, box.width_mm / 2, box.width_mm / 4, 5)), box
        case "diamond" | "triangle":
            return polygon(box.at(*shares) for shares in _POLYGONS[shape]), box
        case "line":
            x_mm, y_mm = box.centre
            across = ((box.x_mm, y_mm), (box.right_mm, y_mm))
            down = ((x_mm, box.y_mm), (x_mm, box.bottom_mm))
            return polyline(across if box.width_mm >= box.height_mm else down), box
    return rectangle(box, radius_mm), box
