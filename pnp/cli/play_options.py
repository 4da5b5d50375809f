"""Options of the commands that have the bots play."""

import re
from typing import Any

import click

from pnp.cli.options import Command, read_pairs


class _GroupedInt(click.types.IntParamType):
    """A whole number, which may be typed as we print it: `10,000`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        is_grouped = re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", str(value))
        return super().convert(value.replace(",", "") if is_grouped else value, param, ctx)


GROUPED_INT = _GroupedInt()


def _distinct_pairs(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    pairs = read_pairs(ctx, param, texts)
    if len(pairs) < len(texts):
        raise click.BadParameter("a name is given twice; join its values with commas, as in `curve=4,8..12`")
    return pairs


seed_option = click.option(
    "--seed", type=int, default=0, metavar="N", help="The same seed gives the same games.  [default: 0]"
)
jobs_option = click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all]")
layout_option = click.option(
    "--layout", metavar="L", help="Fix the set-up: a name from the spec's layouts, a file, or inline words."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://HOST:8786."
)
bot_option = click.option(
    "--bots", metavar="A[,B...]", help="Who plays, as for `pnp simulate`.  [default: the whole panel]"
)
vary_option = click.option(
    "--vary",
    metavar="NAME=VALUES",
    multiple=True,
    callback=_distinct_pairs,
    help="An item's count (curve=4..20), its field (cannon.die=d4..d10) or a path (rules.edges=match,free).",
)


def match_options(command: Command) -> Command:
    """What fixes the games of a run: `bots`, `seed`, `layout`, `alternate` and `solo`."""
    bots = click.option(
        "--bots",
        metavar="A[,B...]",
        help="One bot for every seat, or one for each: random, search, search:ITERATIONS or one of the "
        "game's own. A moves first.  [default: the game's usual bot]",
    )
    alternate = click.option("--alternate", is_flag=True, help="Move the bots on a seat in each game.")
    solo = click.option("--solo", is_flag=True, help="Bot A plays alone, where the rules allow it.")
    return bots(seed_option(layout_option(alternate(solo(command)))))
