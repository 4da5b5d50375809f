"""An Engine whose rules are numba kernels. A family subclasses it, and supplies the kernels and the words."""

import hashlib
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import Progress
from pnp.play.bots.names import RANDOM, Bot, BotKind, read_bot
from pnp.play.bots.search import SearchSettings, Workspace, new_workspace
from pnp.play.compiled import loops
from pnp.play.compiled.binding import bind, code_hash
from pnp.play.compiled.compiling import announcing_compilation
from pnp.play.compiled.kernel_interface import Kernels, Rules, State, copy_of, new_record
from pnp.play.compiled.streams import CHANCE, game_streams, start_game, stream_of
from pnp.play.engine import Engine, GameState
from pnp.play.match import Match
from pnp.play.results import Batch, Outcome, seats_in
from pnp.play.views import Choice, Event, Pick, View

SEARCH = "search"


class CompiledEngine(Engine):
    """Keep only plain figures in a subclass's attributes. Cached properties are left out of its pickle."""

    kernels: ClassVar[Kernels]
    state_type: ClassVar[np.dtype[Any]]
    scripted: ClassVar[Mapping[str, str]] = {}
    """The bots of `scripted_action`, each with its habit. The first is the usual bot."""
    styles: ClassVar[tuple[str, ...]] = ()
    """The scripted bots that sit on the panel, beside the usual bot and `search`."""
    search_settings: ClassVar[SearchSettings] = SearchSettings()

    @abstractmethod
    def make_rules(self) -> Rules: ...

    @property
    @abstractmethod
    def max_actions(self) -> int:
        """No position has more legal actions than this."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """For a seat, `state` has been through `conceal`. This and those below answer for a GameState."""

    @abstractmethod
    def describe(self, state: State, action: int) -> Choice: ...

    @abstractmethod
    def why_not(self, state: State, picks: tuple[Pick, ...], turn_deg: int) -> str: ...

    @abstractmethod
    def opening(self, state: State) -> tuple[Event, ...]: ...

    @abstractmethod
    def narrate(self, before: State, action: int, after: State, seat: int | None) -> tuple[Event, ...]: ...

    @abstractmethod
    def ending(self, state: State) -> tuple[Event, ...]: ...

    @cached_property
    def rules(self) -> Rules:
        return self.make_rules()

    @cached_property
    def fingerprint(self) -> str:
        figures = hashlib.sha256(self.rules.tobytes()).hexdigest()
        return f"{code_hash(self.kernels)} {figures} {self.seats} {self.search_settings}"

    def __getstate__(self) -> dict[str, Any]:
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}

    @property
    def bots(self) -> Mapping[str, BotKind]:
        return {
            RANDOM: BotKind("makes any legal move"),
            **{name: BotKind(habit) for name, habit in self.scripted.items()},
            SEARCH: BotKind("thinks ahead", self.search_settings.iterations),
        }

    @property
    def usual_bot(self) -> str:
        return next(iter(self.scripted), RANDOM)

    @property
    def panel(self) -> tuple[str, ...]:
        return (*self.styles, self.usual_bot, SEARCH)

    def explaining_waits(self, progress: Progress) -> AbstractContextManager[None]:
        return announcing_compilation(progress)

    def blank_state(self, match: Match) -> State:
        state = new_record(self.state_type)
        state.solo, state.layout_fixed = match.solo, bool(match.layouts)
        return state

    def start(self, match: Match, number: int) -> "CompiledState":
        streams, state, layout = game_streams(self.seats), self.blank_state(match), match.layout(number)
        start_game(streams, match.seed, match.deal(number))
        state.barred[: self.seats] = [read_bot(self, name).barred for name in match.seated(number)]
        state.layout[: len(layout)] = layout
        self.kernels.new_game(self.rules, state, streams[CHANCE])
        return CompiledState(self, state, streams)

    def play_batch(self, match: Match, numbers: range, stop: NDArray[np.bool_] | None = None) -> Batch:
        blank, rows = self.blank_state(match), match.blank_rows(numbers)
        layouts = np.zeros((len(numbers), len(blank.layout)), np.int16)
        for index, number in enumerate(numbers if match.layouts else ()):
            code = match.layout(number)
            layouts[index, : len(code)] = code
        counters = np.zeros(len(blank.counters), np.int64)
        bots, workspace = self.equip(*match.bots)
        finished = bind(self.kernels).play_games(
            self.rules,
            blank,
            new_record(self.state_type),
            bots,
            game_streams(self.seats),
            workspace if stop is None else workspace._replace(stop=stop),
            match.seed,
            match.track_lead,
            rows,
            match.deal(rows["number"]).copy(),
            layouts,
            counters,
        )
        return Batch(rows[:finished], layouts[:finished], counters)

    def equip(self, *names: str) -> tuple[NDArray[Any], Workspace]:
        """Bots as kernels take them, and memory for them to search in."""
        bots = [read_bot(self, name) for name in names]
        iterations = max(bot.iterations for bot in bots)
        workspace = new_workspace(
            self.state_type, self.max_actions, self.seats, iterations, self.search_settings
        )
        return np.array([self._record(bot) for bot in bots], loops.BOT), workspace

    def _record(self, bot: Bot) -> tuple[int, ...]:
        method = {RANDOM: loops.RANDOM, SEARCH: loops.SEARCH}.get(bot.kind, loops.SCRIPTED)
        script = list(self.scripted).index(bot.kind) if method == loops.SCRIPTED else 0
        return method, script, bot.iterations, bot.barred


@dataclass(frozen=True, eq=False)
class CompiledState(GameState):
    """A game as the kernels hold it: its `record`, and the `streams` of its dice and its bots."""

    engine: CompiledEngine
    record: State
    streams: NDArray[Any]

    @property
    def seat(self) -> int:
        return int(self.record.seat)

    @property
    def outcome(self) -> Outcome | None:
        record = self.record
        return (
            Outcome(seats_in(record.winners), int(record.reason), int(record.turns)) if record.over else None
        )

    def legal_actions(self) -> list[int]:
        actions = np.zeros(self.engine.max_actions, np.int32)
        count = self.engine.kernels.legal_actions(self.engine.rules, self.record, actions)
        return [int(action) for action in actions[:count]]

    def after(self, action: int) -> "CompiledState":
        record, streams = copy_of(self.record), self.streams.copy()
        self.engine.kernels.apply(self.engine.rules, record, action, streams[CHANCE])
        return CompiledState(self.engine, record, streams)

    def ask(self, bot: str) -> tuple[int, "CompiledState"]:
        engine, streams = self.engine, self.streams.copy()
        bots, workspace = engine.equip(bot)
        bot_rng = streams[stream_of(self.seat)]
        action = bind(engine.kernels).choose(engine.rules, self.record, bots[0], bot_rng, workspace)
        return action, replace(self, streams=streams)

    def view(self, seat: int | None) -> View:
        record = copy_of(self.record)
        if seat is not None:
            self.engine.kernels.conceal(self.engine.rules, record, seat)
        return self.engine.view(record, seat)

    def describe(self, action: int) -> Choice:
        return self.engine.describe(self.record, action)

    def why_not(self, picks: tuple[Pick, ...], turn_deg: int) -> str:
        return self.engine.why_not(self.record, picks, turn_deg)

    def opening(self) -> tuple[Event, ...]:
        return self.engine.opening(self.record)

    def narrate(self, action: int, after: GameState, seat: int | None) -> tuple[Event, ...]:
        assert isinstance(after, CompiledState)
        return self.engine.narrate(self.record, action, after.record, seat)

    def ending(self) -> tuple[Event, ...]:
        return self.engine.ending(self.record)
