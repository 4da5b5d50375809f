"""The same game for another number of players."""

from pnp.jobs.load import load
from pnp.spec.model.game import Game


def player_counts(game: Game) -> range:
    return game.rules.player_counts if game.rules else range(0)


def for_players(game: Game, players: int | None) -> Game:
    """The game with that many seats, where its rules take so many."""
    is_another = players in player_counts(game) and players != len(game.seats)
    return load(game, players=players) if is_another else game
