"""Units to lines, and a line to marks."""

import itertools
import re
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from pnp.draw.drawing import Drawing, GlyphRun, Mark, Use
from pnp.draw.geometry import scale, shift
from pnp.draw.text.bidi import visual_order
from pnp.draw.text.shaping import Word
from pnp.draw.text.units import ICON_HEIGHT_EM, ICON_MARGIN_EM, Paragraph, Part, Unit, Voice, split_up

TOLERANCE_MM = 1e-6
_SCRIPT_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese, Khmer.
_PARTS, _VOICE_AND_FONT = attrgetter("parts"), attrgetter("voice", "font")
_SHARE_OF_SLACK_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}


class TextRow(NamedTuple):
    """The units that share a line. `cut_word` is one that is wider than the line, and had to be parted."""

    units: Sequence[Unit]
    level: int
    ends_paragraph: bool
    cut_word: str = ""


def rows_of(paragraph: Paragraph, width_mm: float) -> list[TextRow]:
    rows: list[TextRow] = []
    units: list[Unit] = []
    used_mm, cut_word = 0.0, ""
    width_mm += TOLERANCE_MM
    for unit in paragraph.units:
        if used_mm + unit.closing_width_mm <= width_mm:
            units.append(unit)
            used_mm += unit.width_mm
            continue
        too_wide = unit.closing_width_mm > width_mm
        word = _text_of(unit) if too_wide else ""
        is_damage = too_wide and not _SCRIPT_WITHOUT_SPACES.search(word)
        starts_line = is_damage
        for piece in split_up(unit) if too_wide else (unit,):
            if units and piece.closing_parts and (starts_line or used_mm + piece.closing_width_mm > width_mm):
                rows.append(TextRow(units, paragraph.level, False, cut_word))
                units, used_mm, cut_word = [], 0.0, ""
            if starts_line:
                starts_line, cut_word = False, word
            units.append(piece)
            used_mm += piece.width_mm
    return [*rows, TextRow(units, paragraph.level, True, cut_word)]


def _text_of(unit: Unit) -> str:
    """Icons count as nothing, so a row of them wraps without complaint."""
    return "".join(part.content.text for part in unit.closing_parts if isinstance(part.content, Word))


class TextLine:
    """One line within a measure, such as a column's width. `factor` is how far its text has been shrunk."""

    def __init__(self, row: TextRow, voice: Voice, measure_mm: float, factor: float = 1) -> None:
        self._row, self._voice, self._measure_mm, self._factor = row, voice, measure_mm, factor
        self._parts: list[Part] = list(itertools.chain.from_iterable(map(_PARTS, row.units[:-1])))
        self._parts += row.units[-1].closing_parts if row.units else ()
        while self._parts and _is_space(self._parts[-1]):
            self._parts.pop()
        contents, voices, fonts, levels, widths_mm, missing = (
            zip(*self._parts, strict=True) if self._parts else [()] * len(Part._fields)
        )
        if any(levels):
            self._parts = visual_order(self._parts, levels)
        is_one_run = set(voices) == {voice} and set(fonts) == {voice.font} and not any(levels)
        self._only_words = contents if is_one_run else None  # As most lines are, which saves parting them.
        size_mm = (
            voice.size_mm if is_one_run or not voices else max(each.size_mm for each in voices)
        ) * factor
        self.width_mm: float = sum(widths_mm) * factor
        self.height_mm = size_mm * voice.style.line_height
        self.leading_mm = self.height_mm - size_mm
        self.cap_height_mm = size_mm * voice.font.cap_height_em
        self.baseline_mm = (self.height_mm + self.cap_height_mm) / 2  # Capitals sit in the middle.
        self.missing: tuple[str, ...] = sum(missing, ()) if any(missing) else ()
        self.cut_word = row.cut_word
        wants_justifying = voice.style.align == "justify" and not row.ends_paragraph
        self._is_justified = wants_justifying and any(map(_is_space, self._parts))
        self.indent_mm = 0 if self._is_justified else self._indent_mm()

    def _indent_mm(self) -> float:
        """The distance from the left of the measure to the text."""
        share = _SHARE_OF_SLACK_BEFORE.get(self._voice.style.align, self._row.level % 2)
        unused_tracking_mm = self._voice.style.tracking_em * self._voice.size_mm * self._factor
        return share * (self._measure_mm - self.width_mm + unused_tracking_mm)

    def marks(self, x_mm: float, y_mm: float) -> tuple[Mark, ...]:
        """The line with the top left of its measure here."""
        x_mm, y_mm = x_mm + self.indent_mm, y_mm + self.baseline_mm
        if not self._is_justified:
            if self._only_words:
                font, style = self._voice.font, self._voice.style
                return (
                    GlyphRun(font, style.size_pt * self._factor, style.colour, x_mm, y_mm, self._only_words),
                )
            return tuple(self._marks(self._parts, x_mm, y_mm))
        widening_mm = (self._measure_mm - self.width_mm) / sum(map(_is_space, self._parts))
        marks: list[Mark] = []
        for part in self._parts:
            marks += self._marks([part], x_mm, y_mm)
            x_mm += part.width_mm * self._factor + widening_mm * _is_space(part)
        return tuple(marks)

    def _marks(self, parts: list[Part], x_mm: float, baseline_mm: float) -> Iterator[Mark]:
        for (voice, font), group in itertools.groupby(parts, _VOICE_AND_FONT):
            contents, _, _, _, widths_mm, _ = zip(*group, strict=True)
            if font:
                size_pt = voice.style.size_pt * self._factor
                yield GlyphRun(font, size_pt, voice.style.colour, x_mm, baseline_mm, contents)
            else:
                offsets_mm = itertools.accumulate(widths_mm, initial=0)
                for icon, offset_mm in zip(contents, offsets_mm, strict=False):
                    yield self._icon(icon, voice, x_mm + offset_mm * self._factor, baseline_mm)
            x_mm += sum(widths_mm) * self._factor

    def _icon(self, icon: Drawing, voice: Voice, x_mm: float, baseline_mm: float) -> Use:
        size_mm = voice.size_mm * self._factor
        top_mm = baseline_mm - (voice.font.cap_height_em + ICON_HEIGHT_EM) / 2 * size_mm
        sized = scale(ICON_HEIGHT_EM * size_mm / icon.height_mm)
        return Use(icon, sized.then(shift(x_mm + ICON_MARGIN_EM * size_mm, top_mm)))


def _is_space(part: Part) -> bool:
    return isinstance(part.content, Word) and part.content.text.isspace()
