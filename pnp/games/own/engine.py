"""The Engine for a designer's own rules."""

import re
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import CheckError, InputError
from pnp.games.own import learning
from pnp.games.own.box import Box, read_box
from pnp.games.own.faults import fault_code, fault_line, fault_words
from pnp.games.own.kernels import workspace
from pnp.games.own.leaks import leak
from pnp.games.own.learning import Survey
from pnp.games.own.machine import MODULES, Machine
from pnp.games.own.rules_file import RulesFile, read_rules
from pnp.games.own.state import OwnState
from pnp.games.own.world import Image, Snapshot
from pnp.play.bots.names import RANDOM, Bot, BotKind, read_bot
from pnp.play.engine import Engine, PieceUse, Reason
from pnp.play.match import Match
from pnp.play.results import Batch
from pnp.play.views import Column, Table
from pnp.rules.native.linking import digest, kept, sources_digest
from pnp.rules.runtime import memory
from pnp.spec.model.game import Game

GREEDY, NOVICE, SEARCH = "greedy", "novice", "search"
_LUCKY_ITERATIONS, _TREE_ITERATIONS = (24, 300), (300, 5000)
"""The least and the most that `search` has by default, to bring one game near the work below."""
_SEARCH_GAME_WORK = 2e8
_LEAST_SEARCH_GAMES = 24
_ORDINARY_TURN_WORK = 1500
_SEARCH_WORK = 4e9
"""What a quick verdict spends on the games of `search` against itself."""
_ROW_PARTS = {
    "winners": workspace.WINNERS,
    "reason": workspace.REASON,
    "turns": workspace.TURNS,
    "stuck_turns": workspace.STUCK,
    "forced_turns": workspace.FORCED,
    "lead_changes": workspace.LEAD_CHANGES,
    "pieces_drawn": workspace.PIECES_DRAWN,
    "pieces_wasted": workspace.PIECES_WASTED,
}
_USUAL_ENDINGS = {"win": "a player won", "tie": "a draw", "lose": "the game was lost"}


class OwnEngine(Engine):
    """It compiles, surveys and learns only once something needs it to."""

    def __init__(self, rules: RulesFile, box: Box, game: Game | None = None) -> None:
        self.rules, self.box, self.sides, self._game = rules, box, box.sides, game
        self.action_kinds = tuple(kind.name for kind in box.kinds[1:])
        self.draws_pieces = rules.program.calls("draw")
        reasons: list[Reason] = []
        for verb, because in rules.program.endings:
            key = re.sub(r"\W+", "-", because.lower()).strip("-") or verb
            key = f"{verb}-{key}" if key in (reason.key for reason in reasons) else key
            reasons.append(Reason(key, because or _USUAL_ENDINGS[verb], is_intended=verb != "tie"))
        self.reasons = (*reasons, Reason("fault", "the rules went wrong", is_fault=True))
        self._idle: list[Machine] = []
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnEngine, (self.rules, self.box)

    @cached_property
    def goal(self) -> str:
        """Only a page needs it, so a run neither reads the rulebook nor sends the spec to its workers."""
        from pnp.games.own.presentation.goal import goal_of

        return goal_of(self._game) if self._game else ""

    @cached_property
    def _image(self) -> Image:
        return Image(self.rules.program, self.box)

    @cached_property
    def fingerprint(self) -> str:
        code = sources_digest((*MODULES, learning.__name__, Machine.__module__))
        return digest(code, learning.LEARNING_WORK, self.rules.program.text, self._image.words.tobytes())

    def _new_machine(self) -> Machine:
        machine = Machine(self._image)
        if not machine.is_sound:
            raise self._fault(machine.template, "")
        return machine

    @cached_property
    def survey(self) -> Survey:
        machine = self._new_machine()
        survey = learning.surveyed(machine)
        if survey.has_secrets and (leaked := leak(machine, self.rules, survey.choices)):
            raise InputError(leaked)
        return survey

    @cached_property
    def _model(self) -> NDArray[np.float32]:
        def learn() -> bytes:
            self.survey.apply(machine := self._new_machine())
            return zlib.compress(learning.learned(machine, self.survey), 1)  # Most rows are never used.

        return np.frombuffer(zlib.decompress(kept(f"{self.fingerprint}.learned.z", learn)), np.float32)

    def needs_learning(self, bot: Bot) -> bool:
        return bot.kind in (GREEDY, NOVICE) or (bot.kind == SEARCH and self.survey.is_lucky)

    @contextmanager
    def machine(self, has_learned: bool = False) -> Iterator[Machine]:
        """Lends one to this thread."""
        with self._lock:
            if not self._idle:
                self._idle.append(self._new_machine())
                self.survey.apply(self._idle[-1])
            machine = self._idle.pop()
            if has_learned:
                machine.use_model(self._model)
        machine.use_stop(None)
        yield machine
        self._idle.append(machine)

    @cached_property
    def bots(self) -> Mapping[str, BotKind]:
        return {
            RANDOM: BotKind("makes any legal move"),
            NOVICE: BotKind("has practised, and often slips"),
            GREEDY: BotKind("has practised, and looks one move ahead"),
            SEARCH: BotKind("thinks ahead", self._iterations),
        }

    @property
    def usual_bot(self) -> str:
        return GREEDY if self.survey.has_choices else RANDOM

    @property
    def panel(self) -> tuple[str, ...]:
        return (NOVICE, GREEDY, SEARCH) if self.survey.has_choices else (RANDOM,)

    @property
    def turn_cost(self) -> float:
        return max(1.0, self.survey.greedy_work / self.survey.turns / _ORDINARY_TURN_WORK)

    @property
    def _iteration_work(self) -> float:
        """What one more iteration for each choice adds to a game of `search`."""
        survey = self.survey
        if not survey.is_lucky:
            return 1 + survey.choices * survey.random_work / 2
        choices_ahead = min(24, 1 + self.seats * survey.choices / survey.turns, 1 + survey.choices / 2)
        return choices_ahead * survey.greedy_work

    @property
    def _iterations(self) -> int:
        least, most = _LUCKY_ITERATIONS if self.survey.is_lucky else _TREE_ITERATIONS
        return round(min(max(_SEARCH_GAME_WORK / self._iteration_work, least), most))

    @property
    def search_games(self) -> int:  # type: ignore[override]
        """A verdict divides this by how slow the games are, so here it is multiplied."""

        def slowness(turns: float) -> float:
            return max(1.0, self.turn_cost * turns / self.usual_turns)

        affordable = _SEARCH_WORK / self._iterations / self._iteration_work * slowness(self.survey.turns)
        return round(min(max(affordable, _LEAST_SEARCH_GAMES * slowness(min(self.survey.turns, 40))), 1000))

    def start(self, match: Match, number: int) -> OwnState:
        with self.machine() as machine:
            machine.start(match.seed, match.deal(number), is_watched=True)
            return OwnState(self, machine.snapshot(), machine.streams)

    def play_batch(self, match: Match, numbers: range, stop: NDArray[np.bool_] | None = None) -> Batch:
        rows, bots = match.blank_rows(numbers), [read_bot(self, name) for name in match.bots]
        words = np.zeros((len(rows), workspace.ROW_WORDS), np.int64)
        words[:, workspace.DEAL], words[:, workspace.ROTATION] = match.deal(rows["number"]), rows["rotation"]
        with self.machine(match.track_lead or any(map(self.needs_learning, bots))) as machine:
            machine.use_stop(stop)
            finished = machine.play(bots, match.seed, words, match.track_lead)
            if finished < len(rows) and machine.world.words[memory.At.STATUS] == memory.FAULTY:
                seated, deal = match.seated(numbers[finished]), match.deal(numbers[finished])
                names = ",".join(seated if len(set(seated)) > 1 else seated[:1])
                replay = f"pnp replay {self.box.command} --bots {names} --seed {match.seed} --number {deal}"
                raise self._fault(machine.snapshot(), replay)
            counters = machine.counters
        for name, place in _ROW_PARTS.items():
            rows[name] = words[:, place]
        return Batch(rows[:finished], np.zeros((finished, 0), np.int16), counters)

    def _fault(self, state: Snapshot, replay: str) -> CheckError:
        cause, remedy = fault_words(state)
        hint = (
            f"{remedy}{'.' * (remedy[-1] != '?')} To see the game that led here: {replay}"
            if replay
            else remedy
        )
        place, evidence = self.rules.place(fault_line(state)), {"replay": replay}
        return CheckError(
            place.finding("error", fault_code(state), cause, hint, evidence=evidence, page_hint=remedy)
        )

    def counts(self, counters: NDArray[np.int64]) -> list[list[int]]:
        """For each kind: how often it was drawn, offered, chosen and wasted."""
        table: list[list[int]] = (
            counters[: len(self.box.kinds) * memory.LAST_OFFER].reshape(-1, memory.LAST_OFFER).tolist()
        )
        return table

    def lines_reached(self, counters: NDArray[np.int64]) -> dict[int, bool]:
        flags = counters[len(self.box.kinds) * memory.LAST_OFFER :]
        return dict(zip(map(int, self.rules.program.addresses("line")), map(bool, flags), strict=True))

    def tables(self, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
        if not games:
            return ()
        columns = tuple(Column(key, key) for key in ("drawn", "offered", "chosen", "wasted"))
        by_component: dict[str, dict[str, tuple[float, ...]]] = {}
        for kind, counts in list(zip(self.box.kinds, self.counts(counters), strict=True))[1:]:
            means = tuple(count / games for count in counts)
            if kind.component or any(counts):
                by_component.setdefault(kind.component, {})[kind.key or kind.name] = (
                    means if kind.component else means[1:3]
                )
        return tuple(
            Table(
                name or "options",
                f"{name.replace('-', ' ').capitalize() or 'Options'}, in each game",
                columns if name else columns[1:3],
                rows,
            )
            for name, rows in by_component.items()
            if any(map(any, rows.values()))
        )

    def piece_uses(self, counters: NDArray[np.int64]) -> tuple[PieceUse, ...]:
        uses, pieces = [], self.box.pieces
        for place, (kind, (drawn, _, chosen, wasted)) in enumerate(
            zip(self.box.kinds, self.counts(counters), strict=True)
        ):
            if kind.component and drawn:
                copies = sum(piece.kind == place for piece in pieces)
                share = copies / sum(piece.component == kind.component for piece in pieces)
                uses.append(PieceUse(kind.component, kind.key, share, drawn, chosen, wasted))
        return tuple(uses)


def make_engine(game: Game) -> OwnEngine:
    rules = read_rules(game)
    return OwnEngine(rules, read_box(game, rules), game)
