"""Finds a place on a path tile where a label hides no path and no other label."""

import math
from functools import lru_cache
from itertools import pairwise, product

from pnp.draw.art.path_art import Disc
from pnp.draw.geometry import Box, Point, hexagon_corners
from pnp.draw.templates.shapes import Blank

_STEPS = 24
_RIM_SHARE = 0.03  # Of the piece: room for a careless cut.
_BERTH_SHARE = 0.14  # Of the piece. Further than this from a path is no better.


@lru_cache(maxsize=512)
def clearing(label: Box, blank: Blank, paths: tuple[Disc, ...], taken: tuple[Box, ...]) -> Box:
    """The clearest box of the label's size on the piece; among equals, the nearest to where it was."""
    shorter_mm = min(blank.size)
    room = blank.box.inset(_RIM_SHARE * shorter_mm)
    spare = room._replace(width_mm=room.width_mm - label.width_mm, height_mm=room.height_mm - label.height_mm)
    steps = product(range(_STEPS + 1), repeat=2)
    boxes = [Box(*spare.at(across / _STEPS, down / _STEPS), *label.size) for across, down in steps]

    def cost(box: Box) -> tuple[int, float]:
        left, top, right, bottom = box.x_mm, box.y_mm, box.right_mm, box.bottom_mm
        crowding = 0.0
        for (x, y), radius_mm in paths:
            gap_mm = math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) - radius_mm
            crowding += max(0, _BERTH_SHARE * shorter_mm - gap_mm) ** 4 * radius_mm
        covered = sum(box.overlaps(other, -0.3) for other in taken)
        return covered, crowding + math.dist(box.centre, label.centre)

    on_the_piece = [box for box in boxes if all(_is_on(blank, room, corner) for corner in box.corners)]
    return min(on_the_piece, key=cost, default=label) if min(spare.size) >= 0 else label


def _is_on(blank: Blank, room: Box, point: Point) -> bool:
    x, y = point
    if blank.shape == "oval":
        return math.hypot((x - room.centre[0]) / room.width_mm, (y - room.centre[1]) / room.height_mm) <= 0.5
    if blank.shape != "hexagon":
        return True
    corners = hexagon_corners(room, blank.is_pointy)
    sides = pairwise([*corners, corners[0]])
    return all((x2 - x1) * (y - y1) >= (y2 - y1) * (x - x1) - 1e-6 for (x1, y1), (x2, y2) in sides)
