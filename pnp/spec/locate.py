"""Finds the file that a GAME argument means."""

from pathlib import Path

from pnp.diagnostics import NOWHERE, InputError, Place, suggest
from pnp.files import bundled

_SPEC_NAMES = ("game.yaml", "game.yml")
LOCAL_SPECS = Path("specs")


def _spec_in(folder: Path) -> Path | None:
    return next((folder / name for name in _SPEC_NAMES if (folder / name).is_file()), None)


def games_in(folder: Path) -> dict[str, Path]:
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return {entry.name: spec for entry in entries if (spec := _spec_in(entry))}


def every_game() -> list[Path]:
    """The games in ./specs, or the bundled ones where there is no such folder."""
    games = games_in(LOCAL_SPECS if LOCAL_SPECS.is_dir() else bundled("specs"))
    if not games:
        hint = "give each game a folder there with a game.yaml, or name the game to build"
        raise InputError(Place(str(LOCAL_SPECS)).error("game-not-found", "this folder holds no games", hint))
    return list(games.values())


def locate(game: str | Path) -> Path:
    path = Path(game)
    if path.is_file():
        return path
    if spec := _spec_in(path):
        return spec
    named = games_in(bundled("specs")) | games_in(LOCAL_SPECS)
    if spec := named.get(str(game)):
        return spec
    if path.is_dir():
        hint = "name the spec or the spreadsheet itself, or start a game with `pnp new`"
        raise InputError(Place(str(path)).error("game-not-found", "this folder has no game.yaml", hint))
    nearby = [str(entry) for entry in sorted(path.parent.glob("*"))] if path.parent.is_dir() else []
    likely = suggest(str(game), [*named, *nearby])
    hint = (
        likely
        if likely.endswith("?")
        else f"give the path of a spec or a spreadsheet, or {suggest('', named)}"
    )
    raise InputError(NOWHERE.error("game-not-found", f"there is no game or file `{game}`", hint))
