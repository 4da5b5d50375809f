"""`pnp odds`, which gives the exact chance of a hand or a roll."""

import os
import re

import click

from pnp.cli.options import Loading, json_option, loading_options, sheet_option
from pnp.cli.terminal import print_findings, print_json, print_lines


@click.command("odds")
@click.argument("game", metavar="[GAME]")
@click.argument("question", metavar="QUESTION", nargs=-1)
@loading_options
@sheet_option
@json_option
def command(game: str, question: tuple[str, ...], loading: Loading, as_json: bool) -> None:
    """Work out the exact odds of a hand from a deck or a bag, or of a roll of dice.

    Say how many (at least, at most, exactly, no, all), of what (a name, or a field and its value), and
    the size of the hand. Join parts with `and` or `or`. End with `from NAME` to choose the deck.
    Or ask for a pair, 3 of a kind or a run of 4. For a roll, end with the dice; plain ones need no GAME.

    \b
    Examples:
      pnp odds tunnels-and-trenches "at least one curve or tee in a hand of 3"
      pnp odds deck.csv "at least one card of cost 2 or less in a hand of 5"
      pnp odds deck.csv "no type curse and total cost at most 12 in 5"
      pnp odds "total at least 8 on 2d6"
    """
    from pnp.jobs.load import load
    from pnp.jobs.odds import odds
    from pnp.reports.terminal.odds import odds_lines

    if question:
        result = odds(load(game, **loading), " ".join(question))
    elif re.search(r"[ <>]", game) and not os.path.exists(game):  # noqa: PTH110 Path's fails on long text
        result = odds(None, game)
    else:
        raise click.UsageError("Missing argument 'QUESTION'.")
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(odds_lines(result))
        print_findings(result.findings)
