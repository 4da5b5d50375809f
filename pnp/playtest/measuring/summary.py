"""What a run of games came to."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.kernel_interface import DRAW, FIRST_WINS, SECOND_WINS
from pnp.play.match import Match
from pnp.play.tally import Tally
from pnp.play.views import Table
from pnp.playtest.measuring import statistics
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.game import Game

_MAX_BARS = 14
_TAIL = 0.98


class Count(NamedTuple):
    """Some of a run's games. `key` names them in JSON, and `label` for people."""

    key: str
    label: str
    games: int
    share: Estimate | None

    def to_json(self) -> dict[str, Any]:
        return {"games": self.games, "share": _json(self.share)}


class Bar(NamedTuple):
    """The games that lasted from `shortest` to `longest` turns."""

    shortest: int
    longest: int
    games: int


@dataclass(frozen=True)
class Length:
    """In turns."""

    mean: Estimate
    median: Estimate
    deviation: float
    shortest: int
    longest: int
    histogram: tuple[Bar, ...]

    def to_json(self) -> dict[str, Any]:
        estimates = {"mean": self.mean.to_json(), "median": self.median.to_json()}
        return vars(self) | estimates | {"histogram": [bar._asdict() for bar in self.histogram]}


@dataclass(frozen=True)
class Simulation:
    """Intervals are 95%. In a solo run `first_wins` counts crossings, `draws` counts failures, and `length`
    covers the crossings alone. `interrupted` means that Ctrl-C ended the run after `games` games.
    """

    game: str
    bots: tuple[str, ...]
    seed: int
    layout: str | None
    alternate: bool
    solo: bool
    interrupted: bool
    games: int
    first_wins: int
    second_wins: int
    draws: int
    turns_mean: float | None
    seconds: float
    by_seat: tuple[Count, ...] = field(repr=False)
    by_bot: tuple[Count, ...] = field(repr=False)
    win_reasons: tuple[Count, ...] = field(repr=False)
    draw_reasons: tuple[Count, ...] = field(repr=False)
    first_player_share: Estimate | None = field(repr=False)
    stuck_turns: Estimate | None = field(repr=False)
    forced_turns: Estimate | None = field(repr=False)
    length: Length | None = field(repr=False)
    tables: tuple[Table, ...] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = dict(vars(self), bots=list(self.bots))
        for name in ("by_seat", "by_bot", "win_reasons", "draw_reasons"):
            document[name] = {count.key: count.to_json() for count in document[name]}
        for name in ("first_player_share", "stuck_turns", "forced_turns", "length"):
            document[name] = _json(document[name])
        return document | {"tables": {table.key: table.to_json() for table in self.tables}}


def _json(value: Estimate | Length | None) -> Any:
    return value.to_json() if value else None


def summarise(game: Game, match: Match, tally: Tally, seconds: float, *, interrupted: bool) -> Simulation:
    engine = match.engine

    def count(key: str, label: str, games: int) -> Count:
        return Count(key, label, games, statistics.share(games, tally.games))

    def reasons(*results: int) -> tuple[Count, ...]:
        return tuple(count(*engine.reasons[index], n) for index, n in tally.reason_counts(*results).items())

    first, second = map(game.side_title, engine.sides)
    if match.solo:
        by_seat = [count("first", f"{first} crosses", tally.first_wins), count("draw", "Fails", tally.draws)]
    else:
        by_seat = [
            count("first", f"First player ({first}) wins", tally.first_wins),
            count("second", f"Second player ({second}) wins", tally.second_wins),
            count("draw", "Draws", tally.draws),
        ]
    bots = match.bots[:1] if match.solo else match.bots
    return Simulation(
        game=game.name,
        bots=bots,
        seed=match.seed,
        layout=engine.layout_words(match.layouts[0]) if match.layouts else None,
        alternate=match.alternate,
        solo=match.solo,
        interrupted=interrupted,
        games=tally.games,
        first_wins=tally.first_wins,
        second_wins=tally.second_wins,
        draws=tally.draws,
        turns_mean=tally.total("turns") / tally.games if tally.games else None,
        seconds=seconds,
        by_seat=tuple(by_seat),
        by_bot=tuple(
            count(letter, f"Bot {letter.upper()} ({bot}) wins", tally.bot_wins(index))
            for index, (letter, bot) in enumerate(zip("ab", bots, strict=False))
        ),
        win_reasons=reasons(FIRST_WINS, SECOND_WINS),
        draw_reasons=reasons(DRAW),
        first_player_share=None if match.solo else statistics.share(tally.first_wins, tally.decided),
        stuck_turns=statistics.ratio(tally, "stuck_turns", "turns"),
        forced_turns=statistics.ratio(tally, "forced_turns", "turns"),
        length=_length(tally.length_counts(FIRST_WINS) if match.solo else tally.length_counts()),
        tables=engine.tables(tally.counters, tally.games) if tally.games else (),
    )


def _length(counts: NDArray[np.int64]) -> Length | None:
    mean, median = statistics.mean_of(counts), statistics.median(counts)
    if not mean or not median:
        return None
    seen = np.flatnonzero(counts)
    deviation = statistics.deviation_of(counts)
    return Length(mean, median, deviation, int(seen[0]), int(seen[-1]), histogram(counts))


def histogram(counts: NDArray[np.int64]) -> tuple[Bar, ...]:
    """The last bar takes the long tail, so that one endless game does not squash the rest into one bar.

    Wider bars span an even number of turns, or the seats' taking turns to win would make them jagged.
    """
    shortest, longest = (int(turns) for turns in np.flatnonzero(counts)[[0, -1]])
    tail = int(np.searchsorted(np.cumsum(counts), _TAIL * counts.sum()))
    widths = (step * 10**power for power in range(9) for step in (1, 2, 4, 6))
    width = next(width for width in widths if width >= math.ceil((tail - shortest + 1) / _MAX_BARS))
    starts = range(shortest - (shortest - 1) % width, tail + 1, width)
    ends = [*(start - 1 for start in starts[1:]), longest]
    spans = zip([shortest, *starts[1:]], ends, strict=True)
    return tuple(Bar(start, end, int(counts[start : end + 1].sum())) for start, end in spans)
