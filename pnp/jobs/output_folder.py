"""Chooses a game's folder under `output`, so that it never takes the place of another game's set."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, Place, Progress
from pnp.export.file_names import FileNames
from pnp.export.folder import PARTIAL, FolderTaken, Source, recorded_source, replace_output, source_of
from pnp.export.manifest import MANIFEST, read_manifest
from pnp.jobs.reprint import lists_other_pieces
from pnp.spec.model.game import Game
from pnp.spec.reading.reader import BARE_DECK
from pnp.spec.reading.text_files import shown


class Written(NamedTuple):
    """The files that a build put in place.

    `folder` is the game's, even where the files are in its `partial`.
    """

    folder: Path
    files: list[Path]
    findings: list[Finding]


def folder_name(game: Game) -> str:
    """The game's name, made safe: one such as `..` must not lead out of the output folder."""
    return game.name.rstrip(". ") or "game"


def write_set(
    game: Game, output: Path, write: Callable[[Path, Path], None], is_partial: bool, progress: Progress
) -> Written:
    """Calls `write` with the game's folder, and an empty draft to fill.

    That is `output`/<game>, or where another source has taken it, <game>-<file> or <game>-<sheet>.
    A game keeps the folder that it was given.
    """
    chosen = (
        game.document.changes.get(("components", BARE_DECK, "sheet")) if game.document.is_bare_table else ""
    )
    source = Source(game.file, str(chosen or "").casefold())
    name = folder_name(game)
    stem = FileNames().new(source.sheet) if source.sheet else game.file.stem.rstrip(". ")
    folders = [output / name, *([output / f"{name}-{stem}"] if stem not in ("", name) else [])]
    folders.sort(key=lambda folder: not source.is_same_as(source_of(folder)))
    place, others = Place(shown(game.file)), []
    for folder in folders:
        replaced = source_of(folder / PARTIAL if is_partial else folder)
        unrecorded = None if is_partial else _other_game_in(folder, game)
        try:
            files = replace_output(
                folder, partial(write, folder), source=source, partial=is_partial, progress=progress
            )
        except FolderTaken as taken:
            others.append(f"{folder} holds the set of {_named(taken.source)}")
            continue
        findings = []
        if others:
            message = f"{others[0]}, so this one is in {folder}"
            findings.append(place.warning("same-name", message, "choose another folder with -o, if you like"))
        if replaced and not os.path.lexists(replaced.file):
            message = f"this took the place of the set of {_named(replaced)}, which has been moved or deleted"
            findings.append(place.finding("note", "same-name", message, ""))
        if unrecorded:
            message = f"this took the place of {unrecorded} in {folder}"
            hint = "if that was another game, build it again: the two are kept apart from now on"
            findings.append(place.warning("same-name", message, hint))
        return Written(folder, files, findings)
    hint = "choose another folder with -o, rename one of the games, or delete that set"
    raise InputError(place.error("same-name", f"{others[0]}, which this game would replace", hint))


def _other_game_in(folder: Path, game: Game) -> str | None:
    """Names a set that records no source, as the first release's do, if it looks like another game's.

    It may be this game's under an old title, so it is replaced all the same.
    """
    if recorded_source(folder):
        return None
    try:
        manifest = read_manifest(folder / MANIFEST)
    except InputError:
        return None
    title = _title_of(folder / f"{folder_name(game)}.pdf")
    if title and title.split() != game.title.split():
        return f"the set of `{title}`"
    return "a set of other pieces" if lists_other_pieces(manifest, game) else None


def _title_of(pdf: Path) -> str:
    import pypdfium2

    with suppress(OSError, pypdfium2.PdfiumError), pypdfium2.PdfDocument(pdf) as document:
        return str(document.get_metadata_value("Title"))
    return ""


def _named(source: Source) -> str:
    return shown(source.file) + (f" (sheet `{source.sheet}`)" if source.sheet else "")
