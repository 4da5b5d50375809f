"""Writes a game's print set."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pnp.diagnostics import NOWHERE, SILENT, Finding, InputError, Progress, has_errors
from pnp.export.folder import PARTIAL, replace_output
from pnp.export.manifest import MANIFEST, write_manifest
from pnp.jobs.formats import DEFAULT_FORMATS, SHEET_FORMATS, formats_named, write_format
from pnp.jobs.formats.export import Export, folder_name
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.printout import printout_of
from pnp.jobs.selection import Obsolete
from pnp.spec.model.printing import paper_title
from pnp.spec.model.shared_causes import gathered


@dataclass(frozen=True)
class Build:
    """What a build wrote. `obsolete` lists the pieces to take out of the box after `changed_since`."""

    game: str
    title: str
    folder: Path
    files: tuple[Path, ...]
    formats: tuple[str, ...]
    paper: str
    backs: str
    pages: int
    pieces: int
    obsolete: tuple[Obsolete, ...]
    findings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        return not has_errors(self.findings)

    @property
    def has_sheets(self) -> bool:
        """Whether there are pages to print at home."""
        return self.pages > 0 and any(name in SHEET_FORMATS for name in self.formats)

    def to_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "game": self.game,
            "folder": str(self.folder),
            "files": [str(file) for file in self.files],
            "paper": self.paper,
            "backs": self.backs,
            "pages": self.pages,
            "pieces": self.pieces,
            "obsolete": [
                {"component": old.component, "name": old.name, "count": old.copies} for old in self.obsolete
            ],
            "findings": [finding.to_json() for finding in self.findings],
        }


def build(
    game: GameLike,
    *,
    players: int | None = None,
    output: str | Path = "output",
    formats: str | Iterable[str] = DEFAULT_FORMATS,
    only: str | Iterable[str] = (),
    changed_since: str | Path | None = None,
    force: bool = False,
    progress: Progress = SILENT,
    **printing: Any,
) -> Build:
    """Writes the pages and their manifest to `output`/<game>, or to its `partial` folder for a part.

    `printing` takes the other options of `pnp build` as typed: `paper="letter", bleed="3mm"`.
    A failed proof raises CheckError unless `force`. A fault in the drawing, such as text that overflows,
    is written so that it can be seen, and makes `ok` false.
    """
    game = as_game(game, players)
    names = formats_named(formats, printing)
    printout = printout_of(
        game,
        printing,
        only=[only] if isinstance(only, str) else list(only),
        since=None if changed_since is None else Path(changed_since),
        force=force,
    )
    if "png" in names:  # Before the other formats take their time.
        from pnp.export.png import checked_size_px

        checked_size_px(*printout.options.paper, printout.options.dpi)
    pages, drawn = printout.pages, dict[Finding, None]()
    folder = Path(output) / folder_name(game)
    destination = folder / PARTIAL if printout.is_partial else folder

    def write(draft: Path) -> None:
        export = Export(printout, printing, draft, destination, progress, drawn)
        for name in names:
            write_format(name, export)
        if printout.cutouts and not any(draft.iterdir()):
            message = f"no piece of {game.title} can be written as {' or '.join(names)}"
            raise InputError(*drawn, NOWHERE.error("nothing-to-export", message, "add `pdf` to the formats"))
        write_manifest(draft / MANIFEST, game.name, printout.options.paper, pages)

    files = replace_output(folder, write, partial=printout.is_partial, progress=progress)
    known = (_forced(finding) for finding in printout.findings)
    return Build(
        game.name,
        game.title,
        destination,
        tuple(files),
        tuple(names),
        paper_title(printout.options.paper),
        str(printout.options.backs),
        len(pages),
        len(printout.cutouts),
        tuple(printout.obsolete),
        (*known, *gathered(drawn)),
    )


def _forced(finding: Finding) -> Finding:
    """A failed proof that gets this far was overruled."""
    return replace(finding, severity="warning") if finding.severity == "error" else finding
