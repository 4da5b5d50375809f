"""`pnp compare`, which shows what a change does to play."""

from typing import Any

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.play_options import (
    GROUPED_INT,
    bot_option,
    jobs_option,
    layout_option,
    scheduler_option,
    seed_option,
)
from pnp.cli.terminal import TerminalProgress, print_findings, print_json, print_lines


@click.command()
@click.argument("game")
@click.argument("other", required=False)
@loading_options
@click.option(
    "--games", type=GROUPED_INT, metavar="N", help="For each version.  [default: 8,000; 100 with search]"
)
@bot_option
@seed_option
@layout_option
@jobs_option
@scheduler_option
@json_option
def command(loading: Loading, as_json: bool, **options: Any) -> None:
    """Show what a change does to the way that a game plays.

    It compares GAME with OTHER; or with itself after --count and --set; or else with its last git commit.

    \b
    Examples:
      pnp compare tunnels-and-trenches --count curve=20
      pnp compare old/game.yaml new/game.yaml
    """
    from pnp.jobs.compare import compare
    from pnp.reports.terminal.comparison import comparison_lines

    with TerminalProgress() as progress:
        result = compare(progress=progress, **loading, **options)
    print_findings(result.findings)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(comparison_lines(result))
