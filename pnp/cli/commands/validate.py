"""`pnp validate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnp.cli.options import change_options, json_option
from pnp.cli.play_options import jobs_option, seed_option
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_table

if TYPE_CHECKING:
    from pnp.playtest.verdict import Verdict


@click.command("validate")
@click.argument("game")
@click.option(
    "--layout", metavar="L", help="Judge one layout: a name from the spec, a file, or inline words."
)
@click.option("--thorough", is_flag=True, help="Spend minutes: many more games, and the search bot.")
@click.option(
    "--report",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Also write a web page to send on.  [default: output/GAME-report.html]",
)
@seed_option
@jobs_option
@change_options
@json_option
def command(
    game: str,
    layout: str | None,
    thorough: bool,
    report: str | None,
    seed: int,
    jobs: int | None,
    values: dict[str, str],
    counts: dict[str, str],
    as_json: bool,
) -> None:
    """Say whether a game or a layout is playable, and if not, why.

    Proves what it can, then has bots play until each target passes, fails or is too close to call.
    The exit status is 1 if there is an error.

    \b
    Examples:
      pnp validate tunnels-and-trenches --count curve=20
      pnp validate the-trenches --layout "walls=c2,b4,d6,e8"
      pnp validate the-trenches --report verdict.html
    """
    from pnp.jobs.load import load
    from pnp.jobs.validate import validate

    loaded = load(game, values=values, counts=counts)
    page = None if report is None else Path(report or f"output/{loaded.name}-report.html")
    with TerminalProgress() as progress:
        verdict = validate(
            loaded, layout=layout, seed=seed, thorough=thorough, report=page, jobs=jobs, progress=progress
        )
    if as_json:
        print_json(verdict.to_json())
    else:
        _print(verdict)
    if page:
        echo(f"Wrote {page}", err=as_json)
    raise click.exceptions.Exit(0 if verdict.ok else 1)


def _print(verdict: "Verdict") -> None:
    """The headline comes last, where the terminal leaves it in view."""
    from pnp.playtest.tables import HEADER, ladder_sentences, measure_rows

    if verdict.analysis.picture:
        echo(f"{verdict.analysis.picture.rstrip()}\n")
    if sentences := [*verdict.analysis.summary, *ladder_sentences(verdict)]:
        echo("\n".join(sentences) + "\n")
    if rows := measure_rows(verdict):
        print_table([HEADER, *rows], text_columns=2)
        echo()
    if verdict.findings:
        print_findings(verdict.findings, err=False)
        echo()
    echo(f"{verdict.title}: {verdict.headline}.", bold=True, fg="green" if verdict.ok else "red")
