"""The compiled games give the figures that are known exactly."""

from collections import Counter
from fractions import Fraction

import pytest

import pnp
from pnp.games.own.engine import make_engine
from pnp.rules.runtime.memory import CHOOSING, SHIFT, At
from tests.games.own.solved import pig_table
from tests.games.own.specs import write_game


def engine_of(folder, name):
    return make_engine(pnp.load(write_game(folder, name)))


def children(machine, state):
    for place in range(len(state.options)):
        machine.restore(state)
        machine.answer(place)
        yield machine.snapshot()


def position(state):
    return next(state.plain(value) for name, value, _ in state.variables() if name in ("marks", "columns"))


def test_noughts_and_crosses(tmp_path):
    games, chances = 0, Counter()
    with engine_of(tmp_path, "noughts").machine() as machine:
        machine.start(0, 1)
        level = [(machine.snapshot(), 1, Fraction(1))]
        while level:
            later = {}
            for state, ways, chance in level:
                share = chance / len(state.options)
                for child in children(machine, state):
                    if child.is_choosing:
                        _, known_ways, known_chance = later.get(key := position(child), (None, 0, 0))
                        later[key] = child, known_ways + ways, known_chance + share
                    else:
                        games += ways
                        chances[child[At.WINNERS]] += share
            level = later.values()
    assert games == 255_168
    assert chances == {1: Fraction(737, 1260), 2: Fraction(121, 420), 0: Fraction(8, 63)}


def sequences_of_four(engine, longest):
    """Positions that are reached in several ways are played on once."""
    with engine.machine() as machine:
        machine.start(0, 1)
        states, ways = {(): machine.snapshot()}, Counter({(): 1})
        for length in range(1, longest + 1):
            yield sum(ways[key] * len(state.options) for key, state in states.items())
            later, later_ways = {}, Counter()
            for key, state in states.items() if length < longest else ():
                for option, child in zip(state.options, children(machine, state), strict=True):
                    height = sum(disc[0] == option for disc in key)
                    later_ways[placed := tuple(sorted([*key, (option, height, length % 2)]))] += ways[key]
                    if child.is_choosing:
                        later[placed] = child
            states, ways = later, later_ways


def test_four_in_a_row(tmp_path):
    found = list(sequences_of_four(engine_of(tmp_path, "four"), 8))
    assert found == [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234]


def test_pig(tmp_path):
    assert pig_table(100)[0] == pytest.approx(0.530593, abs=1e-6)
    assert pig_table(100, holds_at=20)[0] == pytest.approx(0.534698, abs=1e-6)
    wins, games = 0, 2000
    with engine_of(tmp_path, "pig").machine() as machine:
        words = machine.world.words
        machine.start(0, 0)
        pot = 5 + machine.snapshot().site(words[At.FRAME]).variables.index("pot")
        for deal in range(games):
            status = machine.start(0, deal)
            while status == CHOOSING:
                status = machine.answer(words[(words[At.FRAME] >> SHIFT) + pot] >> SHIFT >= 20)
            wins += words[At.WINNERS] == 1
    assert wins / games == pytest.approx(0.534698, abs=0.03)


def test_kuhn_poker_favours_the_first_player_at_random_and_not_with_skill(tmp_path):
    def chips(bots, games):
        return 4 * pnp.simulate(write_game(tmp_path, "kuhn"), games=games, bots=bots).first_wins / games - 2

    assert chips("random", 400_000) == pytest.approx(1 / 8, abs=0.01)
    assert chips("greedy", 100_000) < 0.03
