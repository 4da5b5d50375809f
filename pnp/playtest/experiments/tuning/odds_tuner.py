"""Tunes a game that has odds targets and no rules. Every figure is exact, so nothing is played or raced."""

import heapq
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from pnp.diagnostics import CheckError, Finding, PnpError, Progress, counted
from pnp.playtest.experiments.exact_odds import exact_readings
from pnp.playtest.experiments.tuning.result import Answer, Tuned
from pnp.playtest.experiments.tuning.search_space import Candidate, Space
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.odds.answer import answer, hand_chance
from pnp.playtest.odds.parsing import read_question
from pnp.playtest.odds.question import Kind, Question, kinds_of
from pnp.spec.editing.changes import dotted
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game
from pnp.spec.model.targets import Target
from pnp.spec.model.values import BadValue

QUICK_TRIES, THOROUGH_TRIES = 3_000, 30_000
_RULED_OUT = 1000.0


class _Rank(NamedTuple):
    """Orders the versions.

    Lower is better: how far the required targets are missed, then the advisory ones, then the change.
    """

    required: float
    advisory: float
    steps: int


class _Asked(NamedTuple):
    """One target in one version. `kinds` and `signatures` are by the path of each item's count."""

    question: Question
    kinds: dict[KeyPath, Kind]
    signatures: dict[KeyPath, Hashable]
    fixed_chance: float | None


def asked_decks(game: Game) -> list[str]:
    """The components that hold the items which the odds targets draw from."""
    exact_readings(game)  # Reports a question that cannot be read.
    questions = (read_question(game, target.ask) for target in game.targets.odds.values())
    return [game.item_owner(question.component) for question in questions if not question.dice]


class OddsTuner:
    """Finds the smallest change that meets the odds targets.

    A small space is tried whole. A large one is searched best first, and the winner is then trimmed.
    `changed` makes the game with other values. It is slow, so counts are put into the questions directly.
    """

    def __init__(
        self, game: Game, space: Space, changed: Callable[[dict[KeyPath, str]], Game], progress: Progress
    ) -> None:
        self._game, self._space, self._changed, self._progress = game, space, changed, progress
        self._is_count = [knob.is_count for knob in space.knobs]
        self._versions: dict[Hashable, list[_Asked] | Finding] = {}
        self._chances: dict[Hashable, float | None] = {}
        self._ranks: dict[Candidate, _Rank] = {}

    def run(self, tries: int, seed: int) -> Tuned:
        origin = self._space.nearest(self._space.start)
        assert origin, "reading the limits checks that they can be met"
        if (everything := self._space.listed(tries)) is None:
            best = self._trimmed(self._searched(origin, tries))
        else:
            best = self._first_to_meet(sorted(everything, key=self._space.steps))
        start = self._answer(
            {knob.path: knob.now for knob in self._space.knobs}, exact_readings(self._game), 0
        )
        chosen = {knob.path: value for knob, value in self._space.values(best).items()}
        try:  # The whole game is made once more, so that the figures shown are those of `pnp validate`.
            found = self._answer(chosen, exact_readings(self._changed(chosen)), self._space.steps(best))
        except PnpError as error:
            raise CheckError(*error.findings) from error
        tried = len(self._ranks)
        return Tuned(self._game.name, seed, tried, start, found, (), tuple(self._findings(found, tried)))

    def _first_to_meet(self, candidates: list[Candidate]) -> Candidate:
        for done, candidate in enumerate(candidates):
            self._progress.advance("Trying each", done, len(candidates))
            if self._rank(candidate)[:2] == (0, 0):
                break
        return min(self._ranks, key=self._rank)

    def _searched(self, origin: Candidate, tries: int) -> Candidate:
        """Goes on from the best version not yet left, which also gets it past a dead end."""
        frontier = [(self._rank(origin), origin)]
        while frontier and frontier[0][0][:2] != (0, 0) and len(self._ranks) < tries:
            self._progress.advance("Searching", len(self._ranks), tries)
            for near in self._around(heapq.heappop(frontier)[1]):
                if near not in self._ranks and len(self._ranks) < tries:
                    heapq.heappush(frontier, (self._rank(near), near))
        return min(self._ranks, key=self._rank)

    def _trimmed(self, best: Candidate) -> Candidate:
        """Undoes what the search changed in vain."""
        while True:
            smaller = (c for c in self._around(best) if self._space.steps(c) < self._rank(best).steps)
            if (better := min([best, *smaller], key=self._rank)) == best:
                return best
            best = better

    def _around(self, candidate: Candidate) -> Iterator[Candidate]:
        """One step, or a step up and another down. Of counts that matter alike, just one is moved."""
        moves = [*self._moves(candidate, 1), *self._moves(candidate, -1)]
        pairs = (
            pair for pair in permutations(moves, 2) if pair[0][1] > pair[1][1] and pair[0][0] != pair[1][0]
        )
        for by in map(dict, (*([move] for move in moves), *pairs)):
            if not self._space.breach(
                moved := tuple(at + by.get(knob, 0) for knob, at in enumerate(candidate))
            ):
                yield moved

    def _moves(self, candidate: Candidate, step: int) -> list[tuple[int, int]]:
        """Of like counts, moves one back toward the spec if it can, and else evens them out."""
        chosen: dict[Hashable, int] = {}
        version = self._version(candidate)
        asked = [] if isinstance(version, Finding) else version
        knobs = self._space.knobs
        movable = [
            number for number, at in enumerate(candidate) if 0 <= at + step < len(knobs[number].choices)
        ]

        def preference(number: int) -> tuple[int, int]:
            knob, at = knobs[number], candidate[number]
            return knob.steps_to(at + step) - knob.steps_to(at), step * at

        for number in sorted(movable, key=preference):
            knob = knobs[number]
            sums = tuple(number in limit.knobs for limit in self._space.sums)
            role = (sums, *(one.signatures.get(knob.path) for one in asked)) if knob.is_count else number
            chosen.setdefault(role, number)
        return [(number, step) for number in chosen.values()]

    def _version(self, candidate: Candidate) -> list[_Asked] | Finding:
        """The questions as they read with the candidate's values other than counts, or why they cannot."""
        knobs = zip(self._space.knobs, candidate, self._is_count, strict=True)
        values = {knob.path: knob.choices[at] for knob, at, is_count in knobs if not is_count}
        if (key := tuple(values.values())) not in self._versions:
            try:
                game = self._changed(values)
                self._versions[key] = [_asked(game, name) for name in game.targets.odds]
            except PnpError as error:
                self._versions[key] = error.findings[0]
        return self._versions[key]

    def _rank(self, candidate: Candidate) -> _Rank:
        if candidate not in self._ranks:
            misses = [_RULED_OUT, 0.0]
            if not isinstance(version := self._version(candidate), Finding):
                knobs = zip(self._space.knobs, candidate, self._is_count, strict=True)
                counts = {knob.path: int(knob.choices[at]) for knob, at, is_count in knobs if is_count}
                misses[0] = 0
                for asked, target in zip(version, self._game.targets.odds.values(), strict=True):
                    chance = self._chance(asked, counts)
                    misses[target.advisory and chance is not None] += _miss(chance, target)
            self._ranks[candidate] = _Rank(misses[0], misses[1], self._space.steps(candidate))
        return self._ranks[candidate]

    def _chance(self, asked: _Asked, counts: dict[KeyPath, int]) -> float | None:
        """None where the hand cannot be drawn, or cannot be counted."""
        if asked.fixed_chance is not None:
            return asked.fixed_chance
        sizes: Counter[Hashable] = Counter()
        examples = {}
        for path, kind in asked.kinds.items():
            sizes[signature := asked.signatures[path]] += counts.get(path, kind.count)
            examples[signature] = kind
        if (key := (id(asked), *sizes.values())) not in self._chances:
            kinds = [replace(examples[signature], count=size) for signature, size in sizes.items() if size]
            try:
                is_enough = sizes.total() >= asked.question.hand
                self._chances[key] = float(hand_chance(asked.question, kinds)) if is_enough else None
            except BadValue:
                self._chances[key] = None
        return self._chances[key]

    def _answer(self, values: dict[KeyPath, str], readings: tuple[Reading, ...], steps: int) -> Answer:
        knobs = self._space.knobs
        missed = [r.measure.label for r in readings if r.is_required and r.standing == "fail"]
        return Answer(
            {knob.name: int(values[knob.path]) for knob in knobs if knob.is_count},
            {dotted(knob.path): values[knob.path] for knob in knobs if not knob.is_count},
            steps,
            not missed,
            readings,
            tuple(f"misses {label}" for label in missed),
            "only the nearest found" if missed else "the smallest change found" if steps else "no change",
        )

    def _findings(self, best: Answer, tried: int) -> Iterator[Finding]:
        for reading in best.readings:
            if reading.standing == "fail" and reading.estimate and reading.target:
                measure = reading.measure
                yield self._game.place("targets", "odds", measure.label).finding(
                    "error" if reading.is_required else "warning",
                    "targets-not-met",
                    f"in the best of {counted(tried, 'version')} tried, `{measure.label}` is "
                    f"{measure.text(reading.estimate.value)}, "
                    f"and the target is {measure.target_text(reading.target)}",
                    "let the deck change size with `--total any`, widen the limits under `tune`, or ease it",
                    evidence=reading.to_json(),
                    page_hint="widen the limits under `tune` in the spec, or ease this target",
                )


def _asked(game: Game, name: str) -> _Asked:
    ask = game.targets.odds[name].ask
    odds = answer(game, ask, game.place("targets", "odds", name, "ask"))
    question = read_question(game, ask)
    if odds.is_roll:
        return _Asked(question, {}, {}, float(odds.chance))
    deck = question.component
    paths: list[KeyPath] = [
        ("components", game.item_owner(deck), "items", key, "count") for key in game.items(deck)
    ]
    kinds = dict(zip(paths, kinds_of(game, deck), strict=True))
    return _Asked(question, kinds, {path: question.signature(kind) for path, kind in kinds.items()}, None)


def _miss(chance: float | None, target: Target) -> float:
    if chance is None:
        return _RULED_OUT
    return max(0.0, (target.min or 0) - chance, 0 if target.max is None else chance - target.max)
