"""`pnp odds`."""

from typing import TYPE_CHECKING

import click

from pnp.cli.options import Loading, json_option, loading_options
from pnp.cli.terminal import echo, print_findings, print_json, print_table

if TYPE_CHECKING:
    from pnp.playtest.odds.answer import Odds

_SMALLEST_ROW = 0.00005
_LONGEST_FRACTION = 10**12


@click.command("odds")
@click.argument("game")
@click.argument("question", nargs=-1, required=True)
@loading_options
@json_option
def command(game: str, question: tuple[str, ...], loading: Loading, as_json: bool) -> None:
    """Work out the exact odds of a hand from a deck or a bag.

    Say how many (at least, at most, exactly, no, all), of what (a name, or a field and its value), and
    the size of the hand. Join parts with `and` or `or`. End with `from NAME` to choose the deck.

    \b
    Examples:
      pnp odds tunnels-and-trenches "at least one curve or tee in a hand of 3"
      pnp odds deck.csv "at least one card of cost 2 or less in a hand of 5"
      pnp odds deck.csv "no type curse and total cost at most 12 in 5"
    """
    from pnp.jobs.load import load
    from pnp.jobs.odds import odds

    result = odds(load(game, **loading), " ".join(question))
    if as_json:
        print_json(result.to_json())
    else:
        _print(result)
        print_findings(result.findings)


def _print(odds: "Odds") -> None:
    from pnp.playtest.measuring.number_words import chance_text

    chance = odds.chance
    exact = f"  (exactly {chance.numerator:,} in {chance.denominator:,})"
    is_readable = 1 < chance.denominator < _LONGEST_FRACTION
    echo(chance_text(chance), bold=True, nl=False)
    echo(exact if is_readable else "")
    echo(f"is the chance of {odds.question}.")
    if odds.matching is not None:
        echo(f"\n{odds.matching:,} of its {odds.pieces:,} match.")
        rows = [
            [str(drawn), f"{share:.2%}", f"{sum(odds.spread[drawn:]):.2%}"]
            for drawn, share in enumerate(odds.spread)
            if share >= _SMALLEST_ROW
        ]
        print_table([["drawn", "exactly", "at least"], *rows], text_columns=0)
