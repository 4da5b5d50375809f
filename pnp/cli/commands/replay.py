"""`pnp replay`, which tells one game."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pnp.cli.options import FILE, Loading, json_option, loading_options
from pnp.cli.play_options import match_options
from pnp.cli.terminal import TerminalProgress, echo, print_findings, print_json, print_lines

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
    from pnp.reports.terminal.story import story_lines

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
        print_lines(story_lines(result.title, result.summary, result.story, with_dice=options["full"]))
    for path in filter(None, (options["pdf"], options["save"])):
        echo(f"Wrote {path}", err=True)
