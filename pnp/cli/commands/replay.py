"""`pnp replay`."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from pnp.cli.options import FILE, Loading, json_option, loading_options
from pnp.cli.play_options import match_options
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json
from pnp.diagnostics import counted

if TYPE_CHECKING:
    from pnp.jobs.replay import Replay
    from pnp.play.views import Event

_FIXED_BY_A_RECORD = ("number", "bots", "seed", "layout", "alternate", "solo")


@click.command()
@click.argument("game")
@click.option(
    "--number", "--game", "number", default=1, metavar="N", help="Which game of the run.  [default: 1]"
)
@match_options
@click.option("--record", type=FILE, help="Show this saved game. It may also be given in place of GAME.")
@click.option("--full", is_flag=True, help="Tell every turn of a long game, with the dice.")
@click.option("--save", type=FILE, help="Save the game as a record (.json).")
@click.option("--pdf", type=FILE, help="Draw it as a storyboard.")
@click.option("--paper", metavar="SIZE", help="For the storyboard, such as a4 or letter.")
@loading_options
@json_option
def command(game: str, loading: Loading, as_json: bool, **options: Any) -> None:
    """Tell one game, as text or as a storyboard.

    Give the options that you gave to `pnp simulate`, and the game's number from its CSV.

    \b
    Examples:
      pnp replay the-trenches --seed 7 --number 12 --pdf story.pdf
      pnp replay tunnels-and-trenches --save game.json
      pnp replay game.json
    """
    from pnp.jobs.load import load
    from pnp.jobs.replay import game_of_record, replay

    if game.lower().endswith(".json") and not options["record"]:
        options["record"], game = Path(game), game_of_record(game)
    source = click.get_current_context().get_parameter_source
    given = [name for name in _FIXED_BY_A_RECORD if source(name) != ParameterSource.DEFAULT]
    if options["record"] and given:
        raise click.UsageError(f"a saved game goes as it went: leave out --{given[0]}")
    loaded = load(game, **loading)
    print_findings(loaded.notes)
    with TerminalProgress() as progress:
        result = replay(loaded, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
    else:
        _print_replay(result, with_dice=options["full"])
    for path in filter(None, (options["pdf"], options["save"])):
        echo(f"Wrote {path}", err=True)


def _print_replay(result: "Replay", *, with_dice: bool) -> None:
    from pnp.reports.story import with_new_headings

    echo(result.title, bold=True)
    echo(result.summary)
    _print_prose(list(with_new_headings(result.story.opening)))
    _print_turns(list(with_new_headings(result.story.middle)), with_dice)
    _print_prose(list(with_new_headings(result.story.ending)))
    if result.story.left_out:
        echo(f"\n({counted(result.story.left_out, 'quieter moment')} left out: --full tells all.)")


def _width() -> int:
    return min(shutil.get_terminal_size().columns, 100) - 1


def _print_prose(events: "Sequence[tuple[str, Event]]") -> None:
    for heading, event in events:
        echo()
        if heading:
            echo(heading, bold=True)
        echo(textwrap.fill(event.text, max(_width(), 20)))


def _print_turns(events: "Sequence[tuple[str, Event]]", with_dice: bool) -> None:
    """Headings stand in the margin."""
    margin = max((len(heading) + 2 for heading, _ in events if heading), default=0)
    if events:
        echo()
    for heading, event in events:
        dice = "".join(f" [d{roll.faces}: {roll.value}]" for roll in event.rolls if with_dice)
        lines = textwrap.wrap(event.text + dice, max(_width() - margin, 20))
        echo(heading.ljust(margin) + f"\n{' ' * margin}".join(lines))
