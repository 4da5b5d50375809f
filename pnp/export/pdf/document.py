"""Writes Pages as one PDF."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO, Literal, NamedTuple

from reportlab.pdfbase import pdfdoc

from pnp.diagnostics import SILENT, Progress
from pnp.draw.geometry import Box, Transform
from pnp.draw.number_text import matrix, numbers
from pnp.export.pdf.content import Content, Encoder, Resource
from pnp.export.pdf.images import image_object
from pnp.export.pdf.objects import Document, array, dictionary, stream, text_string
from pnp.sheets.page import Page
from pnp.spec.model.printing import Flip
from pnp.spec.model.values import MAX_LENGTH_MM, MM_PER_PT

Duplex = Flip | Literal["one-sided"]
_DUPLEX_NAMES = {
    None: None,
    "one-sided": "/Simplex",
    "long-edge": "/DuplexFlipLongEdge",
    "short-edge": "/DuplexFlipShortEdge",
}
_UNCLIPPED = f"[{numbers([-MAX_LENGTH_MM] * 2 + [2 * MAX_LENGTH_MM] * 2)}]"


def write_pdf(
    pages: Sequence[Page],
    file: BinaryIO,
    *,
    title: str = "",
    duplex: Duplex | None = None,
    bleed_mm: float | None = None,
    progress: Progress = SILENT,
) -> None:
    """With `bleed_mm`, each page is one piece and that much bleed, and is given trim and bleed boxes."""
    encoder = Encoder()
    contents = []
    for done, page in enumerate(pages, 1):
        contents.append(encoder.content(page.draw()))
        progress.advance("PDF pages", done, len(pages))
    document: Document = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))
    assembler = _Assembler(document, encoder)
    contents.reverse()  # Each is let go as soon as it has been compressed.
    references = [assembler.page(page, contents.pop(), bleed_mm) for page in pages]
    bookmarks = [
        _Bookmark(page.bookmark, to) for page, to in zip(pages, references, strict=True) if page.bookmark
    ]
    document.Pages.pages = references
    document.Catalog.Outlines = _outline(document, bookmarks) if bookmarks else None
    document.Catalog.ViewerPreferences = dictionary(PrintScaling="/None", Duplex=_DUPLEX_NAMES[duplex])
    document.info = dictionary(Title=text_string(title), Creator="(pnp)", Producer="(ReportLab)")
    file.write(document.format())


class _Assembler:
    def __init__(self, document: Document, encoder: Encoder) -> None:
        self._document = document
        objects = {resource: font.pdf_object(document) for resource, font in encoder.fonts.items()}
        objects |= {resource: image_object(image) for resource, image in encoder.images.items()}
        objects |= {
            resource: dictionary(ca=fill, CA=stroke) for resource, (fill, stroke) in encoder.opacities.items()
        }
        self._references = {resource: document.Reference(made) for resource, made in objects.items()}

    def page(self, page: Page, content: Content, bleed_mm: float | None) -> Any:
        to_points = Transform(1 / MM_PER_PT, 0, 0, -1 / MM_PER_PT, 0, page.height_mm / MM_PER_PT)
        operators, resources = self._flattened(content)
        operators = f"{matrix(to_points)} cm\n".encode() + operators
        self._document.signature.update(operators)  # The file's identifier follows its content.
        paper = Box(0, 0, page.width_mm, page.height_mm)
        boxes = {"MediaBox": paper} | (
            {} if bleed_mm is None else {"BleedBox": paper, "TrimBox": paper.inset(bleed_mm)}
        )
        entries = dictionary(
            Type="/Page",
            Parent=self._document.Reference(self._document.Pages),
            Contents=stream(operators),
            Resources=resources,
            **{name: _rectangle(to_points.box(box)) for name, box in boxes.items()},
        )
        return self._document.Reference(entries)

    def _flattened(self, content: Content) -> tuple[bytes, Any]:
        resources: set[Resource] = set()
        operators = "".join(self._operators(content, resources)).encode()
        by_kind: dict[str, dict[str, Any]] = {}
        for resource in sorted(resources):
            by_kind.setdefault(resource.kind, {})[resource.name] = self._references[resource]
        return operators, dictionary(**{kind: dictionary(**named) for kind, named in by_kind.items()})

    def _operators(self, content: Content, resources: set[Resource]) -> Iterator[str]:
        resources.update(content.resources)
        for part in content.parts:
            if isinstance(part, str):
                yield part
            elif part.uses == 1:
                yield from self._operators(part, resources)
            else:
                resources.add(self._form(part))
                yield f"/{part.name} Do "
        content.parts = []

    def _form(self, content: Content) -> Resource:
        resource = Resource("XObject", content.name)
        if resource not in self._references:
            operators, resources = self._flattened(content)
            form = stream(operators, Type="/XObject", Subtype="/Form", BBox=_UNCLIPPED, Resources=resources)
            self._references[resource] = self._document.Reference(form)
        return resource


def _rectangle(box: Box) -> str:
    sides = (box.x_mm, box.y_mm, box.right_mm, box.bottom_mm)
    return f"[{numbers([max(0, side) for side in sides])}]"


class _Bookmark(NamedTuple):
    title: str
    page: Any


def _outline(document: Document, bookmarks: list[_Bookmark]) -> Any:
    root = dictionary(Type="/Outlines", Count=len(bookmarks))
    parent = document.Reference(root)
    items = [
        dictionary(Title=text_string(title), Parent=parent, Dest=array(page, "/Fit"))
        for title, page in bookmarks
    ]
    for earlier, later in itertools.pairwise(items):
        earlier["Next"], later["Prev"] = document.Reference(later), document.Reference(earlier)
    root["First"], root["Last"] = document.Reference(items[0]), document.Reference(items[-1])
    return parent
