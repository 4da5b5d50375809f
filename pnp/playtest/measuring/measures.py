"""What play can measure, and how a measure stands against its target. Every job reads this one table."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from pnp.playtest.measuring.statistics import Estimate, mean, median, ratio, share
from pnp.spec.model.targets import Target, Targets

if TYPE_CHECKING:
    from pnp.play.engine import Engine, LayoutCode
    from pnp.play.match import Match
    from pnp.play.tally import Tally

Standing = Literal["pass", "fail", "too close to call"]


class Miss(NamedTuple):
    """A measure on the wrong side of its target: the finding's code, what it means, and what to try."""

    code: str
    meaning: str
    hint: str


@dataclass(frozen=True)
class Measure:
    """`name` is its key in `targets`. `sentence` states a value. `estimate` takes a confidence."""

    name: str
    label: str
    sentence: str
    style: str
    estimate: Callable[["Tally", float], Estimate | None]
    too_low: Miss
    too_high: Miss
    opponent: str | None = None
    tracks_lead: bool = False

    @property
    def is_share(self) -> bool:
        return self.style.endswith("%")

    def match(self, engine: "Engine", bot: str, seed: int, layouts: tuple["LayoutCode", ...] = ()) -> "Match":
        """The games to estimate it from. Measures whose matches are equal can share a tally."""
        from pnp.play.match import Match

        bots = (bot, self.opponent or bot)
        return Match(engine, bots, seed, layouts, alternate=bool(self.opponent), track_lead=self.tracks_lead)

    def text(self, value: float) -> str:
        return format(value, self.style) if math.isfinite(value) else "any"

    def interval_text(self, estimate: Estimate) -> str:
        return f"{self.text(estimate.low)} to {self.text(estimate.high)}"

    def target_text(self, target: Target) -> str:
        return target_text(target, self.is_share)


def target_text(target: Target, is_share: bool) -> str:
    low, high = (
        None if end is None else f"{end * 100:.6g}%" if is_share else f"{end:,.6g}"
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


def first_bot_share(tally: "Tally", confidence: float) -> Estimate | None:
    """The share of decided games won by the first of a match's bots, whichever seat it had."""
    return share(tally.bot_wins(0), tally.decided, confidence)


_SHORT = Miss(
    "game-too-short", "games are too short", "lengthen the board, or give players more ways to block"
)
_LONG = Miss("game-too-long", "games are too long", "shorten the board, or make blocking harder")
_TABLE = (
    Measure(
        "first_player_share",
        "first player's share",
        "the first player wins {} of decided games",
        ".1%",
        lambda tally, confidence: share(tally.first_wins, tally.decided, confidence),
        Miss("second-player-advantage", "going second is an advantage", "make it harder to answer a move"),
        Miss("first-player-advantage", "going first is an advantage", "give players more ways to block"),
    ),
    Measure(
        "draws",
        "draws",
        "{} of games are draws",
        ".1%",
        lambda tally, confidence: share(tally.draws, tally.games, confidence),
        Miss("too-few-draws", "too few games are drawn", "give players more ways to block"),
        Miss("too-many-draws", "too many games have no winner", "make blocking harder"),
    ),
    Measure(
        "turns_median",
        "median turns",
        "the median game ends on turn {}",
        ",.0f",
        lambda tally, confidence: median(tally.length_counts(), confidence),
        _SHORT,
        _LONG,
    ),
    Measure(
        "turns_mean",
        "mean turns",
        "a game lasts {} turns on average",
        ",.1f",
        lambda tally, confidence: mean(tally, "turns", confidence),
        _SHORT,
        _LONG,
    ),
    Measure(
        "stuck_turns",
        "stuck turns",
        "the player can do nothing useful on {} of turns",
        ".1%",
        lambda tally, confidence: ratio(tally, "stuck_turns", "turns", confidence),
        Miss("stuck-turns", "players are too seldom stuck", "give players fewer pieces to choose from"),
        Miss("stuck-turns", "players are too often stuck", "give players more pieces to choose from"),
    ),
    Measure(
        "forced_turns",
        "turns with no choice",
        "the player has no real choice on {} of turns",
        ".1%",
        lambda tally, confidence: ratio(tally, "forced_turns", "turns", confidence),
        Miss("forced-turns", "too few turns are forced", "give players fewer pieces to choose from"),
        Miss("forced-turns", "too many turns play themselves", "give players more pieces to choose from"),
    ),
    Measure(
        "lead_changes",
        "lead changes",
        "the lead changes {} times a game",
        ".2f",
        lambda tally, confidence: mean(tally, "lead_changes", confidence),
        Miss("lead-changes", "whoever gets ahead stays ahead", "give the player behind more ways to block"),
        Miss("lead-changes", "a lead means too little", "make blocking harder"),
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
        opponent="random",
    ),
)
MEASURES = {measure.name: measure for measure in _TABLE}


class Goal(NamedTuple):
    """One measure of one bot's play. `target` is None where the spec asks nothing of it."""

    measure: Measure
    bot: str
    target: Target | None


def goals(targets: Targets, *, untargeted: bool = False) -> list[Goal]:
    """One for each target and each of its bots. `untargeted` adds the other measures, for the first bot."""
    played, found = targets.played, []
    for name, measure in MEASURES.items():
        if name in played:
            found += [Goal(measure, bot, played[name]) for bot in targets.bots_for(played[name])]
        elif untargeted:
            found.append(Goal(measure, targets.bots[0], None))
    return found
