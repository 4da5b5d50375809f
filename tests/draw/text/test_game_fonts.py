import pytest
from pytest import approx

from pnp.diagnostics import InputError
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import TextStyle
from pnp.jobs.load import load
from pnp.spec.model.values import MM_PER_PT
from tests.draw.text.tiny_fonts import BAR_HEIGHT, BAR_WIDTH, BOLD_BAR_WIDTH, tiny_font
from tests.export.reading import ink_box, pdf_of, sheet, text_of

STYLE = TextStyle("mine", size_pt=50 / MM_PER_PT)
MM_PER_UNIT = 50 / 1000


@pytest.fixture
def game_with(write_spec):
    def make(fonts, **files):
        spec = write_spec(f"fonts: {fonts}\ncomponents: {{deck: {{type: cards}}}}")
        for name, data in files.items():
            (spec.parent / f"{name}.font").write_bytes(data)
        return load(spec)

    return make


def bar(game, **changes):
    return typesetter_for(game).label("A", STYLE._replace(**changes), (10, 60)).marks


@pytest.mark.parametrize("kind", ["ttf", "otf", "variable", "collection", "woff", "woff2"])
def test_every_kind_of_font_prints_its_own_shapes_as_real_text(game_with, kind):
    marks = bar(game_with("{mine: A.FONT}", a=tiny_font("AB", kind=kind)))
    assert ink_box(marks)[2:] == approx((BAR_WIDTH * MM_PER_UNIT, BAR_HEIGHT * MM_PER_UNIT), abs=0.3)
    assert text_of(marks) == "A"
    assert b"/FontFile2" in pdf_of(sheet(*marks))


@pytest.mark.parametrize("files", ["a.font", "{regular: a.font, bold: a.font}"])
def test_a_variable_font_is_bold_by_its_axis_even_beside_its_regular(game_with, files):
    game = game_with(f"{{mine: {files}}}", a=tiny_font("A", kind="variable"))
    assert ink_box([*bar(game), *bar(game, bold=True)]).width_mm == approx(
        BOLD_BAR_WIDTH * MM_PER_UNIT, abs=0.3
    )


@pytest.mark.parametrize("change", [{"bold": True}, {"italic": True}])
def test_emphasis_shows_in_a_font_with_only_a_regular(game_with, change):
    game = game_with("{mine: a.font}", a=tiny_font("A"))
    assert ink_box(bar(game, **change)).width_mm > ink_box(bar(game)).width_mm + 1


def test_a_bold_file_is_used_as_it_is(game_with):
    game = game_with("{mine: {regular: a.font, bold: b.font}}", a=tiny_font("A"), b=tiny_font("AB"))
    assert bar(game, bold=True)[0].font.data == (game.folder / "b.font").read_bytes()
    assert ink_box(bar(game, bold=True)) == ink_box(bar(game))


def test_a_font_named_body_replaces_ours_and_falls_back_to_it(game_with):
    block = typesetter_for(game_with("{body: a.font}", a=tiny_font("A"))).label("A Ż", TextStyle(), (0, 0))
    assert [run.font.name for run in block.marks] == ["Tiny", "FiraSans-Regular"]


def test_an_edited_font_is_read_again(game_with):
    game = game_with("{mine: a.font}", a=tiny_font("A"))
    assert typesetter_for(game) is typesetter_for(game)
    (game.folder / "a.font").write_bytes(tiny_font("A牌"))
    assert typesetter_for(game).label("牌", STYLE, (0, 0)).is_sound


def test_every_unusable_font_is_reported_at_once(game_with):
    bitmap_only = tiny_font("A").replace(b"glyf", b"glyg", 1)
    files = {"b": b"", "c": b"<html>", "d": tiny_font("A", kind="woff2")[:90], "e": bitmap_only}
    files["f"] = tiny_font("A").replace(b"post", b"p\xffst", 1)
    with pytest.raises(InputError) as caught:
        typesetter_for(
            game_with("{a: a.font, b: b.font, c: c.font, d: d.font, e: e.font, f: f.font}", **files)
        )
    assert [finding.code for finding in caught.value.findings] == [
        "file-not-found",
        "empty-file",
        *["bad-font"] * 4,
    ]
    assert {finding.line for finding in caught.value.findings} == {1}
