"""`pnp new`, which starts a project."""

from pathlib import Path

import click

from pnp.cli.options import encoding_option
from pnp.cli.terminal import echo, print_findings
from pnp.reports.terminal.lines import quoted


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="GAME", help="A spreadsheet, or a game to make a variant of.")
@click.option("--sheet", metavar="NAME", help="Which sheet of the workbook holds the cards.")
@encoding_option
def command(folder: Path, source: str | None, sheet: str | None, encoding: str | None) -> None:
    """Start a game of your own in FOLDER. Nothing is ever overwritten.

    \b
    Examples:
      pnp new my-game
      pnp new my-deck --from cards.xlsx
      pnp new my-variant --from the-trenches
    """
    from pnp.jobs.new import new

    project = new(folder, source, sheet, encoding)
    folder = project.folder
    print_findings(project.findings)
    names = [str(name) for name in project.files]
    listed = ", ".join(names) if len(names) <= 6 else f"game.yaml and {len(names) - 1} more files"
    typed = quoted(str(folder))
    echo(f"Started {folder} with {listed}.\nEdit {folder / 'game.yaml'}, then run:")
    if project.has_rules:
        echo(f"  pnp validate {typed}")
    echo(f"  pnp build {typed}")
