"""What a build hands to each of its formats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pnp.diagnostics import Finding, Progress
from pnp.draw.drawing import Drawing
from pnp.jobs.printout import Printout
from pnp.sheets.page import Page
from pnp.spec.game import Game


@dataclass(frozen=True)
class Export:
    """One build in progress. `folder` starts empty, and becomes `destination` when all is done.

    A format takes `printout.cutouts` for pieces, or `pages` for sheets, and adds its `findings`.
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

    def watched(self, pages: Sequence[Page]) -> list[Page]:
        """Pages whose findings are kept as they are drawn."""
        return [replace(page, draw=partial(self._drawn, page)) for page in pages]

    def subfolder(self, name: str) -> Path:
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def _drawn(self, page: Page) -> Drawing:
        drawing = page.draw()
        self.findings.update(dict.fromkeys(drawing.findings))
        return drawing


def folder_name(game: Game) -> str:
    """A name such as `..` must not lead out of the output folder."""
    return game.name.rstrip(". ") or "game"
