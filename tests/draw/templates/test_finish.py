"""Gradients, shadows, outlines and changes within a text."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat
from resvg_py import svg_to_bytes

from pnp.draw.ink.ink_saving import in_ink
from pnp.export.png import rasterise
from pnp.export.svg import svg_of
from tests.draw.pieces.making import BLUE, RED, WHITE, colours_of, faults, fronts, text_in, words_in

STEM = "text: I, size: 150pt, bold: yes, align: centre, valign: middle"
EVERYTHING = """{fill: navy to gold diagonally}, {fill: none to black, top: 50%},
    {shape: circle, fill: white to red outwards, width: 30mm, top: 0, height: 30mm,
     shadow: black 1mm 1mm 2mm},
    {text: Wow, size: 60pt, top: 30mm, colour: yellow to red,
     text_outline: black 0.6mm, text_shadow: '#0008 1mm'}"""


@pytest.fixture
def card(write_spec):
    return lambda layers, more="": write_spec(
        "components: {c: {type: cards, size: 60mm, template: t}}\n"
        f"templates: {{t: {{layers: [{layers}]}}}}\n{more}"
    )


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize(
    ("fill", "start", "middle", "end"),
    [
        ("red to blue", (30, 0.5), (5, 30), (30, 59.5)),
        ("red to blue across", (0.5, 30), (30, 5), (59.5, 30)),
        ("red to blue, diagonally", (0.5, 0.5), (55, 5), (59.5, 59.5)),
        ("red to blue outwards", (30, 30), (45, 30), (30, 59.5)),
    ],
)
def test_a_gradient_runs_the_way_that_it_says(card, fill, start, middle, end):
    at = colours_of(*fronts(card(f"{{fill: '{fill}'}}")))
    assert [at(*start), at(*middle), at(*end)] == [near(RED), near((128, 0, 128)), near(BLUE)]


def test_a_fade_shows_what_is_under_it_without_turning_grey(card):
    at = colours_of(*fronts(card("{fill: blue}, {fill: none to red}")))
    assert [at(30, 0.5), at(30, 30), at(30, 59.5)] == [near(BLUE), near((128, 0, 128)), near(RED)]


def test_a_shape_casts_a_shadow(card):
    at = colours_of(*fronts(card("{fill: red, width: 20mm, height: 20mm, shadow: blue 3mm 1mm}")))
    assert [at(39, 30), at(42, 30), at(44, 30), at(30, 40.5), at(30, 42)] == [RED, BLUE, WHITE, BLUE, WHITE]


def test_letters_take_an_outline_a_shadow_and_a_gradient_and_stay_text(card):
    (face,) = fronts(card(f"{{{STEM}, colour: white, text_outline: red 2mm, text_shadow: blue 3mm 0}}"))
    at = colours_of(face)
    across = [at(x / 5, 30) for x in range(300)]
    assert [round(across.count(colour) / 5) for colour in (RED, BLUE)] == [4, 3]
    assert (at(30, 30), text_in(face), face.findings) == (WHITE, "I", ())
    (face,) = fronts(card(f"{{{STEM}, colour: red to blue}}"))
    at = colours_of(face)
    assert [at(30, 12.2), at(30, 47.8), at(5, 30)] == [near(RED), near(BLUE), WHITE]
    assert (text_in(face), face.findings) == ("I", ())


def test_they_look_alike_in_svg_and_in_pdf(card):
    (face,) = fronts(card(EVERYTHING))
    svg = Image.open(io.BytesIO(svg_to_bytes(svg_string=svg_of(face), width=300, dpi=96))).convert("RGB")
    assert max(ImageStat.Stat(ImageChops.difference(svg, rasterise(face, 300, 300))).mean) < 3


def test_they_give_way_in_low_ink(card):
    (face,) = fronts(card(EVERYTHING))
    full, low = (rasterise(in_ink(face, ink), 120, 120).convert("L") for ink in ("full", "low"))
    assert 255 - ImageStat.Stat(low).mean[0] < (255 - ImageStat.Stat(full).mean[0]) / 8
    assert text_in(in_ink(face, "low")) == "Wow"


def test_a_text_changes_colour_size_font_and_style_on_its_way(card):
    text = "a [red]b [14pt]**c**[/14pt][/red] [display]d[/display] [key]e[/key] [1] [red]f"
    (face,) = fronts(card(f"{{text: '{text}'}}", "styles: {key: {colour: blue, size: 7pt}}"))
    runs = {w.text: (w.run.colour[:3], w.size_pt, w.run.font.name) for w in words_in(face) if w.text}
    assert runs == {
        "a": ((0, 0, 0), 9, "FiraSans-Regular"),
        "b": (RED, 9, "FiraSans-Regular"),
        "c": (RED, 14, "FiraSans-Bold"),
        "d": ((0, 0, 0), 9, "SairaStencilOne-Regular"),
        "e": (BLUE, 7, "FiraSans-Regular"),
        "[1] [red]f": ((0, 0, 0), 9, "FiraSans-Regular"),
    }
    assert face.findings == ()


def test_a_style_within_a_text_may_take_each_items_colour(write_spec):
    spec = write_spec("""
        components: {c: {type: cards, template: t, items: {a: {tint: red}, b: {tint: blue}}}}
        templates: {t: {layers: [{text: "[own]x[/own]"}]}}
        styles: {own: {colour: "{tint}"}}
    """)
    assert [words_in(face)[0].run.colour[:3] for face in fronts(spec)] == [RED, BLUE]


def test_a_tag_that_names_nothing_prints_as_typed_with_a_warning(card):
    (face,) = fronts(card("{text: '[keywrd]x[/keywrd]'}", "styles: {keyword: {bold: yes}}"))
    assert text_in(face) == "[keywrd]x[/keywrd]"
    assert [(f.code, f.hint) for f in face.findings] == [("unknown-style", "did you mean `keyword`?")]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("fill: red to blue sideways", "`across`"),
        ("fill: red to bleu", "`bleu` is not a colour"),
        ("outline: red to blue", "is a gradient"),
        ("fill: red, shadow: black 2", "unit"),
        ("text: x, text_outline: black 50mm", "20mm"),
    ],
)
def test_a_mistake_names_its_line_and_cause(card, keys, words):
    (fault,) = faults(card(f"{{{keys}}}"))
    assert (fault.line, words in f"{fault.message} {fault.hint}") == (2, True)
