"""A tiny family with no board, no art and no numba: take one of two cards, and race to a total."""

from pnp.spec.model.engine_schema import MAX_SEATS, EngineSchema, Role, Rules

SIDES = ("red", "amber", "green", "blue", "violet", "black")


class RelayRules(Rules):
    goal: int = 12
    head_start: int = 0
    fewest: int = 3

    @property
    def player_counts(self):
        return range(self.fewest, MAX_SEATS + 1)


SCHEMA = EngineSchema(RelayRules, {"cards": Role("cards")}, SIDES, lambda game: ())
