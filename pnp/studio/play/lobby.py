"""What a new game can be: the numbers of players that the rules take, their sides, and the bots."""

from contextlib import suppress

from pnp.diagnostics import InputError
from pnp.jobs.load import load
from pnp.jobs.matches import engine_of
from pnp.spec.model.game import Game
from pnp.studio.findings_json import Json
from pnp.studio.pictures.game_pictures import GamePictures


def lobby_json(pictures: GamePictures) -> Json:
    """`tables` has the sides' titles for each number of players. `solo` is the aim of playing alone."""
    game, engine = pictures.game, engine_of(pictures.game)
    tables = []
    for seats in _player_counts(game):
        with suppress(InputError):  # The spec may lack the pieces or the sides for so many.
            seated = _seated(game, seats)
            tables.append([seated.side_title(side) for side in seated.seats])
    return {
        "kind": "lobby",
        "sides": pictures.sides(),
        "tables": tables,
        "solo": engine.solo.aim if engine.solo else None,
        "bots": [(name, bot.habit) for name, bot in engine.bots.items()],
        "usual_bot": engine.usual_bot,
    }


def for_players(game: Game, players: int) -> Game:
    """The game with that many seats, where its rules take so many."""
    return _seated(game, players) if players in _player_counts(game) else game


def _player_counts(game: Game) -> range:
    return game.rules.player_counts if game.rules else range(0)


def _seated(game: Game, seats: int) -> Game:
    return game if seats == len(game.seats) else load(game, players=seats)
