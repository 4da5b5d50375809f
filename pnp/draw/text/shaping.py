"""Characters to glyphs: kerning, ligatures and joining by HarfBuzz, and fallback from font to font."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import uharfbuzz as hb
from unicode_segmentation_rs import graphemes

from pnp.draw.text.font import Font

_VARIATION_SELECTOR = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
SOFT_HYPHEN = "\xad"
_NO_LIGATURES = {"liga": False, "clig": False}
_ADVANCE, _TEXT = attrgetter("advance"), attrgetter("text")


class Glyph(NamedTuple):
    """One shaped sign of a word.

    `text` is what it stands for: empty for all but one glyph of a cluster. Lengths are in font units.
    """

    id: int
    text: str
    advance: int
    x_offset: int
    y_offset: int


_shared_glyph = lru_cache(maxsize=4096)(Glyph)  # Words share their letters, which saves time and memory.


class Word:
    """Text shaped in one font and direction. Shaped once and shared, so exporters may cache by identity.

    Lengths are in font units. Within a font, words with the same `look` have the same glyphs.
    """

    __slots__ = ("advance", "font", "glyphs", "has_silent_glyphs", "look", "text", "tracking")

    def __init__(self, font: Font, text: str, right_to_left: bool, tracking_em: float) -> None:
        self.font, self.text = font, text
        # Spacing would break the joins of Arabic.
        tracking = self.tracking = 0 if right_to_left else round(tracking_em * font.units_per_em)
        self.glyphs = tuple(_glyphs(font, text, right_to_left, tracking))
        self.advance: int = sum(map(_ADVANCE, self.glyphs))
        self.has_silent_glyphs = not all(map(_TEXT, self.glyphs))
        self.look = f"{text!a}{'<' * right_to_left}{tracking or ''}"

    def __repr__(self) -> str:
        return f"Word({self.look})"

    @property
    def advance_em(self) -> float:
        return self.advance / self.font.units_per_em


def _glyphs(font: Font, text: str, right_to_left: bool, tracking: int) -> list[Glyph]:
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.language = "und"  # Otherwise the machine's locale would choose letter forms.
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, _NO_LIGATURES if tracking else None)
    infos, positions = buffer.glyph_infos, buffer.glyph_positions or []
    starts = [info.cluster for info in infos]
    if starts == list(range(len(text))):  # A glyph for each character, as most words have.
        return [
            _shared_glyph(info.codepoint, character, at.x_advance + tracking, at.x_offset, at.y_offset)
            for info, at, character in zip(infos, positions, text, strict=True)
        ]
    return list(_clustered(list(zip(infos, positions, strict=True)), text, tracking))


def _clustered(
    shaped: list[tuple[hb.GlyphInfo, hb.GlyphPosition]], text: str, tracking: int
) -> Iterator[Glyph]:
    """A cluster's text goes to its widest glyph: the letter, not its accents."""
    ends = dict(itertools.pairwise([*sorted({info.cluster for info, _ in shaped}), len(text)]))
    for start, group in itertools.groupby(shaped, lambda pair: pair[0].cluster):
        cluster = list(group)
        base = max(cluster, key=lambda pair: pair[1].x_advance)
        for pair in cluster:
            info, at = pair
            advance = at.x_advance + (tracking if pair is cluster[-1] else 0)
            stands_for = text[start : ends[start]].replace(SOFT_HYPHEN, "") if pair is base else ""
            yield Glyph(info.codepoint, stands_for, advance, at.x_offset, at.y_offset)


def stretches_by_font(word: str, fonts: Iterable[Font]) -> list[tuple[Font | None, str]]:
    """Gives each letter, with its accents, to the first font that has it; None if no font has."""
    first = next(iter(fonts))
    if all(map(first.covers, word)):
        return [(first, word)] if word else []
    # A word looks wrong in two fonts, so one that has all of its alphabet goes first.
    for_alphabet = _font_for("".join(filter(str.isalpha, word)), fonts)

    def font_of(letter: str) -> Font | None:
        preferred = for_alphabet and letter[0].isalpha() and _font_for(letter, [for_alphabet])
        return preferred or _font_for(letter, fonts)

    stretches = itertools.groupby(_with_joiners(letters_in(word)), font_of)
    return [(font, "".join(letters)) for font, letters in stretches]


def _with_joiners(letters: list[str]) -> list[str]:
    """An invisible character stays with the letter before it, or it would part a joined word."""
    kept: list[str] = []
    for letter in letters:
        if kept and _draws_nothing(letter[0]):
            kept[-1] += letter
        else:
            kept.append(letter)
    return kept


def letters_in(text: str) -> list[str]:
    """Parts a text into letters as a reader counts them, each with its accents."""
    return graphemes(text, True)


def _font_for(letter: str, fonts: Iterable[Font]) -> Font | None:
    inked = [character for character in letter if not _draws_nothing(character)]
    return next((font for font in fonts if all(map(font.covers, inked))), None)


def _draws_nothing(character: str) -> bool:
    """HarfBuzz needs no glyph for these: it drops them, or makes a space of the right width."""
    return unicodedata.category(character) in ("Cf", "Zs") or bool(_VARIATION_SELECTOR.match(character))


def placed(words: Iterable[Word]) -> Iterator[tuple[Glyph, int, int]]:
    """Each glyph of a row of words, with its x and y in font units, y upwards."""
    x = 0
    for word in words:
        for glyph in word.glyphs:
            yield glyph, x + glyph.x_offset, glyph.y_offset
            x += glyph.advance
