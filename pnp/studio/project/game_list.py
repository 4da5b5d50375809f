"""The games that the studio offers, and the house style that it is dressed in."""

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pnp.diagnostics import InputError, PnpError
from pnp.draw.art import palette
from pnp.export.svg import svg_of
from pnp.files import bundled
from pnp.games.family import art_of
from pnp.jobs.load import load
from pnp.spec.model.values import Colour, Size
from pnp.spec.reading.locate import every_game, locate
from pnp.spec.reading.text_files import shown
from pnp.studio.findings_json import Json
from pnp.studio.pictures.store import DRAWING, PictureStore
from pnp.studio.project.open_game import OpenGame
from pnp.studio.tasks.launcher import Launcher

_BANNER_SIZE = Size(180, 78)


def colours() -> dict[str, str]:
    return {name.lower(): colour.hex for name, colour in vars(palette).items() if isinstance(colour, Colour)}


def fonts() -> dict[str, Path]:
    return {file.name: file for file in bundled("fonts").glob("*.ttf")}


class GameList:
    """One game, or else those that `pnp build` would build. Each is opened when it is first asked for."""

    def __init__(self, game: str | Path | None, loading: Mapping[str, Any]) -> None:
        self.files = [file.absolute() for file in (every_game() if game is None else [locate(game)])]
        self._loading = loading
        self._launcher, self._lock = Launcher(), threading.Lock()
        self._open_games: dict[int, OpenGame] = {}
        for file in self.files if any(value not in (None, {}) for value in loading.values()) else ():
            self._refuse_bad_options(file)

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
        cover = {"file": shown(file), "title": file.parent.name, "subtitle": "", "banner": None}
        try:
            game = load(file, **{**self._loading, "counts": None})
            with DRAWING:
                banner = art_of(game).banner(_BANNER_SIZE)
                svg = banner and svg_of(banner)
        except PnpError:
            return cover | {"subtitle": "Its spec has a mistake. Open it to see where."}
        return cover | {"title": game.title, "subtitle": game.subtitle, "banner": svg}

    def close(self) -> None:
        for open_game in self._open_games.values():
            open_game.close()
        self._launcher.close()
