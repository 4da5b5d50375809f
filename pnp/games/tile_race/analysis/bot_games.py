"""The games that the usual bot plays for an analysis, and the heat maps that come of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import counted
from pnp.games.tile_race.engine import TileRaceEngine
from pnp.games.tile_race.kernels.bots import GREEDY, scripted_action
from pnp.games.tile_race.kernels.encoding import DUG_AT, WON_THROUGH_AT
from pnp.games.tile_race.kernels.translation import cell_of
from pnp.games.tile_race.kernels.turns import start_digging
from pnp.games.tile_race.layouts import Trenches
from pnp.games.tile_race.schema import TileRace
from pnp.play.compiled.kernel_interface import State, copy_of
from pnp.play.compiled.streams import new_stream
from pnp.play.match import self_play
from pnp.play.results import NOBODY, Batch
from pnp.play.runner import Runner
from pnp.playtest.measuring.budgets import slowness
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE, Estimate, share
from pnp.playtest.validation.analyst import Effort, Figure
from pnp.spec.model.scene import Cue, Scene

_FIRST_GAME = 10**9
"""Far from the games that the validator plays with the same seed."""


@dataclass(frozen=True)
class Score:
    """How many games each side won, and how many were drawn."""

    south: int = 0
    north: int = 0
    draws: int = 0

    @classmethod
    def of(cls, winners: NDArray[Any]) -> "Score":
        return cls(*(int((winners == won).sum()) for won in (1 << 0, 1 << 1, NOBODY)))

    @property
    def games(self) -> int:
        return self.south + self.north + self.draws

    @property
    def south_share(self) -> Estimate | None:
        """Of the decided games."""
        return share(self.south, self.south + self.north, VERDICT_CONFIDENCE)

    @property
    def lean(self) -> float:
        """South's share above a half, drawn towards even where few games were decided."""
        return (self.south + 1) / (self.south + self.north + 2) - 0.5

    def to_json(self) -> dict[str, Any]:
        estimate = self.south_share
        counts = {
            "games": self.games,
            "south_wins": self.south,
            "north_wins": self.north,
            "draws": self.draws,
        }
        return counts | {"south_share": estimate.to_json() if estimate else None}


class Trials:
    """Plays an analysis's games.

    Never plays one game number twice, so each stage of an analysis is on fresh seeds.
    """

    def __init__(self, engine: TileRaceEngine, effort: Effort) -> None:
        self.engine, self.effort = engine, effort
        self._runner = Runner(effort.jobs, effort.progress)
        self._next_game = _FIRST_GAME
        self._slowness = slowness(self._runner, self_play(engine, seed=effort.seed))

    def affordable(self, games: int) -> int:
        """Fewer games where each is slow, so that the wait stays about the same."""
        return max(1, int(games / self._slowness))

    def play(self, task: str, games: int, layouts: Sequence[Trenches] = ()) -> Batch:
        match = self_play(
            self.engine, seed=self.effort.seed, layouts=tuple(layout.code for layout in layouts)
        )
        numbers = range(self._next_game, self._next_game + games)
        self._next_game += games
        batches, done = [], 0
        for batch in self._runner.batches(match, numbers):
            batches.append(batch)
            done += len(batch.rows)
            self.effort.progress.advance(task, done, games)
        return Batch(
            np.concatenate([batch.rows for batch in batches]),
            np.concatenate([batch.layouts for batch in batches]),
            np.sum([batch.counters for batch in batches], axis=0),
        )

    def scores(self, task: str, layouts: Sequence[Trenches], games_each: int) -> dict[Trenches, Score]:
        rows = self.play(task, games_each * len(layouts), layouts).rows
        first = int(rows["number"][0]) - 1
        return {
            layouts[(first + index) % len(layouts)]: Score.of(rows["winners"][index :: len(layouts)])
            for index in range(len(layouts))
        }

    def play_on(self, position: State, max_games: int) -> Score:
        """From a position, with hands dealt at random. Long games mean fewer of them."""
        kernels, rules = self.engine.kernels, self.engine.rules
        winners: list[int] = []
        turns_left = 50 * max_games
        while len(winners) < max_games and turns_left > 0:
            state, luck = copy_of(position), new_stream(self.effort.seed, _FIRST_GAME + len(winners))
            start_digging(rules, state, luck)
            while not state["over"]:
                kernels.apply(rules, state, scripted_action(rules, state, GREEDY, luck), luck)
            winners.append(state.winners)
            turns_left -= state.turns
        return Score.of(np.array(winners))


def heat_maps(race: TileRace, batch: Batch, board: Scene) -> Iterator[Figure]:
    score = Score.of(batch.rows["winners"])
    maps = (
        (DUG_AT, score.games, "Where tiles are laid", "simulated game", "ending with a tile"),
        (
            WON_THROUGH_AT,
            score.south + score.north,
            f"Where winners {race.words.build}",
            "win",
            f"with the winner's {race.words.path}",
        ),
    )
    for start, games, title, noun, what in maps:
        counts = {square: int(batch.counters[start + cell_of(race, square)]) for square in race.open_squares}
        least, most = min(counts.values(), default=0), max(counts.values(), default=0)
        if most:
            cues = (
                Cue(
                    "heat",
                    (square,),
                    f"{count / games:.0%}",
                    strength=(count - least + 1) / (most - least + 1),
                )
                for square, count in counts.items()
            )
            shades = f"from {least / games:.0%} (palest) to {most / games:.0%}"
            caption = f"The share of {counted(games, noun)} {what} on each square, {shades}."
            yield Figure(title, replace(board, cues=tuple(cues)), caption)
