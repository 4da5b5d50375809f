"""The compiled games give the figures that are known exactly."""

from collections import Counter
from fractions import Fraction

import pytest

import pnp
from pnp.games.own.engine import make_engine
from pnp.rules.runtime.memory import SHIFT, At
from tests.games.own.solved import pig_table
from tests.games.own.specs import write_game


def engine_of(folder, name, values=""):
    return make_engine(pnp.load(write_game(folder, name, values)))


def variable(state, name):
    return next(found.value for found in state.variables() if found.name == name)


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


def pig_position(state):
    """The mover's seat, both scores and the pot; or the winner's seat."""
    if not state.is_choosing:
        return state[At.WINNERS] >> 1
    words = *state.items(variable(state, "scores")), variable(state, "pot")
    return state[At.SEAT], *(word >> SHIFT for word in words)


def pig_moves(machine):
    """For each position: the six that a roll leads to, and the one that holding does."""

    def after(state, place, luck):
        machine.restore(state)
        machine.world.words[At.CHANCE] = luck
        machine.answer(place)
        return machine.snapshot()

    machine.start(0, 0)
    moves, waiting = {}, [machine.snapshot()]
    faces = {pig_position(after(waiting[0], 0, luck)): luck for luck in range(1, 60)}
    assert sorted(face[-1] for face in faces) == [0, 2, 3, 4, 5, 6]
    for state in waiting:
        if state.is_choosing and (position := pig_position(state)) not in moves:
            waiting += [*(after(state, 0, luck) for luck in faces.values()), after(state, 1, 1)]
            moves[position] = [pig_position(child) for child in waiting[-7:]]
    return moves


def test_pig(tmp_path):
    assert pig_table(100)[0] == pytest.approx(0.530593, abs=1e-6)
    assert pig_table(100, holds_at=20)[0] == pytest.approx(0.534698, abs=1e-6)
    with engine_of(tmp_path, "pig", "goal: 10").machine() as machine:  # Small enough to visit whole.
        moves = pig_moves(machine)
    chances = {0: 1.0, 1: 0.0} | dict.fromkeys(moves, 0.5)
    for _ in range(40):
        for position, (*rolled, held) in reversed(moves.items()):
            best = min if position[0] else max
            rolling = sum(chances[child] for child in rolled) / 6
            chances[position] = best(rolling, chances[held]) if position[-1] else rolling
    assert chances[0, 0, 0, 0] == pytest.approx(pig_table(10)[0], abs=1e-7)


def kuhn_chips(engine, raises):
    """What the first player gains in a hand. `raises` gives the chance of a bet or a call."""

    def worth(state, cards, history):
        if not state.is_choosing:
            chips = {"two-chips": 2, "one-chip": 1, "an-upset": -1}[engine.reasons[state[At.REASON] >> 1].key]
            return chips if state[At.WINNERS] == 1 else -chips
        chance = raises(cards[state[At.SEAT]], history)
        ways = zip(children(machine, state), "pb", (1 - chance, chance), strict=True)
        return sum(share * worth(child, cards, history + word) for child, word, share in ways)

    with engine.machine() as machine:
        deals = {}
        for deal in range(60):
            machine.start(0, deal)
            state = machine.snapshot()
            pieces = (state.items(hand)[0] >> SHIFT for hand in state.items(variable(state, "hands")))
            deals["".join(engine.box.pieces[piece].title[0] for piece in pieces)] = state
        assert len(deals) == 6
        return sum(worth(state, cards, "") for cards, state in deals.items()) / 6


def test_kuhn_poker(tmp_path):
    def best(card, history):
        if not history:
            return 0
        return 1 if card == "K" else Fraction(1, 3) * (card == ("Q" if history[-1] == "b" else "J"))

    engine = engine_of(tmp_path, "kuhn")
    assert kuhn_chips(engine, lambda card, history: Fraction(1, 2)) == Fraction(1, 8)
    assert kuhn_chips(engine, best) == Fraction(-1, 18)


def test_kuhn_poker_favours_the_first_player_at_random_and_not_with_skill(tmp_path):
    def chips(bots, games):
        return 4 * pnp.simulate(write_game(tmp_path, "kuhn"), games=games, bots=bots).first_wins / games - 2

    assert chips("random", 400_000) == pytest.approx(1 / 8, abs=0.01)
    assert chips("greedy", 100_000) < 0.03
