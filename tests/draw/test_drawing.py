import PIL.Image

from pnp.draw.drawing import BLACK, WHITE, Drawing, Group, Picture, Shape, Stroke, Use
from pnp.draw.geometry import Box, rectangle, shift
from pnp.draw.pictures.image import Image
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter

BOX = Box(0, 0, 5, 5)
SHAPE = Shape(rectangle(BOX), BLACK)


def digest(*marks):
    return Drawing(10, 10, marks).digest


def word(text="Moth", at=(0, 5), **style):
    return Typesetter().label(text, TextStyle(**style), at).marks[0]


def picture(grey, box=BOX):
    return Picture(Image.of(PIL.Image.new("L", (2, 2), grey)), box)


def test_every_change_of_look_changes_the_digest():
    pen = Stroke(BLACK, 1)
    pens = [
        pen,
        Stroke(WHITE, 1),
        Stroke(BLACK, 2),
        *(pen._replace(**change) for change in ({"cap": "round"}, {"join": "bevel"}, {"dash_mm": (1,)})),
    ]
    marks = [
        SHAPE,
        SHAPE._replace(outline=rectangle(BOX.inset(0.01))),
        SHAPE._replace(fill=BLACK._replace(opacity=0.5)),
        SHAPE._replace(even_odd=True),
        *(SHAPE._replace(stroke=each) for each in pens),
        word(),
        word("Myth"),
        word(at=(1, 5)),
        *(
            word(**style)
            for style in ({"bold": True}, {"size_pt": 9.25}, {"colour": WHITE}, {"tracking_em": 0.1})
        ),
        picture(0),
        picture(1),
        picture(0, BOX.inset(1)),
        Group((SHAPE,), shift(1, 0)),
        Group((SHAPE,), shift(2, 0)),
        Group((SHAPE,), shift(2, 0), clip=rectangle(BOX.inset(1))),
        Use(Drawing(5, 5, (SHAPE,)), shift(3, 0)),
        Use(Drawing(5, 5, (SHAPE,)), shift(4, 0)),
        Use(Drawing(5, 5, (word(),)), shift(4, 0)),
    ]
    assert len(set(map(digest, marks))) == len(marks)


def test_the_same_look_has_the_same_digest():
    almost = Shape(rectangle(Box(-1e-12, -0.0, 5.0, 5 + 1e-12)), BLACK)
    assert digest(SHAPE, word(), picture(0)) == digest(almost, word(size_pt=9.0), picture(0))
