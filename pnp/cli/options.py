"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import click

Command = TypeVar("Command", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)


def read_pairs(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    pairs = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals or not name.strip():
            raise click.BadParameter(
                f"`{text}` is not of the form {param.metavar}, in quotes if it has spaces"
            )
        pairs[name.strip()] = value.strip()
    return pairs


Loading = dict[str, Any]
"""The keywords of `load`."""
_LOADING_KEYS = ("values", "counts", "players", "encoding")

encoding_option = click.option(
    "--encoding", metavar="NAME", help="The encoding of the game's files that are not UTF-8, such as cp1250."
)


def loading_options(command: Command) -> Command:
    """The options that bear on how GAME is read. The command gets them together, as `loading`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> Any:
        loading = {key: options.pop(key) for key in _LOADING_KEYS}
        return command(*arguments, loading=loading, **options)

    set_option = click.option(
        "--set",
        "values",
        metavar="PATH=VALUE",
        multiple=True,
        callback=read_pairs,
        help="Change a value for this run, such as rules.hand=4. The file stays as it is.",
    )
    count_option = click.option(
        "--count",
        "counts",
        metavar="ITEM=N",
        multiple=True,
        callback=read_pairs,
        help="Change an item's count for this run, such as curve=14.",
    )
    players_option = click.option(
        "--players", type=int, metavar="N", help="How many play.  [default: the fewest that the game takes]"
    )
    return cast(Command, players_option(set_option(count_option(encoding_option(gathered)))))


def sheet_option(command: Command) -> Command:
    """Adds `--sheet` to `loading`, so it goes below `loading_options`."""

    @wraps(command)
    def with_sheet(*arguments: Any, sheet: str | None, loading: Loading, **options: Any) -> Any:
        if sheet:
            loading["values"] = {"components.cards.sheet": sheet, **loading["values"]}
        return command(*arguments, loading=loading, **options)

    about = "Which sheet, when GAME is a workbook. With `all`, each sheet is a deck."
    return cast(Command, click.option("--sheet", metavar="NAME|all", help=about)(with_sheet))


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document instead.")
