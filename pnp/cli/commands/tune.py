"""`pnp tune`."""

from typing import Any

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.play_options import jobs_option, scheduler_option, seed_option, vary_option
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_lines
from pnp.diagnostics import CheckError


@click.command()
@click.argument("game")
@vary_option
@click.option("--lock", metavar="NAME", multiple=True, help="Leave an item, value or component as it is.")
@click.option("--total", metavar="N", help="What the mix must add up to: 56, 50..60 or any.")
@click.option("--thorough", is_flag=True, help="Search longer, and confirm on three seeds.")
@click.option("--write", is_flag=True, help="Save the best version's numbers in the spec.")
@seed_option
@jobs_option
@scheduler_option
@loading_options
@json_option
def command(game: str, loading: Loading, as_json: bool, **options: Any) -> None:
    """Find the smallest change that makes a game meet its targets.

    The spec's `tune` section says what may change. If stopped, the same command resumes.

    \b
    Examples:
      pnp tune tunnels-and-trenches --count dead-end=30 --lock cross
      pnp tune the-trenches --vary runner.hit_points=1..2 --vary cannon.die=d4..d8
    """
    from pnp.jobs.load import load
    from pnp.jobs.tune import tune
    from pnp.reports.terminal.tuning import tuning_lines

    loaded = load(game, **loading)
    print_findings(loaded.notes)
    with TerminalProgress() as progress:
        result = tune(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(tuning_lines(loaded.title, result))
    print_findings(finding for finding in result.findings if finding not in loaded.notes)
    if options["write"]:
        outcome = (
            f"Saved in {loaded.file}." if result.written else "Nothing was saved, as it is only the nearest."
        )
        echo(outcome, err=True)
    if not result.ok:
        raise click.exceptions.Exit(CheckError.exit_status)
