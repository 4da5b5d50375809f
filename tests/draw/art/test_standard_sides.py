"""Every seat's standard look can be told from the others on the page."""

from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from pnp.spec.model.engine_schema import MAX_SEATS
from pnp.spec.model.game import standard_sides
from tests.printed import PX_PER_MM, Printed, box_of, crop


@pytest.fixture
def tokens(write_spec, tmp_path):
    """For each side, a token of its colour with its emblem in white."""

    def printed(ink):
        sides = standard_sides(f"p{seat}" for seat in range(MAX_SEATS))
        looks = ", ".join(f"{key}: {{colour: '{s.colour}', emblem: {s.emblem}}}" for key, s in sides.items())
        spec = write_spec(f"""
            sides: {{{looks}}}
            components: {{t: {{type: tokens, per_side: yes, template: t}}}}
            templates:
              t:
                background: "{{side_colour}}"
                layers: [{{icon: "{{side_emblem}}", colour: white, margin: 3mm}}]
        """)
        box = Printed(spec, tmp_path / ink, ink=ink, instructions=False)
        assert len(box.pieces) == MAX_SEATS
        return [crop(box.pixels(entry["page"]), box_of(entry).inset(1)) for entry in box.pieces]

    return printed


def ground(token):
    return token.getpixel((PX_PER_MM // 2, PX_PER_MM // 2))


def test_sides_differ_in_colour_and_carry_white_lettering(tokens):
    colours = [ground(token) for token in tokens("full")]
    assert colours[:2] == [(0x1F, 0x5F, 0x8B), (0xBD, 0x5A, 0x14)]
    for one, other in combinations(colours, 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 60
    for colour in colours:  # WCAG's contrast, which asks 3 of large lettering.
        red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour)
        assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) > 3.5


def test_in_grey_sides_differ_in_tone_and_in_emblem(tokens):
    for one, other in combinations((token.convert("L") for token in tokens("grey")), 2):
        assert abs(ground(one) - ground(other)) >= 20
        shapes = (token.resize((64, 64)).point(lambda level: 255 * (level > 200)) for token in (one, other))
        assert ImageStat.Stat(ImageChops.difference(*shapes)).mean[0] > 0.05 * 255
