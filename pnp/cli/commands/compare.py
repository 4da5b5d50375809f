"""`pnp compare`."""

import math
from typing import TYPE_CHECKING, Any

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
from pnp.cli.readings import LEGEND, confidence_text, with_reach
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_table
from pnp.diagnostics import counted

if TYPE_CHECKING:
    from pnp.playtest.experiments.comparison import Comparison, Shift

_MAX_EDITS = 20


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

    with TerminalProgress() as progress:
        result = compare(progress=progress, **loading, **options)
    print_findings(result.findings)
    if as_json:
        print_json(result.to_json())
    else:
        _print_edits(result)
        _print_shifts(result)


def _print_edits(result: "Comparison") -> None:
    echo(f"Before: {result.before}\nAfter:  {result.after}\n")
    rows = [[path, _short(before), _short(after)] for path, before, after in result.edits[:_MAX_EDITS]]
    if rows:
        print_table([["What changed", "before", "after"], *rows])
    if more := len(result.edits[_MAX_EDITS:]):
        echo(f"  ... and {more:,} more")
    echo("" if rows else "  Nothing in the spec changed.\n")


def _short(value: str | None) -> str:
    text = "-" if value is None else " ".join(value.split())
    return text if len(text) <= 30 else f"{text[:27]}..."


def _print_shifts(result: "Comparison") -> None:
    rows = (
        [shift.after.measure.label, with_reach(shift.before), with_reach(shift.after), *_change(shift)]
        for shift in result.shifts
    )
    print_table([["Measure", "before  ", "after  ", "change", "its interval", ""], *rows])
    played = f"{counted(result.games, 'simulated game')} of each, {' against '.join(result.bots)}"
    echo(f"  {played}, seed {result.seed}; {confidence_text()} intervals.\n  {LEGEND}\n")
    real = [f"{s.after.measure.label} {s.verdict}" for s in result.shifts if s.verdict in ("higher", "lower")]
    if result.same_play:
        echo("Nothing that changed bears on play: the two versions play the same games.", bold=True)
    elif real:
        rest = " The rest is noise." if any(shift.verdict == "noise" for shift in result.shifts) else ""
        echo(f"Real differences: {'; '.join(real)}.{rest}", bold=True)
    else:
        echo("Every difference is noise. More --games would show a smaller one, if any.", bold=True)


def _change(shift: "Shift") -> list[str]:
    if not shift.change:
        return ["", "", shift.verdict]
    style = f"+z{shift.after.measure.style}"
    value, low, high = (format(n, style) if math.isfinite(n) else "any" for n in vars(shift.change).values())
    return [value, f"{low} to {high}", shift.verdict]
