"""A TrueType font with only some of a Font's glyphs."""

import io
from collections.abc import Collection

import uharfbuzz as hb

from pnp.draw.text.font import Font

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"kern", b"COLR", b"CPAL", b"SVG ", b"MATH")
_CURVE_ERROR_EM = 0.0005


def subset(font: Font, glyph_ids: Collection[int]) -> tuple[bytes, dict[int, int]]:
    """The font file, and each glyph's id in it."""
    kept = sorted({0, *glyph_ids})
    return (font.is_plain_truetype and _cut_down(font, kept)) or _redrawn(font, kept)


def _cut_down(font: Font, kept: list[int]) -> tuple[bytes, dict[int, int]] | None:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(kept)
    wanted.flags = (
        hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE | hb.SubsetFlags.NOTDEF_OUTLINE
    )
    wanted.drop_table_tag_set.update(list(map(int.from_bytes, _UNUSED_TABLES)))
    try:
        plan = hb.SubsetPlan(font.face, wanted)
        new_ids = dict(plan.old_to_new_glyph_mapping.items())
        return plan.execute().blob.data, {glyph_id: new_ids[glyph_id] for glyph_id in kept}
    except (RuntimeError, MemoryError, KeyError):
        return None  # HarfBuzz draws from some flawed fonts that it will not cut.


def _redrawn(font: Font, kept: list[int]) -> tuple[bytes, dict[int, int]]:
    """From the outlines that were measured, so OTF, variable and imitated faces need no separate handling."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {glyph_id: f"g{glyph_id}" if glyph_id else ".notdef" for glyph_id in kept}
    glyphs = {}
    for glyph_id, name in names.items():
        pen = TTGlyphPen(None)
        if font.outline(glyph_id):
            font.shaper.draw_glyph_with_pen(glyph_id, Cu2QuPen(pen, _CURVE_ERROR_EM * font.units_per_em))
        glyphs[name] = pen.glyph()
    builder = FontBuilder(font.units_per_em, isTTF=True)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (max(0, font.advance(glyph_id)), glyphs[name].xMin) for glyph_id, name in names.items()}
    )
    builder.setupHorizontalHeader()
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue(), {glyph_id: index for index, glyph_id in enumerate(kept)}
