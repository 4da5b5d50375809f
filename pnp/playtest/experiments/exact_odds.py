"""A game's odds targets as readings, so that experiments show them beside what is simulated, or alone."""

from functools import cache

from pnp.playtest.measuring.measures import Measure, Miss
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation.odds_targets import odds_readings
from pnp.spec.model.game import Game
from pnp.spec.model.targets import Target

_MISS = Miss("odds-missed", "the chance misses its target", "change the counts or the dice")


def has_odds_alone(game: Game) -> bool:
    """Whether there is nothing to play, but something to count."""
    return game.rules is None and bool(game.targets.odds)


def exact_readings(game: Game) -> tuple[Reading, ...]:
    """Raises InputError where a question does not fit this version of the game."""
    return tuple(_reading(r.name, r.target, float(r.odds.chance)) for r in odds_readings(game))


def _reading(name: str, target: Target, chance: float) -> Reading:
    return Reading(_measure(name), "", target, estimate=Estimate(chance, chance, chance))


@cache  # Readings are matched by their measure.
def _measure(name: str) -> Measure:
    sentence = "the chance is {}"
    return Measure(f"odds.{name}", name, sentence, ".2%", lambda *_: None, _MISS, _MISS, is_exact=True)
