"""Styled text to units: the shaped stretches between the places where a line may break."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from unicode_segmentation_rs import line_break_units

from pnp.draw.drawing import Drawing
from pnp.draw.text.bidi import embedding_levels, is_left_to_right
from pnp.draw.text.font import Font
from pnp.draw.text.shaping import SOFT_HYPHEN, Word, letters_in, stretches_by_font
from pnp.draw.text.style import Span, TextStyle

ICON_HEIGHT_EM = 1.05
ICON_MARGIN_EM = 0.05
_MAX_REMEMBERED_UNITS = 20_000
_STANDS_FOR_ICON = "\ufffc"
LINE_END = re.compile("\r\n?|[\n\v\f\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffc]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_WIDTH = attrgetter("width_mm")
_SPACES = " \u3000"
# Thai and Lao write these vowels before their consonant, and these after: neither may be parted from it.
_HOLDS_NEXT = re.compile("[\u0e40-\u0e44\u0ec0-\u0ec4\u0e31\u0eb1\u17d2\u1039]$")
_HOLDS_PREVIOUS = re.compile("[\u0e30\u0e32\u0e45\u0e46\u0eb0\u0eb2\u0ec6]")


class Part(NamedTuple):
    """A word, or an icon, which has no font. `missing` lists the letters of it that no font has."""

    content: Word | Drawing
    voice: "Voice"
    font: Font | None
    level: int
    width_mm: float
    missing: tuple[str, ...] = ()


class Unit(NamedTuple):
    """The `closing` form ends a line: it has no trailing space, and shows a soft hyphen."""

    parts: tuple[Part, ...]
    width_mm: float
    closing_parts: tuple[Part, ...]
    closing_width_mm: float


class Paragraph(NamedTuple):
    """One typed line of text, as units, with its reading direction as a bidi `level`."""

    units: list[Unit]
    level: int


def _unit(parts: Iterable[Part], closing_parts: Iterable[Part]) -> Unit:
    whole, closing = tuple(parts), tuple(closing_parts)
    return Unit(whole, sum(map(_WIDTH, whole)), closing, sum(map(_WIDTH, closing)))


def joined(units: Sequence[Unit]) -> Unit:
    parts = [part for unit in units for part in unit.parts]
    inked = max((index for index, unit in enumerate(units) if unit.closing_parts), default=0)
    before = [part for unit in units[:inked] for part in unit.parts]
    return _unit(parts, (*before, *units[inked].closing_parts))


class Voice:
    """A style with its fonts. It shapes each unit once, which is what makes a large deck fast."""

    def __init__(self, style: TextStyle, fonts: Iterable[Font]) -> None:
        self.style, self._fonts = style, fonts
        self.font = next(iter(fonts))
        self.size_mm = style.size_mm
        self._space = lru_cache(maxsize=16)(self._part)
        self.unit = lru_cache(maxsize=_MAX_REMEMBERED_UNITS)(self._shaped)

    def icon(self, drawing: Drawing, level: int) -> Unit:
        width_em = ICON_HEIGHT_EM * drawing.width_mm / drawing.height_mm + 2 * ICON_MARGIN_EM
        parts = [Part(drawing, self, None, level, width_em * self.size_mm)]
        return _unit(parts, parts)

    def _shaped(self, text: str, level: int = 0) -> Unit:
        inked = text.rstrip(_SPACES)
        parts = [self._part(font, stretch, level) for font, stretch in stretches_by_font(inked, self._fonts)]
        if spaces := text[len(inked) :]:
            last = parts[-1].font if parts else None
            font = last if last and last.covers(" ") else self.font
            return _unit([*parts, self._space(font, spaces, level)], parts)
        hyphen = self.unit("-", level).parts if text.endswith(SOFT_HYPHEN) else ()
        return _unit(parts, (*parts, *hyphen))

    def _part(self, font: Font | None, text: str, level: int) -> Part:
        word = Word(font or self.font, text, level % 2 == 1, self.style.tracking_em)
        missing = () if font else tuple(letters_in(text))
        return Part(word, self, word.font, level, word.advance_em * self.size_mm, missing)


def split_up(unit: Unit) -> list[Unit]:
    """The last resort for a unit that is wider than its line."""
    letters: list[Unit] = []
    for content, voice, _, level, *_ in unit.parts:
        if isinstance(content, Drawing):
            letters.append(voice.icon(content, level))
        else:
            letters += (voice.unit(letter, level) for letter in _inseparable(content.text))
    return letters


def _inseparable(text: str) -> list[str]:
    letters: list[str] = []
    for letter in letters_in(text):
        if letters and (_HOLDS_NEXT.search(letters[-1]) or _HOLDS_PREVIOUS.match(letter)):
            letters[-1] += letter
        else:
            letters.append(letter)
    return letters


_Stretch = tuple[str, Voice, Drawing | None]


def paragraphs_of(spans: Iterable[Span], voice_of: Callable[[TextStyle], Voice]) -> list[Paragraph]:
    """One for each line of the text as typed."""
    typed_lines: list[list[_Stretch]] = [[]]
    for content, style in spans:
        voice = voice_of(style)
        if isinstance(content, Drawing):
            typed_lines[-1].append((_STANDS_FOR_ICON, voice, content))
            continue
        for index, text in enumerate(_printable(content).split("\n")):
            if index:
                typed_lines.append([])
            if text:
                typed_lines[-1].append((text, voice, None))
    while typed_lines and not typed_lines[-1]:
        typed_lines.pop()
    return list(map(_paragraph, typed_lines))


def _printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = _UNPRINTABLE.sub("", LINE_END.sub("\n", text)).replace("\t", " ")
    return unicodedata.normalize("NFC", _HALF_CHARACTER.sub("\ufffd", text))


def _paragraph(stretches: list[_Stretch]) -> Paragraph:
    text = "".join(stretch[0] for stretch in stretches)
    if is_left_to_right(text):
        if len(stretches) == 1 and text != _STANDS_FOR_ICON:
            return Paragraph(list(map(stretches[0][1].unit, line_break_units(text))), 0)
        base_level, levels = 0, [0] * len(text)
    else:
        base_level, levels = embedding_levels(text)
    owners = [index for index, stretch in enumerate(stretches) for _ in stretch[0]]
    return Paragraph(list(_mixed_units(text, stretches, list(zip(owners, levels, strict=True)))), base_level)


def _mixed_units(text: str, stretches: list[_Stretch], kinds: list[tuple[int, int]]) -> Iterator[Unit]:
    """`kinds` gives each character's stretch and level. A unit may change either on its way."""
    start = 0
    # Broken as if it were a letter, an icon stays with the number or sign that touches it.
    for unbroken in line_break_units(text.replace(_STANDS_FOR_ICON, "x")):
        pieces = []
        for (owner, level), same in itertools.groupby(kinds[start : start + len(unbroken)]):
            end = start + len(list(same))
            _, voice, icon = stretches[owner]
            pieces.append(voice.icon(icon, level) if icon else voice.unit(text[start:end], level))
            start = end
        yield joined(pieces) if pieces[1:] else pieces[0]
