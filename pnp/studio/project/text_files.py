"""The game's own text files, to read and save whole in the page. No other file can be named."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pnp.diagnostics import NOWHERE, Finding, InputError, Place
from pnp.files import write_atomically
from pnp.spec.model.document import SPEC_SUFFIXES
from pnp.spec.model.game import Game
from pnp.spec.reading.text_files import MAX_TEXT_BYTES, beside, decode, read_bytes, shown
from pnp.studio.findings_json import Json, refusal
from pnp.studio.project.file_watcher import texts_in

_SUFFIXES = (*SPEC_SUFFIXES, ".py", ".md", ".csv", ".tsv", ".json", ".txt")


def editable_files(file: Path, game: Game | None, mistakes: Iterable[Finding]) -> dict[str, Path]:
    """By the name that findings give each: the spec, its rules, rulebook and tables, if in its folder."""
    found = [file]
    if game:
        for name in texts_in([game.document.get(("rules",)), game.rulebook]):
            with suppress(InputError):
                found += [beside(game.folder, name, NOWHERE)] if name.lower().endswith(_SUFFIXES) else []
        found += game.document.sources
    found += (Path(mistake.file).absolute() for mistake in mistakes if mistake.file)
    folder = (file if file.is_dir() else file.parent).resolve()
    own = (path for path in found if path == file or path.resolve().is_relative_to(folder))
    return {shown(path): path for path in own if path.name.lower().endswith(_SUFFIXES) and path.is_file()}


def file_json(path: Path, encoding: str | None) -> Json:
    """`version` must come back with a save, to show which text it replaces."""
    content = read_bytes(path, MAX_TEXT_BYTES)
    text = decode(content, shown(path), encoding).text
    return {"text": text.replace("\r\n", "\n"), "version": _version(content)}


def save_file(path: Path, text: str, version: str, encoding: str | None) -> None:
    """Keeps the file's encoding and line ends, and never replaces an edit made elsewhere."""
    content = read_bytes(path, MAX_TEXT_BYTES)
    if _version(content) != version:
        message = "this file was edited elsewhere meanwhile, so it was left alone"
        hint = "copy what you typed, press Undo to see the new version, and type it in again"
        raise InputError(Place(shown(path)).error("edited-meanwhile", message, hint))
    old = decode(content, shown(path), encoding)
    try:
        new = old.mark + (text.replace("\n", "\r\n") if "\r\n" in old.text else text).encode(old.encoding)
    except UnicodeEncodeError as error:
        raise refusal(
            f"this file's encoding lacks {error.object[error.start]!r}", "leave that letter out"
        ) from None
    if len(new) > MAX_TEXT_BYTES:
        raise refusal("this text is too long to save from the page", "make it shorter")
    write_atomically(path, new)


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
