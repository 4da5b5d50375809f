"""Values, layouts and options in the forms that people type them, and the ways that these went wrong."""

import pytest

import pnp
from pnp.jobs.load import changed
from pnp.jobs.print_options import print_options
from pnp.jobs.replay import replay
from pnp.spec.model.layout import read_layout
from pnp.spec.model.values import BadValue, parse_colour, parse_offset_mm, parse_size

WALLS = {"walls": ["c2", "b4", "d6"]}


@pytest.fixture
def spec(write_spec):
    return write_spec("components: {cards: {type: cards, items: {a: {}, b: {}}}}")


@pytest.mark.parametrize(
    ("typed", "inches"),
    [('2.5"', 2.5), ("2.5”", 2.5), ("1 inch", 1), ("2 1/2 inches", 2.5), ("1/8in", 0.125), ("−1in", -1)],
)
def test_inches(typed, inches):
    assert parse_offset_mm(typed) == pytest.approx(inches * 25.4)


@pytest.mark.parametrize("typed", ["1/0in", "1/2", "1/2.5in", "1/2345in"])
def test_a_doubtful_fraction_is_refused(typed):
    with pytest.raises(BadValue):
        parse_offset_mm(typed)


@pytest.mark.parametrize(
    "typed", ['2.5" x 3.5"', '2 1/2 x 3 1/2"', "63.5*88.9mm", "63.5mm by 88.9mm", "Poker portrait"]
)
def test_sizes(typed):
    assert parse_size(typed) == pytest.approx((63.5, 88.9))


@pytest.mark.parametrize(
    ("typed", "colour"),
    [("rgba(0,0,0,1)", "#000000"), ("rgba(0, 114, 178, 0.5)", "#0072b280"), ("Light Blue", "#add8e6")],
)
def test_colours_mean_what_they_do_in_css(typed, colour):
    assert str(parse_colour(typed)) == colour


@pytest.mark.parametrize("typed", ["hsv(0,900%,50%)", "rgba(0,0,0,128)"])
def test_a_colour_out_of_range_is_refused(typed):
    with pytest.raises(BadValue):
        parse_colour(typed)


@pytest.mark.parametrize(
    ("content", "entries"),
    [
        ("```yaml\nwalls: c2,b4,d6\n```\n", WALLS),
        ('{\n "walls": [\n  "c2",\n  "b4",\n  "d6"\n ]\n}\n', WALLS),
        ("walls: c2, b4,\n  d6\n\x1a", WALLS),
        ("south: “o…o”", {"south": ["o...o"]}),
    ],
)
def test_layout_files(spec, content, entries):
    (path := spec.with_name("layout.txt")).write_text(content, encoding="utf-8")
    layout = read_layout(pnp.load(spec), path)
    assert (layout.to_json(), layout.grid) == (entries, ())


@pytest.mark.parametrize("typed", ["'walls=c2,b4,d6'", "walls: c2 b4 d6"])
def test_inline_layouts(spec, typed):
    """The Windows command prompt leaves single quotes in."""
    assert read_layout(pnp.load(spec), typed).to_json() == WALLS


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"title": "\udcff"}, "bad-encoding"),
        ({"supply": "[\udcff]"}, "bad-encoding"),
        ({"a." * 3000 + "a": "1"}, "bad-option"),
        ({f"components.cards.items.{key}.count": "9" * 4300 for key in "ab"}, "bad-value"),
    ],
)
def test_odd_options_are_refused(spec, values, code):
    with pytest.raises(pnp.InputError) as refusal:
        pnp.load(spec, values=values)
    assert {finding.code for finding in refusal.value.findings} == {code}


def test_an_undecodable_byte_is_refused_in_every_kind_of_option(spec):
    with pytest.raises(pnp.InputError, match="bad-encoding"):
        print_options(None, {"back_offset": "1\udccc"})
    with pytest.raises(pnp.InputError, match="bad-encoding"):
        changed(pnp.load(spec), {("cell",): "1\udccc"})


def test_a_saved_game_pasted_from_a_chat_replays(tmp_path):
    played = replay("the-trenches", save=(path := tmp_path / "saved.json"))
    path.write_text(f"```json\n{path.read_text(encoding='utf-8')}```\n", encoding="utf-8")
    assert replay("the-trenches", record=path).summary == played.summary


def test_half_a_character_in_a_saved_game_is_refused(tmp_path):
    replay("the-trenches", save=(path := tmp_path / "saved.json"))
    path.write_bytes(path.read_bytes().replace(b'"d4"', rb'"d\ud800"'))
    with pytest.raises(pnp.InputError, match="bad-encoding"):
        replay("the-trenches", record=path)
