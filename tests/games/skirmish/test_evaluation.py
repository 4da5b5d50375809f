import numpy as np
import pytest

from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels import cues, encoding
from pnp.games.skirmish.kernels.encoding import NORTH, SOUTH
from pnp.play.compiled.kernel_interface import copy_of
from pnp.play.compiled.streams import new_stream
from pnp.play.match import duel, self_play
from pnp.play.tally import Tally
from tests.games.skirmish.helpers import Board, engine_for, trenches


def south_chance(engine, state):
    chances = np.zeros(2)
    engine.kernels.win_chances(engine.rules, state, chances)
    return chances[SOUTH]


def rounds_of_a_game(engine, luck):
    """The position between each two rounds of a game of `greedy`, and its winners."""
    state, rounds = engine.blank_state(self_play(engine)), []
    engine.kernels.new_game(engine.rules, state, luck)
    while not state["over"]:
        engine.kernels.apply(
            engine.rules, state, engine.kernels.playout_action(engine.rules, state, luck), luck
        )
        if not state["midway"]:
            rounds.append(copy_of(state))
    return rounds, state["winners"]


def test_the_network_has_a_row_for_each_cue():
    assert cues.CUES_IN_USE == encoding.CUES


@pytest.mark.parametrize("values", [{}, {"rows": 13, "columns": 7, "runner_count": 4, "initiative": "roll"}])
def test_a_clear_favourite_wins_as_often_as_the_network_says(values):
    """It never learned from the second game."""
    engine, luck, said, won = engine_for(**values), new_stream(1), [], []
    for _ in range(150):
        rounds, winners = rounds_of_a_game(engine, luck)
        for chance in (south_chance(engine, state) for state in rounds):
            if abs(chance - 0.5) > 0.2:
                said.append(max(chance, 1 - chance))
                won.append(winners == 1 << (SOUTH if chance > 0.5 else NORTH))
    assert len(won) > 150
    assert np.mean(won) == pytest.approx(np.mean(said), abs=0.1)


def test_the_largest_army_fits_the_list_of_cues():
    engine = engine_for(runner_count=encoding.MAX_ARMY - 2, round_limit=3)
    (state, *_), _ = rounds_of_a_game(engine, new_stream(1))
    state.health[:] = np.minimum(state.health, 1)
    state.carrier[NORTH], state.dropped[NORTH] = encoding.NOBODY, engine.rules.start[NORTH]
    assert 0.5 < south_chance(engine, state) < 1
    assert 4 * (encoding.MAX_ARMY - 2) < state.cue_count < len(state.cues)


def test_the_markers_do_not_sway_the_judgement():
    one, other = (Board().orders("R1 R2 R3 C", north) for north in ("r1 c m r2", "r3 m c r2"))
    assert south_chance(one.engine, one.state) == south_chance(other.engine, other.state)


def test_the_fingerprint_covers_the_weights():
    one, other = make_engine(trenches()), make_engine(trenches())
    other.rules.network[0, 0] += 1
    assert one.fingerprint != other.fingerprint


def test_search_beats_greedy():
    """It wins 70%. The margin is three standard errors."""
    engine = engine_for()
    batch = engine.play_batch(duel(engine, "search", "greedy", seed=1), range(1, 201))
    assert Tally.of(batch).bot_wins(0, 2) >= 120
