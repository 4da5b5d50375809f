from random import Random

import numpy as np
import pytest

from pnp.games.tile_race.engine import make_engine
from pnp.games.tile_race.kernels.evaluation import lead
from pnp.play.compiled.kernel_interface import copy_of
from pnp.play.compiled.streams import new_stream
from pnp.play.match import self_play
from pnp.play.session import Session
from tests.games.tile_race.specs import BALANCED, played, race_engine, random_game
from tests.games.tile_race.table import Table
from tests.play.games import DRAW, FIRST_WINS, SECOND_WINS


def test_it_takes_a_win():
    table = Table(". o . \n . . . \n NS . . \n o . o", "curve dead-end straight")
    assert table.words_of("greedy") == "place straight a2 0"


def test_it_races():
    table = Table(". . . o \n" + ". . . . \n" * 5 + "NS . . . \n o . o .", "curve dead-end straight")
    assert table.words_of("greedy") == "place straight a2 0"


def test_it_blocks_an_enemy_about_to_win():
    table = Table(". o . \n" + ". NS . \n" * 4 + ". . . \n o . .", "straight curve")
    assert table.words_of("greedy") == "place curve a1 90"


def test_it_discards_a_useless_hand():
    table = Table(". . o \n" + ". . . \n" * 5 + "NS . . \n o . .", "dead-end dead-end")
    assert table.allows("dead-end a2 180")
    assert table.words_of("greedy") == "discard"


def test_it_never_lets_the_enemy_in():
    table = Table(". o \n . NS \n ES . \n o .", "overpass")
    table.record.discard_run[0] = 99
    assert table.allows("overpass b1 0")
    assert table.words_of("greedy") == "discard"


def test_it_wins_three_games_in_four_against_random():
    rows = played(race_engine(BALANCED), 600, ("greedy", "random"), alternate=True).rows
    assert (rows["winners"] == FIRST_WINS + rows["rotation"]).mean() > 0.8


@pytest.mark.parametrize("kind", ["curve", "cross"])
def test_a_mix_of_one_awkward_kind_is_drawn(kind):
    assert (played(race_engine({kind: 56}), 300).rows["winners"] == DRAW).mean() > 0.3


def test_a_mix_of_straights_favours_the_first_player():
    results = played(race_engine({"straight": 56}), 2000).rows["winners"]
    assert (results == FIRST_WINS).sum() / np.isin(results, (FIRST_WINS, SECOND_WINS)).sum() > 0.57


def test_a_barred_bot_goes_without():
    engine = race_engine()
    batch = played(engine, 100, ("greedy-no-tee-no-discard",) * 2)
    tiles = engine.tables(batch.counters, 100)[0].to_json()
    assert tiles["tee"]["placed"] == 0 < tiles["curve"]["placed"]
    batch = played(engine, 100, ("greedy-no-discard",) * 2)
    assert engine.tables(batch.counters, 100)[1].to_json()["chose to discard"]["share"] == 0


def test_lead_favours_the_side_that_is_nearer():
    ahead = Table(". . o \n . . . \n . . . \n NS . . \n NS . . \n o . .")
    behind = Table(". . o \n . . NS \n . . NS \n . . . \n . . . \n o . .")
    assert 1 > lead(ahead.engine.rules, ahead.record) > 0 > lead(behind.engine.rules, behind.record) > -1


@pytest.mark.parametrize("seed", range(12))
def test_choices_are_legal_and_a_guess_keeps_every_tile(seed):
    engine = make_engine(random_game(Random(seed), 8, 8)) if seed else race_engine()
    kernels, rules, session = engine.kernels, engine.rules, Session(self_play(engine, seed=seed))
    while not session.over:
        assert {session.hint(bot) for bot in engine.bots} <= set(session.legal_actions())
        true, other = session.state.record, copy_of(session.state.record)
        kernels.conceal(rules, other, session.seat)
        kernels.guess(rules, other, session.seat, new_stream(len(session.steps)))
        assert (other.bag + other.hands.sum(0) + other.discards.sum(0) == true.unplaced).all()
        assert (other.hands.sum(1) == true.hand_size).all() and other.bag.sum() == true.bag_size
        session.play_bot()


def test_the_styles_differ_as_their_names_say():
    about_to_lose = ". o . \n" + ". NS . \n" * 4 + ". . . \n o . ."
    assert Table(about_to_lose, "straight curve").words_of("racer") == "place straight a1 0"
    assert Table(about_to_lose, "straight curve").words_of("blocker") == "place curve a1 90"
    engine = race_engine(BALANCED)
    chosen = {
        bot: engine.tables(played(engine, 100, (bot, bot)).counters, 100)[1].to_json()["chose to discard"]
        for bot in ("novice", "greedy")
    }
    assert chosen["novice"]["share"] == 0 < chosen["greedy"]["share"]


def test_a_bot_wastes_no_outlet_on_a_square_that_is_taken():
    engine = race_engine(columns=4, outlets=4, plains=4, laid_tiles="{a1: straight 90, b1: straight 90}")
    south = played(engine, 200).layouts[:, :4]
    assert not south[south.sum(axis=1) <= 2, :2].any() and south[:, 2:].any()


def test_a_guess_deals_the_unseen_tiles_evenly():
    table = Table(". o \n . . \n o .", "tee", "curve", mix={"curve": 1, "tee": 4})
    kernels, rules, bot_rng = table.engine.kernels, table.engine.rules, new_stream(0)
    kernels.conceal(rules, table.record, 0)
    curves = 0
    for _ in range(800):
        state = copy_of(table.record)
        kernels.guess(rules, state, 0, bot_rng)
        curves += state["hands"][1, 0]
    assert 160 < curves < 240
