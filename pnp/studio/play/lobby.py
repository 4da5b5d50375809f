"""What a new game can be: the numbers of players that the rules take, their sides, and the bots."""

from contextlib import suppress

from pnp.diagnostics import InputError
from pnp.jobs.matches import engine_of
from pnp.studio.findings_json import Json
from pnp.studio.pictures.game_pictures import GamePictures
from pnp.studio.project.seating import for_players, player_counts


def lobby_json(pictures: GamePictures) -> Json:
    """`tables` has the sides' titles for each number of players. `solo` is the aim of playing alone."""
    game, engine = pictures.game, engine_of(pictures.game)
    tables = []
    for seats in player_counts(game):
        with suppress(InputError):  # The spec may lack the pieces or the sides for so many.
            seated = for_players(game, seats)
            tables.append([seated.side_title(side) for side in seated.seats])
    return {
        "kind": "lobby",
        "sides": pictures.sides(),
        "tables": tables,
        "solo": engine.solo.aim if engine.solo else None,
        "bots": [(name, bot.habit) for name, bot in engine.bots.items()],
        "usual_bot": engine.usual_bot,
    }
