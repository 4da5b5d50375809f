import PIL.Image
import pytest
from PIL import ImageChops, ImageOps, ImageStat

from pnp.draw.drawing import WHITE, Drawing, Picture, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Box, circle, polyline, rectangle, shift
from pnp.draw.ink.ink_saving import in_ink
from pnp.draw.pictures.image import Image
from pnp.draw.text.style import TextStyle
from pnp.draw.text.typesetter import Typesetter
from pnp.export.png import rasterise
from pnp.spec.model.values import Colour
from tests.printed import PX_PER_MM, Printed, crop

NAVY = Colour(10, 30, 120)
WHOLE = Box(0, 0, 60, 60)


def pixels_of(ink, *marks):
    return rasterise(in_ink(Drawing(60, 60, marks), ink), 60 * PX_PER_MM, 60 * PX_PER_MM)


def coverage(pixels):
    return 1 - ImageStat.Stat(pixels.convert("L")).mean[0] / 255


def darkest(pixels, box):
    return crop(pixels, box).convert("L").getextrema()[0]


@pytest.fixture
def dark_card():
    photo = Image.of(PIL.Image.new("RGB", (8, 8), "red"))
    return (
        Use(Drawing(60, 60, (Shape(rectangle(WHOLE), NAVY),))),
        *Typesetter().label("Moth", TextStyle(colour=WHITE), (5, 10)).marks,
        Use(Drawing(10, 10, (Shape(circle((5, 5), 5), WHITE),)), shift(5, 20)),
        Shape(polyline([(5, 40), (25, 40)]), stroke=Stroke(WHITE, 0.3)),
        Picture(photo, Box(40, 40, 10, 10)),
    )


def test_grey_has_no_colour_and_the_same_tones(dark_card):
    grey, full = pixels_of("grey", *dark_card), pixels_of("full", *dark_card)
    assert grey == grey.convert("L").convert("RGB")
    assert ImageChops.difference(grey.convert("L"), full.convert("L")).getextrema()[1] <= 3


def test_low_ink_turns_light_on_dark_into_dark_on_light(dark_card):
    low = pixels_of("low", *dark_card)
    assert coverage(low) < 0.1 * coverage(pixels_of("full", *dark_card))
    for text_disc_or_line in (Box(4, 6, 12, 5), Box(4, 19, 12, 12), Box(4, 39, 22, 2)):
        assert darkest(low, text_disc_or_line) < 180
    assert darkest(low, Box(30, 5, 20, 20)) > 240
    assert 200 < darkest(low, Box(41, 41, 8, 8)) < 230


def test_low_ink_keeps_a_road_that_crosses_another_and_a_pale_grid():
    roads = [
        Shape(polyline(ends), stroke=Stroke(NAVY, 8)) for ends in ([(30, 0), (30, 50)], [(0, 30), (60, 30)])
    ]
    rules = tuple(step for x in range(0, 60, 10) for step in polyline([(x, 52), (x, 60)]))
    low = pixels_of("low", *roads, Shape(rules, stroke=Stroke(Colour(200, 200, 200), 0.3)))
    assert darkest(low, Box(5, 25, 5, 2)) < 150
    assert darkest(low, Box(5, 28, 5, 4)) > 240
    assert darkest(low, Box(9, 54, 2, 4)) < 230


@pytest.mark.parametrize("game", ["tunnels-and-trenches", "the-trenches"])
def test_low_ink_saves_70_percent_on_a_bundled_game_and_keeps_its_words(game, tmp_path):
    full, low = (Printed(game, tmp_path / ink, ink=ink) for ink in ("full", "low"))

    def ink_used(built, dpi):
        return sum(coverage(page.render(scale=dpi / 72, grayscale=True).to_pil()) for page in built.document)

    assert ink_used(low, 200) <= 0.26 * ink_used(full, 200)
    assert ink_used(low, 72) <= 0.3 * ink_used(full, 72)  # Though fine lines widen to a whole pixel.
    assert low.manifest == full.manifest
    assert all(sorted(low.text(n).split()) == sorted(full.text(n).split()) for n in full.numbers[1:])


def test_a_grey_build_has_no_colour_on_any_page(tmp_path):
    for page in Printed("the-trenches", tmp_path, ink="grey", safe_zone=True, backs="fold").document:
        pixels = page.render(scale=0.5).to_pil().convert("RGB")
        assert pixels == ImageOps.grayscale(pixels).convert("RGB")


def test_only_low_ink_leaves_out_an_ornament():
    disc = ornament(Shape(circle((30, 30), 10), NAVY))
    assert [darkest(pixels_of(ink, disc), WHOLE) < 255 for ink in ("full", "grey", "low")] == [1, 1, 0]


def test_low_ink_keeps_six_pips_as_dark_as_five():
    def pips(count):
        spots = [circle((28 + 3.4 * (n % 2), 28 + 1.7 * (n // 2)), 0.6) for n in range(count)]
        return darkest(pixels_of("low", Shape(sum(spots, ()), NAVY)), WHOLE)

    assert pips(6) == pips(5)
