"""Answers an exact question about a deck, a bag or dice."""

from pnp.diagnostics import Place
from pnp.jobs.load import GameLike, as_game
from pnp.playtest.odds.answer import Odds, answer


def odds(game: GameLike | None, question: str) -> Odds:
    """The exact chance of a roll, or of a hand drawn without putting anything back.

    >>> odds("tunnels-and-trenches", "at least one curve in a hand of 3").chance
    """
    return answer(
        None if game is None else as_game(game), question, Place(excerpt=" ".join(question.split())[:200])
    )
