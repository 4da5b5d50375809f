"""What a build hands to each of its formats."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pnp.diagnostics import NOWHERE, Finding, Progress
from pnp.draw.drawing import Drawing
from pnp.draw.piece import Piece
from pnp.jobs.printout import Printout
from pnp.sheets.cutout import cutout_of
from pnp.sheets.page import Page


@dataclass(frozen=True)
class Export:
    """One build in progress. `folder` starts empty, and becomes `destination` when all is done.

    A format takes `pieces` or `pages`, and adds its `findings`.
    `given` holds the print options as typed.
    """

    printout: Printout
    given: Mapping[str, Any]
    folder: Path
    destination: Path
    progress: Progress
    findings: dict[Finding, None]

    @property
    def pages(self) -> list[Page]:
        return self.watched(self.printout.pages)

    @property
    def pieces(self) -> list[Piece]:
        return [cutout.piece for cutout in self.printout.cutouts]

    def watched(self, pages: Sequence[Page]) -> list[Page]:
        """Pages whose findings are kept as they are drawn."""
        return [replace(page, draw=partial(self._drawn, page)) for page in pages]

    def keep_with_faces(self, findings: Iterable[Finding]) -> None:
        """For a format of images: its own findings, and the faults in the faces, which no page has drawn."""
        kept = list(findings)
        for piece in self.pieces:
            front = cutout_of(0, piece, with_back=True)
            kept += [*front.findings(), *(front.behind.findings() if front.behind else ())]
        if (ink := self.printout.options.ink) != "full":
            message = f"the images for print services and Tabletop Simulator are in {ink} ink too"
            kept.append(NOWHERE.warning("ink-saved", message, "add `--ink full` for their full colour"))
        self.findings.update(dict.fromkeys(kept))

    def subfolder(self, name: str) -> Path:
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def _drawn(self, page: Page) -> Drawing:
        drawing = page.draw()
        self.findings.update(dict.fromkeys(drawing.findings))
        return drawing
