"""Answers an exact question about a deck or a bag."""

from pnp.diagnostics import Place
from pnp.jobs.load import GameLike, as_game
from pnp.playtest.odds.answer import Odds, answer


def odds(game: GameLike, question: str) -> Odds:
    """The exact chance of a hand, drawn without putting anything back.

    >>> odds("tunnels-and-trenches", "at least one curve in a hand of 3").chance
    """
    return answer(as_game(game), question, Place(excerpt=" ".join(question.split())[:200]))
