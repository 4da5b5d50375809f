"""Options that `build` and `calibrate` share."""

from collections.abc import Callable

import click

from pnp.cli.options import Command

output_option = click.option(
    "-o", "--output", metavar="DIR", default="output", show_default=True, help="Where the files go."
)


def backs_option(*choices: str) -> Callable[[Command], Command]:
    return click.option("--backs", metavar="|".join(choices), help="How backs are printed.")


def printer_options(command: Command) -> Command:
    """What a printer's settings file can also hold."""
    for option in (
        click.option("--back-offset", metavar="X,Y", help="Where your printer's backs land: see calibrate."),
        click.option("--scale", metavar="PERCENT", help="The size that your printer gives: see calibrate."),
        click.option("--margin", metavar="LENGTH", help="The edge left unprinted.  [default: 6.35mm]"),
        click.option(
            "--paper",
            metavar="PAPER",
            help="a4, letter, a3, a5, legal, tabloid, a4-landscape and so on, or a size such as 200x300mm.",
        ),
    ):
        command = option(command)
    return command
