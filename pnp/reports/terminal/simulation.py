"""A run of games: who won, how, and how soon."""

import math
from collections.abc import Iterator
from itertools import groupby

from pnp.diagnostics import counted, does
from pnp.playtest.measuring.statistics import CONFIDENCE, Estimate
from pnp.playtest.measuring.summary import SEAT_NAMES, GameCount, Length, Simulation
from pnp.reports.terminal.lines import (
    Heading,
    Lines,
    table,
    table_of_bots,
    unplayed_lines,
)
from pnp.spec.model.game import Game

_BAR_WIDTH = 40


def simulation_lines(game: Game, result: Simulation) -> Lines:
    players = f"{result.bots[0]} alone" if result.solo else table_of_bots(result.bots)
    yield Heading(f"{game.title}: {counted(result.games, 'simulated game')}, {players}")
    details = [f"Seed {result.seed}", f"{result.seconds:.2f} s of play"]
    details += ["seats alternating"] * result.alternate + ["stopped early"] * result.interrupted
    yield (", ".join(details + ([f"layout {result.layout}"] if result.layout else [])))
    if not result.games:
        return
    yield ""
    yield from _results_lines(game, result)
    if result.length:
        yield from _length_lines(
            result.engine.solo.length_title if result.solo and result.engine.solo else "Length in turns",
            result.length,
        )
    for counters in result.tables:
        yield ""
        styles = [column.style for column in counters.columns]
        rows = ([name, *map(format, row, styles)] for name, row in counters.rows.items())
        yield from table([[counters.title, *(column.title for column in counters.columns)], *rows])
    yield from unplayed_lines(result.findings)


def _results_lines(game: Game, result: Simulation) -> Lines:
    def row(label: str, count: GameCount) -> list[str]:
        return [label, f"{count.games:,}", *_share(count.share)]

    labels, why = _result_labels(game, result), {reason.key: reason.text for reason in result.engine.reasons}
    rows = [["Result", "games", "share", f"{CONFIDENCE:.0%} interval"]]
    rows += [row(labels[count.key], count) for count in result.by_seat]
    rows += [row(f"  {why[count.key]}", count) for count in result.draw_reasons]
    if result.alternate or len(set(result.bots)) > 1:
        rows += [
            row(f"Bot {n.key.upper()} ({bot}) wins", n)
            for bot, n in zip(result.bots, result.by_bot, strict=True)
        ]
    intended = {reason.key for reason in result.engine.reasons if reason.is_intended}
    if result.win_reasons[1:] or any(intended and n.key not in intended for n in result.win_reasons):
        rows += [["Won because", "", "", ""], *(row(f"  {why[n.key]}", n) for n in result.win_reasons)]
    seats = result.seat_shares if result.seat_shares[2:] else result.seat_shares[:1]
    shares = {
        **{
            f"{name.capitalize()} player's share of decided games": s
            for name, s in zip(SEAT_NAMES, seats, strict=False)
        },
        "Turns on which a player cannot move": result.stuck_turns,
        "Turns with no real choice": result.forced_turns,
    }
    rows += [[label, "", *_share(estimate)] for label, estimate in shares.items() if estimate]
    yield from table(rows)


def _result_labels(game: Game, result: Simulation) -> dict[str, str]:
    """By the keys of `by_seat`."""
    titles = [game.side_title(side) for side in result.engine.sides]
    if len(result.bots) == 1:
        solo = result.engine.solo if result.solo else None
        return {SEAT_NAMES[0]: does(titles[0], solo.succeed if solo else "win"), "draw": "Fails"}
    seats = zip(SEAT_NAMES, titles, strict=False)
    return {name: f"{name.capitalize()} player ({title}) wins" for name, title in seats} | {
        "shared": "Shared wins",
        "draw": "Draws",
    }


def _share(estimate: Estimate | None) -> list[str]:
    if not estimate:
        return ["", ""]
    return [f"{estimate.value:.1%}", f"{estimate.low:.1%} to {min(estimate.high, 1):.1%}"]


def _turns(estimate: Estimate, style: str) -> str:
    interval = f" ({estimate.low:{style}} to {estimate.high:{style}})" if math.isfinite(estimate.high) else ""
    return f"{estimate.value:{style}}{interval}"


def _length_lines(title: str, length: Length) -> Lines:
    yield Heading(f"\n  {title}")
    yield (
        f"  mean {_turns(length.mean, ',.2f')}, median {_turns(length.median, ',.0f')}, "
        f"standard deviation {length.deviation:,.1f}"
    )
    sizes = [bar.games for bar in length.histogram]
    for shortest, longest, games in _rows(length):
        span = f"{shortest}-{longest}" if longest > shortest else f"{shortest}"
        marks = "#" * math.ceil(_BAR_WIDTH * games / max(sizes))
        yield (f"  {span:>9} {games / sum(sizes):>6.1%}  {marks}".rstrip())


def _rows(length: Length) -> Iterator[tuple[int, int, int]]:
    """The histogram's bars, with each run of empty ones as one row."""
    for is_empty, run in groupby(length.histogram, key=lambda bar: not bar.games):
        bars = [(bar.shortest, bar.longest, bar.games) for bar in run]
        yield from [(bars[0][0], bars[-1][1], 0)] if is_empty else bars
