"""Finds the file that a GAME argument means."""

import re
from pathlib import Path

from pnp.diagnostics import NOWHERE, InputError, Place, suggest
from pnp.files import bundled
from pnp.spec.model.document import SPEC_SUFFIXES, TABLE_SUFFIXES
from pnp.spec.tables.picture_folder import picture_files

_SPEC_NAMES = [f"game{suffix}" for suffix in SPEC_SUFFIXES]
LOCAL_SPECS = Path("specs")


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(entry for entry in folder.iterdir() if entry.is_file())
    except (OSError, ValueError):
        return []


def spec_in(folder: Path) -> Path | None:
    """In any letter case, so that every system finds the same one."""
    by_name = {file.name.lower(): file for file in _files_in(folder)}
    return next((by_name[name] for name in _SPEC_NAMES if name in by_name), None)


def games_in(folder: Path) -> dict[str, Path]:
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return {entry.name: spec for entry in entries if (spec := spec_in(entry))}


def every_game() -> list[Path]:
    """The games in ./specs, or the bundled ones where there is no such folder."""
    games = games_in(LOCAL_SPECS if LOCAL_SPECS.is_dir() else bundled("specs"))
    if not games:
        hint = "give each game a folder there with a game.yaml, or name the game to build"
        raise InputError(Place(str(LOCAL_SPECS)).error("game-not-found", "this folder holds no games", hint))
    return list(games.values())


def locate(game: str | Path) -> Path:
    """The spec or table that GAME means, or the folder of pictures that it is."""
    path = Path(game)
    if re.match("https?://", str(game)) or path.suffix == ".gsheet":
        hint = "download the sheet as XLSX or CSV, and give that file"
        raise InputError(
            NOWHERE.error("game-not-found", f"`{game}` is online, and pnp never goes there", hint)
        )
    if path.is_file():
        return path
    if spec := spec_in(path):
        return spec
    named = games_in(bundled("examples")) | games_in(bundled("specs")) | games_in(LOCAL_SPECS)
    if spec := named.get(str(game)):
        return spec
    if path.is_dir():
        has_a_spec = any(file.name.lower().endswith(SPEC_SUFFIXES) for file in _files_in(path))
        if picture_files(path) and not has_a_spec:
            return path
        lack = "" if has_a_spec else ", and no PNG, JPEG, WebP or SVG pictures"
        usable = (f for f in _files_in(path) if f.name.lower().endswith((*SPEC_SUFFIXES, *TABLE_SUFFIXES)))
        example = next((f", such as `{file}`" for file in usable), "")
        hint = f"name the spec or the spreadsheet itself{example}, or start a game with `pnp new`"
        message, page_hint = (
            "this folder has no game.yaml" + lack,
            "choose a spreadsheet, or a folder of pictures",
        )
        raise InputError(Place(str(path)).error("game-not-found", message, hint, page_hint=page_hint))
    nearby = [str(entry) for entry in sorted(path.parent.glob("*"))] if path.parent.is_dir() else []
    likely = suggest(str(game), [*named, *nearby])
    hint = (
        likely
        if likely.endswith("?")
        else f"give the path of a spec or a spreadsheet, or {suggest('', named)}"
    )
    raise InputError(NOWHERE.error("game-not-found", f"there is no game or file `{game}`", hint))
