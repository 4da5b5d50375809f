"""`pnp simulate`."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from pnp.cli.options import FILE, Loading, json_option, loading_options
from pnp.cli.play_options import GROUPED_INT, jobs_option, match_options
from pnp.cli.readings import confidence_text
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_table
from pnp.diagnostics import counted

if TYPE_CHECKING:
    from pnp.playtest.measuring.statistics import Estimate
    from pnp.playtest.measuring.summary import Count, Length, Simulation

_BAR_WIDTH = 40


@click.command()
@click.argument("game")
@click.option("--games", type=GROUPED_INT, metavar="N", help="How many.  [default: 10,000; 100 with search]")
@match_options
@jobs_option
@click.option("--csv", type=FILE, help="Write a row for each game.")
@loading_options
@json_option
def command(game: str, loading: Loading, as_json: bool, **options: Any) -> None:
    """Have bots play a game, and report who wins, how and how soon.

    Ctrl-C prints the results so far.

    \b
    Examples:
      pnp simulate tunnels-and-trenches --count curve=14
      pnp simulate the-trenches --bots greedy,random --alternate
      pnp simulate the-trenches --solo --layout "walls=c2,b4,d6,e8"
    """
    from pnp.jobs.load import load
    from pnp.jobs.simulate import simulate

    loaded = load(game, **loading)
    print_findings(loaded.notes)
    with TerminalProgress() as progress:
        result = simulate(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        _print_simulation(loaded.title, result)
    if result.interrupted:
        raise KeyboardInterrupt


def _print_simulation(title: str, result: "Simulation") -> None:
    players = f"{result.bots[0]} alone" if result.solo else " against ".join(result.bots)
    echo(f"{title}: {counted(result.games, 'simulated game')}, {players}", bold=True)
    details = [f"Seed {result.seed}", f"{result.seconds:.2f} s of play"]
    details += ["seats alternating"] * result.alternate + ["stopped early"] * result.interrupted
    echo(", ".join(details + ([f"layout {result.layout}"] if result.layout else [])))
    if not result.games:
        return
    echo()
    _print_results(result)
    if result.length:
        _print_length("Turns to cross" if result.solo else "Length in turns", result.length)
    for table in result.tables:
        echo()
        styles = [column.style for column in table.columns]
        rows = ([name, *map(format, row, styles)] for name, row in table.rows.items())
        print_table([[table.title, *(column.title for column in table.columns)], *rows])


def _print_results(result: "Simulation") -> None:
    def row(count: "Count", indent: str = "") -> list[str]:
        return [indent + count.label, f"{count.games:,}", *_share(count.share)]

    rows = [["Result", "games", "share", f"{confidence_text()} interval"], *map(row, result.by_seat)]
    rows += [row(count, "  ") for count in result.draw_reasons]
    if result.alternate or len(set(result.bots)) > 1:
        rows += map(row, result.by_bot)
    if len(result.win_reasons) > 1:
        rows += [["Won because", "", "", ""], *(row(count, "  ") for count in result.win_reasons)]
    shares = {
        "First player's share of decided games": result.first_player_share,
        "Turns on which a player cannot move": result.stuck_turns,
        "Turns with no real choice": result.forced_turns,
    }
    rows += [[label, "", *_share(estimate)] for label, estimate in shares.items() if estimate]
    print_table(rows)


def _share(estimate: "Estimate | None") -> list[str]:
    if not estimate:
        return ["", ""]
    return [f"{estimate.value:.1%}", f"{estimate.low:.1%} to {min(estimate.high, 1):.1%}"]


def _turns(estimate: "Estimate", style: str) -> str:
    interval = f" ({estimate.low:{style}} to {estimate.high:{style}})" if math.isfinite(estimate.high) else ""
    return f"{estimate.value:{style}}{interval}"


def _print_length(title: str, length: "Length") -> None:
    echo(f"\n  {title}", bold=True)
    echo(
        f"  mean {_turns(length.mean, ',.2f')}, median {_turns(length.median, ',.0f')}, "
        f"standard deviation {length.deviation:,.1f}"
    )
    sizes = [bar.games for bar in length.histogram]
    for shortest, longest, games in _rows(length):
        span = f"{shortest}-{longest}" if longest > shortest else f"{shortest}"
        marks = "#" * math.ceil(_BAR_WIDTH * games / max(sizes))
        echo(f"  {span:>9} {games / sum(sizes):>6.1%}  {marks}".rstrip())


def _rows(length: "Length") -> Iterator[tuple[int, int, int]]:
    """The histogram's bars, with each run of empty ones as one row."""
    for is_empty, run in groupby(length.histogram, key=lambda bar: not bar.games):
        bars = [(bar.shortest, bar.longest, bar.games) for bar in run]
        yield from [(bars[0][0], bars[-1][1], 0)] if is_empty else bars
