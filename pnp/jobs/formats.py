"""The values of `--format`. To add one, write a function that takes an Export, and list it in FORMATS."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pnp.diagnostics import Finding, InputError, Place, Progress, suggest
from pnp.draw.drawing import Drawing
from pnp.export.pdf.document import write_pdf
from pnp.jobs.printout import Printout
from pnp.sheets.booklet import BOOKLET_FLIP
from pnp.sheets.page import Page
from pnp.spec.game import Game
from pnp.spec.printing import Flip


@dataclass(frozen=True)
class Export:
    """One build in progress. `folder` starts empty, and becomes the game's output folder when all is done.

    A format takes `printout.cutouts` for pieces, or `pages` for sheets, and adds its `findings`.
    """

    printout: Printout
    folder: Path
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


Writer = Callable[[Export], None]


def folder_name(game: Game) -> str:
    """A name such as `..` must not lead out of the output folder."""
    return game.name.rstrip(". ") or "game"


def _pdf(export: Export) -> None:
    game, options, pages = export.printout.game, export.printout.options, export.pages

    def write(suffix: str, pages: Sequence[Page], flip: Flip | None) -> None:
        if pages:
            with (export.folder / f"{folder_name(game)}{suffix}.pdf").open("wb") as file:
                write_pdf(pages, file, title=game.title, duplex=flip, progress=export.progress)

    write("", pages, options.flip)
    write("-booklet", export.watched(export.printout.booklet), BOOKLET_FLIP)
    if options.separate_backs:
        write("-fronts", pages[::2], None)
        write("-backs", pages[1::2], None)


def _svg(export: Export) -> None:
    from pnp.export.svg import write_svgs

    write_svgs(export.pages, export.subfolder("svg"), progress=export.progress)


def _png(export: Export) -> None:
    from pnp.export.png import write_pngs

    dpi = export.printout.options.dpi
    write_pngs(export.pages, export.subfolder("png"), dpi=dpi, progress=export.progress)


FORMATS: dict[str, Writer] = {"pdf": _pdf, "svg": _svg, "png": _png}
DEFAULT_FORMATS = ("pdf", "svg")


def writers_for(formats: str | Iterable[str], given: Mapping[str, Any]) -> list[Writer]:
    """Each of `formats` may list several, with commas. `given` holds the print options."""
    typed = formats if isinstance(formats, str) else ",".join(formats)
    names = dict.fromkeys(typed.lower().replace(",", " ").split() or [typed])
    place = Place(excerpt=f"--format {typed}")
    faults = [
        place.error("unknown-format", f"`{name}` is not a format that pnp writes", suggest(name, FORMATS))
        for name in names
        if name not in FORMATS
    ]
    for key in ("booklet", "separate_backs") if "pdf" not in names and not faults else ():
        if given.get(key):
            message = f"--{key.replace('_', '-')} writes PDF files, and `pdf` is not among the formats"
            faults.append(place.error("options-conflict", message, f"write `--format pdf,{typed}`"))
    if faults:
        raise InputError(*faults)
    return [FORMATS[name] for name in names]
