"""`pnp validate`, which says whether a game is playable."""

from pathlib import Path

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.play_options import jobs_option, seed_option
from pnp.cli.terminal import TerminalProgress, echo, print_json, print_lines


@click.command("validate")
@click.argument("game")
@click.option(
    "--layout", metavar="L", help="Judge one layout: a name from the spec, a file, or inline words."
)
@click.option("--thorough", is_flag=True, help="Spend minutes: many more games of every bot.")
@click.option(
    "--report",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Also write a web page to send on.  [default: output/GAME-report.html]",
)
@seed_option
@jobs_option
@loading_options
@json_option
def command(
    game: str,
    layout: str | None,
    thorough: bool,
    report: str | None,
    seed: int,
    jobs: int | None,
    loading: Loading,
    as_json: bool,
) -> None:
    """Say whether a game or a layout is playable, and if not, why.

    Proves what it can, then has a panel of bots play until each target passes, fails or is too close to call.
    The exit status is 1 if there is an error.

    \b
    Examples:
      pnp validate tunnels-and-trenches --count curve=20
      pnp validate the-trenches --layout "walls=c2,b4,d6,e8"
      pnp validate the-trenches --report verdict.html
    """
    from pnp.jobs.load import load
    from pnp.jobs.validate import validate
    from pnp.reports.terminal.verdict import verdict_lines

    loaded = load(game, **loading)
    page = None if report is None else Path(report or f"output/{loaded.name}-report.html")
    with TerminalProgress() as progress:
        verdict = validate(
            loaded, layout=layout, seed=seed, thorough=thorough, report=page, jobs=jobs, progress=progress
        )
    if as_json:
        print_json(verdict.to_json())
    else:
        print_lines(verdict_lines(verdict))
    if page:
        echo(f"Wrote {page}", err=as_json)
    raise click.exceptions.Exit(0 if verdict.ok else 1)
