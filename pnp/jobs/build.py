"""Writes a game's print set."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pnp.diagnostics import NOWHERE, SILENT, Finding, InputError, Progress, has_errors
from pnp.export.folder import PARTIAL
from pnp.export.manifest import MANIFEST, InBox, read_manifest, write_manifest
from pnp.jobs.formats import DEFAULT_FORMATS, SHEET_FORMATS, formats_named, write_format
from pnp.jobs.formats.export import Export
from pnp.jobs.load import GameLike, as_game
from pnp.jobs.output_folder import write_set
from pnp.jobs.printout import printout_of
from pnp.jobs.reprint import Obsolete
from pnp.spec.model.papers import paper_title
from pnp.spec.model.shared_causes import gathered


@dataclass(frozen=True)
class Build:
    """What a build wrote. `obsolete` lists what to take out of the box after `changed_since`."""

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
    changed_rules_pages: int = 0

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
    within = PARTIAL if printout.is_partial else ""

    def write(folder: Path, draft: Path) -> None:
        export = Export(printout, printing, draft, folder / within, progress, drawn)
        for name in names:
            write_format(name, export)
        if printout.cutouts and not any(draft.iterdir()):
            message = f"no piece of {game.title} can be written as {' or '.join(names)}"
            raise InputError(*drawn, NOWHERE.error("nothing-to-export", message, "add `pdf` to the formats"))
        in_box = printout.in_box(None if printout.kept else _full_set_in(folder)) if within else None
        rulebook = in_box.rulebook if in_box else printout.rulebook_in_box()
        write_manifest(draft / MANIFEST, game, printout.options.paper, pages, rulebook, in_box)

    folder, files, about_folder = write_set(game, Path(output), write, printout.is_partial, progress)
    known = (_forced(finding) for finding in printout.findings)
    return Build(
        game.name,
        game.title,
        folder / within,
        tuple(files),
        tuple(names),
        paper_title(printout.options.paper),
        str(printout.options.backs),
        len(pages),
        len(printout.cutouts),
        tuple(printout.obsolete),
        (*known, *gathered(drawn), *about_folder),
        len(printout.wanted_rules or ()),
    )


def _full_set_in(folder: Path) -> InBox | None:
    try:
        return read_manifest(folder / MANIFEST).in_box
    except InputError:  # There is none, or it is damaged, and nobody asked for it.
        return None


def _forced(finding: Finding) -> Finding:
    """Turns an error into a warning: a failed proof that gets this far was overruled."""
    return replace(finding, severity="warning") if finding.severity == "error" else finding
