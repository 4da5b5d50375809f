"""What a run of games came to."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import Finding
from pnp.play.engine import Engine
from pnp.play.match import Match
from pnp.play.results import NOBODY
from pnp.play.tally import Tally
from pnp.play.views import Table
from pnp.playtest.measuring import statistics
from pnp.playtest.measuring.measures import seat_shares
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.game import Game

SEAT_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth")
"""What JSON and CSV call each seat."""
_MAX_BARS = 14
_TAIL = 0.98


class GameCount(NamedTuple):
    """Some of a run's games. `key` names them in JSON."""

    key: str
    games: int
    share: Estimate | None

    def to_json(self) -> dict[str, Any]:
        return {"games": self.games, "share": _json(self.share)}


class LengthBand(NamedTuple):
    """The games that lasted from `shortest` to `longest` turns."""

    shortest: int
    longest: int
    games: int


@dataclass(frozen=True)
class Length:
    """How long a run's games lasted, in turns."""

    mean: Estimate
    median: Estimate
    deviation: float
    shortest: int
    longest: int
    histogram: tuple[LengthBand, ...]

    def to_json(self) -> dict[str, Any]:
        estimates = {"mean": self.mean.to_json(), "median": self.median.to_json()}
        return vars(self) | estimates | {"histogram": [bar._asdict() for bar in self.histogram]}


@dataclass(frozen=True)
class Simulation:
    """The results of `pnp simulate`, with 95% intervals.

    `seat_wins` counts the games that each seat won alone. In a solo run `draws` counts the failures, and
    `length` covers the successes alone. `interrupted` means that Ctrl-C ended the run after `games` games.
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
    seat_wins: tuple[int, ...]
    shared_wins: int
    draws: int
    turns_mean: float | None
    seconds: float
    by_seat: tuple[GameCount, ...] = field(repr=False)
    by_bot: tuple[GameCount, ...] = field(repr=False)
    win_reasons: tuple[GameCount, ...] = field(repr=False)
    draw_reasons: tuple[GameCount, ...] = field(repr=False)
    first_player_share: Estimate | None = field(repr=False)
    seat_shares: tuple[Estimate, ...] = field(repr=False)
    stuck_turns: Estimate | None = field(repr=False)
    forced_turns: Estimate | None = field(repr=False)
    length: Length | None = field(repr=False)
    tables: tuple[Table, ...] = field(repr=False)
    findings: tuple[Finding, ...] = field(repr=False)
    engine: Engine = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = dict(vars(self), bots=list(self.bots), seat_wins=list(self.seat_wins))
        del document["engine"]
        document["findings"] = [finding.to_json() for finding in self.findings]
        document["seat_shares"] = [share.to_json() for share in self.seat_shares]
        for name in ("by_seat", "by_bot", "win_reasons", "draw_reasons"):
            document[name] = {count.key: count.to_json() for count in document[name]}
        for name in ("first_player_share", "stuck_turns", "forced_turns", "length"):
            document[name] = _json(document[name])
        return document | {"tables": {table.key: table.to_json() for table in self.tables}}


def _json(value: Estimate | Length | None) -> Any:
    return value.to_json() if value else None


def summarise(game: Game, match: Match, tally: Tally, seconds: float, *, interrupted: bool) -> Simulation:
    engine = match.engine

    def count(key: str, games: int) -> GameCount:
        return GameCount(key, games, statistics.share(games, tally.games))

    def reasons(winners: Iterable[int]) -> tuple[GameCount, ...]:
        return tuple(count(engine.reasons[index].key, n) for index, n in tally.reason_counts(winners).items())

    bots = match.bots[:1] if match.solo else match.bots
    seats = len(bots)
    seat_wins = tuple(map(tally.seat_wins, range(seats)))
    shared = [count("shared", tally.shared_wins)] if tally.shared_wins else []
    shares = tuple(seat_shares(tally, seats)) if seats > 1 else ()
    return Simulation(
        game=game.name,
        bots=bots,
        seed=match.seed,
        layout=engine.layout_words(match.layouts[0]) if match.layouts else None,
        alternate=match.alternate,
        solo=match.solo,
        interrupted=interrupted,
        games=tally.games,
        first_wins=tally.seat_wins(0),
        second_wins=tally.seat_wins(1),
        seat_wins=seat_wins,
        shared_wins=tally.shared_wins,
        draws=tally.draws,
        turns_mean=tally.total("turns") / tally.games if tally.games else None,
        seconds=seconds,
        by_seat=(*map(count, SEAT_NAMES, seat_wins), *shared, count("draw", tally.draws)),
        by_bot=tuple(count(ascii_lowercase[bot], tally.bot_wins(bot, seats)) for bot in range(seats)),
        win_reasons=reasons(tally.wins),
        draw_reasons=reasons([NOBODY]),
        first_player_share=shares[0] if shares else None,
        seat_shares=shares,
        stuck_turns=statistics.ratio(tally, "stuck_turns", "turns"),
        forced_turns=statistics.ratio(tally, "forced_turns", "turns"),
        length=_length(tally.length_counts(tally.wins if match.solo else None), engine.seats),
        tables=engine.tables(tally.counters, tally.games) if tally.games else (),
        findings=game.notes,
        engine=engine,
    )


def _length(counts: NDArray[np.int64], seats: int) -> Length | None:
    mean, median = statistics.mean_of(counts), statistics.median(counts)
    if not mean or not median:
        return None
    seen = np.flatnonzero(counts)
    deviation = statistics.deviation_of(counts)
    return Length(mean, median, deviation, int(seen[0]), int(seen[-1]), histogram(counts, seats))


def histogram(counts: NDArray[np.int64], seats: int) -> tuple[LengthBand, ...]:
    """The last bar takes the long tail, so that one endless game does not squash the rest into one bar.

    Wider bars span whole rounds, or the seats' taking turns to win would make them jagged.
    """
    shortest, longest = (int(turns) for turns in np.flatnonzero(counts)[[0, -1]])
    tail = int(np.searchsorted(np.cumsum(counts), _TAIL * counts.sum()))
    widths = (1, *(seats * step * 10**power for power in range(9) for step in (1, 2, 3, 5)))
    width = next(width for width in widths if width >= math.ceil((tail - shortest + 1) / _MAX_BARS))
    starts = range(shortest - (shortest - 1) % width, tail + 1, width)
    ends = [*(start - 1 for start in starts[1:]), longest]
    spans = zip([shortest, *starts[1:]], ends, strict=True)
    return tuple(LengthBand(start, end, int(counts[start : end + 1].sum())) for start, end in spans)
