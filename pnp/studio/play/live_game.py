"""A game that people are playing. Every answer is built from what the person at the screen may know."""

import secrets
from collections.abc import Sequence

from pnp.diagnostics import does, listed
from pnp.jobs.matches import MAX_SEED, engine_of, match_of
from pnp.jobs.records import record_of
from pnp.play.bots.names import RANDOM
from pnp.play.record import Record
from pnp.play.session import Session
from pnp.play.views import Event, View
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene
from pnp.studio.findings_json import Json, refusal
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.play.position_json import choice_json, position_json, read_pick

PERSON = "person"


def new_seed() -> int:
    return secrets.randbelow(MAX_SEED)


def result_words(game: Game, session: Session) -> str:
    """How a finished game came out, as a heading."""
    assert session.outcome
    if session.engine.reasons[session.outcome.reason].is_fault:
        return "The rules went wrong"
    titles = [game.side_title(game.seats[seat]) for seat in session.outcome.winners]
    if session.match.solo and (solo := session.engine.solo):
        return does(titles[0], solo.succeed) if titles else solo.failure
    if not titles:
        return "A loss" if session.engine.seats == 1 else "A draw"
    return f"{listed(titles)} share the win" if titles[1:] else does(titles[0], "win")


class LiveGame:
    """One game in progress, and whose secrets the screen may show.

    `players` has a bot's name or PERSON for each seat. One person alone in a game for more plays it solo.
    `_viewer` is the seat of the person at the screen. It is None while people change places.
    """

    def __init__(self, pictures: GamePictures, players: Sequence[str], layout: Layout | None) -> None:
        engine = engine_of(pictures.game)
        is_solo = len(players) == 1 < engine.seats
        if PERSON not in players or not (is_solo or len(players) == engine.seats):
            raise refusal("a game needs a player in each seat, and a person among them", "take a seat")
        self.pictures = pictures
        self._players = (*players, *[engine.usual_bot] * (engine.seats - len(players)))
        bots = [RANDOM if player == PERSON else player for player in self._players]
        self.session = Session(
            match_of(pictures.game, bots=bots, seed=new_seed(), layout=layout, solo=is_solo)
        )
        self._shares_screen = players.count(PERSON) > 1
        self._viewer = None if self._shares_screen else players.index(PERSON)
        self._is_revealed = False
        self._events: list[tuple[Event, ...]] = []
        self._events_are_for: int | None = self._viewer
        self._set_up_empty_seats()

    def _set_up_empty_seats(self) -> None:
        """In a solo game the other side may still have a part of the board to lay out."""
        while self.session.match.solo and self._waits_for == "bot":
            self.session.play_bot()

    @property
    def _waits_for(self) -> str:
        if self.session.over:
            return "nobody"
        if self._players[self.session.seat] != PERSON:
            return "bot"
        return "move" if self._viewer == self.session.seat else "hand-over"

    def _require(self, awaited: str) -> None:
        if self._waits_for != awaited:
            raise refusal("that cannot be done just now", "the game has moved on")

    def play(self, words: str) -> None:
        self._require("move")
        action = next(
            (action for action, choice in self.session.choices().items() if choice.words == words), None
        )
        if action is None:
            raise refusal(f"`{words}` is not a legal move here", "choose one of those that are marked")
        self.session.play(action)
        self._set_up_empty_seats()
        self._cover_if_needed()

    def play_bot(self) -> None:
        """Up to the first action that the person can see, so that each can be shown in its turn."""
        self._require("bot")
        scene = self._view().scene
        while self._waits_for == "bot":
            self.session.play_bot()
            if self._told()[-1] or self._view().scene.pieces != scene.pieces:
                break

    def take_over(self) -> None:
        self._require("hand-over")
        self._viewer = self.session.seat

    def why_not(self, picks: Sequence[str], turn_deg: int) -> str:
        self._require("move")
        return self.session.why_not(tuple(map(read_pick, picks)), turn_deg)

    def hint(self) -> str:
        """Only the move. The bot guesses at what is hidden, as a player must."""
        self._require("move")
        return self.session.choices()[self.session.hint()].words

    def _last_own_step(self) -> int | None:
        steps = reversed(list(enumerate(self.session.steps)))
        own = (number for number, step in steps if self._players[step.before.seat] == PERSON)
        return None if self._is_revealed else next(own, None)

    def undo(self) -> None:
        """Back to before a person's last action, with any replies of the bot's."""
        if (kept := self._last_own_step()) is None:
            raise refusal("there is no move to take back", "start a new game")
        while len(self.session.steps) > kept:
            self.session.undo()
        del self._events[kept:]
        self._cover_if_needed()

    def _cover_if_needed(self) -> None:
        if self._shares_screen and (self.session.over or self.session.seat != self._viewer):
            self._viewer = None

    def reveal(self) -> Record:
        """A record holds every secret, so it is given only at the end, and no move can then be undone."""
        if not self.session.over:
            raise refusal("a replay shows what every player holds", "finish the game first")
        self._is_revealed = True
        return record_of(self.pictures.game, self.session, self._players)

    def _view(self) -> View:
        if self._viewer is not None:
            return self.session.view(self._viewer)
        first, *others = map(self.session.view, range(len(self._players)))
        pieces = (laid for laid in first.scene.pieces if all(laid in view.scene.pieces for view in others))
        areas = (area for area in first.areas if all(area in view.areas for view in others))
        return View(
            Scene(tuple(pieces)), () if self._waits_for == "hand-over" else tuple(areas), goal=first.goal
        )

    def _told(self) -> list[tuple[Event, ...]]:
        """The events of each step, for the viewer. With none, only those that every seat knows."""
        if self._events_are_for != self._viewer:
            self._events, self._events_are_for = [], self._viewer
        seats = range(len(self._players)) if self._viewer is None else [self._viewer]
        for step in range(len(self._events), len(self.session.steps)):
            own, *others = (self.session.events(step, seat) for seat in seats)
            self._events.append(tuple(event for event in own if all(event in known for known in others)))
        return self._events

    def to_json(self) -> Json:
        session, waits_for, told, view = self.session, self._waits_for, self._told(), self._view()
        opening, ending = session.opening(), session.ending()
        story = [*opening, *(event for events in told for event in events), *ending]
        latest = next((events for events in reversed(told) if events), opening[-1:])
        choices = session.choices().values() if waits_for == "move" else ()
        winners = session.outcome.winners if session.outcome else ()
        return position_json(self.pictures, view, story, latest) | {
            "kind": "game",
            "waits_for": waits_for,
            "players": self._players[:1] if session.match.solo else self._players,
            "viewer": self._viewer,
            "seat": None if session.over else session.seat,
            "winner": winners[0] if len(winners) == 1 else None,
            "winners": winners,
            "result": result_words(self.pictures.game, session) if session.over else "",
            "hint_bot": session.engine.panel[-1],
            "ending": " ".join(event.text for event in ending[:1]),
            "prompt": view.prompt if waits_for == "move" else "",
            "choices": [choice_json(self.pictures, choice) for choice in choices],
            "can_undo": self._last_own_step() is not None,
        }
