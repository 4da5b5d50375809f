"""A PDF file that is written as it is made, and shorthand for reportlab's objects to put in it."""

import zlib
from typing import Any, BinaryIO

from reportlab.pdfbase import pdfdoc

_VERSION = (1, 7)
_COMPRESSION_LEVEL = 5


class PdfStream:
    """Writes each object at once and lets it go, where reportlab's own document would keep all to the end.

    reportlab numbers and formats the objects. Its Canvas cannot place shaped glyphs, so it is not used.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._document: Any = pdfdoc.PDFDocument(invariant=1, pdfVersion=_VERSION)
        output: Any = pdfdoc.PDFFile(_VERSION)
        self._output = output
        file.write(self._output.format(self._document))  # The header.
        self._output.write = file.write
        self._checked = 0

    def reserve(self) -> Any:
        """A reference for an object that `write` will be given later."""
        reference = self._document.Reference(dictionary())
        self._document.idToObject[reference.name] = None
        return reference

    def write(self, content: Any, reference: Any = None) -> Any:
        """Writes an object, with the streams inside it, and returns its reference."""
        document, reference = self._document, reference or self.reserve()
        self._put(reference.name, content)
        while self._checked < document.objectcounter:  # Formatting an object registers the streams in it.
            self._checked += 1
            if (inner := document.idToObject[name := document.numberToId[self._checked]]) is not None:
                self._put(name, inner)
        return reference

    def sign(self, content: bytes) -> None:
        """Makes the file's identifier follow this content."""
        self._document.signature.update(content)

    def finish(self, catalogue: Any, info: Any) -> None:
        document, root, about = self._document, self.write(catalogue), self.write(info)
        table: Any = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, list(document.numberToId.values()))
        start = self._output.add(table.format(document))
        size = document.objectcounter + 1
        trailer: Any = pdfdoc.PDFTrailer(start, Size=size, Root=root, Info=about, ID=document.ID())
        self._output.add(trailer.format(document))

    def _put(self, name: str, content: Any) -> None:
        indirect: Any = pdfdoc.PDFIndirectObject(name, content)
        self._document.idToOffset[name] = self._output.add(indirect.format(self._document))
        self._document.idToObject[name] = None


def dictionary(**entries: Any) -> Any:
    """A PDF dictionary. A `str` value is written as it is, so a name needs its slash."""
    return pdfdoc.PDFDictionary({key: value for key, value in entries.items() if value is not None})


def array(*items: Any) -> Any:
    return pdfdoc.PDFArray(items)


def text_string(text: str) -> str:
    return f"<feff{utf16_hex(text)}>"


def utf16_hex(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def stream(content: bytes, **entries: Any) -> Any:
    """A PDF stream. It is compressed, unless `Filter` says that it is already, or is None."""
    if "Filter" not in entries:
        content, entries["Filter"] = zlib.compress(content, _COMPRESSION_LEVEL), "/FlateDecode"
    return pdfdoc.PDFStream(dictionary(**entries), content)
