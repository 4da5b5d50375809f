"""What is on the Play view: nothing yet, a game, or a replay. Importing this loads the simulator."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pnp.jobs.matches import engine_of
from pnp.play.engine import Engine
from pnp.play.record import Record
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.studio.findings_json import Json, refusal
from pnp.studio.pictures.game_pictures import TableArt
from pnp.studio.pictures.store import Gallery
from pnp.studio.play.live_game import Sitting
from pnp.studio.play.replay import Review, uploaded_record
from pnp.studio.project.change_feed import Bulletin


class Playroom:
    """`moment` grows with each change, so that a click on an out-of-date page plays nothing."""

    def __init__(self, gallery: Gallery, bulletin: Bulletin) -> None:
        self._gallery, self._bulletin = gallery, bulletin
        self._lock = threading.Lock()
        self._open: Sitting | Review | None = None
        self.moment = 0

    @contextmanager
    def attended(self, game: Game) -> Iterator[None]:
        """Everything else is called inside this: one request at a time, with any compiling announced."""
        with self._lock, self._engine_of(game).explaining_waits(self._bulletin):
            try:
                yield
            finally:
                self._bulletin.say("")

    def _engine_of(self, game: Game) -> Engine:
        """That of the open game, which the Design view may have broken since."""
        return self._open.session.engine if self._open else engine_of(game)

    def start(self, art: TableArt, players: Sequence[str], layout: Layout | None) -> None:
        self._open = Sitting(art, players, layout)

    def leave(self) -> None:
        self._open = None

    @property
    def sitting(self) -> Sitting:
        if not isinstance(self._open, Sitting):
            raise refusal("no game is being played", "start one")
        return self._open

    def go_to(self, step: int) -> None:
        if not isinstance(self._open, Review):
            raise refusal("no replay is open", "open one")
        self._open.go_to(step)

    def review_finished(self) -> None:
        self._open = Review(self.sitting.art.game, self._record(), "", self._gallery)

    def review_file(self, game: Game, name: str, text: str) -> None:
        self._open = Review(game, uploaded_record(name, text), name, self._gallery)

    def _record(self) -> Record:
        return self._open.record if isinstance(self._open, Review) else self.sitting.reveal()

    def record_file(self) -> bytes:
        return (json.dumps(self._record().to_json(), indent=1) + "\n").encode()

    def to_json(self, art: TableArt) -> Json:
        """`art` is that of the version on the Design view, which a new game would use."""
        if self._open:
            is_old = (
                isinstance(self._open, Sitting)
                and self._open.art.game.document.data != art.game.document.data
            )
            return self._open.to_json() | {"moment": self.moment, "is_old": is_old}
        bots = {name: bot.habit for name, bot in engine_of(art.game).bots.items()}
        return {"kind": "lobby", "moment": self.moment, "sides": art.sides(), "bots": list(bots.items())}
