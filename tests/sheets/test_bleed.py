import pytest
from PIL import Image

from pnp.draw.geometry import Box
from tests.printed import BLACK, WHITE, Printed, box_of, colours_in
from tests.sheets.coloured import colour_of, component


def test_each_face_bleeds_in_its_own_colour_and_no_mark_touches_it(printed):
    built = printed(component("cards", 3), bleed="3mm")
    for entry in built.entries():
        pixels, box = built.pixels(entry["page"]), box_of(entry)
        assert colours_in(pixels, box.inset(-2.8)) >= {colour_of(entry["name"], entry["face"]), BLACK}
        for strip in (box.inset(-2.8)._replace(width_mm=8), box.inset(-2.8)._replace(height_mm=8)):
            assert colours_in(pixels, strip) == {colour_of(entry["name"], entry["face"])}
    first = box_of(built.entries()[0])
    assert colours_in(built.pixels(1), Box(first.x_mm + 5, first.y_mm - 5, 20, 1.8)) == {WHITE}


@pytest.mark.parametrize("gap", ["0", "2mm"])
def test_with_a_narrow_gap_no_colour_enters_a_neighbour(printed, gap):
    built = printed(component("tiles", 9, "type: tiles, size: 45mm", backs=False), bleed="3mm", gap=gap)
    colours = {colour_of(entry["name"], "front") for entry in built.entries()}
    for entry in built.entries():
        own = colours & colours_in(built.pixels(1), box_of(entry).inset(0.15))
        assert own == {colour_of(entry["name"], "front")}
    first = box_of(built.entries()[0])
    assert colours_in(built.pixels(1), Box(first.x_mm - 2.8, first.y_mm - 2.8, 5, 5)) < colours


@pytest.mark.parametrize("shape", ["square", "round"])
def test_bleed_is_made_from_the_edge_of_art_that_has_none(write_spec, tmp_path, shape):
    spec = write_spec(f"""
        components: {{tokens: {{type: tokens, size: 40mm, shape: {shape}, template: face}}}}
        templates:
          face: {{layers: [{{image: art.png, fit: stretch, margin: 0.01mm}}, {{text: Moth, margin: 10mm}}]}}
    """)
    art = Image.new("RGB", (400, 400), "red")
    art.paste("blue", (200, 0, 400, 400))
    art.paste("lime", (20, 20, 380, 380))
    art.save(spec.parent / "art.png")
    built = Printed(spec, tmp_path, bleed="3mm", instructions=False)
    box, pixels = box_of(built.entries()[0]), built.pixels(1)
    for x_mm, wanted in ((box.x_mm - 2.7, (255, 0, 0)), (box.right_mm + 0.3, (0, 0, 255))):
        for colour in colours_in(pixels, Box(x_mm, box.centre[1], 2.4, 1)):
            assert colour == pytest.approx(wanted, abs=8)
    assert built.text(1).count("Moth") == 1
