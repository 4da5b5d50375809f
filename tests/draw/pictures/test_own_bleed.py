"""Finished faces: those that carry their own bleed, and those with clear corners."""

import pytest
from PIL import Image, ImageDraw

from pnp.draw.geometry import Box
from pnp.draw.pictures.own_bleed import usual_bleed_mm
from pnp.spec.model.values import CARD_SIZES
from tests.draw.pieces.making import BLACK, BLUE, RED, colours_of, fronts
from tests.printed import Printed, box_of, colours_in


def rimmed(path, size_px, rim_px):
    """Blue inside the cut, and red outside it."""
    picture = Image.new("RGB", size_px, RED)
    picture.paste(BLUE, (rim_px, rim_px, size_px[0] - rim_px, size_px[1] - rim_px))
    picture.save(path)


def deck(write_spec, keys=""):
    spec = write_spec(f"components: {{c: {{type: cards, {keys} table: deck.csv}}}}")
    spec.with_name("deck.csv").write_text("image\nface.png\n", encoding="utf-8")
    return spec


def is_like(colours, wanted):
    return all(max(abs(a - b) for a, b in zip(colour, wanted, strict=True)) < 30 for colour in colours)


@pytest.mark.parametrize(
    ("size_px", "card", "bleed_mm"),
    [
        ((825, 1125), "poker", 3.175),
        ((822, 1122), "poker", 3.048),
        ((1650, 2250), "poker", 3.175),
        ((1100, 1500), "poker", 3.175),
        ((825, 825), "small-square", 3.175),
        ((750, 1125), "bridge", 3.175),
        ((750, 1050), "poker", 0),
        ((744, 1039), "poker", 0),
        ((1000, 1000), "small-square", 0),
        ((2000, 3000), "bridge", 0),
        ((3000, 4000), "poker", 0),
    ],
)
def test_the_usual_bleeds_are_recognised(size_px, card, bleed_mm):
    assert usual_bleed_mm(size_px, CARD_SIZES[card]) == pytest.approx(bleed_mm)


def test_a_pictures_own_bleed_is_cut_off_and_serves_as_the_bleed(write_spec, tmp_path):
    spec = deck(write_spec)
    rimmed(spec.with_name("face.png"), (825, 1125), 37)
    printed = Printed(spec, tmp_path / "out", bleed="3mm", guides="none", formats="pdf,png")
    (entry,) = printed.pieces
    page, trim = printed.pixels(entry["page"]), box_of(entry)
    assert is_like(colours_in(page, trim.inset(0.4)), BLUE)
    assert is_like(colours_in(page, Box(trim.x_mm - 2.7, trim.y_mm - 2.7, 2.3, 90)), RED)
    assert ("own-bleed", "note") in [(f.code, f.severity) for f in printed.result.findings]


def test_a_stated_bleed_wins(write_spec):
    spec = deck(write_spec, "image_bleed: 10mm,")
    rimmed(spec.with_name("face.png"), (835, 1089), 100)
    (face,) = fronts(spec)
    assert (colours_of(face)(0.5, 0.5), face.findings) == (BLUE, ())
    rimmed(spec.with_name("face.png"), (825, 1125), 37)
    assert colours_of(*fronts(deck(write_spec, "image_bleed: 0,")))(30, 0.5) == RED


def test_a_layer_may_state_its_pictures_bleed(write_spec):
    layers = "[{image: face.png, width: 40mm, height: 40mm, top: 10mm, left: 10mm, bleed: 5mm}]"
    spec = write_spec(
        f"components: {{c: {{type: cards, template: t}}}}\ntemplates: {{t: {{layers: {layers}}}}}"
    )
    rimmed(spec.with_name("face.png"), (500, 500), 50)
    at = colours_of(*fronts(spec))
    assert (at(10.5, 30), at(9, 30)) == (BLUE, (255, 255, 255))


def test_clear_corners_take_the_colour_beside_them(write_spec, tmp_path):
    spec, picture = deck(write_spec), Image.new("RGBA", (750, 1050))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 749, 1049), 38, "white", "black", 36)
    picture.save(spec.with_name("face.png"))
    printed = Printed(spec, tmp_path / "out", bleed="3mm", guides="none")
    (entry,) = printed.pieces
    x, y, _, _ = box_of(entry)
    assert is_like(colours_in(printed.pixels(entry["page"]), Box(x - 2.7, y - 2.7, 4.5, 4.5)), BLACK)
