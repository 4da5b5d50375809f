"""What play can measure, and how a measure stands against its target. Every job reads this one table."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pnp.playtest.measuring.statistics import CONFIDENCE, Estimate, mean, median, ratio, share
from pnp.spec.model.targets import Target

if TYPE_CHECKING:
    from pnp.play.engine import Engine
    from pnp.play.match import Match
    from pnp.play.tally import Tally

Standing = Literal["pass", "fail", "too close to call"]


class Miss(NamedTuple):
    """A measure on the wrong side of its target: the finding's code, what it means, and what to try.

    The hint suits any game. A family's Analyst may know a better one.
    """

    code: str
    meaning: str
    hint: str


@dataclass(frozen=True)
class Measure:
    """One figure of play. `name` is its key in `targets`, and `sentence` states a value.

    It is of a bot against itself, unless `against_random`. `applies` says which games have it.
    One that `is_exact` is an odds target, which is counted and not played.
    """

    name: str
    label: str
    sentence: str
    style: str
    estimator: Callable[["Tally", "Engine", float], Estimate | None]
    too_low: Miss
    too_high: Miss
    applies: Callable[["Engine"], bool] = lambda engine: True
    against_random: bool = False
    tracks_lead: bool = False
    is_exact: bool = False

    @property
    def is_share(self) -> bool:
        return self.style.endswith("%")

    def estimate(self, engine: "Engine", tally: "Tally", confidence: float = CONFIDENCE) -> Estimate | None:
        return self.estimator(tally, engine, confidence)

    def match(self, engine: "Engine", bot: str, **options: Any) -> "Match":
        """The games to estimate it from. Measures whose matches are equal can share a tally."""
        from pnp.play.bots.names import RANDOM
        from pnp.play.match import duel, self_play

        return (
            duel(engine, bot, RANDOM, **options) if self.against_random else self_play(engine, bot, **options)
        )

    def text(self, value: float) -> str:
        return format(value, self.style) if math.isfinite(value) else "any"

    def stated(self, estimate: Estimate) -> str:
        return self.sentence.format(self.text(estimate.value))

    def interval_text(self, estimate: Estimate) -> str:
        return f"{self.text(estimate.low)} to {self.text(estimate.high)}"

    def target_text(self, target: Target) -> str:
        return target_text(target, self.is_share)


def _limit_text(limit: float) -> str:
    """One that was typed keeps its digits. One that was worked out, such as 130% of a third, does not."""
    is_typed = math.isclose(limit, float(f"{limit:.5g}"), rel_tol=1e-9) or limit >= 100
    return f"{limit:,.6g}" if is_typed else f"{limit:.3g}"


def target_text(target: Target, is_share: bool) -> str:
    low, high = (
        None if end is None else _limit_text(end * 100) + "%" if is_share else _limit_text(end)
        for end in (target.min, target.max)
    )
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


def standing(estimate: Estimate | None, target: Target) -> Standing:
    """It passes or fails only when its whole interval does."""
    if estimate is None:
        return "too close to call"
    low, high = target.min or 0, math.inf if target.max is None else target.max
    if estimate.high < low or estimate.low > high:
        return "fail"
    return "pass" if low <= estimate.low and estimate.high <= high else "too close to call"


def first_bot_share(tally: "Tally", engine: "Engine", confidence: float) -> Estimate | None:
    """The share of decided games won by the first of a match's bots, whichever seat it had."""
    return share(tally.bot_credit(0, engine.seats), tally.decided, confidence)


def seat_shares(tally: "Tally", seats: int, confidence: float = CONFIDENCE) -> list[Estimate]:
    """Of the decided games, with a shared win split evenly. Empty if nobody won."""
    shares = (share(tally.seat_credit(seat), tally.decided, confidence) for seat in range(seats))
    return [estimate for estimate in shares if estimate]


def _seat_edge(tally: "Tally", engine: "Engine", confidence: float) -> Estimate | None:
    """Each seat is another chance to stray by luck, so they share the risk between them."""
    fair, shares = 1 / engine.seats, seat_shares(tally, engine.seats, 1 - (1 - confidence) / engine.seats)
    if not shares:
        return None
    return Estimate(
        max(abs(seat.value - fair) for seat in shares),
        max(max(seat.low - fair, fair - seat.high, 0) for seat in shares),
        max(max(seat.high - fair, fair - seat.low) for seat in shares),
    )


def _intended_endings(tally: "Tally", engine: "Engine", confidence: float) -> Estimate | None:
    intended = sum(
        games for reason, games in tally.reason_counts().items() if engine.reasons[reason].is_intended
    )
    return share(intended, tally.games, confidence)


def _has_rivals(engine: "Engine") -> bool:
    return engine.seats > 1


_SHORT = Miss("game-too-short", "games are too short", "make the goal harder to reach")
_LONG = Miss("game-too-long", "games are too long", "make the goal easier to reach")
_MORE_CHOICE, _LESS_CHOICE = (f"give players {more} pieces to choose from" for more in ("more", "fewer"))
_TABLE = (
    Measure(
        "first_player_share",
        "first player's share",
        "the first player wins {} of decided games",
        ".1%",
        lambda tally, _, confidence: share(tally.seat_credit(0), tally.decided, confidence),
        Miss("second-player-advantage", "going later is an advantage", "give the first player a small start"),
        Miss("first-player-advantage", "going first is an advantage", "give later players a small start"),
        applies=_has_rivals,
    ),
    Measure(
        "seat_edge",
        "largest edge of a seat",
        "one seat's share of decided games is {} off an equal one",
        ".1%",
        _seat_edge,
        Miss("seat-advantage", "the seats are too alike", "remove this target's `min`"),
        Miss("seat-advantage", "it matters where a player sits", "give the weaker seats a small start"),
        applies=_has_rivals,
    ),
    Measure(
        "draws",
        "draws",
        "{} of games have no winner",
        ".1%",
        lambda tally, _, confidence: share(tally.draws, tally.games, confidence),
        Miss("too-few-draws", "too few games are drawn", "make the goal harder to reach"),
        Miss("too-many-draws", "too many games have no winner", "add a tie-break, or make the goal easier"),
    ),
    Measure(
        "intended_endings",
        "intended endings",
        "{} of games end as the game means them to",
        ".1%",
        _intended_endings,
        Miss("intended-endings", "too many games peter out", "make the goal easier to reach"),
        Miss("intended-endings", "the goal is reached too surely", "make the goal harder to reach"),
        applies=lambda engine: any(reason.is_intended for reason in engine.reasons),
    ),
    Measure(
        "turns_median",
        "median turns",
        "the median game ends on turn {}",
        ",.0f",
        lambda tally, _, confidence: median(tally.length_counts(), confidence),
        _SHORT,
        _LONG,
    ),
    Measure(
        "turns_mean",
        "mean turns",
        "a game lasts {} turns on average",
        ",.1f",
        lambda tally, _, confidence: mean(tally, "turns", confidence),
        _SHORT,
        _LONG,
    ),
    Measure(
        "stuck_turns",
        "stuck turns",
        "the player can do nothing useful on {} of turns",
        ".1%",
        lambda tally, _, confidence: ratio(tally, "stuck_turns", "turns", confidence),
        Miss("stuck-turns", "players are too seldom stuck", _LESS_CHOICE),
        Miss("stuck-turns", "players are too often stuck", _MORE_CHOICE),
    ),
    Measure(
        "forced_turns",
        "turns with no choice",
        "the player has no real choice on {} of turns",
        ".1%",
        lambda tally, _, confidence: ratio(tally, "forced_turns", "turns", confidence),
        Miss("forced-turns", "too few turns are forced", _LESS_CHOICE),
        Miss("forced-turns", "too many turns play themselves", _MORE_CHOICE),
    ),
    Measure(
        "wasted_draws",
        "wasted draws",
        "{} of the pieces drawn are thrown away",
        ".1%",
        lambda tally, _, confidence: ratio(tally, "pieces_wasted", "pieces_drawn", confidence),
        Miss("wasted-draws", "too few pieces are thrown away", "add some pieces that are hard to use"),
        Miss("wasted-draws", "too many pieces are thrown away", "use fewer of those that nobody wants"),
        applies=lambda engine: engine.draws_pieces,
    ),
    Measure(
        "lead_changes",
        "lead changes",
        "the lead changes {} times a game",
        ".2f",
        lambda tally, _, confidence: mean(tally, "lead_changes", confidence),
        Miss("lead-changes", "whoever gets ahead stays ahead", "give the player behind a way to catch up"),
        Miss("lead-changes", "a lead means too little", "make a lead harder to overturn"),
        applies=_has_rivals,
        tracks_lead=True,
    ),
    Measure(
        "skill",
        "wins against random",
        "the bot wins {} of decided games against `random`",
        ".1%",
        first_bot_share,
        Miss("skill-and-luck", "luck counts for too much", "give players more choices, or the dice less say"),
        Miss("skill-and-luck", "a beginner has too little chance", "leave more to the dice or the draw"),
        applies=_has_rivals,
        against_random=True,
    ),
)
MEASURES = {measure.name: measure for measure in _TABLE}
