"""Shorthand for reportlab's PDF objects."""

import zlib
from typing import Any

from reportlab.pdfbase import pdfdoc

Document = Any
"""A `pdfdoc.PDFDocument`. Its Canvas cannot place shaped glyphs, and its forms lose transparency."""

_COMPRESSION_LEVEL = 5


def dictionary(**entries: Any) -> Any:
    """A `str` value is written as it is, so a name needs its slash."""
    return pdfdoc.PDFDictionary({key: value for key, value in entries.items() if value is not None})


def array(*items: Any) -> Any:
    return pdfdoc.PDFArray(items)


def text_string(text: str) -> str:
    return f"<feff{utf16_hex(text)}>"


def utf16_hex(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def stream(content: bytes, **entries: Any) -> Any:
    """Compressed, unless `Filter` says that it is already."""
    if "Filter" not in entries:
        content, entries["Filter"] = zlib.compress(content, _COMPRESSION_LEVEL), "/FlateDecode"
    return pdfdoc.PDFStream(dictionary(**entries), content)
