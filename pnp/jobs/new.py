"""Starts a project: from the starter, from a spreadsheet, or from another game."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.diagnostics import Finding, InputError, Place
from pnp.files import writing
from pnp.jobs.load import engines, load
from pnp.spec.editing.yaml_edits import with_yaml_value
from pnp.spec.model.document import is_table_name
from pnp.spec.model.game import FORMAT, Game, title_of
from pnp.spec.model.json_schema import SCHEMA_COMMENT, SCHEMA_FILE, schema_text
from pnp.spec.model.templates import is_picture, split_element
from pnp.spec.reading.assets import AssetFinder, BadAsset
from pnp.spec.reading.reader import BARE_DECK
from pnp.spec.reading.text_files import decode

_STARTER = Path(__file__).parents[1] / "starter"
_SPEC = Path("game.yaml")
_DECK_SPEC = """\
format: {format}
title: {title}

components:
  {deck}:
    type: cards
    size: poker                 # or bridge, tarot, mini-american, 70 x 100mm, ...
    table: {table}
{sheet}    template: card

templates:
  card:
    extends: standard           # remove this line to start from a blank card
    layers: []                  # your own text, pictures, shapes and icons go here
"""
_PICTURES_SPEC = """\
format: {format}
title: {title}

components:
  {deck}:
    type: cards
    size: {size}
    folder: {home}
"""


@dataclass(frozen=True)
class Project:
    """What `pnp new` wrote."""

    folder: Path
    files: tuple[Path, ...]
    findings: tuple[Finding, ...]
    has_rules: bool


def new(
    folder: Path, source: str | Path | None = None, sheet: str | None = None, encoding: str | None = None
) -> Project:
    """Never overwrites, and leaves nothing behind when it fails. `folder` may be a spreadsheet instead."""
    if source is None and folder.is_file() and is_table_name(folder):
        source, folder = folder, Path(folder.stem)
    values = {f"components.{BARE_DECK}.sheet": sheet} if sheet else None
    game = load(source or _STARTER, values=values, encoding=encoding)
    title = title_of(folder.resolve().name)
    findings = list(game.notes) if source else []
    home = Path()
    if game.document.is_of_pictures:
        is_in_place = game.folder.resolve() == folder.resolve()
        home, originals = Path("." if is_in_place else "pictures"), list(_pictures(game, findings))
        size = game.document.get(("components", BARE_DECK, "size")) or "poker"
        spec = _PICTURES_SPEC.format(
            format=FORMAT, title=_quoted(title), deck=BARE_DECK, size=size, home=home
        )
    elif game.document.is_bare_table:
        spec = _deck_spec(game, title, sheet)
        hint = f"to use another, change `sheet` in {folder / _SPEC}"
        findings = [replace(note, hint=hint) if note.code == "sheets-left-out" else note for note in findings]
        originals = [game.file, *_pictures(game, findings)]
    else:
        spec = decode(game.document.sources[game.file], str(game.file), game.document.encoding).text
        spec = spec if source else with_yaml_value(spec, ("title",), title) or spec
        originals = [path for path in _project_files(game.folder, folder) if path != game.file]
    if not spec.startswith(SCHEMA_COMMENT):
        spec = SCHEMA_COMMENT + ("\r\n" if "\r\n" in spec else "\n") + spec
    files: dict[Path, Path | bytes] = {
        name: original
        for original in originals
        if (folder / (name := home / original.relative_to(game.folder))).resolve() != original.resolve()
    }
    files |= {Path(SCHEMA_FILE): schema_text(engines()).encode(), _SPEC: spec.encode()}
    _create(folder, files)
    return Project(folder, tuple(sorted(files)), tuple(findings), game.rules is not None)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _deck_spec(game: Game, title: str, sheet: str | None) -> str:
    sheet = sheet or game.document.tables[BARE_DECK][1].grid.sheet
    how_read = f"    sheet: {_quoted(sheet)}\n" if sheet else ""
    how_read += f"    encoding: {game.document.encoding}\n" if game.document.encoding else ""
    return _DECK_SPEC.format(
        format=FORMAT, title=_quoted(title), deck=BARE_DECK, table=_quoted(game.file.name), sheet=how_read
    )


def _pictures(game: Game, findings: list[Finding]) -> Iterator[Path]:
    finder = AssetFinder(game.folder)
    named = {
        typed.replace("\\{", "{"): game.item_place(deck, key)
        for deck in game.components
        for key, item in game.items(deck).items()
        for field, typed in item.fields.items()
        if typed and (field == "image" or (field.lower() == "back" and is_picture(typed)))
    }
    for typed, place in named.items():
        try:
            path = finder.find(split_element(typed)[0]).path
        except BadAsset as fault:
            findings.append(place.warning(fault.code, fault.cause, fault.hint))
            continue
        if ".." in path.parts[len(game.folder.parts) :]:
            message = f"`{typed}` lies outside the spreadsheet's folder, so it was not copied"
            findings.append(place.warning("picture-left-out", message, "copy it in, and correct its path"))
        elif path.is_relative_to(game.folder):
            yield path


def _project_files(source: Path, destination: Path) -> Iterator[Path]:
    for path in sorted(source.iterdir()):
        is_made = path.name in ("output", "__pycache__")  # pip compiles an installed example's rules file.
        if path.name.startswith(".") or is_made or path.resolve() == destination.resolve():
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _project_files(path, destination)


def _create(folder: Path, files: dict[Path, Path | bytes]) -> None:
    if taken := [folder / name for name in files if (folder / name).exists()]:
        hint = "choose a new folder; nothing was changed"
        raise InputError(
            *(Place(str(path)).error("already-exists", "this is already there", hint) for path in taken)
        )
    with contextlib.ExitStack() as undo:
        for name, content in files.items():
            path = folder / name
            with writing(path):
                for parent in reversed(path.parents):
                    if not parent.exists():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with path.open("xb") as stream:
                    undo.callback(path.unlink)
                    stream.write(content if isinstance(content, bytes) else content.read_bytes())
        undo.pop_all()
