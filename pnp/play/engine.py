"""The Engine: one spec's rules, as the runner, replays and the studio use them."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.kernel_interface import Kernels, Rules, State
from pnp.play.views import Choice, Event, Pick, Table, View

if TYPE_CHECKING:
    from pnp.spec.model.layout import Layout

LayoutCode = tuple[int, ...]
"""A layout as `state.layout` holds it. Zeros at its end may be left out."""


class Reason(NamedTuple):
    """Why a game ended: a stable name for JSON and CSV, and a phrase for people."""

    key: str
    text: str


class Engine(ABC):
    """A family subclasses this, keeping only plain figures in its attributes: they are pickled for a
    cluster. Cached properties are left out of the pickle.

    Where a method takes a `seat`, it gives only what that seat may know; None means an onlooker who sees all.
    """

    kernels: ClassVar[Kernels]
    state_type: ClassVar[np.dtype[Any]]
    sides: ClassVar[tuple[str, ...]]
    reasons: ClassVar[tuple[Reason, ...]]
    action_kinds: tuple[str, ...] = ()
    """What a bot can be barred from, as in `greedy-no-discard`, unless nothing else is legal."""
    strategies: ClassVar[Mapping[str, str]] = {}
    """Scripted bots: each one's name and what it does. `greedy_action` gets their numbers, from 1."""
    rollout_turns: ClassVar[int] = 10
    """How far the `search` bot plays ahead before it trusts `lead`."""
    search_iterations: ClassVar[int] = 100
    """The `search` bot's default budget."""

    @cached_property
    def rules(self) -> Rules:
        return self.make_rules()

    @cached_property
    def rules_hash(self) -> str:
        return hashlib.sha256(self.rules.tobytes()).hexdigest()

    def __getstate__(self) -> dict[str, Any]:
        cached = (name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property))
        left_out = set(cached)
        return {name: value for name, value in vars(self).items() if name not in left_out}

    @abstractmethod
    def make_rules(self) -> Rules: ...

    @property
    @abstractmethod
    def max_actions(self) -> int:
        """No position has more legal actions than this."""

    @abstractmethod
    def read_layout(self, layout: "Layout") -> LayoutCode:
        """Raises InputError for a malformed layout, and CheckError for one that cannot be played."""

    @abstractmethod
    def layout_words(self, code: LayoutCode) -> str:
        """The layout as `--layout` takes it."""

    @abstractmethod
    def tables(self, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
        """`counters` is the sum of `state.counters` over the games."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """For a seat, `state` has been through `conceal`."""

    @abstractmethod
    def describe(self, state: State, action: int) -> Choice: ...

    @abstractmethod
    def why_not(self, state: State, picks: tuple[Pick, ...], turn_deg: int) -> str:
        """The rule that is broken by these clicks, which lead to no legal Choice."""

    @abstractmethod
    def opening(self, state: State) -> tuple[Event, ...]:
        """The set-up of a new game, with nothing secret in it."""

    @abstractmethod
    def narrate(self, before: State, action: int, after: State, seat: int | None) -> tuple[Event, ...]:
        """What one action brought about. It may be nothing worth telling."""

    @abstractmethod
    def ending(self, state: State) -> tuple[Event, ...]: ...
