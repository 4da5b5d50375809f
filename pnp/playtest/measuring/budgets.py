"""How many games a question is worth, and how many of them a slow game can afford."""

import math
from dataclasses import dataclass, replace

from pnp.play.match import Match
from pnp.play.runner import Runner, first
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE

_PILOT_GAMES = 40
_WORTH_CUTTING = 1.25


@dataclass(frozen=True)
class Budget:
    """The games are looked at after `first_games`, and again each time that their number has doubled."""

    first_games: int
    looks: int = 1

    def games_at(self, look: int) -> int:
        return self.first_games << look

    @property
    def confidence(self) -> float:
        """Each look is another chance to be wrong, so they share the risk between them (Bonferroni)."""
        return 1 - (1 - VERDICT_CONFIDENCE) / self.looks

    def times(self, factor: float) -> "Budget":
        return replace(self, first_games=math.ceil(self.first_games * factor))


def slowness(runner: Runner, match: Match) -> float:
    """How many times more than an ordinary game one of this match costs, and at least 1.

    It goes by the turns of a few games and not by a clock, so that results are the same on every machine.
    """
    engine = match.engine
    pilot = runner.play(match, first(math.ceil(_PILOT_GAMES / engine.turn_cost)), "Sizing the game up")
    times = engine.turn_cost * pilot.total("turns") / pilot.games / engine.usual_turns
    return times if times >= _WORTH_CUTTING else 1.0
