"""`pnp tune`, which searches for counts, values or layouts that meet the targets."""

from typing import TYPE_CHECKING, Any

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.play_options import jobs_option, scheduler_option, seed_option, vary_option
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_lines
from pnp.diagnostics import CheckError, listed

if TYPE_CHECKING:
    from pnp.spec.model.game import Game

_NOT_SAVED = "Nothing was saved, as it is only the nearest."


@click.command()
@click.argument("game")
@vary_option
@click.option("--lock", metavar="NAME", multiple=True, help="Leave an item, value or component as it is.")
@click.option("--total", metavar="N", help="What the mix must add up to: 56, 50..60 or any.")
@click.option(
    "--place",
    metavar="KIND[=N]",
    multiple=True,
    help="Search layouts: where N squares of this terrain go, or the `walls` or `outlets`.",
)
@click.option(
    "--layouts", type=int, metavar="N", help="Search layouts, and find N that are unlike each other."
)
@click.option("--thorough", is_flag=True, help="Search longer, and confirm on three seeds.")
@click.option("--write", is_flag=True, help="Save the best version's numbers, or the layouts, in the spec.")
@seed_option
@jobs_option
@scheduler_option
@loading_options
@json_option
def command(
    game: str, loading: Loading, as_json: bool, place: tuple[str, ...], layouts: int | None, **options: Any
) -> None:
    """Find the smallest change that makes a game meet its targets.

    The spec's `tune` section says what may change. If stopped, the same command resumes.

    \b
    Examples:
      pnp tune tunnels-and-trenches --count dead-end=30 --lock cross
      pnp tune the-trenches --vary runner.hit_points=1..2 --vary cannon.die=d4..d8
      pnp tune the-trenches --layouts 3
    """
    from pnp.jobs.load import load
    from pnp.jobs.tune import tune
    from pnp.reports.terminal.tuning import tuning_lines

    loaded = load(game, **loading)
    print_findings(loaded.notes)
    if place or layouts is not None:
        _search_layouts(loaded, place, layouts, as_json, options)
        return
    with TerminalProgress() as progress:
        result = tune(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(tuning_lines(loaded.title, result))
    print_findings(finding for finding in result.findings if finding not in loaded.notes)
    if options["write"]:
        outcome = f"Saved in {listed(result.saved_in or [loaded.file])}." if result.written else _NOT_SAVED
        echo(outcome, err=True)
    if not result.ok:
        raise click.exceptions.Exit(CheckError.exit_status)


def _search_layouts(
    game: "Game", place: tuple[str, ...], layouts: int | None, as_json: bool, options: dict[str, Any]
) -> None:
    from pnp.jobs.find_layouts import find_layouts
    from pnp.reports.terminal.layouts import layouts_lines

    for name in ("vary", "lock", "total"):
        if options.pop(name):
            raise click.UsageError(
                f"`--{name}` searches counts and values, and cannot go with a search of layouts"
            )
    pairs = (text.partition("=") for text in place)
    kinds = {kind.strip().lower(): count or None for kind, _, count in pairs}
    with TerminalProgress() as progress:
        result = find_layouts(
            game, place=kinds, layouts=1 if layouts is None else layouts, progress=progress, **options
        )
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(layouts_lines(game.title, result))
    print_findings(finding for finding in result.findings if finding not in game.notes)
    if options["write"]:
        names = listed(f"`{name}`" for name in result.written)
        echo(f"Saved in {game.file} as {names}." if names else _NOT_SAVED, err=True)
    if not result.ok:
        raise click.exceptions.Exit(CheckError.exit_status)
