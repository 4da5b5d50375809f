"""`pnp calibrate`, which prints a sheet that measures a printer, and keeps its settings."""

from typing import Any

import click

from pnp.cli.options import json_option
from pnp.cli.print_options import backs_option, output_option, printer_options
from pnp.cli.terminal import echo, print_json


@click.command("calibrate")
@output_option
@printer_options
@backs_option("long-edge", "short-edge")
@click.option("--save", is_flag=True, help="Keep the paper, margin, scale and offset given, for every build.")
@json_option
def command(as_json: bool, **options: Any) -> None:
    """Measure your printer's scale and how far its backs miss.

    Print the sheet and follow it. With --scale or --back-offset the sheet is corrected by them, to check
    your readings.

    \b
    Examples:
      pnp calibrate --paper letter
      pnp calibrate --scale 99.5% --back-offset 1mm,-0.5mm --save
    """
    from pnp.jobs.calibrate import calibrate

    result = calibrate(**options)
    if as_json:
        print_json(result.to_json())
        return
    if result.settings:
        echo(f"Saved in {result.settings}")
    echo(f"Wrote {result.sheet}")
    echo(f"Print it at actual size (100%), on both sides, flipping on the {result.flip.replace('-', ' ')}.")
