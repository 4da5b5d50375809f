"""Runs a search, and confirms its finalists on fresh seeds and with the `search` bot."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from pnp.diagnostics import CheckError, Finding, Place, PnpError, Severity, counted
from pnp.play.bots.names import is_search
from pnp.play.engine import Engine
from pnp.play.runner import Runner
from pnp.playtest.experiments.tuning.exploring import Exploration, Explorer
from pnp.playtest.experiments.tuning.result import Answer, Tuned
from pnp.playtest.experiments.tuning.scoring import WANTED_ROOM, room, shortfall
from pnp.playtest.experiments.tuning.space import Candidate, Space
from pnp.playtest.experiments.versions import Gauge, Version
from pnp.playtest.measuring.measures import Goal, goals
from pnp.playtest.measuring.sequential import Budget, Trial, run_trials
from pnp.playtest.validation.verdict import Reading
from pnp.spec.editing.changes import dotted
from pnp.spec.model.game import Game

_STAND_IN = "greedy"
_MAX_ALTERNATIVES = 3


@dataclass(frozen=True)
class Plan:
    """There are up to `rounds` searches. `judges_search` holds that bot to the targets that name it."""

    effort: Exploration
    confirming: Budget
    search_bot: str
    search_confirming: Budget
    rounds: int
    judges_search: bool = False


QUICK = Plan(
    Exploration(generations=18, polishes=3, games=400), Budget(4000, 3), "search:20", Budget(60, 1), 2
)
THOROUGH = Plan(
    Exploration(generations=30, polishes=6, games=1000), Budget(8000, 4), "search", Budget(250, 3), 3, True
)


class _Finalist(NamedTuple):
    """`asked` are the readings that the targets ask for. `checks` are a second opinion from `search`."""

    candidate: Candidate
    asked: tuple[Reading, ...]
    checks: tuple[Reading, ...]

    @property
    def misses(self) -> list[Reading]:
        return [reading for reading in self.asked if room(reading) < 0]

    @property
    def met(self) -> bool:
        return not any(reading.is_required for reading in self.misses)

    @property
    def doubts(self) -> list[Reading]:
        return [reading for reading in self.checks if reading.standing == "fail"]

    @property
    def close_calls(self) -> list[Reading]:
        return [r for r in self.asked if r.is_required and room(r) >= 0 and r.standing != "pass"]


class Tuner:
    """`realise` makes a candidate's engine, or for None the game's own. It raises PnpError if it cannot."""

    def __init__(
        self, game: Game, space: Space, realise: Callable[[Candidate | None], Engine], plan: Plan, seed: int
    ) -> None:
        self._game, self._space, self._realise, self._plan, self._seed = game, space, realise, plan, seed
        named = goals(game.targets)
        self._slow = [goal for goal in named if is_search(goal.bot)]
        self._quick = _distinct(
            goal._replace(bot=_STAND_IN) if is_search(goal.bot) else goal for goal in named
        )
        self._asked = _distinct([*self._quick, *self._slow]) if plan.judges_search else self._quick
        seconded = (goal._replace(bot=plan.search_bot) for goal in self._quick if not goal.measure.opponent)
        self._checks = [goal for goal in _distinct(seconded) if goal not in self._asked]

    def run(self, runner: Runner) -> Tuned:
        gauge = Gauge(runner, self._quick, self._seed)
        explorer = Explorer(self._space, self._realise, gauge, self._plan.effort, self._seed)
        best, *others = finalists = self._finalists(runner, explorer)
        others = [other for other in others if other.met or not best.met] or others
        return Tuned(
            game=self._game.name,
            seed=self._seed,
            tried=len(explorer.versions),
            start=self._start(gauge, finalists),
            best=self._answer(best, best),
            alternatives=tuple(self._answer(other, best) for other in others[:_MAX_ALTERNATIVES]),
            findings=tuple(self._findings(best, explorer)),
        )

    def _finalists(self, runner: Runner, explorer: Explorer) -> list[_Finalist]:
        """The best first."""
        origin = self._space.nearest(self._space.start)
        assert origin, "reading the limits checks that they can be met"
        finalists: list[_Finalist] = []
        for _ in range(self._plan.rounds):
            found = explorer.finalists(finalists[0].candidate if finalists else origin)
            if not found:
                raise CheckError(*self._ruled_out(explorer, "error"))
            if origin in explorer.versions and not explorer.shortfall(origin, wanted=0):
                found.append(origin)
            fresh = {
                c: explorer.versions[c].engine for c in found if c not in (f.candidate for f in finalists)
            }
            finalists = sorted([*finalists, *self._confirm(runner, fresh)], key=self._rank)
            if finalists[0].met and not finalists[0].close_calls:
                break
            explorer.aim_further_inside()
            explorer.offsets = _offsets(self._quick, finalists, self._slow)
        return finalists

    def _confirm(self, runner: Runner, engines: dict[Candidate, Engine]) -> Iterator[_Finalist]:
        plan, asked, every = self._plan, self._asked, [*self._asked, *self._checks]
        gauge = Gauge(runner, every, self._seed ^ 1 << 62)  # No user will have chosen this seed.
        trials = []
        for engine in engines.values():
            for goal in every:
                match = gauge.match(Version(engine), goal)
                budget = plan.search_confirming if match.searches else plan.confirming
                trials.append(Trial(match, budget, goal.measure.estimate, goal.target))
        outcomes = iter([[], *run_trials(trials, runner, "Confirming on fresh seeds")][-1])
        for candidate in engines:
            paired = zip(every, outcomes, strict=False)
            readings = tuple(
                Reading(*goal, outcome.estimate, outcome.tally.games) for goal, outcome in paired
            )
            yield _Finalist(candidate, readings[: len(asked)], readings[len(asked) :])

    def _rank(self, finalist: _Finalist) -> tuple[float, ...]:
        lack = shortfall(((reading, 0) for reading in finalist.asked), wanted=0)
        if not finalist.met:
            return 1, lack
        doubts = sum(reading.is_required for reading in finalist.doubts)
        risk = shortfall(((reading, 0) for reading in finalist.close_calls), WANTED_ROOM)
        return (
            0,
            bool(finalist.close_calls),
            risk,
            doubts,
            round(lack, 2),
            self._space.steps(finalist.candidate),
        )

    def _start(self, gauge: Gauge, finalists: Sequence[_Finalist]) -> Answer:
        if unchanged := [finalist for finalist in finalists if not self._space.steps(finalist.candidate)]:
            return replace(self._answer(unchanged[0], unchanged[0]), trade_off="")
        readings: tuple[Reading, ...] = ()
        try:
            version = Version(self._realise(None))
        except PnpError:
            pass  # It has no figures to show, which is why it is being tuned.
        else:
            gauge.top_up([(version, self._plan.confirming.first_games)], "Playing it as it is")
            readings = gauge.readings(version)
        met = bool(readings) and _Finalist((), readings, ()).met
        return Answer(*self._settings(None), 0, met, readings)

    def _settings(self, candidate: Candidate | None) -> tuple[dict[str, int], dict[str, str]]:
        space = self._space
        chosen = space.values(candidate) if candidate else {knob: knob.now for knob in space.knobs}
        counts = {knob.name: int(value) for knob, value in chosen.items() if knob.is_count}
        return counts, {dotted(knob.path): value for knob, value in chosen.items() if not knob.is_count}

    def _answer(self, finalist: _Finalist, best: _Finalist) -> Answer:
        steps, readings = self._space.steps(finalist.candidate), (*finalist.asked, *finalist.checks)
        trade_off = self._trade_off(finalist, best)
        return Answer(*self._settings(finalist.candidate), steps, finalist.met, readings, trade_off)

    def _trade_off(self, finalist: _Finalist, best: _Finalist) -> str:
        steps = self._space.steps(finalist.candidate)
        if finalist is best:
            return "the nearest found" if best.misses else "the surest small change" if steps else "no change"
        extra = steps - self._space.steps(best.candidate)
        parts = ["a larger change" if extra > 0 else "a smaller change" if extra else "as large a change"]
        pairs = list(zip(finalist.asked, best.asked, strict=True))
        mine, theirs = max(pairs, key=lambda pair: min(room(pair[0]), 0.2) - min(room(pair[1]), 0.2))
        if mine.estimate and theirs.estimate and room(mine) > room(theirs):
            better, worse = (mine.measure.text(e.value) for e in (mine.estimate, theirs.estimate))
            parts += [f"better on {mine.measure.label} ({better} against {worse})"] * (better != worse)
        worries = {
            "misses": finalist.misses,
            "close on": finalist.close_calls,
            "with `search`, fails": finalist.doubts,
        }
        parts += [f"{words} {_labels(readings)}" for words, readings in worries.items() if readings]
        return "; ".join(parts)

    def _findings(self, best: _Finalist, explorer: Explorer) -> Iterator[Finding]:
        tried = len(explorer.versions)
        none = f"none of the {tried:,} versions tried" if tried > 1 else "no version tried"
        for reading in best.misses:
            yield self._place(reading).finding(
                "error" if reading.is_required else "warning",
                "targets-not-met",
                f"{none} meets every target: in the nearest, {_stated(reading)}",
                "let more change with `--vary`, widen the limits under `tune`, or ease this target",
                basis="estimated",
                evidence=reading.to_json(),
            )
        for reading in best.doubts:
            yield self._place(reading).finding(
                "warning",
                "bots-disagree",
                f"a stronger bot plays the best version differently: {_stated(reading)}",
                "to tune for both, run with `--thorough`, with `search` among the target's `bots`",
                basis="estimated",
                evidence=reading.to_json(),
            )
        if best.misses:
            yield from self._ruled_out(explorer, "note")

    def _place(self, reading: Reading) -> Place:
        return self._game.place("targets", reading.measure.name)

    def _ruled_out(self, explorer: Explorer, severity: Severity) -> Iterator[Finding]:
        if commonest := explorer.commonest_fault():
            fault, count = commonest
            message = f"{counted(count, 'version')} could not be used; in one, {fault.message}"
            yield replace(fault, severity=severity, message=message)


def _distinct(found: Iterable[Goal]) -> list[Goal]:
    return list({(goal.measure.name, goal.bot): goal for goal in found}.values())


def _offsets(quick: Sequence[Goal], finalists: Sequence[_Finalist], slow: Sequence[Goal]) -> dict[int, float]:
    """How each searching bot's figure differs from its stand-in's, on average over the finalists."""
    places = {(goal.measure.name, goal.bot): place for place, goal in enumerate(quick)}
    gaps: dict[int, list[float]] = {}
    for finalist in finalists:
        for reading in finalist.asked:
            if Goal(reading.measure, reading.bot, reading.target) in slow:
                place = places[reading.measure.name, _STAND_IN]
                if reading.estimate and (stand_in := finalist.asked[place].estimate):
                    gaps.setdefault(place, []).append(reading.estimate.value - stand_in.value)
    return {place: fmean(values) for place, values in gaps.items()}


def _labels(readings: Sequence[Reading]) -> str:
    return ", ".join(dict.fromkeys(reading.measure.label for reading in readings))


def _stated(reading: Reading) -> str:
    measure = reading.measure
    assert reading.target
    if not reading.estimate:
        return f"no game of `{reading.bot}` has a winner"
    figure = measure.sentence.format(measure.text(reading.estimate.value))
    return f"{figure} with `{reading.bot}`, and the target is {measure.target_text(reading.target)}"
