"""`pnp sweep`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
from pnp.cli.readings import LEGEND, confidence_text, target_cell, with_reach
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_table
from pnp.diagnostics import counted

if TYPE_CHECKING:
    from pnp.playtest.experiments.sweep import Point, Sweep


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
        _print_sweep(result)
    echo(f"Wrote {options['csv']} and {options['plot']}", err=True)


def _verdict_cell(point: "Point") -> str:
    if point.findings:
        return point.findings[0].code
    is_advised_against = point.verdict == "pass" and any(r.standing == "fail" for r in point.readings)
    return "advisory miss" if is_advised_against else point.verdict


def _print_sweep(result: "Sweep") -> None:
    played = f"{counted(result.games, 'simulated game')} a point, {' against '.join(result.bots)}"
    echo(f"{result.title}: {played}, seed {result.seed}\n", bold=True)
    shown = result.notable
    rows = [
        [*result.varied, *(f"{reading.measure.label}  " for reading in shown), "verdict"],
        ["target", *[""] * (len(result.varied) - 1), *(f"{target_cell(r)}  " for r in shown), ""],
    ]
    for point in result.points:
        found = {reading.measure: with_reach(reading) for reading in point.readings}
        cells = [found.get(reading.measure, "") for reading in shown]
        rows.append([*point.values.values(), *cells, _verdict_cell(point)])
    print_table(rows, text_columns=len(result.varied))
    echo(f"  {confidence_text()} intervals. {LEGEND}")
    explained = {point.findings[0].code: point for point in reversed(result.points) if point.findings}
    for code, point in explained.items():
        where = ", ".join(f"{name}={value}" for name, value in point.values.items())
        echo(f"  {code}: with {where}, {point.findings[0].message}.")
