"""The typesetter for a game, with the designer's font files read and checked."""

import io
from functools import lru_cache

from pnp.diagnostics import Finding, InputError
from pnp.draw.text.font import Font, FontSource
from pnp.draw.text.typesetter import Typesetter
from pnp.spec.model.game import Game
from pnp.spec.reading.assets import Asset, AssetFinder, BadAsset

MAX_FONT_BYTES = 100_000_000
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}


def typesetter_for(game: Game) -> Typesetter:
    """Gives a game's typesetter, the same one until its fonts change. Raises InputError for unusable ones."""
    finder = AssetFinder(game.folder)
    families = []
    findings: list[Finding] = []
    for name, files in game.fonts.items():
        faces = []
        for face in FontSource._fields:
            try:
                typed = getattr(files, face)
                faces.append(_font_bytes(finder.find(typed)) if typed else None)
            except BadAsset as fault:
                findings.append(fault.finding(game.place("fonts", name, face), f"the font `{name}`"))
        families.append((name, tuple(faces)))
    if findings:
        raise InputError(*findings)
    return _typesetter(tuple(families), game.art.is_plain)


@lru_cache(maxsize=4)
def _typesetter(families: tuple[tuple[str, tuple[bytes, ...]], ...], is_plain: bool) -> Typesetter:
    return Typesetter({name: FontSource(*faces) for name, faces in families}, has_stencil=not is_plain)


@lru_cache(maxsize=32)
def _font_bytes(asset: Asset) -> bytes:
    data = asset.read(MAX_FONT_BYTES)
    if data[:4] in (b"wOFF", b"wOF2"):
        data = _unpacked(data, asset.name)
    try:
        font = Font(data)
    except UnicodeDecodeError as error:  # The names of its tables are garbled.
        raise _not_a_font(asset.name) from error
    if not font.face.glyph_count or not len(font.face.unicodes):
        raise _not_a_font(asset.name)
    if not _OUTLINE_TABLES & font.tables:
        hint = "use a font drawn in outlines; for emoji, a black and white one such as Noto Emoji"
        raise BadAsset("bad-font", f"`{asset.name}` has no outlines to print", hint)
    return data


def _unpacked(web_font: bytes, name: str) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(web_font[16:20]) > MAX_FONT_BYTES:  # Its header gives the unpacked size.
        raise _not_a_font(name)
    unpacked = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(web_font), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(unpacked)
    except Exception as error:  # fontTools has no one error for a damaged file.
        raise _not_a_font(name) from error
    return unpacked.getvalue()


def _not_a_font(name: str) -> BadAsset:
    return BadAsset("bad-font", f"`{name}` is damaged or is not a font", "use a TTF, OTF, WOFF or WOFF2 file")
