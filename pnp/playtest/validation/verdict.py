"""What validation concludes about a game, with the figures behind it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import Finding, has_errors
from pnp.play.bots.names import read_bot
from pnp.playtest.measuring.measures import Standing, standing
from pnp.playtest.measuring.readings import Reading, estimate_json, panel_json, spreads, target_json
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE, Estimate
from pnp.playtest.odds.answer import Odds
from pnp.playtest.validation.analyst import Analysis, Restraint
from pnp.spec.model.layout import Layout
from pnp.spec.model.targets import Target

if TYPE_CHECKING:
    from pnp.play.engine import Engine
    from pnp.play.tally import Tally

_SEVERITIES = ("error", "warning", "note")


@dataclass(frozen=True)
class OddsReading:
    """An exact chance, beside its target."""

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
            **target_json(self.target),
            "verdict": self.standing,
        }


@dataclass(frozen=True)
class Duel:
    """One bot against a table of another, on the same deals from each seat.

    `estimate` is the share of decided games that `bot` takes, and `fair_share` what an equal would.
    It passes when `bot` is clearly the better, and fails when it clearly is not. `restraint` is what the
    opponent gives up, and `mirror_turns` how long a game lasts with the opponent in every seat.
    """

    bot: str
    opponent: str
    estimate: Estimate | None
    games: int
    fair_share: float
    restraint: Restraint | None = None
    mirror_turns: float | None = None

    @property
    def standing(self) -> Standing:
        return standing(self.estimate, clear_edge(self.fair_share))

    @property
    def winner(self) -> str | None:
        """The one that is surely the better, however slightly."""
        if self.estimate and self.estimate.low > self.fair_share:
            return self.bot
        return self.opponent if self.estimate and self.estimate.high < self.fair_share else None

    def to_json(self) -> dict[str, Any]:
        document = {"bot": self.bot, "opponent": self.opponent, **estimate_json(self.estimate, self.games)}
        if self.restraint:
            document |= {"kind": self.restraint.kind, "habit": self.restraint.habit}
        if self.mirror_turns is not None:
            document["mirror_turns"] = self.mirror_turns
        return document | {"verdict": self.standing}


def clear_edge(fair_share: float) -> Target:
    """What a bot must win to be the better one: any less is as level as a fair game."""
    return Target(min=round(1.1 * fair_share, 6))


@dataclass(frozen=True)
class Verdict:
    """The result of `pnp validate`. `ok` is false when any finding is an error.

    `complete` is false while sharper figures are to come. `analysis` is of `layout`, or of all layouts when
    there is none. `self_play` holds each bot's games against itself, those of a bot that decides first.
    `styles` are the panel's games against each other. `engine` is None if nothing was played.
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
    styles: tuple[Duel, ...] = ()
    restraints: tuple[Duel, ...] = ()
    analysis: Analysis = field(default_factory=Analysis)
    self_play: "dict[str, Tally]" = field(default_factory=dict, repr=False)
    engine: "Engine | None" = field(default=None, repr=False)
    complete: bool = False

    @property
    def ok(self) -> bool:
        return not has_errors(self.findings)

    @property
    def has_doubts(self) -> bool:
        """It has no error, and yet cannot be called plainly playable."""
        doubts = ("depends-on-play", "not-simulated", "not-played")
        return bool(self.close_calls) or any(finding.code in doubts for finding in self.findings)

    def with_findings(self, findings: Iterable[Finding]) -> "Verdict":
        """Adds them, keeping the worst first."""
        merged = dict.fromkeys([*self.findings, *findings])
        return replace(self, findings=tuple(sorted(merged, key=lambda f: _SEVERITIES.index(f.severity))))

    @property
    def goal_is_never_reached(self) -> bool:
        """Games were played, and the bot that decides won none of its own, or none but by a tie-break."""
        if not (self.engine and self.self_play):
            return False
        tally = next(iter(self.self_play.values()))
        goals = {index for index, reason in enumerate(self.engine.reasons) if reason.is_intended}
        return not tally.decided or bool(goals and goals.isdisjoint(tally.reason_counts()))

    @property
    def left_for_thorough(self) -> list[Reading]:
        """Targets that a bot which searches must decide, and that a quick run's few games of it cannot."""
        if self.thorough or not (engine := self.engine):
            return []
        unsettled = (r for r in self.readings if r.decides and r.standing == "too close to call")
        return [reading for reading in unsettled if read_bot(engine, reading.bot).iterations]

    @property
    def close_calls(self) -> list[Reading]:
        """The required targets that the bots which decide them neither clearly meet nor clearly miss."""
        unsettled = (r for r in self.readings if r.decides and r.standing == "too close to call")
        return [r for r in unsettled if r.is_required and r not in self.left_for_thorough]

    def beaten_by_all(self) -> list[str]:
        """The styles that lose to every other that they met."""
        bots = dict.fromkeys(bot for duel in self.styles for bot in (duel.bot, duel.opponent))
        met = {bot: [duel for duel in self.styles if bot in (duel.bot, duel.opponent)] for bot in bots}
        return [
            bot for bot, duels in met.items() if duels[1:] and all(d.winner not in (bot, None) for d in duels)
        ]

    @property
    def measures(self) -> dict[str, Any]:
        """Plain data. A measure is given for the first bot that decides it, and under `panel` for all."""
        measures: dict[str, Any] = {}
        for measure, (reading, *_) in spreads(reading for reading in self.readings if reading.games):
            measures[measure.name] = {"bot": reading.bot, **estimate_json(reading.estimate, reading.games)}
        optional = {
            "panel": panel_json(self.readings),
            "odds": {reading.name: float(reading.odds.chance) for reading in self.odds},
            "ladder": [duel.to_json() for duel in self.ladder],
            "styles": [duel.to_json() | {"winner": duel.winner} for duel in self.styles],
            "restraints": [duel.to_json() for duel in self.restraints],
        }
        return (
            measures | {name: value for name, value in optional.items() if value} | {**self.analysis.measures}
        )

    def to_json(self) -> dict[str, Any]:
        judged: list[Reading | OddsReading] = [*(r for r in self.readings if r.decides), *self.odds]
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
