"""What is on the Play view: nothing yet, a game, or a replay. Importing this loads the simulator."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pnp.jobs.matches import engine_of
from pnp.play.engine import Engine
from pnp.play.record import Record
from pnp.spec.maps.layout_terrain import laid_out
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.studio.findings_json import Json, refusal
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.pictures.store import PictureStore
from pnp.studio.play.live_game import LiveGame
from pnp.studio.play.lobby import lobby_json
from pnp.studio.play.replay_viewer import ReplayViewer, uploaded_record
from pnp.studio.play.rulebook_json import rulebook_json
from pnp.studio.project.change_feed import ChangeFeed
from pnp.studio.project.draft import what_is_played
from pnp.studio.project.seating import for_players


class PlayView:
    """Holds the open game or replay.

    `moment` grows with each change, so that a click on an out-of-date page plays nothing.
    """

    def __init__(self, store: PictureStore, feed: ChangeFeed) -> None:
        self._store, self._feed = store, feed
        self._lock = threading.Lock()
        self._open: LiveGame | ReplayViewer | None = None
        self._is_saved = False
        self._begun_with: Game | None = None
        self.moment = 0

    @contextmanager
    def one_request(self, game: Game) -> Iterator[None]:
        """Everything else is called inside this: one request at a time, with any compiling announced."""
        with self._lock, self._engine_of(game).explaining_waits(self._feed):
            try:
                yield
            finally:
                self._feed.say("")

    def _engine_of(self, game: Game) -> Engine:
        """That of the open game, which the Design view may have broken since."""
        return self._open.session.engine if self._open else engine_of(game)

    def start(self, pictures: GamePictures, players: Sequence[str], layout: Layout | None) -> None:
        game, set_up = laid_out(for_players(pictures.game, len(players)), layout)
        self._open = LiveGame(pictures.of_version(game), players, set_up)
        self._begun_with = pictures.game
        self._is_saved = False

    def leave(self) -> None:
        self._open = None

    @property
    def live_game(self) -> LiveGame:
        if not isinstance(self._open, LiveGame):
            raise refusal("no game is being played", "start one")
        return self._open

    def go_to(self, step: int) -> None:
        if not isinstance(self._open, ReplayViewer):
            raise refusal("no replay is open", "open one")
        self._open.go_to(step)

    def review_finished(self) -> None:
        self._open = ReplayViewer(self.live_game.pictures.game, self._record(), "", self._store)

    def review_file(self, game: Game, name: str, text: str) -> None:
        self._open = ReplayViewer(game, uploaded_record(name, text), name, self._store)
        self._is_saved = True

    def rulebook(self, latest: GamePictures) -> Json:
        """That of the version that the open game began with."""
        return rulebook_json(opened.pictures if (opened := self._open) else latest)

    def _record(self) -> Record:
        return self._open.record if isinstance(self._open, ReplayViewer) else self.live_game.reveal()

    def record_file(self) -> bytes:
        record, self._is_saved = self._record(), True
        return (json.dumps(record.to_json(), indent=1) + "\n").encode()

    def to_json(self, pictures: GamePictures) -> Json:
        """`pictures` are those of the version on the Design view, which a new game would use."""
        if self._open:
            begun_with = self._begun_with if isinstance(self._open, LiveGame) else None
            is_old = bool(begun_with and what_is_played(begun_with) != what_is_played(pictures.game))
            return self._open.to_json() | {
                "moment": self.moment,
                "is_old": is_old,
                "is_saved": self._is_saved,
            }
        return lobby_json(pictures) | {"moment": self.moment}
