"""Sizes a game up by a few quick games, and has `greedy` learn it by playing itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pnp.games.own.kernels import games, workspace
from pnp.games.own.kernels.workspace import Has
from pnp.games.own.machine import Machine
from pnp.games.own.presentation.words import parts_of
from pnp.play.bots.names import Bot
from pnp.rules.native.primitives import WIDTH
from pnp.rules.runtime.memory import BOARD, CHOOSING, OVER, SHIFT, SQUARE, TAG, At

LEARNING_WORK = 1_600_000_000
"""Work is counted, never timed, so that every machine learns the same. A unit is about a nanosecond."""
_HEAVY_GAME_WORK = 1e6
_SLICES = 20
_ATTEMPTS = 3
_STALL_GAMES = 8
_SURVEY_GAMES = 24
_SURVEY_WORK = 40_000_000
_SURVEY_SEED = -2
_OPENING_CHOICES = 30
_OFF_CENTRE = 0.25
"""As a share of the board's width or height."""


@dataclass(frozen=True)
class Survey:
    """The means are for one game. `changing` names the variables of the top level that play changes."""

    turns: float
    choices: float
    random_work: float
    greedy_work: float
    has_choices: bool
    is_lucky: bool
    has_secrets: bool
    has_fault: bool
    are_facing: bool
    changing: tuple[str, ...]

    def apply(self, machine: Machine) -> None:
        machine.work.words[Has.IS_LUCKY] = self.is_lucky
        machine.work.words[Has.HAS_SECRETS] = self.has_secrets
        machine.work.words[Has.ARE_FACING] = self.are_facing
        machine.work.words[Has.PATIENCE] = round(200 + 4 * self.choices)
        machine.use_plan(self.changing)


def surveyed(machine: Machine) -> Survey:
    """By games of a `greedy` that has learned nothing yet, and of `random`."""
    work, world, start = machine.work.words, machine.world.words, machine.template
    lengths, changing, is_lucky, has_secrets, has_choices, has_fault = [], set(), False, False, False, False
    work[Has.WORK] = 0
    for deal in range(1, _SURVEY_GAMES + 1):
        machine.start(_SURVEY_SEED, deal)
        luck, rows = world[At.LUCK], np.zeros((1, workspace.ROW_WORDS), np.int64)
        rows[0, workspace.DEAL] = deal
        machine.play([Bot("random", 0, 0)] * world[At.SEATS], _SURVEY_SEED, rows)
        end = machine.snapshot()
        has_fault, has_secrets = end[At.STATUS] != OVER, has_secrets or end[At.GROUPS] > 0
        is_lucky, has_choices = is_lucky or end[At.LUCK] > luck, has_choices or end[At.CHOICES] > 0
        lengths.append((end[At.TURNS] or end[At.CHOICES], end[At.CHOICES]))
        for name, address in machine.program.addresses("global").items():
            changing |= (
                {name} if not has_fault and end.plain(end[address]) != start.plain(start[address]) else set()
            )
        if has_fault or work[Has.WORK] > _SURVEY_WORK:
            break
    (turns, choices), random_work = np.mean(lengths, axis=0).tolist(), work[Has.WORK] / len(lengths)
    machine.use_plan(sorted(changing))
    work[Has.WORK], asked = 0, 0
    status, deal = machine.start(_SURVEY_SEED, 1), 1
    while status == CHOOSING and asked < 300 and work[Has.WORK] < _SURVEY_WORK and not has_fault:
        place, asked = machine.ask(Bot("greedy", 0, 0), machine.streams), asked + 1
        if (status := machine.answer(place)) == OVER:
            status = machine.start(_SURVEY_SEED, deal := deal + 1)
    greedy_work = random_work + choices * work[Has.WORK] / max(asked, 1)
    has_secrets = has_secrets or machine.program.chooses_secretly or machine.program.calls("roll_secretly")
    are_facing = not has_fault and _are_facing(machine)
    flags = has_choices, is_lucky or has_secrets, has_secrets, has_fault, are_facing
    return Survey(max(turns, 1), choices, random_work, greedy_work, *flags, tuple(sorted(changing)))


def _are_facing(machine: Machine) -> bool:
    """Whether the squares that two players are first offered lie on opposite sides of one board."""
    box = machine.image.box
    if len(box.sides) != 2 or len(box.things[BOARD]) != 1:
        return False
    points = np.array([(square["column"], square["row"]) for square in box.things[SQUARE]], float)
    points = (points - points.mean(axis=0)) / np.maximum(np.ptp(points, axis=0), 1)
    offered: tuple[list[int], list[int]] = [], []
    status = machine.start(_SURVEY_SEED, 1)
    while status == CHOOSING and (state := machine.snapshot())[At.CHOICES] < _OPENING_CHOICES:
        parts = (part for option in state.options for part in parts_of(state, option))
        offered[state[At.SEAT]].extend(part >> SHIFT for part in parts if part & TAG == SQUARE)
        status = machine.answer(machine.ask(Bot("random", 0, 0), machine.streams))
    if not all(offered):
        return False
    first, second = (points[places].mean(axis=0) for places in offered)
    return bool((first * second < -(_OFF_CENTRE**2)).any())


def _budget(survey: Survey) -> int:
    """A heavy game gets longer, so that it still sees some hundreds of games."""
    return round(LEARNING_WORK * min(max(survey.greedy_work / _HEAVY_GAME_WORK, 1), 3))


def learned(machine: Machine, survey: Survey) -> bytes:
    """A stand-off that comes of one run's habits is no fault of the game's. One that comes each time is."""
    for attempt in range(_ATTEMPTS):
        model = _self_taught(machine, survey, seed=-1 - 2 * attempt)
        if not _stalls(machine):
            break
    return model.tobytes()


def _stalls(machine: Machine) -> bool:
    """Whether `greedy` often plays on and on to a draw, where a novice is soon done."""

    def rows_of(kind: str) -> NDArray[np.int64]:
        rows = np.zeros((_STALL_GAMES, workspace.ROW_WORDS), np.int64)
        rows[:, workspace.DEAL] = range(1, _STALL_GAMES + 1)
        return rows[: machine.play([Bot(kind, 0, 0)] * len(machine.image.box.sides), _SURVEY_SEED, rows)]

    drawn = [row[workspace.TURNS] for row in rows_of("greedy") if not row[workspace.WINNERS]]
    if len(drawn) <= _STALL_GAMES // 4:
        return False
    return bool(min(drawn) * _STALL_GAMES > 2 * rows_of("novice")[:, workspace.TURNS].sum())


def _self_taught(machine: Machine, survey: Survey, seed: int) -> NDArray[np.float32]:
    model: NDArray[np.float32] = np.zeros(workspace.MODEL_REALS, np.float32)
    model[workspace.EFFORTS : workspace.SCALES] = 1
    outputs = workspace.OUTPUT_BIASES - workspace.OUTPUTS
    # The units must start out unlike. Those of the seats that follow the viewer's start as its opposite.
    uneven = (np.arange(outputs) ** 2 * 37 % 101 / 101 - 0.5).reshape(-1, WIDTH)
    own = np.where(np.arange(WIDTH) % 2, 0.5, -0.5) + uneven[0] / 2
    model[workspace.OUTPUTS : workspace.OUTPUT_BIASES] = np.ravel([own, *(uneven[1:] / 4 - own / 2)])
    machine.use_model(model)
    work, game = machine.work.words, 1
    all_work = _budget(survey) if survey.has_choices and not survey.has_fault else 0
    work[Has.WORK], work[Has.IS_LEARNING] = 0, True
    for part in range(1, _SLICES + 1):  # Between two slices, Ctrl-C is heard.
        given = machine.program.play_site, seed, game, all_work * part // _SLICES, all_work
        game = machine.call(games.learn, machine.world.address, machine.work.address, *given)
    work[Has.IS_LEARNING] = False
    return model
