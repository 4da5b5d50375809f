"""The files that a saved object links to. Each is cached for good, so their names follow their content."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pnp.draw.drawing import Drawing
from pnp.draw.pictures.image import digest_of
from pnp.export.images import PX_PER_MM, ImageFile

MAX_PX = 4096


class Assets:
    """`address` is where the files will be found, up to their names."""

    def __init__(self, address: str) -> None:
        self._address = address
        self.images: dict[str, ImageFile] = {}
        self.documents: dict[str, bytes] = {}

    def image(self, label: str, cells: Sequence[Drawing], columns: int = 1, rows: int = 1) -> str:
        """As sharp as print, where that keeps it within the size that every computer can show."""
        px_per_mm = min(PX_PER_MM, sharpest_px_per_mm(cells[0], columns, rows))
        width_px, height_px = (
            max(1, min(round(mm * px_per_mm), MAX_PX // count))
            for mm, count in ((cells[0].width_mm, columns), (cells[0].height_mm, rows))
        )
        name = _name(label, " ".join(cell.digest for cell in cells).encode(), "png")
        lazy = [partial(_itself, cell) for cell in cells]
        self.images[name] = ImageFile(name, lazy, (width_px, height_px), columns, rows)
        return self._address + name

    def pdf(self, label: str, content: bytes) -> str:
        name = _name(label, content, "pdf")
        self.documents[name] = content
        return self._address + name


def sharpest_px_per_mm(cell: Drawing, columns: int, rows: int) -> float:
    return MAX_PX / max(columns * cell.width_mm, rows * cell.height_mm)


def local_address(folder: Path) -> str:
    """Real saves keep spaces and backslashes as they are, so nothing is escaped."""
    return "file:///" + str(folder.resolve() / "_").removesuffix("_").removeprefix("/")


def _name(label: str, content: bytes, suffix: str) -> str:
    """Plain letters, which need no escaping in an address."""
    words = re.findall("[a-z0-9]+", label.lower()[:30])
    return f"{'-'.join([*words, digest_of(content)[:12]])}.{suffix}"


def _itself(drawing: Drawing) -> Drawing:
    return drawing
