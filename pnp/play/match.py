"""A Match fixes every game of a run, so that any stretch of them can be played anywhere."""

import hashlib
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.play.bots.names import bot_records, read_bot, workspace_for
from pnp.play.compiled.binding import bind, code_hash
from pnp.play.compiled.kernel_interface import State, new_record
from pnp.play.compiled.loops import CHANCE
from pnp.play.compiled.streams import STREAM
from pnp.play.engine import Engine, LayoutCode

_ROW_FIELDS = ("first_bot", "result", "reason", "turns", "stuck_turns", "forced_turns", "lead_changes")
ROW = np.dtype([("number", np.int64), *((name, np.int32) for name in _ROW_FIELDS)], align=True)
"""One game. `first_bot` is 0 if the first of the match's bots had seat 0, and 1 if the second had."""


@dataclass(frozen=True)
class Match:
    """Games count from 1. They take the `layouts` in rotation; with none, each game makes its own.

    `alternate` swaps the bots' seats in even games. `track_lead` counts lead changes, which slows play.
    """

    engine: Engine
    bots: tuple[str, str] = ("greedy", "greedy")
    seed: int = 0
    layouts: tuple[LayoutCode, ...] = ()
    alternate: bool = False
    solo: bool = False
    track_lead: bool = False

    @property
    def searches(self) -> int:
        """The iterations that its bots spend on an action each: 0 if neither is `search`."""
        return sum(read_bot(self.engine, name).iterations for name in self.bots)

    @property
    def fingerprint(self) -> str:
        """Matches that share it play the same games, in any process."""
        options = [getattr(self, part.name) for part in fields(self) if part.name != "engine"]
        engine = self.engine
        facts = code_hash(engine.kernels), engine.rules_hash, engine.rollout_turns, self.searches, options
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]

    def first_bot(self, number: Any) -> Any:
        """For a game's number, or an array of them."""
        return (number - 1) % 2 * (self.alternate and not self.solo)

    def layout(self, number: int) -> LayoutCode:
        return self.layouts[(number - 1) % len(self.layouts)] if self.layouts else ()

    def blank_state(self) -> State:
        state = new_record(self.engine.state_type)
        state.solo, state.layout_fixed = self.solo, bool(self.layouts)
        return state


@dataclass(frozen=True)
class Batch:
    """Some games of a match: a `ROW` and a layout for each, and their counters summed."""

    rows: NDArray[Any]
    layouts: NDArray[np.int16]
    counters: NDArray[np.int64]


def play_batch(match: Match, numbers: range, stop: NDArray[np.bool_] | None = None) -> Batch:
    """Plays on this thread. Setting `stop[0]` from another ends it early, with the games finished by then."""
    engine, blank = match.engine, match.blank_state()
    bots = [read_bot(engine, name) for name in match.bots]
    rows = np.zeros(len(numbers), ROW)
    rows["number"] = np.arange(numbers.start, numbers.stop, numbers.step)
    rows["first_bot"] = match.first_bot(rows["number"])
    layouts = np.zeros((len(numbers), len(blank.layout)), np.int16)
    for index, number in enumerate(numbers[: len(match.layouts)]):
        code = match.layout(number)
        layouts[index :: len(match.layouts), : len(code)] = code
    counters = np.zeros(len(blank.counters), np.int64)
    workspace = workspace_for(engine, *bots)
    finished = bind(engine.kernels).play_games(
        engine.rules,
        blank,
        new_record(engine.state_type),
        bot_records(*bots),
        np.zeros(CHANCE + 1, STREAM),
        workspace if stop is None else workspace._replace(stop=stop),
        match.seed,
        match.track_lead,
        rows,
        layouts,
        counters,
    )
    return Batch(rows[:finished], layouts[:finished], counters)
