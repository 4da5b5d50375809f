"""Plays a rules file twice with the same choices and dice: compiled, and run by CPython."""

import random
import sys
from itertools import cycle
from types import ModuleType, SimpleNamespace
from unittest.mock import patch

from pnp.games.own.box import Box, Kind, Printed, Thing
from pnp.games.own.machine import Machine
from pnp.games.own.world import Image
from pnp.rules.compiler.translation import translate
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At, Fault

CARDS = [
    {"name": f"card {n}", "square": None, "rank": n % 4 + 1, "suit": ("sun", "moon")[n % 2]} for n in range(9)
]
SEATS, GOAL = 3, 11
LIMITS = (Fault.TOO_LARGE, Fault.LONG_LIST, Fault.NO_MEMORY, Fault.ENDLESS_LOOP, Fault.TOO_DEEP)
MAX_CHOICES = 300


def machine_for(source):
    box = Box(tuple("abc"), tuple("ABC"), "", values={"goal": GOAL}, kinds=[Kind("", "")] * 20)
    box.things[memory.PLAYER] = [{"seat": seat} for seat in range(SEATS)]
    box.things[memory.PIECE] = CARDS
    box.pieces = [Printed("cards", "", None, 1, "", 0, False, 4)] * len(CARDS)
    box.meanings["cards"] = tuple(Thing(memory.PIECE, index) for index in range(len(CARDS)))
    return Machine(Image(translate(source), box))


def _from_word(state, word):
    tag, payload = word & TAG, word >> SHIFT
    if tag & memory.IN_HEAP:
        kind = {memory.LIST: "list", memory.TUPLE: "tuple", memory.RANGE: "range", memory.PILE: "Pile"}[tag]
        return kind, [_from_word(state, item) for item in state.items(word)]
    if tag == memory.TEXT:
        return "str", state.text(word)
    kinds = {memory.NUMBER: "int", memory.BOOLEAN: "bool", memory.PLAYER: "Player", memory.PIECE: "Piece"}
    return (kinds[tag], payload) if tag in kinds else ("NoneType", None)


def _from_python(value):
    kind = type(value).__name__
    if kind in ("list", "tuple", "range", "Pile"):
        return kind, [_from_python(item) for item in value]
    return kind, value.place if kind in ("Player", "Piece") else value


def compiled_story(machine, deal):
    """Each choice that is offered, and the ending. None for a game that meets one of pnp's limits."""
    rng, story, status = random.Random(deal), [], machine.start(0, deal)
    while status == memory.CHOOSING and len(story) < MAX_CHOICES:
        state = machine.snapshot()
        story.append((state[At.SEAT], [_from_word(state, option) for option in state.options]))
        status = machine.answer(rng.randrange(len(state.options)), is_watched=deal % 2 == 0)
    end = machine.snapshot()
    if status == memory.CHOOSING or end[At.FAULT] in LIMITS:
        return None
    return [
        *story,
        ("fault", max(end[At.LINE], 0)) if status == memory.FAULTY else ("winners", end[At.WINNERS]),
    ]


class _Over(BaseException):
    pass


class _Dice:
    """SplitMix64, from its description."""

    STEP, MASK = 0x9E3779B97F4A7C15, 2**64 - 1

    def __init__(self, deal):
        self.word = self.mixed(self.mixed(self.mixed(self.STEP) + deal * self.STEP) + 7 * self.STEP)

    def mixed(self, word):
        word &= self.MASK
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            word = (word ^ word >> shift) * factor & self.MASK
        return word ^ word >> 31

    def below(self, limit):
        self.word += self.STEP
        return (self.mixed(self.word) >> 32) * limit >> 32


def python_story(source, deal):
    rng, dice, story = random.Random(deal), _Dice(deal), []

    class Piece:
        def __init__(self, place):
            vars(self).update(CARDS[place], place=place)

    class Player:
        def __init__(self, seat):
            self.seat = self.place = seat

        def choose(self, prompt, options):
            story.append((self.seat, [_from_python(option) for option in options]))
            return options[rng.randrange(len(options))]

    class Pile:
        def __init__(self, component=None, seen_by=None):
            self.pieces = [Piece(place) for place in range(len(CARDS))] if component else []
            self.draw, self.add, self.remove = self.pieces.pop, self.pieces.append, self.pieces.remove

        def shuffle(self):
            for place in range(1, len(self)):
                other = dice.below(place + 1)
                self.pieces[place], self.pieces[other] = self.pieces[other], self.pieces[place]

        def __len__(self):
            return len(self.pieces)

        def __getitem__(self, index):
            return self.pieces[index]

    def win(*winners):
        raise _Over(sum({1 << winner.seat for winner in winners}))

    module, players = ModuleType("pnp.rules"), tuple(map(Player, range(SEATS)))
    vars(module).update(Pile=Pile, nobody=(), everyone=players, players=players, win=win, tie=win)
    vars(module).update(roll=lambda sides: 1 + dice.below(sides), turns=lambda: cycle(players))
    vars(module).update(rules=SimpleNamespace(goal=GOAL))
    try:
        with patch.dict(sys.modules, {"pnp.rules": module}):
            exec(compile(source, "rules.py", "exec"), names := {})
        names["play"]()
    except _Over as over:
        return [*story, ("winners", over.args[0])]
    except (ArithmeticError, LookupError, NameError, TypeError, ValueError) as error:
        trace, line = error.__traceback__, 0
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == "rules.py" else line
            trace = trace.tb_next
        return [*story, ("fault", line)]
    return [*story, ("fault", 0)]


def compare(source, games):
    """Gives how many choices were compared. Fails at the first game that differs."""
    machine, choices = machine_for(source), 0
    for deal in range(1, games + 1):
        if (story := compiled_story(machine, deal)) is not None:
            expected = python_story(source, deal)
            pairs = zip(story, expected, strict=False)
            assert story == expected, f"{source}\ngame {deal}: {next(p for p in pairs if p[0] != p[1])}"
            choices += len(story)
    return choices
