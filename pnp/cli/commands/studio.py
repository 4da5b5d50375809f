"""`pnp studio`, which serves the browser page for editing and playing."""

import click

from pnp.cli.options import Loading, loading_options
from pnp.cli.terminal import echo


@click.command()
@click.argument("game", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Listen here.  [default: a free one]"
)
@click.option("--no-open", is_flag=True, help="Print the address without opening a browser.")
@loading_options
def command(game: str | None, port: int | None, no_open: bool, loading: Loading) -> None:
    """Design, judge and play a game in your browser.

    The page follows the spec as you save it, and only this computer can reach it.
    With no GAME it offers the games in this folder, and starts new ones.

    \b
    Examples:
      pnp studio tunnels-and-trenches
      pnp studio deck.csv --port 8000 --no-open
    """
    import threading
    import webbrowser
    from contextlib import closing

    from pnp.studio.project.game_list import GameList
    from pnp.studio.server import listen

    with closing(GameList(game, loading)) as game_list, listen(game_list, port) as server:
        echo(f"The studio is at {server.url}")
        echo("Press Ctrl-C to stop it.", err=True)
        if not no_open:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
