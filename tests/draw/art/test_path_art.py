import math

import pytest

from pnp.draw.art.path_art import crosses, mouths, path_art, routes
from pnp.draw.art.sketch import aside
from pnp.draw.drawing import Drawing, Shape
from pnp.draw.geometry import Box, rectangle
from pnp.spec.model.paths import PortRing
from pnp.spec.model.values import Colour, Size
from tests.draw.looking import grey

SQUARE, HEX = Size(40, 40), Size(40, 20 * math.sqrt(3))


@pytest.mark.parametrize(
    ("ring", "size", "paths"),
    [
        (PortRing(), SQUARE, ["NES"]),
        (PortRing(), Size(30, 45), ["NE", "S"]),
        (PortRing(4, 2), SQUARE, ["01", "26", "35"]),
        (PortRing(4, 4), SQUARE, ["0-9", "3-15"]),
        (PortRing(6), HEX, ["02", "145"]),
        (PortRing(6, 2), HEX, ["0-7", "2-3", "11"]),
        (PortRing(6), HEX, ["0-3", "0-4", "1-town-2"]),
        (PortRing(6), HEX, ["0-2-4-city2"]),
    ],
)
def test_paths_open_at_their_ports_and_no_others(ring, size, paths):
    segments = ring.parse(paths)
    ground = Shape(rectangle(Box(0, 0, *size)), Colour(128, 128, 128))
    image = grey(Drawing(*size, (ground, *path_art(ring, ring.tile_paths(paths), size).marks)), 10)
    samples = (aside(*mouth, 0, 0.3) for mouth in mouths(ring, size))
    opened = {port for port, (x, y) in enumerate(samples) if image.getpixel((x * 10, y * 10)) > 200}
    assert opened == set().union(*segments)


@pytest.mark.parametrize(("ring", "size"), [(PortRing(4, 3), Size(30, 45)), (PortRing(6, 2), HEX)])
def test_a_port_meets_the_one_that_it_faces_on_the_next_tile(ring, size):
    ends = mouths(ring, size)
    for port, (point, inward) in enumerate(ends):
        depth = (size.width_mm / 2 - point[0]) * inward[0] + (size.height_mm / 2 - point[1]) * inward[1]
        on_neighbour = aside(ends[ring.facing(port)].point, inward, 0, -2 * depth)
        assert on_neighbour == pytest.approx(point)


def test_two_junctions_on_one_tile_stay_apart():
    ring = PortRing(6)
    first, second = routes(ring, ring.tile_paths(["024", "135"]), HEX, 3)
    assert math.dist(first.hub, second.hub) > 6


def test_only_interleaved_paths_cross():
    assert crosses(PortRing().parse(["NS", "EW"]))
    assert not crosses(PortRing().parse(["NE", "SW"]))
    assert not crosses(PortRing().parse(["NS", "E", "W"]))
