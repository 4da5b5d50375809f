"""`pnp validate`."""

import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.play_options import jobs_option, seed_option
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_table
from pnp.diagnostics import Finding

if TYPE_CHECKING:
    from pnp.playtest.validation.verdict import Verdict

_PROSE_WIDTH = 76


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

    loaded = load(game, **loading)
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
    """The verdict comes first, and again after the figures, where the terminal leaves it in view."""
    from pnp.reports.verdict_text import HEADER, ladder_sentences, measure_rows

    _print_headline(verdict)
    if verdict.ok and verdict.analysis.outlook:
        _print_sentences([verdict.analysis.outlook], bullet="- ")
    _print_findings([finding for finding in verdict.findings if finding.severity != "note"])
    if rows := [row for row in measure_rows(verdict) if row.games or row.value]:
        _print_heading("Against the targets")
        print_table([HEADER, *rows], text_columns=2)
        _print_sentences(ladder_sentences(verdict))
    if verdict.analysis.summary:
        _print_heading("On the board" if verdict.layout else "Layouts")
        if verdict.analysis.picture:
            echo(textwrap.indent(verdict.analysis.picture.rstrip(), "  ") + "\n")
        _print_sentences(verdict.analysis.summary)
    _print_findings([finding for finding in verdict.findings if finding.severity == "note"])
    if verdict.readings:
        echo()
        _print_headline(verdict)
        _print_sentences(verdict.reasons, bullet="- ")


def _print_headline(verdict: "Verdict") -> None:
    echo(f"{verdict.title}: {verdict.headline}.", bold=True, fg="green" if verdict.ok else "red")


def _print_heading(heading: str) -> None:
    echo()
    echo(heading, bold=True)


def _print_findings(findings: Sequence[Finding]) -> None:
    if findings:
        echo()
        print_findings(findings, err=False)


def _print_sentences(sentences: Iterable[str], bullet: str = "") -> None:
    for sentence in sentences:
        lines = textwrap.wrap(bullet + sentence, _PROSE_WIDTH, break_on_hyphens=False)
        echo("  " + "\n    ".join(lines))
