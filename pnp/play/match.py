"""A Match fixes every game of a run, so that any stretch of them can be played anywhere."""

import hashlib
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.play.bots.names import read_bot
from pnp.play.engine import Engine, LayoutCode
from pnp.play.results import ROW


@dataclass(frozen=True)
class Match:
    """Who plays which rules, on which dice. `bots` has a name for each seat.

    Games count from 1. They take the `layouts` in rotation; with none, each game makes its own.
    `alternate` moves each bot on a seat in each game. `track_lead` counts lead changes, which slows play.
    With `same_deals`, the bots meet the same dice and layout from every seat in turn, so that luck cancels.
    """

    engine: Engine
    bots: tuple[str, ...]
    seed: int = 0
    layouts: tuple[LayoutCode, ...] = ()
    alternate: bool = False
    solo: bool = False
    track_lead: bool = False
    same_deals: bool = False

    @property
    def searches(self) -> int:
        """The iterations that its bots spend on an action each: 0 if none of them searches."""
        return sum(read_bot(self.engine, name).iterations for name in self.bots)

    @property
    def fingerprint(self) -> str:
        """Matches that share it play the same games, in any process."""
        options = [getattr(self, part.name) for part in fields(self) if part.name != "engine"]
        facts = self.engine.fingerprint, self.searches, options
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]

    def rotation(self, number: Any) -> Any:
        """The first bot's seat, for a game's number or an array of them."""
        return (number - 1) % len(self.bots) * (self.alternate and not self.solo)

    def seated(self, number: int) -> tuple[str, ...]:
        """The bot in each seat."""
        rotation = self.rotation(number)
        return tuple(self.bots[seat - rotation] for seat in range(len(self.bots)))

    def deal(self, number: Any) -> Any:
        """The number that a game's dice and layout go by, for a game's number or an array of them."""
        return (number - 1) // len(self.bots) + 1 if self.same_deals else number

    def layout(self, number: int) -> LayoutCode:
        return self.layouts[(self.deal(number) - 1) % len(self.layouts)] if self.layouts else ()

    def blank_rows(self, numbers: range) -> NDArray[Any]:
        """For an engine to fill in."""
        rows = np.zeros(len(numbers), ROW)
        rows["number"] = np.arange(numbers.start, numbers.stop, numbers.step)
        rows["rotation"] = self.rotation(rows["number"])
        return rows


def self_play(engine: Engine, bot: str | None = None, **options: Any) -> Match:
    """One bot in every seat: the engine's usual one, unless another is named."""
    return Match(engine, (bot or engine.usual_bot,) * engine.seats, **options)


def duel(engine: Engine, bot: str, opponent: str, **options: Any) -> Match:
    """One bot against a table of another, from each seat in turn."""
    bots = (bot, *[opponent] * (engine.seats - 1))
    return Match(engine, bots, alternate=True, same_deals=True, **options)
