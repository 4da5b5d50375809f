"""What the rest of pnp asks of a game's rules, however they are implemented."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import InputError, Progress
from pnp.play.bots.names import RANDOM, BotKind
from pnp.play.results import Batch, Outcome
from pnp.play.views import Choice, Event, Pick, Table, View
from pnp.spec.model.document import KeyPath

if TYPE_CHECKING:
    from pnp.play.match import Match
    from pnp.spec.model.layout import Layout

LayoutCode = tuple[int, ...]
"""A layout as small whole numbers, whose meaning is the engine's. Zeros at its end may be left out."""


class Reason(NamedTuple):
    """Why a game ended: a stable name for JSON and CSV, and a phrase for people.

    `is_intended` marks the endings that the game is about, as against a stalemate or a tie-break.
    `limit` is the path of the spec's value that cuts a game short in this way, if one does.
    `is_fault` marks a game that could not go on because its rules went wrong.
    """

    key: str
    text: str
    is_intended: bool = False
    limit: KeyPath = ()
    is_fault: bool = False


class Solo(NamedTuple):
    """The words for one side of a game for several playing alone, as `--solo` has it."""

    aim: str
    succeed: str
    failure: str
    length_title: str


class PieceUse(NamedTuple):
    """What became of one kind of piece, over a run. `share` is its part of its bag or deck."""

    component: str
    item: str
    share: float
    drawn: int
    used: int
    thrown_away: int


class GameState(ABC):
    """One game as it stands, with its dice. It never changes: an action gives a new one.

    Where a method takes a `seat`, it gives only what that seat may know; None means an onlooker who sees all.
    """

    @property
    @abstractmethod
    def seat(self) -> int:
        """Who chooses next."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """None until the game is over."""

    @abstractmethod
    def legal_actions(self) -> list[int]: ...

    @abstractmethod
    def after(self, action: int) -> "GameState":
        """Plays on to the next choice. The dice depend on the actions alone."""

    @abstractmethod
    def ask(self, bot: str) -> tuple[int, "GameState"]:
        """A bot's choice, and this state with the seat's own random numbers moved on."""

    @abstractmethod
    def view(self, seat: int | None) -> View: ...

    @abstractmethod
    def describe(self, action: int) -> Choice: ...

    @abstractmethod
    def narrate(self, action: int, after: "GameState", seat: int | None) -> tuple[Event, ...]:
        """What one action brought about. It may be nothing worth telling."""

    @abstractmethod
    def ending(self) -> tuple[Event, ...]: ...

    def opening(self) -> tuple[Event, ...]:
        """The set-up of a new game, with nothing secret in it."""
        return ()

    def retell(self, steps: Sequence[tuple["GameState", int]]) -> tuple[Sequence[Event], Sequence[Event]]:
        """The set-up and the play that led here, with nothing hidden. A step is a state and its action."""
        states = [*(before for before, _ in steps), self]
        told = (
            before.narrate(action, after, None)
            for (before, action), after in zip(steps, states[1:], strict=True)
        )
        return states[0].opening(), [event for events in told for event in events]

    def why_not(self, picks: tuple[Pick, ...], turn_deg: int) -> str:
        """The rule that is broken by these clicks, which lead to no legal Choice."""
        return "That is not one of your choices."


class Engine(ABC):
    """One spec's rules, for one number of players. It is pickled for a cluster, so keep it small."""

    sides: tuple[str, ...]
    """The side in each seat. Seat 0 moves first."""
    reasons: tuple[Reason, ...]
    action_kinds: tuple[str, ...] = ()
    """What a bot can be barred from, as in `random-no-discard`, unless nothing else is legal."""
    solo: Solo | None = None
    """None where a side cannot play alone."""
    draws_pieces: bool = False
    """Whether its games count the pieces that are drawn and thrown away."""
    usual_turns: int = 100
    """A long game of the ordinary kind. Where games cost more than that, a verdict plays fewer."""
    search_games: int = 300
    """How many such games a bot that searches can play against itself in a quick verdict."""

    @property
    def seats(self) -> int:
        return len(self.sides)

    @property
    @abstractmethod
    def bots(self) -> Mapping[str, BotKind]:
        """Every bot that can play it, by name. `random` is among them."""

    @property
    def usual_bot(self) -> str:
        """Who plays when nobody is named: a quick bot, and a sensible one if there is one."""
        return RANDOM

    @property
    def panel(self) -> tuple[str, ...]:
        """Bots that differ as people do, for a verdict to hear. The last is the strongest."""
        return (self.usual_bot,)

    @property
    def turn_cost(self) -> float:
        """Roughly how many times longer a turn takes to play than in a game of ordinary size. At least 1."""
        return 1.0

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Engines that share it play the same games, in any process."""

    @abstractmethod
    def play_batch(self, match: "Match", numbers: range, stop: NDArray[np.bool_] | None = None) -> Batch:
        """Plays on this thread. Setting `stop[0]` from another ends it with the games finished by then."""

    @abstractmethod
    def start(self, match: "Match", number: int) -> GameState:
        """That game of the match, at its first choice."""

    def explaining_waits(self, progress: Progress) -> AbstractContextManager[None]:
        """Inside this, `progress` hears of any slow preparation, such as compiling."""
        return nullcontext()

    def tables(self, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
        """A run's summed `Batch.counters`, as a designer would ask for them."""
        return ()

    def piece_uses(self, counters: NDArray[np.int64]) -> tuple[PieceUse, ...]:
        """One for each kind of piece that is drawn from a bag or a deck."""
        return ()

    def read_layout(self, layout: "Layout") -> LayoutCode:
        """Raises InputError for a malformed layout, and CheckError for one that cannot be played."""
        raise InputError(layout.place.error("bad-layout", "this game has no layouts", "leave this one out"))

    def layout_words(self, code: LayoutCode) -> str:
        """The layout as `--layout` takes it."""
        return ""
