"""One game, an action at a time: for replays and for people to play."""

from collections.abc import Iterator
from typing import NamedTuple

from pnp.play.engine import GameState
from pnp.play.match import Match
from pnp.play.results import Outcome
from pnp.play.views import Choice, Event, Pick, View


class Step(NamedTuple):
    """One action of a game, with the state that it was taken in."""

    before: GameState
    action: int


class Session:
    """Game `number` of a match. Left to its bots, it goes just as it did in the run.

    The dice depend on the actions alone, so undoing an action and repeating it rolls the same.
    Where a method takes a `seat`, it gives only what that seat may know; None sees everything.
    """

    def __init__(self, match: Match, number: int = 1) -> None:
        self.match, self.number, self.engine = match, number, match.engine
        self.bots = match.seated(number)
        self.steps: list[Step] = []
        self.state = self.engine.start(match, number)

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def seat(self) -> int:
        return self.state.seat

    def legal_actions(self) -> list[int]:
        return [] if self.over else self.state.legal_actions()

    def choices(self) -> dict[int, Choice]:
        return {action: self.state.describe(action) for action in self.legal_actions()}

    def why_not(self, picks: tuple[Pick, ...], turn_deg: int = 0) -> str:
        return "The game is over." if self.over else self.state.why_not(picks, turn_deg)

    def hint(self, bot: str | None = None) -> int:
        """What a bot would do now: the strongest, unless another is named. Asking changes nothing."""
        return self._ask(bot or self.engine.panel[-1])[0]

    def play(self, action: int) -> None:
        if action not in self.legal_actions():
            raise ValueError(f"action {action} is not legal here")
        self._apply(action, self.state)

    def play_bot(self, bot: str | None = None) -> None:
        """One action by the bot whose seat it is, or by another."""
        self._apply(*self._ask(bot or self.bots[self.seat]))

    def play_out(self) -> None:
        while not self.over:
            self.play_bot()

    def undo(self) -> None:
        self.state = self.steps.pop().before

    def state_at(self, step: int) -> GameState:
        """As it stood after that many actions."""
        return self.steps[step].before if step < len(self.steps) else self.state

    def view(self, seat: int | None) -> View:
        return self.state.view(seat)

    def opening(self) -> tuple[Event, ...]:
        return self.state_at(0).opening()

    def events(self, step: int, seat: int | None) -> tuple[Event, ...]:
        """What the action of that step, counted from 0, brought about."""
        before, action = self.steps[step]
        return before.narrate(action, self.state_at(step + 1), seat)

    def ending(self) -> tuple[Event, ...]:
        return self.state.ending() if self.over else ()

    def story(self, seat: int | None = None) -> Iterator[Event]:
        yield from self.opening()
        for step in range(len(self.steps)):
            yield from self.events(step, seat)
        yield from self.ending()

    def _ask(self, bot: str) -> tuple[int, GameState]:
        if self.over:
            raise ValueError("the game is over")
        return self.state.ask(bot)

    def _apply(self, action: int, state: GameState) -> None:
        after = state.after(action)
        self.steps.append(Step(self.state, action))
        self.state = after
