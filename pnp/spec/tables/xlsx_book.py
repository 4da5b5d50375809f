"""What the sheets of an XLSX file share: their order, their texts, their number formats and their calendar.

No library gives a table as it is shown. calamine drops number formats and errors, and openpyxl refuses a
whole workbook for a fill, a font or print titles that it dislikes, and cannot read Excel's Strict form.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import IO, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from pnp.spec.tables.number_formats import EPOCH_1900, EPOCH_1904, built_in_format

_YES = ("1", "true")


class _Link(NamedTuple):
    kind: str
    part: str


class Book:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        (main,) = (link.part for link in self._links_of("").values() if link.kind == "officeDocument")
        self._root, self._links = self._parsed(main), self._links_of(main)
        self.space = self._root.tag.removesuffix("workbook")  # Strict files have a namespace of their own.
        self.epoch = EPOCH_1904 if self._says("workbookPr", "date1904") else EPOCH_1900
        self.is_uncalculated = self._says("calcPr", "fullCalcOnLoad")
        self.formats = {style: code for part in self._parts("styles") for style, code in self._formats(part)}

    @cached_property
    def texts(self) -> list[str]:
        return [text for part in self._parts("sharedStrings") for text in self._shared_texts(part)]

    def sheets(self) -> Iterator[tuple[str, IO[bytes]]]:
        """Each one's name and XML, the visible ones first."""
        unread = set(self._members)
        for name, part in self._sheet_parts():
            unread.remove(part)  # Only a damaged file lacks a sheet, or lists one twice.
            with self._open(part) as stream:
                yield name, stream

    def sheet_in(self, member: str) -> str:
        """The name of the sheet that this member of the archive holds."""
        return next((name for name, part in self._sheet_parts() if self._members.get(part) == member), "")

    def _sheet_parts(self) -> Iterator[tuple[str, str]]:
        entries = self._root.iterfind("{*}sheets/{*}sheet")
        for entry in sorted(entries, key=lambda entry: entry.get("state", "visible") != "visible"):
            link = self._links.get(next((v for key, v in entry.items() if key.endswith("}id")), ""))
            if link and link.kind == "worksheet":
                yield entry.get("name", ""), link.part

    def text_of(self, holder: Element) -> str:
        """Plain text or its runs, without the reading aids that Japanese Excel adds."""
        tag = f"{self.space}t"
        if len(holder) == 1 and holder[0].tag == tag:
            return unescaped(holder[0].text or "")
        runs = holder.findall(f"{self.space}r")
        return "".join(unescaped(run.findtext(tag, "")) for run in (holder, *runs))

    def _says(self, tag: str, attribute: str) -> bool:
        return any(element.get(attribute) in _YES for element in self._root.iterfind(f"{{*}}{tag}"))

    def _open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._members[part])

    def _parsed(self, part: str) -> Element:
        with self._open(part) as stream:
            return ElementTree.parse(stream).getroot()

    def _links_of(self, part: str) -> dict[str, _Link]:
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: _Link(
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/").lower(),
            )
            for link in self._parsed(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _parts(self, kind: str) -> list[str]:
        """The one part of this kind, if the workbook has it."""
        return [
            link.part for link in self._links.values() if link.kind == kind and link.part in self._members
        ][:1]

    def _shared_texts(self, part: str) -> Iterator[str]:
        tag = f"{self.space}si"
        with self._open(part) as stream:
            for _, element in ElementTree.iterparse(stream):
                if element.tag == tag:
                    yield self.text_of(element)
                    element.clear()

    def _formats(self, part: str) -> Iterator[tuple[str, str]]:
        styles = self._parsed(part)
        own = {e.get("numFmtId"): e.get("formatCode") for e in styles.iterfind("{*}numFmts/{*}numFmt")}
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            format_id = style.get("numFmtId", "0")
            yield str(index), own.get(format_id) or built_in_format(int(format_id))


def unescaped(text: str) -> str:
    """`_x000D_` stands for a UTF-16 unit, so an emoji may come as two of them."""
    if "_x" not in text:
        return text
    units = re.sub("_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
