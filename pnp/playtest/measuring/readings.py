"""What is asked of each bot's play, and what its games showed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pnp.playtest.measuring.measures import MEASURES, Measure, Standing, standing
from pnp.playtest.measuring.statistics import Estimate
from pnp.spec.model.targets import Target, Targets

if TYPE_CHECKING:
    from pnp.play.engine import Engine


class Goal(NamedTuple):
    """One measure of one bot's play. `target` is None where the spec asks nothing of it.

    A bot that `decides` can fail the game. The rest of the panel can only show that it depends on play.
    """

    measure: Measure
    bot: str
    target: Target | None
    decides: bool = True


def measures_of(engine: "Engine", targets: Targets) -> list[Measure]:
    """Those that the game has. With two seats, the first one's share says all that `seat_edge` would."""
    is_redundant = engine.seats == 2 and not targets.seat_edge
    return [
        m for m in MEASURES.values() if m.applies(engine) and not (is_redundant and m.name == "seat_edge")
    ]


def deciding_bots(engine: "Engine", targets: Targets) -> tuple[str, ...]:
    return tuple(bot.strip().lower() for bot in targets.bots) or (engine.usual_bot,)


def goals(
    engine: "Engine", targets: Targets, *, panel: Sequence[str] = (), only: str | None = None
) -> list[Goal]:
    """For each measure, a goal for each bot that decides it and then for the rest of `panel`.

    `only` names one bot to decide them all. How a bot fares against `random` is not asked of the panel.
    """
    played, usual, found = targets.played(engine.seats), deciding_bots(engine, targets), []
    for measure in measures_of(engine, targets):
        target = played.get(measure.name)
        own = [bot.strip().lower() for bot in target.bots] if target else []
        deciders = [only] if only else own or usual[: None if target else 1]
        found += [Goal(measure, bot, target) for bot in dict.fromkeys(deciders)]
        others = () if measure.against_random else (bot for bot in panel if bot not in deciders)
        found += [
            Goal(measure, bot, target.for_the_panel if target else None, decides=False) for bot in others
        ]
    return found


def estimate_json(estimate: Estimate | None, games: int) -> dict[str, Any]:
    return {**(estimate.to_json() if estimate else dict.fromkeys(("value", "low", "high"))), "games": games}


def target_json(target: Target) -> dict[str, Any]:
    return {"min": target.min, "max": target.max, "advisory": target.advisory}


@dataclass(frozen=True)
class Reading:
    """A Goal, and what `games` games showed. `games` is 0 where that bot could not be afforded."""

    measure: Measure
    bot: str
    target: Target | None
    decides: bool = True
    estimate: Estimate | None = None
    games: int = 0

    @property
    def standing(self) -> Standing | Literal["not played"] | None:
        if self.target is None:
            return None
        return standing(self.estimate, self.target) if self.games or self.measure.is_exact else "not played"

    @property
    def is_required(self) -> bool:
        """It has a target, and not an advisory one."""
        return bool(self.target and not self.target.advisory)

    @property
    def is_too_high(self) -> bool:
        limit = self.target.max if self.target else None
        return bool(self.estimate and limit is not None and self.estimate.value > limit)

    def to_json(self) -> dict[str, Any]:
        figures = {"measure": self.measure.name, "bot": self.bot, **estimate_json(self.estimate, self.games)}
        return figures | (target_json(self.target) | {"verdict": self.standing} if self.target else {})


class Spread(NamedTuple):
    """One measure across the panel. The first of `readings` is that of a bot that decides."""

    measure: Measure
    readings: tuple[Reading, ...]

    @property
    def ends(self) -> tuple[Reading, Reading] | None:
        """Who gave the lowest figure and who the highest, where several gave one."""
        ranked = sorted(((r.estimate.value, n) for n, r in enumerate(self.readings) if r.estimate))
        return (self.readings[ranked[0][1]], self.readings[ranked[-1][1]]) if ranked[1:] else None

    def with_standing(self, wanted: Standing) -> list[Reading]:
        return [reading for reading in self.readings if reading.standing == wanted]

    @property
    def depends_on_play(self) -> bool:
        """Somebody clearly fails the target, and either nobody who decides fails or another passes it.

        To pass only a wider `panel` range is not to differ from a bot that decides.
        """
        failing = self.with_standing("fail")
        missed = [reading.target for reading in failing if reading.decides and reading.target]
        met = (standing(other.estimate, target) == "pass" for other in self.readings for target in missed)
        return any(met) if missed else bool(failing)


def spreads(readings: Iterable[Reading]) -> list[Spread]:
    by_measure: dict[Measure, list[Reading]] = {}
    for reading in readings:
        by_measure.setdefault(reading.measure, []).append(reading)
    return [Spread(measure, tuple(found)) for measure, found in by_measure.items()]


def panel_json(readings: Iterable[Reading]) -> dict[str, dict[str, Any]]:
    """Each bot's measures, by name."""
    panel: dict[str, dict[str, Any]] = {}
    for reading in readings:
        if reading.games:
            panel.setdefault(reading.bot, {})[reading.measure.name] = reading.to_json()
    return panel
