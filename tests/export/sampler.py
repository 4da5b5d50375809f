"""A Drawing with every kind of mark."""

import PIL.Image

from pnp.draw.drawing import BLACK, Drawing, Group, Picture, Shape, Stroke, Use
from pnp.draw.geometry import Box, Transform, circle, polyline, rectangle, shift, turn
from pnp.draw.pictures.image import Image
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.values import Colour

TEXT = "Salt & <Iron> AVA office q̣́\x07"


def sampler():
    setter, blue = Typesetter(), Colour(0, 90, 200, 0.5)
    rings = circle((8, 8), 8) + circle((8, 8), 4)
    badge = Drawing(16, 16, (Shape(rings, blue, even_odd=True), Shape(circle((0, 0), 3), BLACK)))
    fade = PIL.Image.linear_gradient("L").resize((64, 32))
    picture = Image.of(PIL.Image.merge("RGBA", [fade, fade.rotate(180), fade, fade]))
    spike = polyline([(5, 90), (25, 87), (5, 84)])
    marks = (
        *setter.label(TEXT, TextStyle(size_pt=20), (5, 12)).marks,
        *setter.label("TRENCH", TextStyle("display", 24, blue, italic=True, tracking_em=0.2), (5, 25)).marks,
        Use(badge, shift(10, 35)),
        Use(badge, turn(30).then(shift(40, 32))),
        Use(badge, Transform(-1, 0, 0, 1, 80, 35)),
        Picture(picture, Box(5, 55, 30, 22)),
        Group((Picture(picture, Box(0, 0, 20, 20)),), shift(45, 55), clip=circle((10, 10), 9)),
        Shape(rings, Colour(200, 0, 0, 0.2)),
        Shape(spike, stroke=Stroke(BLACK, 2, "square", "miter")),
        Shape(rectangle(Box(50, 82, 40, 12), 3), stroke=Stroke(BLACK, 1.5, "round", dash_mm=(4, 3))),
        Shape(rectangle(Box(75, 55, 10, 10)), stroke=Stroke(BLACK, 0)),
    )
    return Drawing(100, 100, marks)
