"""Shaped words as real PDF text: a code for each glyph and meaning, so that ligatures can be searched too."""

import hashlib
import re
from functools import cache
from typing import Any

from pnp.draw.number_text import numbers
from pnp.draw.text.font import Font
from pnp.draw.text.shaping import Glyph, Word
from pnp.export.pdf.objects import PdfStream, array, dictionary, stream, utf16_hex
from pnp.export.pdf.subset import subset

_SYMBOLIC = 4
_MAX_ENTRIES_IN_A_BLOCK = 100
_MAX_REMEMBERED_WORDS = 50_000


class EmbeddedFont(dict[Word, str]):
    """Maps a word to its part of a TJ array, for text of size 1."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self._thousandths = 1000 / font.units_per_em
        self._codes: dict[tuple[int, str], int] = {}
        self._shown = cache(self._encoded)

    def __missing__(self, word: Word) -> str:
        if len(self) > _MAX_REMEMBERED_WORDS:
            self.clear()
        encoded = "".join([self._shown(glyph, word.tracking) for glyph in word.glyphs]).replace("><", "")
        if word.tracking:  # As gaps in the array, it would be read as spaces between the letters.
            encoded = f"]TJ {numbers([word.tracking / self._font.units_per_em], 5)} Tc[{encoded}]TJ 0 Tc["
        self[word] = encoded
        return encoded

    def _encoded(self, glyph: Glyph, tracking: int) -> str:
        """One glyph, and the moves that take the pen to where the next begins."""
        if not glyph.text:  # It is painted as a shape: as text that means nothing, it would copy as junk.
            return self._moved(glyph.advance)
        code = self._codes.setdefault((glyph.id, glyph.text), len(self._codes) + 1)
        shown = f"{self._moved(glyph.x_offset)}<{code:04x}>"
        if glyph.y_offset:
            shown = f"]TJ {numbers([glyph.y_offset / self._font.units_per_em])} Ts[{shown}]TJ 0 Ts["
        return shown + self._moved(glyph.advance - glyph.x_offset - self._font.advance(glyph.id) - tracking)

    def _moved(self, font_units: int) -> str:
        return f"{round(-font_units * self._thousandths, 1):g} " if font_units else ""

    def pdf_object(self, pdf: PdfStream) -> Any:
        """The font's dictionary, once all the text has been encoded. Its parts are written to `pdf`."""
        glyph_ids = [glyph_id for glyph_id, _ in self._codes]
        file, new_ids = subset(self._font, glyph_ids)
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(file).digest()[:6])
        name = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', self._font.name)[:100]}"
        widths = numbers([self._font.advance(glyph_id) * self._thousandths for glyph_id in glyph_ids])
        glyphs = dictionary(
            Type="/Font",
            Subtype="/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo="<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>",
            FontDescriptor=pdf.write(self._descriptor(name, file)),  # PDF 1.7 allows no inline one.
            CIDToGIDMap=stream(b"".join(new_ids[glyph_id].to_bytes(2) for glyph_id in (0, *glyph_ids))),
            W=f"[1[{widths}]]",
        )
        return dictionary(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=array(pdf.write(glyphs)),
            ToUnicode=stream(self._meanings().encode()),
        )

    def _descriptor(self, name: str, file: bytes) -> Any:
        extents = self._font.shaper.get_font_extents("ltr")
        ascent, descent = (round(v * self._thousandths) for v in (extents.ascender, extents.descender))
        return dictionary(
            Type="/FontDescriptor",
            FontName=name,
            Flags=_SYMBOLIC,
            FontBBox=f"[{numbers([side * self._thousandths for side in self._bounds()])}]",
            ItalicAngle=0,
            Ascent=ascent,
            Descent=descent,
            CapHeight=round(self._font.cap_height_em * 1000),
            StemV=0,
            FontFile2=stream(file, Length1=len(file)),
        )

    def _bounds(self) -> tuple[int, int, int, int]:
        """Around every glyph and the em square, since Acrobat greets an empty box with an error."""
        xs, ys = [0, self._font.units_per_em], [0, self._font.units_per_em]
        for glyph_id, _ in self._codes:
            if ink := self._font.shaper.get_glyph_extents(glyph_id):
                xs += ink.x_bearing, ink.x_bearing + ink.width
                ys += ink.y_bearing, ink.y_bearing + ink.height
        return min(xs), min(ys), max(xs), max(ys)

    def _meanings(self) -> str:
        entries = [f"<{code:04x}> <{utf16_hex(text[:100])}>\n" for (_, text), code in self._codes.items()]
        size = _MAX_ENTRIES_IN_A_BLOCK
        blocks = (entries[start : start + size] for start in range(0, len(entries), size))
        return (
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
            "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange\n"
            + "".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks)
            + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
        )
