"""The `targets` section: what playable means for this game."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from pnp.spec.model.values import BadValue, OneOrMany, Share, SpecModel, Text

Bots = Annotated[tuple[Text, ...], OneOrMany]


class Range(SpecModel):
    """The range that a measure should lie in, ends included."""

    min: float | None = Field(default=None, ge=0)
    max: float | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.min is None and self.max is None:
            raise BadValue("this target has neither `min` nor `max`", "give it one or both")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise BadValue("`min` is above `max`, so nothing can meet this target", "swap them", ("min",))
        return self


class ShareRange(Range):
    min: Share | None = None
    max: Share | None = None


class Target(Range):
    advisory: bool = False
    """Missing it is a warning, not an error."""


class PlayTarget(Target):
    bots: Bots = ()
    """The bots that must each meet it. The default is the section's `bots`."""
    panel: Range | None = None
    """The range that the rest of the panel is held to. The default is the same range."""

    @property
    def for_the_panel(self) -> Target:
        ends = self.panel or self
        return Target.model_construct(min=ends.min, max=ends.max, advisory=self.advisory)


class ShareTarget(PlayTarget):
    min: Share | None = None
    max: Share | None = None
    panel: ShareRange | None = None
    """The range that the rest of the panel is held to. The default is the same range."""


class OddsTarget(Target):
    ask: Text
    """A question as `pnp odds` takes it, such as `at least 1 with cost <= 2 in a hand of 5`."""
    min: Share | None = None
    max: Share | None = None


class Targets(SpecModel):
    bots: Bots = Field(default=(), min_length=1)
    """Each of these plays itself, and must meet every target that names no bots of its own."""
    first_player_share: ShareTarget | None = None
    """The first player's share of the games that somebody wins."""
    seat_edge: ShareTarget | None = None
    """How far any seat's share of those games is from an equal one, for any number of players."""
    draws: ShareTarget | None = None
    """The share of games that nobody wins."""
    intended_endings: ShareTarget | None = None
    """The share of games that end as the game means them to, and not by a stalemate or a tie-break."""
    turns_median: PlayTarget | None = None
    """The length of the middle game, in turns."""
    turns_mean: PlayTarget | None = None
    """The average length of a game, in turns."""
    stuck_turns: ShareTarget | None = None
    """The share of turns on which the player cannot place or act."""
    forced_turns: ShareTarget | None = None
    """The share of turns with no real choice."""
    wasted_draws: ShareTarget | None = None
    """The share of the pieces drawn that are thrown away unused."""
    lead_changes: PlayTarget | None = None
    """How often the lead passes from one player to another in a game, on average."""
    skill: ShareTarget | None = None
    """The share of decided games that the bot wins against `random`."""
    odds: dict[str, OddsTarget] = Field(default_factory=dict)
    """Exact questions about a deck, a bag or dice, by name."""

    @property
    def named(self) -> dict[str, PlayTarget]:
        return {name: target for name, target in self if isinstance(target, PlayTarget)}

    def played(self, seats: int) -> dict[str, PlayTarget]:
        """The targets that take play to judge, by measure. A spec that names none gets the defaults."""
        return self.named or _defaults(seats)


def _defaults(seats: int) -> dict[str, PlayTarget]:
    """Only unfairness and draws fail a game whose designer has not said what they want."""
    pace = {
        "turns_median": PlayTarget(min=5 * seats, max=100 * seats, advisory=True),
        "stuck_turns": ShareTarget(max=0.25, advisory=True),
        "forced_turns": ShareTarget(max=0.50, advisory=True),
    }
    if seats == 1:
        return pace
    # A player who only races always gains from moving first, so the panel is allowed more.
    fairness = (
        {"first_player_share": ShareTarget(min=0.45, max=0.55, panel=ShareRange(min=0.38, max=0.62))}
        if seats == 2
        else {"seat_edge": ShareTarget(max=0.05, panel=ShareRange(max=0.12))}
    )
    return {
        **fairness,
        "draws": ShareTarget(max=0.10),
        **pace,
        "lead_changes": PlayTarget(min=0.5, advisory=True, panel=Range(min=0)),
        "skill": ShareTarget(min=1.3 / seats, advisory=True),
    }
