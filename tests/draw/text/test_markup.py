import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.draw.drawing import Drawing
from pnp.draw.text.markup import escaped, spans_of
from pnp.draw.text.style import TextStyle

COIN = Drawing(1, 1, ())
TYPED = st.text(st.sampled_from(["*", " ", "a", "2", ":", "\\", "(", "<", "牌"]), max_size=30)


def read(text):
    """Bold in [], italic in {} and an icon as @."""
    shown = ""
    for content, style in spans_of(text, TextStyle(), lambda name, _: COIN if name == "coin" else None):
        words = "@" if content is COIN else content
        words = f"{{{words}}}" if style.italic else words
        shown += f"[{words}]" if style.bold else words
    return shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Fly:** draw *one* card", "[Fly:] draw {one} card"),
        ("***both***", "[{both}]"),
        ("**a *b***", "[a ][{b}]"),
        ("***a* b**", "[{a}][ b]"),
        ("(*aside*)", "({aside})"),
        ("un**seen**", "un[seen]"),
        ("抽*一*张**牌**。", "抽{一}张[牌]。"),
        ("Pay 2:coin::coin:.", "Pay 2@@."),
        ("Cost::coin:", "Cost:@"),
        ("Cost:two:coin:", "Cost:two@"),
        ("**:coin: each**", "[@][ each]"),
        (r"\*not\* \:coin:", "*not* :coin:"),
    ],
)
def test_markup(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Salt & Iron: if HP <3 and MP >1, rest",
        "<b>x</b> <img src='a'> &amp;",
        "2*3*4 and 2 * 3 * 4 and (a+b)*2*(c)",
        "*/* and X/*",
        "Deal 3* damage. *Unless blocked",
        "* one\n* two",
        "*Only at night\nDeal 3*",
        "**never closed",
        "***half**",
        "**** ****",
        "at 10:30:15, odds 3:1, :unknown: a_b_c",
        r"C:\art\moth",
    ],
)
def test_anything_else_prints_as_typed(text):
    assert read(text) == text


@given(TYPED)
def test_only_stars_and_backslashes_can_vanish(text):
    kept = str.maketrans("", "", "*\\")
    assert "".join(span.content for span in spans_of(text, TextStyle())).translate(kept) == text.translate(
        kept
    )


@given(TYPED)
def test_escaped_text_comes_back_whole(text):
    assert read(escaped(text)) == text
