"""Refuses an oversized workbook from a quick count of its bytes, since parsing one would take a minute."""

import html
import re
from collections.abc import Iterator
from zipfile import ZipFile

from pnp.diagnostics import InputError, Place
from pnp.spec.reading.text_files import MB
from pnp.spec.tables.grid import is_too_large, too_large
from pnp.spec.tables.xlsx_book import Book

MAX_UNZIPPED_BYTES = 100 * MB
MAX_XML_TAGS = 4_000_000
MAX_XLS_BYTES = 4 * MB
_COPY_IT = "copy the table into a workbook of its own"
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<")
_ROW_END = re.compile(rb"</(\w+:)?(table-)?row>")


def check_xls_size(content: bytes, file: str) -> None:
    """This format has no quick way to count its rows."""
    if len(content) > MAX_XLS_BYTES:
        message = f"this workbook is over {MAX_XLS_BYTES // MB} MB, the most for the old XLS format"
        raise InputError(Place(file).error("too-large", message, "save it as XLSX"))


def check_zipped_size(archive: ZipFile, file: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        message = f"this workbook unpacks to more than {MAX_UNZIPPED_BYTES // MB} MB"
        raise InputError(Place(file).error("too-large", message, _COPY_IT))
    tags = 0
    for member in archive.infolist():
        with archive.open(member) as stream:
            xml = stream.read(member.file_size)  # `archive.read` would unpack past a size that lies.
        if not _XML_START.match(xml):
            continue
        if (tags := tags + xml.count(b"<")) > MAX_XML_TAGS:
            message = f"this workbook holds more than {MAX_XML_TAGS:,} XML tags"
            raise InputError(Place(file).error("too-large", message, _COPY_IT))
        if b"<!ENTITY" in xml:
            raise ValueError(
                "entities would multiply the text past any count, and no spreadsheet writes them"
            )
        for sheet in _oversized_sheets(xml):
            named = re.search(rb'<table:table [^>]*?table:name="([^"]*)"', sheet)
            name = html.unescape(named[1].decode()) if named else ""
            is_ods = member.filename == "content.xml"
            raise too_large(file, name if is_ods else Book(archive).sheet_in(member.filename))


def _oversized_sheets(xml: bytes) -> Iterator[bytes]:
    """Finds the sheets past the limits. Cells that merely have a format, often thousands, do not count."""
    if not (row_end := _ROW_END.search(xml)):
        return
    prefix, is_ods = row_end[1] or b"", bool(row_end[2])
    value_ends = [b"</text:p></table:"] if is_ods else [b"</%sv>" % prefix, b"</%sis>" % prefix]
    for sheet in xml.split(b"</table:table>"):
        rows = sheet.split(row_end[0])
        widths = [width for row in rows if row and (width := sum(map(row.count, value_ends)))]
        if is_too_large(len(widths), max(widths, default=0)):
            yield sheet
