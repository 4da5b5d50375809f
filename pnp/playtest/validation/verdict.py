"""What validation concludes about a game, with the figures behind it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from pnp.diagnostics import Finding, counted, has_errors
from pnp.playtest.measuring.measures import Measure, Standing, standing
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.odds.answer import Odds
from pnp.playtest.validation.analyst import Analysis, Restraint
from pnp.spec.model.layout import Layout
from pnp.spec.model.targets import Target

if TYPE_CHECKING:
    from pnp.play.tally import Tally

VERDICT_CONFIDENCE = 0.999
_MAX_REASONS = 4


def _estimate_json(estimate: Estimate | None, games: int) -> dict[str, Any]:
    return {**(estimate.to_json() if estimate else dict.fromkeys(("value", "low", "high"))), "games": games}


def _target_json(target: Target) -> dict[str, Any]:
    return {"min": target.min, "max": target.max, "advisory": target.advisory}


@dataclass(frozen=True)
class Reading:
    """One measure of one bot's play. `games` is 0 where that bot is left for a thorough run."""

    measure: Measure
    bot: str
    target: Target | None
    estimate: Estimate | None = None
    games: int = 0

    @property
    def standing(self) -> Standing | Literal["not played"] | None:
        if self.target is None:
            return None
        return standing(self.estimate, self.target) if self.games else "not played"

    @property
    def is_required(self) -> bool:
        """It has a target, and not an advisory one."""
        return bool(self.target and not self.target.advisory)

    @property
    def is_too_high(self) -> bool:
        limit = self.target.max if self.target else None
        return bool(self.estimate and limit is not None and self.estimate.value > limit)

    def to_json(self) -> dict[str, Any]:
        figures = {"measure": self.measure.name, "bot": self.bot, **_estimate_json(self.estimate, self.games)}
        return figures | (_target_json(self.target) | {"verdict": self.standing} if self.target else {})


@dataclass(frozen=True)
class OddsReading:
    name: str
    target: Target
    odds: Odds

    @property
    def standing(self) -> Standing:
        chance = float(self.odds.chance)
        return standing(Estimate(chance, chance, chance), self.target)

    def to_json(self) -> dict[str, Any]:
        figures = {"measure": f"odds.{self.name}", "question": self.odds.question}
        return figures | {
            "value": float(self.odds.chance),
            **_target_json(self.target),
            "verdict": self.standing,
        }


@dataclass(frozen=True)
class Duel:
    """`estimate` is the share of decided games that `bot` takes from `opponent`, with seats alternating.

    It passes when `bot` is clearly the better, and fails when it clearly is not. `restraint` is what the
    opponent gives up, and `mirror_turns` how long a game between two of the opponent lasts.
    """

    bot: str
    opponent: str
    estimate: Estimate | None
    games: int
    standing: Standing
    restraint: Restraint | None = None
    mirror_turns: float | None = None

    def to_json(self) -> dict[str, Any]:
        document = {"bot": self.bot, "opponent": self.opponent, **_estimate_json(self.estimate, self.games)}
        if self.restraint:
            document |= {"kind": self.restraint.kind, "habit": self.restraint.habit}
        if self.mirror_turns is not None:
            document["mirror_turns"] = self.mirror_turns
        return document | {"verdict": self.standing}


@dataclass(frozen=True)
class Verdict:
    """`ok` is false when any finding is an error. `complete` is false while sharper figures are to come.

    `analysis` is of `layout`, or of all layouts when there is none. `self_play` holds the games of the first
    of the targets' bots against itself.
    """

    game: str
    title: str
    seed: int
    thorough: bool
    findings: tuple[Finding, ...]
    layout: Layout | None = None
    readings: tuple[Reading, ...] = ()
    odds: tuple[OddsReading, ...] = ()
    ladder: tuple[Duel, ...] = ()
    restraints: tuple[Duel, ...] = ()
    analysis: Analysis = field(default_factory=Analysis)
    self_play: "Tally | None" = field(default=None, repr=False)
    complete: bool = False

    @property
    def ok(self) -> bool:
        return not has_errors(self.findings)

    @property
    def headline(self) -> str:
        errors, warnings = (sum(f.severity == kind for f in self.findings) for kind in ("error", "warning"))
        if errors:
            return f"Not playable: {counted(errors, 'error')}"
        firm = [reading for reading in self.readings if reading.is_required]
        if not self.layout and (close := sum(reading.standing == "too close to call" for reading in firm)):
            return f"No errors, but too close to call on {counted(close, 'target')}"
        if self.layout:
            good = "A playable layout" if self.analysis.is_set_up else "A lawful position"
        else:
            good = "Playable" if any(reading.games for reading in self.readings) else "No errors found"
        return f"{good}, with {counted(warnings, 'warning')}" if warnings else good

    @property
    def reasons(self) -> list[str]:
        """The headline's grounds, worst first, without the figures that follow a message's colon."""
        severities = ("warning",) if self.ok else ("error",)
        gists = [f.message.partition(": ")[0] for f in self.findings if f.severity in severities]
        outlook = [self.analysis.outlook] if self.analysis.outlook and self.ok else []
        unplayed = dict.fromkeys(r.bot for r in self.readings if r.standing == "not played" and self.ok)
        reasons = [
            *outlook,
            *dict.fromkeys(gists),
            *(f"not yet judged for `{bot}`, which takes `--thorough`" for bot in unplayed),
        ]
        if len(reasons) > _MAX_REASONS + 1:
            return [*reasons[:_MAX_REASONS], f"and {len(reasons) - _MAX_REASONS:,} more"]
        return reasons

    @property
    def measures(self) -> dict[str, Any]:
        """Plain data. A measure of play is given for the first of its bots; `targets` in the JSON has all."""
        measures: dict[str, Any] = {}
        for reading in self.readings:
            if reading.games:
                figures = {"bot": reading.bot, **_estimate_json(reading.estimate, reading.games)}
                measures.setdefault(reading.measure.name, figures)
        optional = {
            "odds": {reading.name: float(reading.odds.chance) for reading in self.odds},
            "ladder": [duel.to_json() for duel in self.ladder],
            "restraints": [duel.to_json() for duel in self.restraints],
        }
        return (
            measures | {name: value for name, value in optional.items() if value} | {**self.analysis.measures}
        )

    def to_json(self) -> dict[str, Any]:
        judged: list[Reading | OddsReading] = [*self.readings, *self.odds]
        return {
            "ok": self.ok,
            "game": self.game,
            "layout": self.layout.name or str(self.layout) if self.layout else None,
            "seed": self.seed,
            "thorough": self.thorough,
            "confidence": VERDICT_CONFIDENCE,
            "findings": [finding.to_json() for finding in self.findings],
            "targets": [reading.to_json() for reading in judged if reading.target],
            "measures": self.measures,
        }
