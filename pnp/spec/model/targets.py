"""The `targets` section: what playable means for this game."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from pnp.spec.model.values import BadValue, OneOrMany, Share, SpecModel, Text

Bots = Annotated[tuple[Text, ...], OneOrMany]


class Target(SpecModel):
    """The range that a measure should lie in, ends included."""

    min: float | None = Field(default=None, ge=0)
    max: float | None = Field(default=None, ge=0)
    advisory: bool = False
    """Missing it is a warning, not an error."""

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.min is None and self.max is None:
            raise BadValue("this target has neither `min` nor `max`", "give it one or both")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise BadValue("`min` is above `max`, so nothing can meet this target", "swap them", ("min",))
        return self


class PlayTarget(Target):
    bots: Bots = ()
    """The bots that must each meet it. The default is the section's `bots`."""


class ShareTarget(PlayTarget):
    min: Share | None = None
    max: Share | None = None


class OddsTarget(Target):
    ask: Text
    """A question as `pnp odds` takes it, such as `at least 1 with cost <= 2 in a hand of 5`."""
    min: Share | None = None
    max: Share | None = None


class Targets(SpecModel):
    bots: Bots = Field(default=("greedy",), min_length=1)
    """Each of these plays itself, and must meet every target that names no bots of its own."""
    first_player_share: ShareTarget | None = None
    """The first player's share of the games that somebody wins."""
    draws: ShareTarget | None = None
    """The share of games that nobody wins."""
    turns_median: PlayTarget | None = None
    """The length of the middle game, in turns."""
    turns_mean: PlayTarget | None = None
    """The average length of a game, in turns."""
    stuck_turns: ShareTarget | None = None
    """The share of turns on which the player cannot place or act."""
    forced_turns: ShareTarget | None = None
    """The share of turns with no real choice."""
    lead_changes: PlayTarget | None = None
    """How often the lead passes from one player to the other in a game, on average."""
    skill: ShareTarget | None = None
    """The share of decided games that the bot wins against `random`."""
    odds: dict[str, OddsTarget] = Field(default_factory=dict)
    """Exact questions about a deck or a bag, by name."""

    @property
    def named(self) -> dict[str, PlayTarget]:
        return {name: target for name, target in self if isinstance(target, PlayTarget)}

    @property
    def played(self) -> dict[str, PlayTarget]:
        """The targets that take play to judge, by measure. A spec that names none gets the defaults."""
        return self.named or _defaults()

    def bots_for(self, target: PlayTarget) -> tuple[str, ...]:
        return target.bots or self.bots


def _defaults() -> dict[str, PlayTarget]:
    """Only unfairness and draws fail a game whose designer has not said what they want."""
    return {
        "first_player_share": ShareTarget(min=0.45, max=0.55),
        "draws": ShareTarget(max=0.10),
        "turns_median": PlayTarget(min=10, max=200, advisory=True),
        "stuck_turns": ShareTarget(max=0.25, advisory=True),
        "forced_turns": ShareTarget(max=0.50, advisory=True),
        "lead_changes": PlayTarget(min=0.5, advisory=True),
        "skill": ShareTarget(min=0.65, advisory=True),
    }
