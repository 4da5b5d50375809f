import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pnp.diagnostics import Place
from pnp.draw.drawing import BLACK, Drawing, GlyphRun, Shape, Use
from pnp.draw.geometry import Box, rectangle
from pnp.draw.text.bidi import embedding_levels
from pnp.draw.text.font import FontSource
from pnp.draw.text.style import Span, TextStyle
from pnp.draw.text.typesetter import Typesetter
from tests.draw.text.tiny_fonts import tiny_font
from tests.export.reading import ink_box, text_of

CHINESE = "抽一张牌，然后弃一张牌。"
ARABIC = "اسحب بطاقة ثم ارم النرد"
THAI = "เพื่อโจมตีศัตรูแล้วทิ้ง"
STYLE = TextStyle(size_pt=12)
BOX = Box(10, 10, 50, 20)
ROW = Place("deck.csv", 7)
ICON = Drawing(2, 1, (Shape(rectangle(Box(0, 0, 2, 1)), BLACK),))
BUNDLED = Typesetter()
WORLD = Typesetter(
    {
        "arabic": FontSource(tiny_font(ARABIC, joins=True)),
        "other": FontSource(tiny_font(CHINESE + THAI + "🔥❤אבגד", blank="🎲")),
    }
)


def rows(block):
    """The text of each line, as its words lie from left to right."""
    by_baseline = {}
    for run in block.marks:
        by_baseline.setdefault(round(run.y_mm, 3), []).append(run.text)
    return ["".join(texts) for texts in by_baseline.values()]


def is_inside(inner, outer, slack_mm=0.3):
    grown = outer.inset(-slack_mm)
    return all(
        grown.x_mm <= x <= grown.right_mm and grown.y_mm <= y <= grown.bottom_mm for x, y in inner.corners
    )


@pytest.mark.parametrize(
    "text", ["Salt & Iron: if HP <3 and MP >1, rest", "Żółć łąki", "Ωμέγα Москва", "office", "♠ ♥ ♦ ♣ ★ ✓ ⚀"]
)
@pytest.mark.parametrize("font", ["body", "display"])
def test_text_prints_as_typed(text, font):
    block = BUNDLED.label(text, TextStyle(font), (5, 20))
    assert block.is_sound
    assert text_of(block.marks) == text


def test_a_word_that_a_font_has_only_part_of_is_set_whole_in_the_fallback():
    block = BUNDLED.label("Tom Ωμέγα", TextStyle("display"), (5, 20))
    assert [(run.font.name, run.text) for run in block.marks] == [
        ("SairaStencilOne-Regular", "Tom "),
        ("FiraSans-Bold", "Ωμέγα"),
    ]


def test_letters_are_kerned():
    assert BUNDLED.width_mm("AV", STYLE) < BUNDLED.width_mm("A", STYLE) + BUNDLED.width_mm("V", STYLE) - 0.05


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("centre", 0.5), ("right", 1)])
@pytest.mark.parametrize(("anchor", "drop"), [("top", 0), ("middle", 0.5), ("baseline", 1)])
def test_a_label_is_anchored_by_its_capitals(align, share, anchor, drop):
    ink = ink_box(BUNDLED.label("TEXT", STYLE._replace(align=align, tracking_em=0.3), (50, 50), anchor).marks)
    assert (ink.x_mm + share * ink.width_mm, ink.y_mm + drop * ink.height_mm) == approx((50, 50), abs=0.25)


def test_spaced_capitals_can_still_be_searched():
    assert text_of(BUNDLED.label("NO MAN", STYLE._replace(tracking_em=0.2), (5, 20)).marks) == "NO MAN"


def test_line_ends_of_every_system_and_blank_lines_are_kept():
    lines = BUNDLED.lines("a\r\nb\rc\n\nd\u2028e\x00\x07\n", STYLE, 50)
    assert ["".join(run.text for run in line.marks(0, 0)) for line in lines] == ["a", "b", "c", "", "d", "e"]


def test_justified_lines_reach_both_sides_but_for_the_last():
    *full, last = BUNDLED.lines(
        "the tunnel meets the trench at dawn " * 3, STYLE._replace(align="justify"), 50
    )
    assert [line.marks(0, 0)[-1].x_mm + line.marks(0, 0)[-1].width_mm for line in full] == approx(
        [50] * len(full)
    )
    assert last.marks(0, 0)[0].width_mm == approx(last.width_mm)


def test_shrinking_stops_at_the_largest_size_that_fits():
    text = "Draw a card, then discard a card. " * 5
    block = BUNDLED.fit(text, STYLE, BOX, min_size_pt=6)
    assert block.is_sound and 6 < block.size_pt < 12
    assert is_inside(ink_box(block.marks), BOX)
    assert text_of(block.marks).split() == text.split()
    assert BUNDLED.fit(text, STYLE._replace(size_pt=block.size_pt + 0.25), BOX).overflows


def test_overflow_shrinks_to_the_minimum_then_names_the_card_and_field():
    block = BUNDLED.fit("word\n" * 12, STYLE, BOX, min_size_pt=6)
    (finding,) = block.findings(ROW, "the `text` of card `Moth`")
    assert (finding.code, finding.severity, finding.line) == ("text-overflow", "error", 7)
    assert finding.message == "the `text` of card `Moth` does not fit its box at 6 pt"
    assert rows(block)[-1] == "word…"
    assert is_inside(ink_box(block.marks), BOX)


def test_a_long_title_never_leaves_its_box():
    block = BUNDLED.label(
        "The Extraordinarily Long-Winded Quartermaster",
        STYLE,
        (BOX.x_mm, BOX.centre[1]),
        max_width_mm=BOX.width_mm,
        min_size_pt=9,
    )
    assert block.overflows and rows(block)[0].endswith("…")
    assert is_inside(ink_box(block.marks), BOX)


def test_a_label_shrinks_about_its_anchor():
    block = BUNDLED.label(
        "TEXT TEXT", STYLE._replace(align="centre"), (50, 50), max_width_mm=14, min_size_pt=6
    )
    ink = ink_box(block.marks)
    assert block.is_sound and ink.width_mm <= 14.2
    assert (ink.centre[0], ink.bottom_mm) == approx((50, 50), abs=0.2)


def test_a_word_wider_than_the_box_shrinks_first_and_is_split_only_with_a_warning():
    word, box = "Donaudampfschifffahrt", Box(0, 0, 30, 30)
    assert rows(BUNDLED.fit(word, STYLE, box, min_size_pt=6)) == [word]
    block = BUNDLED.fit(word, STYLE, box)
    assert "".join(rows(block)) == word
    assert [(finding.code, finding.severity) for finding in block.findings(ROW, "it")] == [
        ("word-split", "warning")
    ]


def test_a_soft_hyphen_shows_only_at_the_end_of_a_line():
    word = "Donau\xaddampf\xadschiff\xadfahrt"
    assert text_of(BUNDLED.fit(word, STYLE, BOX).marks) == "Donaudampfschifffahrt"
    narrow = BUNDLED.fit(word, STYLE, Box(0, 0, 30, 30))
    assert [row.replace("\xad", "") for row in rows(narrow)] == ["Donaudampf-", "schifffahrt"]


def test_an_icon_keeps_its_proportions_and_its_number():
    spans = [Span("Pay the enemy 2", STYLE), Span(ICON, STYLE), Span(".", STYLE)]
    _, second = BUNDLED.lines(spans, STYLE, BUNDLED.width_mm(spans, STYLE) - 1)
    number, icon, stop = second.marks(0, 0)
    box = icon.transform.box(ICON.box)
    assert (number.text, stop.text) == ("2", ".")
    assert number.width_mm < box.x_mm < box.right_mm < stop.x_mm
    assert box.width_mm == approx(2 * box.height_mm)


def test_a_row_of_icons_wraps_without_complaint():
    block = BUNDLED.fit([Span(ICON, STYLE)] * 8, STYLE, BOX)
    assert block.is_sound and [type(mark) for mark in block.marks] == [Use] * 8
    assert is_inside(ink_box(block.marks), BOX)


def test_a_missing_glyph_names_the_character_the_font_and_the_card():
    (finding,) = BUNDLED.fit("Gain 2 🔥️ and 1 ❤️", STYLE, BOX).findings(ROW, "card `Moth`")
    assert (finding.code, finding.severity) == ("missing-glyph", "error")
    assert all(words in finding.message for words in ("card `Moth`", "🔥", "U+1F525", "FiraSans-Regular"))
    assert "FE0F" not in finding.message and "❤" not in finding.message


def test_a_fallback_font_fills_the_gap_and_a_variation_selector_draws_nothing():
    block = WORLD.fit("Gain 2 🔥 and 1 ❤️", STYLE, BOX)
    assert block.is_sound
    assert ink_box(block.marks) == ink_box(WORLD.fit("Gain 2 🔥 and 1 ❤", STYLE, BOX).marks)
    assert "🔥" in text_of(block.marks)


def test_a_glyph_with_no_outline_counts_as_missing():
    assert WORLD.fit("🎲", STYLE, BOX).missing == ("🎲",)


@pytest.mark.parametrize("size_pt", [8, 9, 10, 12, 14])
def test_chinese_wraps_without_starting_a_line_with_punctuation(size_pt):
    box = Box(10, 10, 30, 80)
    block = WORLD.fit(CHINESE * 4, TextStyle(size_pt=size_pt), box)
    assert block.is_sound and "".join(rows(block)) == CHINESE * 4
    assert not any(row[0] in "，。" for row in rows(block))
    assert is_inside(ink_box(block.marks), box)


def test_thai_wraps_at_full_size_and_keeps_leading_vowels_with_their_consonants():
    block = WORLD.fit(THAI * 3, STYLE, Box(0, 0, 30, 90), min_size_pt=6)
    assert block.is_sound and block.size_pt == 12 and "".join(rows(block)) == THAI * 3
    assert not any(row[-1] in "เแโ" for row in rows(block))


def test_arabic_starts_at_the_top_right_with_its_letters_joined():
    box = Box(10, 10, 60, 20)
    block = WORLD.fit(ARABIC, STYLE, box)
    assert [row.split()[::-1] for row in rows(block)] == [ARABIC.split()[:3], ARABIC.split()[3:]]
    assert [run.x_mm + run.width_mm for run in block.marks] == approx([box.right_mm] * 2)
    first = block.marks[0].words[-1]
    forms = [first.font.shaper.get_glyph_name(glyph.id) for glyph in reversed(first.glyphs)]
    assert forms == ["u0627", "u0633.init", "u062D.medi", "u0628.fina"]


def test_numbers_and_latin_keep_their_order_within_hebrew():
    assert rows(WORLD.label("אב 12 Draw two גד", STYLE, (0, 0))) == ["גד Draw two 12 אב"]
    assert rows(WORLD.label("say אב גד now", STYLE, (0, 0))) == ["say גד אב now"]


def test_levels_are_read_rightly_from_the_bidi_library():
    assert embedding_levels("אב (é) 12🔥") == (1, [1, 1, 1, 1, 2, 1, 1, 2, 2, 1])
    assert embedding_levels("a \u2067אb\u2069") == (0, [0, 0, 0, 1, 2, 0])
    hostile = "א levels: [7] paragraphs: ["
    assert len(embedding_levels(hostile)[1]) == len(hostile)


@given(
    st.text(st.characters() | st.sampled_from(" \n\xad\u200d\u202eאب抽เ"), max_size=40),
    st.floats(0, 60),
    st.floats(0, 20),
)
def test_any_text_in_any_box_stays_inside_or_says_that_it_overflows(text, width_mm, height_mm):
    block = WORLD.fit(text, STYLE, Box(0, 0, width_mm, height_mm), min_size_pt=10)
    runs = [mark for mark in block.marks if isinstance(mark, GlyphRun)]
    assert block.overflows or all(
        run.x_mm + run.width_mm < width_mm + 0.01 and run.y_mm < height_mm for run in runs
    )
