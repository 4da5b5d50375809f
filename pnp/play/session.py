"""One game, an action at a time: for replays and for people to play."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.bots.names import bot_records, read_bot, workspace_for
from pnp.play.compiled.binding import bind
from pnp.play.compiled.kernel_interface import DRAW, FIRST_WINS, PLAYING, State, copy_of
from pnp.play.compiled.loops import CHANCE
from pnp.play.compiled.streams import STREAM, start
from pnp.play.match import Match
from pnp.play.views import Choice, Event, Pick, View


class Step(NamedTuple):
    before: State
    streams: NDArray[Any]
    action: int


class Session:
    """Game `number` of a match. Left to its bots, it goes just as it did in the run.

    The dice depend on the actions alone, so undoing an action and repeating it rolls the same.
    Where a method takes a `seat`, it gives only what that seat may know; None sees everything.
    """

    def __init__(self, match: Match, number: int = 1) -> None:
        self.match, self.number, self.engine = match, number, match.engine
        self.bots = match.bots[::-1] if match.first_bot(number) else match.bots
        self.steps: list[Step] = []
        self._streams = np.zeros(CHANCE + 1, STREAM)
        for purpose, stream in enumerate(self._streams):
            start(stream, match.seed, number, purpose)
        self.state = match.blank_state()
        self.state.barred[:] = [read_bot(self.engine, name).barred for name in self.bots]
        layout = match.layout(number)
        self.state.layout[: len(layout)] = layout
        self.engine.kernels.new_game(self.engine.rules, self.state, self._streams[CHANCE])

    @property
    def over(self) -> bool:
        return bool(self.state.result != PLAYING)

    @property
    def seat(self) -> int:
        return int(self.state.seat)

    @property
    def winner(self) -> int | None:
        return None if self.state.result in (PLAYING, DRAW) else int(self.state.result) - FIRST_WINS

    def legal_actions(self) -> list[int]:
        if self.over:
            return []
        actions = np.zeros(self.engine.max_actions, np.int32)
        count = self.engine.kernels.legal_actions(self.engine.rules, self.state, actions)
        return [int(action) for action in actions[:count]]

    def choices(self) -> dict[int, Choice]:
        return {action: self.engine.describe(self.state, action) for action in self.legal_actions()}

    def why_not(self, picks: tuple[Pick, ...], turn_deg: int = 0) -> str:
        return "The game is over." if self.over else self.engine.why_not(self.state, picks, turn_deg)

    def hint(self, bot: str = "search") -> int:
        """What a bot would do now. Asking changes nothing."""
        return self._choose(bot, self._streams.copy())

    def play(self, action: int) -> None:
        if action not in self.legal_actions():
            raise ValueError(f"action {action} is not legal here")
        self._apply(action, self._streams.copy())

    def play_bot(self, bot: str | None = None) -> None:
        """One action by the bot whose seat it is, or by another."""
        streams = self._streams.copy()
        self._apply(self._choose(bot or self.bots[self.seat], streams), streams)

    def play_out(self) -> None:
        while not self.over:
            self.play_bot()

    def undo(self) -> None:
        self.state, self._streams, _ = self.steps.pop()

    def view(self, seat: int | None) -> View:
        state = copy_of(self.state)
        if seat is not None:
            self.engine.kernels.conceal(self.engine.rules, state, seat)
        return self.engine.view(state, seat)

    def opening(self) -> tuple[Event, ...]:
        return self.engine.opening(self.steps[0].before if self.steps else self.state)

    def events(self, step: int, seat: int | None) -> tuple[Event, ...]:
        """What the action of that step, counted from 0, brought about."""
        before, _, action = self.steps[step]
        after = self.steps[step + 1].before if step + 1 < len(self.steps) else self.state
        return self.engine.narrate(before, action, after, seat)

    def ending(self) -> tuple[Event, ...]:
        return self.engine.ending(self.state) if self.over else ()

    def story(self, seat: int | None = None) -> Iterator[Event]:
        yield from self.opening()
        for step in range(len(self.steps)):
            yield from self.events(step, seat)
        yield from self.ending()

    def _choose(self, name: str, streams: NDArray[Any]) -> int:
        if self.over:
            raise ValueError("the game is over")
        bot = read_bot(self.engine, name)
        record, workspace = bot_records(bot)[0], workspace_for(self.engine, bot)
        choose = bind(self.engine.kernels).choose
        return choose(self.engine.rules, self.state, record, streams[self.seat], workspace)

    def _apply(self, action: int, streams: NDArray[Any]) -> None:
        after = copy_of(self.state)
        self.engine.kernels.apply(self.engine.rules, after, action, streams[CHANCE])
        self.steps.append(Step(self.state, self._streams, action))
        self.state, self._streams = after, streams
