"""A saved or finished game, to step through with everything face up."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import InputError, Place
from pnp.jobs.records import resumed
from pnp.play.record import Record, read_record
from pnp.spec.model.game import Game
from pnp.studio.design.preview import previewed
from pnp.studio.findings_json import Json
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.pictures.store import PictureStore
from pnp.studio.play.position_json import position_json
from pnp.studio.project.file_watcher import PICTURE_SUFFIXES, texts_in


def uploaded_record(name: str, text: str) -> Record:
    """`name` is only for messages."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "record.json"
        path.write_bytes(text.encode(errors="replace"))  # As text, Windows would double each CR.
        try:
            return read_record(path, "choose a file that Save the replay made, at the end of a game")
        except InputError as error:
            raise InputError(*(replace(finding, file=name) for finding in error.findings)) from None


def _refuse_new_files(game: Game, record: Record, place: Place) -> None:
    """A record carries its own components, and may come from a stranger. It must not show other files."""
    for text in sorted(set(texts_in(record.components)) - set(texts_in(game.document.data))):
        if re.search(r"[/\\]", text) or text.strip(' "').lower().endswith(PICTURE_SUFFIXES):
            message = f"this replay names `{text[:80]}`, which may be a file and is not part of this game"
            raise InputError(place.error("bad-record", message, "open it in the game that it was saved from"))


class ReplayViewer:
    """Steps through a record. `step` counts the actions that have been shown."""

    def __init__(self, game: Game, record: Record, name: str, store: PictureStore) -> None:
        _refuse_new_files(game, record, Place(name))
        game, self.session = resumed(game, record, Place(name))
        self.record, self.step = record, 0
        self.pictures = GamePictures(previewed(game, {}), store)
        self._told = [self.session.events(step, None) for step in range(len(self.session.steps))]

    def go_to(self, step: int) -> None:
        self.step = min(max(step, 0), len(self._told))

    def to_json(self) -> Json:
        session, step = self.session, self.step
        is_last = step == len(self._told)
        view = session.state_at(step).view(None)
        opening, ending = session.opening(), session.ending() if is_last else ()
        story = [*opening, *(event for events in self._told[:step] for event in events), *ending]
        latest = self._told[step - 1] if step else opening[-1:]
        return position_json(self.pictures, view, story, latest) | {
            "kind": "replay",
            "players": self.record.players[:1] if self.record.solo else self.record.players,
            "step": step,
            "steps": len(self._told),
            "action": self.record.actions[step - 1] if step else "",
            "caption": self._caption(),
            "choices": [],
        }

    def _caption(self) -> str:
        if not self.step:
            return "The set-up"
        game, (before, action) = self.pictures.game, self.session.steps[self.step - 1]
        return f"{game.side_title(game.seats[before.seat])}: {before.describe(action).label}"
