"""One face of a font, as HarfBuzz reads it."""

import hashlib
from functools import cache, cached_property
from typing import NamedTuple

import uharfbuzz as hb

from pnp.draw.geometry import Outline, Point, Step

_REGULAR_WEIGHT, _BOLD_WEIGHT = 400, 700
_THICKENING_EM = 0.025
_SLANT = 0.2
_FARTHEST_POINT = 2**14  # In font units. TrueType cannot hold a wider glyph, so that one is damaged.


class Font:
    """One face of a font: its glyphs' outlines and measures.

    `bold` and `italic` ask for what the file itself is not: a variable font's axis, or an imitation.

    A file that `is_bold` or `is_italic` needs no imitation, but any axis that it has must still be set.
    """

    def __init__(
        self,
        data: bytes,
        *,
        bold: bool = False,
        italic: bool = False,
        is_bold: bool = False,
        is_italic: bool = False,
    ) -> None:
        self.data = data
        self.face = hb.Face(data)
        self.shaper = hb.Font(self.face)
        self.units_per_em: int = self.face.upem
        self._outlines: dict[int, Outline] = {}
        self.covers = cache(self._covers)
        axes = {axis.tag for axis in self.face.axis_infos}
        self._bold = bold = "wght" in axes if is_bold else bold
        self._italic = italic = "ital" in axes if is_italic else italic
        if axes:
            weight = _BOLD_WEIGHT if bold else _REGULAR_WEIGHT
            self.shaper.set_variations({"wght": weight} | ({"ital": 1} if italic else {}))
        if bold and "wght" not in axes:
            self.shaper.synthetic_bold = (_THICKENING_EM, _THICKENING_EM / 2, False)
        if italic and "ital" not in axes:
            self.shaper.synthetic_slant = _SLANT
        self.tables = frozenset(self.face.table_tags)
        self.is_plain_truetype = "glyf" in self.tables and not (axes or bold or italic)

    def __repr__(self) -> str:
        return f"Font({self.digest})"

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:12] + "b" * self._bold + "i" * self._italic

    @cached_property
    def name(self) -> str:
        postscript_name = self.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Unnamed"
        return postscript_name + "-Bold" * self._bold + "-Italic" * self._italic

    @cached_property
    def cap_height_em(self) -> float:
        capital = self.shaper.get_nominal_glyph(ord("H"))
        extents = self.shaper.get_glyph_extents(capital) if capital else None
        return extents.y_bearing / self.units_per_em if extents and extents.y_bearing > 0 else 0.7

    def _covers(self, character: str) -> bool:
        """Whether it can print a character. A glyph with no outline, as colour emoji have, would vanish."""
        glyph_id = self.shaper.get_nominal_glyph(ord(character))
        return bool(glyph_id and (character.isspace() or self.outline(glyph_id)))

    def advance(self, glyph_id: int) -> int:
        """A glyph's width in font units, before kerning."""
        return int(self.shaper.get_glyph_h_advance(glyph_id))

    def outline(self, glyph_id: int) -> Outline:
        """A glyph's outline in font units, with y upwards."""
        if glyph_id not in self._outlines:
            pen = _OutlinePen()
            self.shaper.draw_glyph_with_pen(glyph_id, pen)
            is_sane = all(abs(value) < _FARTHEST_POINT for _, at in pen.steps for value in at)
            self._outlines[glyph_id] = tuple(pen.steps) if is_sane else ()
        return self._outlines[glyph_id]


class FontSource(NamedTuple):
    """The bytes of a family's files. Only `regular` is needed."""

    regular: bytes
    bold: bytes | None = None
    italic: bytes | None = None
    bold_italic: bytes | None = None

    def font(self, bold: bool, italic: bool) -> Font:
        """The nearest file, made bold or italic as far as it falls short."""
        if bold and italic and self.bold_italic:
            return Font(self.bold_italic, is_bold=True, is_italic=True)
        if bold and self.bold:
            return Font(self.bold, is_bold=True, italic=italic)
        if italic and self.italic:
            return Font(self.italic, bold=bold, is_italic=True)
        return Font(self.regular, bold=bold, italic=italic)


class _OutlinePen:
    """Has the method names that HarfBuzz calls."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def moveTo(self, point: Point) -> None:
        self.steps.append(("M", point))

    def lineTo(self, point: Point) -> None:
        self.steps.append(("L", point))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self.steps.append(("C", (*first, *second, *end)))

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x0, y0), (x1, y1), (x2, y2) = self.steps[-1][1][-2:], control, end
        self.curveTo(((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3), ((x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3), end)

    def closePath(self) -> None:
        self.steps.append(("Z", ()))
