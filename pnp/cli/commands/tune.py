"""`pnp tune`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.play_options import jobs_option, scheduler_option, seed_option, vary_option
from pnp.cli.readings import LEGEND, marked, target_cell
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_table
from pnp.cli.words import quoted
from pnp.diagnostics import CheckError, counted

if TYPE_CHECKING:
    from pnp.playtest.experiments.tuning.result import Answer, Tuned


@click.command()
@click.argument("game")
@vary_option
@click.option("--lock", metavar="NAME", multiple=True, help="Leave an item, value or component as it is.")
@click.option("--total", metavar="N", help="What the mix must add up to: 56, 50..60 or any.")
@click.option("--thorough", is_flag=True, help="Search longer, and confirm with `search` at full strength.")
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

    loaded = load(game, **loading)
    print_findings(loaded.notes)
    with TerminalProgress() as progress:
        result = tune(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        _print_tuned(loaded.title, result)
    print_findings(result.findings)
    if options["write"]:
        outcome = (
            f"Saved in {loaded.file}." if result.written else "Nothing was saved, as it misses a target."
        )
        echo(outcome, err=True)
    if not result.ok:
        raise click.exceptions.Exit(CheckError.exit_status)


def _print_tuned(title: str, result: "Tuned") -> None:
    if not result.ok:
        headline = "no version found meets every target"
    elif any(finding.code == "targets-not-met" for finding in result.findings):
        headline = "the best version meets the required targets, and misses an advisory one"
    else:
        headline = "this change meets the targets" if result.best.steps else "it meets its targets as it is"
    if result.ok and any(finding.code == "bots-disagree" for finding in result.findings):
        headline += ", but not when `search` plays"
    echo(f"{title}: {headline} ({counted(result.tried, 'version')} tried)\n", bold=True)
    offered = {"best" if result.ok else "nearest": result.best}
    offered |= {f"or {number}": answer for number, answer in enumerate(result.alternatives, 2)}
    header = ["", *(f"{name}  " for name in ("now", *offered)), "target"]
    print_table([header, *_rows(result, [result.start, *offered.values()])])
    games = {r.bot: r.games for r in result.best.readings if not r.measure.opponent}
    played = ", ".join(f"{count:,} of {bot}" for bot, count in games.items())
    echo(f"  From simulated games on fresh seeds{f': {played}' if played else ''}.\n  {LEGEND}")
    for name, answer in offered.items():
        echo(f"\n{name}: {answer.trade_off}")
        if words := _options(answer, result.start):
            echo(f"  {words}")


def _rows(result: "Tuned", answers: "list[Answer]") -> Iterator[list[str]]:
    for name in result.counts:
        yield [name, *(f"{answer.counts[name]}  " for answer in answers), ""]
    for path in result.values:
        yield [path.rpartition(".items.")[2], *(f"{answer.values[path]}  " for answer in answers), ""]
    yield ["size of the change", "", *(f"{answer.steps}  " for answer in answers[1:]), ""]
    yield [""] * (len(answers) + 2)
    cells = [{(r.measure, r.bot): marked(r) for r in answer.readings} for answer in answers]
    for reading in result.best.readings:
        row = (found.get((reading.measure, reading.bot), "") for found in cells)
        yield [f"{reading.measure.label} ({reading.bot})", *row, target_cell(reading)]


def _options(answer: "Answer", start: "Answer") -> str:
    """The options that try this answer in any command."""
    if not answer.steps:
        return ""
    counts = answer.counts if answer.counts != start.counts else {}
    values = {path: value for path, value in answer.values.items() if value != start.values[path]}
    return " ".join(
        f"{flag} {quoted(f'{name}={value}')}"
        for flag, pairs in (("--count", counts.items()), ("--set", values.items()))
        for name, value in pairs
    )
