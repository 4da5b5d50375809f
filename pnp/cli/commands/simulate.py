"""`pnp simulate`, which has bots play many games."""

from typing import Any

import click

from pnp.cli.options import FILE, Loading, json_option, loading_options
from pnp.cli.play_options import GROUPED_INT, jobs_option, match_options
from pnp.cli.terminal import TerminalProgress, print_findings, print_json, print_lines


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
      pnp simulate the-trenches --bots search,random --alternate
      pnp simulate the-trenches --solo --layout "walls=c2,b4,d6,e8"
    """
    from pnp.jobs.load import load
    from pnp.jobs.simulate import simulate
    from pnp.reports.terminal.simulation import simulation_lines

    loaded = load(game, **loading)
    print_findings(loaded.notes)
    with TerminalProgress() as progress:
        result = simulate(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(simulation_lines(loaded, result))
    if result.interrupted:
        raise KeyboardInterrupt
