"""`pnp sweep`, which plays every step of one value or two."""

import re
from pathlib import Path
from typing import Any

import click

from pnp.cli.options import FILE, Loading, json_option, loading_options
from pnp.cli.play_options import (
    GROUPED_INT,
    bot_option,
    jobs_option,
    layout_option,
    scheduler_option,
    seed_option,
    vary_option,
)
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_lines


@click.command()
@click.argument("game")
@vary_option
@click.option(
    "--games", type=GROUPED_INT, metavar="N", help="For each point.  [default: 2,000; 100 with search]"
)
@bot_option
@seed_option
@layout_option
@jobs_option
@scheduler_option
@click.option(
    "-o",
    "--output",
    default="output",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The CSV and the plot go in DIR/sweeps.  [default: output]",
)
@click.option("--csv", type=FILE, help="Write the CSV here instead.")
@click.option("--plot", type=FILE, help="Write the plot here instead: .png, .svg or .pdf.")
@loading_options
@json_option
def command(game: str, loading: Loading, output: Path, as_json: bool, **options: Any) -> None:
    """Play a game at every step of one value or two, for a table, a CSV and a plot.

    \b
    Examples:
      pnp sweep tunnels-and-trenches --vary curve=4..20:2 --vary rules.hand=2..4
      pnp sweep the-trenches --vary runner.hit_points=1..4
    """
    from pnp.jobs.load import load
    from pnp.jobs.sweep import sweep
    from pnp.reports.terminal.sweep import sweep_lines

    loaded = load(game, **loading)
    print_findings(loaded.notes)
    stem = re.sub(r"[^\w-]+", "-", "-".join([loaded.name, *options["vary"]]))
    stem = stem.encode()[:100].decode(errors="ignore")  # The limit on a name is in bytes.
    options["csv"] = options["csv"] or output / "sweeps" / f"{stem}.csv"
    options["plot"] = options["plot"] or output / "sweeps" / f"{stem}.png"
    with TerminalProgress() as progress:
        result = sweep(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(sweep_lines(result))
    echo(f"Wrote {options['csv']} and {options['plot']}", err=True)
