"""Writes Pages as one PDF, a page at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, BinaryIO, Literal, NamedTuple

from pnp.diagnostics import SILENT, Progress
from pnp.draw.geometry import Box, Transform
from pnp.draw.number_text import matrix, numbers
from pnp.export.pdf.content import Content, Encoder, Resource
from pnp.export.pdf.images import image_object
from pnp.export.pdf.objects import PdfStream, array, dictionary, stream, text_string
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
    compressed: bool = True,
    progress: Progress = SILENT,
) -> None:
    """Draws and writes the pages. With `bleed_mm`, each is one piece and gets trim and bleed boxes."""
    pdf = PdfStream(file)
    assembler, references = _Assembler(pdf, compressed=compressed), []
    for done, page in enumerate(pages, 1):
        references.append(assembler.page(page, bleed_mm))
        progress.advance("PDF pages", done, len(pages))
    bookmarks = [
        _Bookmark(page.bookmark, to) for page, to in zip(pages, references, strict=True) if page.bookmark
    ]
    catalogue = dictionary(
        Type="/Catalog",
        Pages=assembler.finish(references),
        PageMode="/UseNone",
        Outlines=_outline(pdf, bookmarks) if bookmarks else None,
        ViewerPreferences=dictionary(PrintScaling="/None", Duplex=_DUPLEX_NAMES[duplex]),
    )
    pdf.finish(catalogue, dictionary(Title=text_string(title), Creator="(pnp)", Producer="(ReportLab)"))


class _Assembler:
    """Writes pages and forms as they come. Fonts and pictures come last, when all their uses are known."""

    def __init__(self, pdf: PdfStream, *, compressed: bool) -> None:
        self._stream = stream if compressed else partial(stream, Filter=None)
        self._pdf, self._encoder, self._page_tree = pdf, Encoder(), pdf.reserve()
        self._references: dict[Resource, Any] = defaultdict(pdf.reserve)

    def finish(self, pages: Sequence[Any]) -> Any:
        """Writes what the pages refer to, and returns the reference to their tree."""
        pdf, encoder = self._pdf, self._encoder
        for resource, font in encoder.fonts.values():
            pdf.write(font.pdf_object(pdf), self._references[resource])
        for resource, image in encoder.images.items():
            pdf.write(image_object(image), self._references[resource])
        for resource, (fill, stroke) in encoder.opacities.items():
            pdf.write(dictionary(ca=fill, CA=stroke), self._references[resource])
        return pdf.write(dictionary(Type="/Pages", Count=len(pages), Kids=array(*pages)), self._page_tree)

    def page(self, page: Page, bleed_mm: float | None) -> Any:
        to_points = Transform(1 / MM_PER_PT, 0, 0, -1 / MM_PER_PT, 0, page.height_mm / MM_PER_PT)
        operators, resources = self._flattened(self._encoder.page(page.draw()))
        operators = f"{matrix(to_points)} cm\n".encode() + operators
        contents = self._stream(operators)
        self._pdf.sign(contents.content)
        paper = Box(0, 0, page.width_mm, page.height_mm)
        boxes = {"MediaBox": paper} | (
            {} if bleed_mm is None else {"BleedBox": paper, "TrimBox": paper.inset(bleed_mm)}
        )
        entries = dictionary(
            Type="/Page",
            Parent=self._page_tree,
            Contents=contents,
            Resources=resources,
            **{name: _rectangle(to_points.box(box)) for name, box in boxes.items()},
        )
        return self._pdf.write(entries)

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
            elif not part.is_form:
                yield from self._operators(part, resources)
            else:
                resources.add(self._form(part))
                yield f"/{part.name} Do "
        content.parts = []

    def _form(self, content: Content) -> Resource:
        resource = Resource("XObject", content.name)
        if resource not in self._references:
            operators, resources = self._flattened(content)
            form = self._stream(
                operators, Type="/XObject", Subtype="/Form", BBox=_UNCLIPPED, Resources=resources
            )
            self._references[resource] = self._pdf.write(form)
        return resource


def _rectangle(box: Box) -> str:
    sides = (box.x_mm, box.y_mm, box.right_mm, box.bottom_mm)
    return f"[{numbers([max(0, side) for side in sides])}]"


class _Bookmark(NamedTuple):
    title: str
    page: Any


def _outline(pdf: PdfStream, bookmarks: list[_Bookmark]) -> Any:
    root, items = pdf.reserve(), [pdf.reserve() for _ in bookmarks]
    neighbours = [None, *items, None]
    for index, (title, page) in enumerate(bookmarks):
        links = {"Parent": root, "Prev": neighbours[index], "Next": neighbours[index + 2]}
        pdf.write(dictionary(Title=text_string(title), Dest=array(page, "/Fit"), **links), items[index])
    return pdf.write(dictionary(Type="/Outlines", Count=len(items), First=items[0], Last=items[-1]), root)
