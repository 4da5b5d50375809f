"""Runs a search, and has the validator itself judge each finalist on a fresh seed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from pnp.diagnostics import CheckError, Finding, PnpError, Severity, counted
from pnp.play.bots.names import read_bot
from pnp.play.engine import Engine
from pnp.play.runner import Runner
from pnp.playtest.experiments.tuning.exploring import Exploration, Explorer
from pnp.playtest.experiments.tuning.result import Answer, Tuned
from pnp.playtest.experiments.tuning.scoring import WANTED_ROOM, passed_narrowly, room, sameness, shortfall
from pnp.playtest.experiments.tuning.search_space import Candidate, Space
from pnp.playtest.experiments.versions import VersionMeter
from pnp.playtest.measuring.measures import MEASURES
from pnp.playtest.measuring.readings import Goal, Reading, deciding_bots, goals, spreads
from pnp.playtest.validation.analyst import Analyst
from pnp.playtest.validation.bot_games import BotGames, check_target_bots
from pnp.playtest.validation.validator import target_verdicts
from pnp.playtest.validation.verdict import Verdict
from pnp.spec.editing.changes import dotted
from pnp.spec.model.game import Game

_MAX_ALTERNATIVES = 2
FRESH_SEED = 1 << 62
"""No user will have chosen a seed with this bit."""

Realise = Callable[[Candidate | None], tuple[Game, Engine]]
"""Makes a candidate, or for None the game as it is. Raises PnpError for one that cannot be played."""


@dataclass(frozen=True)
class Plan:
    """How long the tuner keeps trying.

    There are up to `rounds` searches. A good answer must be playable on each of `seeds` fresh seeds.
    """

    effort: Exploration
    rounds: int
    seeds: int


QUICK = Plan(Exploration(generations=14, polishes=2, games=240), rounds=3, seeds=1)
THOROUGH = Plan(Exploration(generations=30, polishes=6, games=1000), rounds=4, seeds=3)


class _Finalist(NamedTuple):
    """A version that the validator has judged.

    `worries` are the findings that keep its verdict from a plain "Playable".
    """

    candidate: Candidate
    readings: tuple[Reading, ...]
    worries: tuple[Finding, ...]


class Tuner:
    """Searches and validates by turns, until an answer holds or its Plan is spent."""

    def __init__(
        self, game: Game, space: Space, realise: Realise, plan: Plan, seed: int, runner: Runner
    ) -> None:
        self._game, self._space, self._realise, self._plan = game, space, realise, plan
        self._seed, self._runner = seed, runner

    def run(self, engine: Engine) -> Tuned:
        """`engine` is that of any version: it names the bots and the measures."""
        check_target_bots(self._game, engine)
        meter = VersionMeter(self._runner, quick_goals(self._game, engine), self._seed)
        explorer = Explorer(self._space, lambda c: self._realise(c)[1], meter, self._plan.effort, self._seed)
        best, *others = finalists = self._finalists(explorer)
        others = [other for other in others if not other.worries or best.worries]
        return Tuned(
            game=self._game.name,
            seed=self._seed,
            tried=len(explorer.versions),
            start=self._start(finalists),
            best=self._answer(best, best),
            alternatives=tuple(self._answer(other, best) for other in others[:_MAX_ALTERNATIVES]),
            findings=tuple(self._findings(best, explorer)),
        )

    def _finalists(self, explorer: Explorer) -> list[_Finalist]:
        """The best first."""
        origin = self._space.nearest(self._space.start)
        assert origin, "reading the limits checks that they can be met"
        finalists: list[_Finalist] = []
        for _ in range(self._plan.rounds):
            found = explorer.finalists(finalists[0].candidate if finalists else origin)
            if not found:
                raise CheckError(*self._ruled_out(explorer, "error"))
            if origin in explorer.versions and not explorer.shortfall(origin, wanted=0):
                found.insert(0, origin)
            fresh = [c for c in dict.fromkeys(found) if c not in (f.candidate for f in finalists)]
            finalists = sorted([*finalists, *map(self._judged, fresh)], key=self._rank)
            if not finalists[0].worries or not fresh:
                break
            explorer.aim_further_inside()
            explorer.offsets = _offsets(finalists, explorer.goals)
        return finalists

    def _judged(self, candidate: Candidate | None) -> _Finalist:
        """An error is final, so the slow bots are spared a version that has one."""
        game, engine = self._realise(candidate)
        for attempt in range(self._plan.seeds):
            seed = (self._seed + attempt) ^ FRESH_SEED
            games, verdict = BotGames(game, engine, self._runner, seed), Verdict("", "", seed, False, ())
            for sharper in target_verdicts(game, engine, Analyst(), games, verdict):
                if not (verdict := sharper).ok:
                    break
            worries = tuple(filter(self._is_a_worry, verdict.findings))
            if worries := worries or tuple(self._narrow_passes(verdict)):
                break
        return _Finalist(candidate or (), tuple(r for r in verdict.readings if r.target), worries)

    def _narrow_passes(self, verdict: Verdict) -> Iterator[Finding]:
        """The designer's own `validate` comes next, on other games."""
        for reading in verdict.readings:
            if reading.decides and reading.is_required and passed_narrowly(reading):
                gist = f"it passes so narrowly on {reading.measure.label} that another seed may not"
                yield self._game.place("targets", reading.measure.name).finding(
                    "warning",
                    "too-close-to-call",
                    f"{gist}: {_stated(reading)}",
                    "move the game further inside the target",
                    basis="estimated",
                    evidence=reading.to_json(),
                    gist=gist,
                )

    def _is_a_worry(self, finding: Finding) -> bool:
        facts = finding.evidence
        if finding.code == "dead-weight":
            return self._space.may_shun(facts["component"], facts["item"])
        if finding.code == "depends-on-play":
            facts = facts["failing"][0]
        return finding.severity != "note" and facts.get("advisory") is False

    def _rank(self, finalist: _Finalist) -> tuple[float, ...]:
        if finalist.worries:
            has_error = any(finding.severity == "error" for finding in finalist.worries)
            return (
                1,
                has_error,
                shortfall(finalist.readings, WANTED_ROOM) + WANTED_ROOM * len(finalist.worries),
            )
        steps, counts = self._space.steps(finalist.candidate), self._space.mix_counts(finalist.candidate)
        # One that passed narrowly may be too close to call on another seed.
        lack = shortfall(finalist.readings, WANTED_ROOM / 2)
        return 0, bool(steps), round(lack, 2), round(sameness(counts), 1), steps

    def _start(self, finalists: Sequence[_Finalist]) -> Answer:
        start = next((finalist for finalist in finalists if not self._space.steps(finalist.candidate)), None)
        try:
            start = start or self._judged(None)
        except PnpError as error:  # It has no figures to show, which is why it is being tuned.
            start = _Finalist((), (), error.findings)
        return Answer(*self._settings(None), 0, not start.worries, start.readings, _gists(start))

    def _settings(self, candidate: Candidate | None) -> tuple[dict[str, int], dict[str, str]]:
        space = self._space
        chosen = space.values(candidate) if candidate else {knob: knob.now for knob in space.knobs}
        counts = {knob.name: int(value) for knob, value in chosen.items() if knob.is_count}
        return counts, {dotted(knob.path): value for knob, value in chosen.items() if not knob.is_count}

    def _answer(self, finalist: _Finalist, best: _Finalist) -> Answer:
        candidate, readings, worries = finalist
        steps, trade_off = self._space.steps(candidate), self._trade_off(finalist, best)
        return Answer(*self._settings(candidate), steps, not worries, readings, _gists(finalist), trade_off)

    def _trade_off(self, finalist: _Finalist, best: _Finalist) -> str:
        steps = self._space.steps(finalist.candidate)
        if finalist is best:
            return (
                "only the nearest found"
                if best.worries
                else "the surest small change"
                if steps
                else "no change"
            )
        extra = steps - self._space.steps(best.candidate)
        parts = ["a larger change" if extra > 0 else "a smaller change" if extra else "as large a change"]
        theirs = {(r.measure, r.bot): r for r in best.readings if r.decides}
        pairs = [(r, theirs[r.measure, r.bot]) for r in finalist.readings if (r.measure, r.bot) in theirs]
        for mine, other in sorted(pairs, key=lambda pair: min(room(pair[1]), 0.2) - min(room(pair[0]), 0.2))[
            :1
        ]:
            if mine.estimate and other.estimate and room(mine) > room(other):
                better, worse = (mine.measure.text(e.value) for e in (mine.estimate, other.estimate))
                parts += [f"better on {mine.measure.label} ({better} against {worse})"] * (better != worse)
        return "; ".join([*parts, *_gists(finalist)])

    def _findings(self, best: _Finalist, explorer: Explorer) -> Iterator[Finding]:
        tried = len(explorer.versions)
        none = f"none of the {tried:,} versions tried is" if tried > 1 else "the one version tried is not"
        hint = "let more change with `--vary`, widen the limits under `tune`, or ease this target"
        page_hint = "widen the limits under `tune` in the spec, or ease this target"
        for worry in best.worries:
            place = self._game.place("targets", worry.evidence.get("measure", ""))
            message = f"{none} plainly playable: in the nearest, {worry.message}"
            yield place.finding(
                "error",
                "targets-not-met",
                message,
                hint,
                basis="estimated",
                evidence=worry.evidence,
                page_hint=page_hint,
            )
        for spread in spreads(best.readings):
            for reading in [r for r in spread.with_standing("fail") if not r.is_required][:1]:
                yield self._game.place("targets", spread.measure.name).finding(
                    "warning",
                    "targets-not-met" if reading.decides else "bots-disagree",
                    f"the best version misses an advisory target: {_stated(reading)}",
                    hint,
                    basis="estimated",
                    evidence=reading.to_json(),
                    page_hint=page_hint,
                )
        if best.worries:
            yield from self._ruled_out(explorer, "note")

    def _ruled_out(self, explorer: Explorer, severity: Severity) -> Iterator[Finding]:
        if commonest := explorer.commonest_fault():
            fault, count = commonest
            message = f"{counted(count, 'version')} could not be used; in one, {fault.message}"
            yield replace(fault, severity=severity, message=message)


def _gists(finalist: _Finalist) -> tuple[str, ...]:
    return tuple(dict.fromkeys(finding.gist or finding.message for finding in finalist.worries))


def quick_goals(game: Game, engine: Engine) -> list[Goal]:
    """The targets, for the quick bots. The usual bot stands in for a slow one that decides."""

    def is_quick(bot: str) -> bool:
        return not read_bot(engine, bot).iterations

    first = deciding_bots(engine, game.targets)[0]
    found = [Goal(MEASURES["turns_mean"], first, None)]  # Its games show any dead weight.
    found += [goal for goal in goals(engine, game.targets, panel=engine.panel) if goal.target]
    quick = (
        goal if is_quick(goal.bot) else goal._replace(bot=engine.usual_bot)
        for goal in found
        if goal.decides or is_quick(goal.bot)
    )
    return list(dict.fromkeys(quick))


def _offsets(finalists: Sequence[_Finalist], explored: Sequence[Goal]) -> dict[Goal, float]:
    """How each slow bot's figure differs from the first bot's, on average over the finalists."""
    quick = {goal.bot for goal in explored}
    gaps: dict[Goal, list[float]] = {}
    for finalist in finalists:
        for _, (first, *others) in spreads(finalist.readings):
            for slow in (reading for reading in others if reading.bot not in quick):
                if first.estimate and slow.estimate:
                    goal = Goal(slow.measure, slow.bot, slow.target, decides=False)
                    gaps.setdefault(goal, []).append(slow.estimate.value - first.estimate.value)
    return {goal: fmean(values) for goal, values in gaps.items()}


def _stated(reading: Reading) -> str:
    measure = reading.measure
    assert reading.target and reading.estimate
    figure = measure.stated(reading.estimate)
    return f"{figure} with `{reading.bot}`, and the target is {measure.target_text(reading.target)}"
