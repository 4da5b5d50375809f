"""The games that the studio offers, and the house style that it is dressed in."""

import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from werkzeug.datastructures import FileStorage

from pnp.diagnostics import InputError, PnpError
from pnp.draw.art import palette
from pnp.export.svg import svg_of
from pnp.files import bundled
from pnp.games.family import art_of
from pnp.jobs.load import load
from pnp.spec.model.values import Colour, Size
from pnp.spec.reading.locate import LOCAL_SPECS, games_in, locate, spec_in
from pnp.spec.reading.text_files import shown
from pnp.studio.findings_json import Json, refusal
from pnp.studio.pictures.store import DRAWING, PictureStore
from pnp.studio.project.new_project import described_starting_points, start_project
from pnp.studio.project.open_game import OpenGame
from pnp.studio.tasks.launcher import Launcher

_BANNER_SIZE = Size(180, 78)
_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


def colours() -> dict[str, str]:
    return {name.lower(): colour.hex for name, colour in vars(palette).items() if isinstance(colour, Colour)}


def fonts() -> dict[str, Path]:
    return {file.name: file for file in bundled("fonts").glob("*.ttf")}


def _games_here() -> list[Path]:
    """The current folder's own game or else its spreadsheets, those in its folders, and the bundled ones."""
    here = Path.cwd()
    own = [spec] if (spec := spec_in(here)) else sorted(filter(_is_spreadsheet, here.iterdir()))
    inside = (
        spec for folder in (here, here / LOCAL_SPECS, bundled("specs")) for spec in games_in(folder).values()
    )
    return list(dict.fromkeys([*own, *inside]))


def _is_spreadsheet(file: Path) -> bool:
    return file.suffix.lower() in _SPREADSHEET_SUFFIXES and not file.name.startswith((".", "~$"))


def _is_bundled(file: Path) -> bool:
    return file.is_relative_to(bundled("specs")) and not file.is_relative_to(Path.cwd())


def _key(file: Path) -> str:
    return f"bundled:{file.parent.name}" if _is_bundled(file) else Path(shown(file)).as_posix()


class GameList:
    """The one game that was named, or else those in the current folder and the bundled ones.

    Each is opened when it is first asked for. A game keeps its number while the studio runs.
    """

    def __init__(self, game: str | Path | None, loading: Mapping[str, Any]) -> None:
        self.is_choosing = game is None
        self.files = _games_here() if game is None else [locate(game).absolute()]
        self._loading = loading
        self._launcher, self._lock = Launcher(), threading.Lock()
        self._open_games: dict[int, OpenGame] = {}
        for file in self.files if any(value not in (None, {}) for value in loading.values()) else ():
            self._refuse_bad_options(file)

    def to_json(self) -> Json:
        """A game's `key` comes from its path, so an address that holds it survives a restart."""
        with self._lock:
            present = _games_here() if self.is_choosing else self.files
            self.files += [file for file in present if file not in self.files]
            games = [
                {"number": self.files.index(file), "key": _key(file), "is_bundled": _is_bundled(file)}
                for file in present
            ]
        return {
            "count": len(self.files),
            "games": games,
            "is_choosing": self.is_choosing,
            "starting_points": described_starting_points() if self.is_choosing else [],
        }

    def start_project(self, name: str, source: str, uploads: Sequence[FileStorage]) -> Json:
        if not self.is_choosing:
            raise refusal("this studio was opened for one game", "start it again with no game named")
        return {"key": _key(start_project(name, source, uploads))}

    def _refuse_bad_options(self, file: Path) -> None:
        """A mistake in the file can be mended while the studio is open. One in an option cannot."""
        try:
            load(file)
        except InputError:
            return
        load(file, **self._loading)

    def open_game(self, number: int, image_url: str) -> OpenGame:
        with self._lock:
            if number not in self._open_games:
                self._open_games[number] = OpenGame(
                    self.files[number], self._loading, self._launcher, PictureStore(image_url)
                )
            return self._open_games[number]

    def cover(self, number: int) -> Json:
        file = self.files[number]
        cover = {
            "file": shown(file),
            "title": file.stem if _is_spreadsheet(file) else file.parent.name,
            "subtitle": "",
            "banner": None,
        }
        try:
            game = load(file, **{**self._loading, "counts": None})
            with DRAWING:
                banner = art_of(game).banner(_BANNER_SIZE)
                svg = banner and svg_of(banner)
        except PnpError:
            return cover | {"subtitle": "It has a mistake. Open it to see where."}
        return cover | {"title": game.title, "subtitle": game.subtitle, "banner": svg}

    def close(self) -> None:
        for open_game in self._open_games.values():
            open_game.close()
        self._launcher.close()
