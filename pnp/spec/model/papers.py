"""The sizes of paper, by name."""

from typing import Annotated

from pydantic import PlainValidator

from pnp.diagnostics import suggest
from pnp.spec.model.values import BadValue, Size, parse_size, typed_as

PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
    "legal": Size(215.9, 355.6),
    "tabloid": Size(279.4, 431.8),
}


def parse_paper(value: object) -> Size:
    """`a4`, `letter landscape` or `200 x 300mm`."""
    text = str(value).strip().lower()
    if not text[:1].isalpha():
        return parse_size(value)
    name = text.removesuffix("landscape").removesuffix("portrait").strip(" -")
    if name not in PAPERS:
        hint = suggest(name, PAPERS)
        hint += "" if hint.endswith("?") else ", or give a size such as `200x300mm`"
        raise BadValue(f"`{value}` is not a paper that pnp knows", hint)
    width_mm, height_mm = PAPERS[name]
    return Size(height_mm, width_mm) if text.endswith("landscape") else PAPERS[name]


def paper_title(paper: Size) -> str:
    for name, size in PAPERS.items():
        if all(abs(a - b) < 0.01 for a, b in zip(size, sorted(paper), strict=True)):
            return name.title() + (" landscape" if paper.width_mm > paper.height_mm else "")
    return f"{paper.width_mm:g} x {paper.height_mm:g} mm"


PaperValue = Annotated[Size, PlainValidator(parse_paper), typed_as("string", "array", example="letter")]
