from collections import Counter

import numpy as np
import pytest

from pnp.games.skirmish.kernels import encoding
from pnp.games.skirmish.kernels.encoding import NORTH, SOUTH
from pnp.play.compiled.kernel_interface import copy_of
from pnp.play.compiled.streams import new_stream
from pnp.play.match import Match
from pnp.play.runner import play_batch
from pnp.play.tally import Tally
from tests.games.skirmish.helpers import Board, as_words, engine_for


def played(games, bots=("greedy", "greedy"), solo=False, alternate=False, **values):
    match = Match(engine_for(**values), bots, seed=1, solo=solo, alternate=alternate)
    return Tally.of(play_batch(match, range(1, games + 1)))


def greedy(board):
    return board.session.hint("greedy")


def test_random_meets_the_published_figures():
    """The margins are four standard errors of 1,500 games."""
    tally = played(1500, ("random", "random"))
    assert tally.seat_wins(0) / tally.games == pytest.approx(0.188, abs=0.04)
    assert tally.seat_wins(1) / tally.games == pytest.approx(0.187, abs=0.04)
    assert tally.draws / tally.games == pytest.approx(0.625, abs=0.05)
    assert tally.total("turns") / tally.games == pytest.approx(1000, abs=33)


def test_random_picks_a_kind_of_action_and_then_an_outcome():
    board, bot_rng = Board().put(r1="c1", r2="c1", r3="c2").orders("R1"), new_stream(1)
    choose = board.engine.kernels.random_action
    picks = Counter(as_words(choose(board.engine.rules, board.state, bot_rng)) for _ in range(9000))
    expected = {("run",): 3000, ("hand", 1): 1500, ("hand", 2): 1500} | {
        ("shoot", n): 1000 for n in (5, 6, 7)
    }
    assert dict(picks) == pytest.approx(expected, rel=0.1)


def test_greedy_beats_random_and_the_bare_carrier():
    assert played(200, ("greedy", "random"), alternate=True).bot_wins(0, 2) >= 190
    assert played(500, ("greedy", "carrier"), alternate=True).bot_wins(0, 2) >= 325


def test_greedy_takes_a_win():
    board = Board().put(R1="c8").orders("R1").do("run", roll=3)
    assert board.do("step", greedy(board) & encoding.OBJECT).state.winners


def test_greedy_shoots_the_carrier_before_any_other():
    board = Board().put(R2="c3", r1="c4", r2="d3", r3="b3").orders("R2")
    assert greedy(board) == board.action("shoot", "r1")


@pytest.mark.parametrize("side", [SOUTH, NORTH])
def test_greedy_lands_on_a_dropped_bomb(side):
    board = Board().drop(side, "e1").orders("R2").do("run", roll=3)
    assert greedy(board) == board.action("step", "e1")


@pytest.mark.parametrize(("gun", "lane"), [("C", "a"), ("M", "f")])
def test_greedy_fires_on_the_carrier_unless_its_own_carrier_is_in_the_way(gun, lane):
    assert greedy(Board("c2 c4 c6 c8").put(r1=f"{lane}4").orders(gun)) == encoding.FIRE
    assert greedy(Board("c2 c4 c6 c8").put(r1=f"{lane}5", R1=f"{lane}5").orders(gun)) != encoding.FIRE


def test_two_stacked_carriers_finish_in_about_nine_turns_with_no_shot():
    tally = played(500, ("carrier", "carrier"), markers="stack")
    assert tally.total("turns") / tally.games == pytest.approx(9, abs=0.7)
    assert not tally.counters[encoding.UNITS_AT + encoding.ATTACKS :: encoding.TALLIES].any()


def test_a_solo_carrier_crosses_in_about_the_fewest_moves():
    tally = played(500, solo=True, markers="stack")
    assert (tally.seat_wins(0), tally.total("turns") / tally.games) == (500, pytest.approx(5.25, abs=0.2))


@pytest.mark.parametrize(
    ("kind", "row", "column"),
    [
        ("pistol", "runner", "attacks"),
        ("cannon", "cannon", "attacks"),
        ("machine-gun", "machine-gun", "attacks"),
        ("hand-off", "handed-off", "per_game"),
    ],
)
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_barred_bot_never_does_it(bot, kind, row, column):
    def times(name):
        units, bombs = engine_for().tables(played(100, (name, name), round_limit=20).counters, 1)
        return (units.to_json() | bombs.to_json())[row][column]

    assert times(f"{bot}-no-{kind}") == 0 < times(bot)


def test_a_gun_barred_from_everything_may_still_fire():
    board = Board()
    board.state.barred[SOUTH] = encoding.NO_SHIFT | 1 << encoding.CANNON
    assert board.orders("C").session.legal_actions() == [encoding.FIRE]


def test_the_lead_follows_the_race():
    def lead(board):
        chances = np.zeros(2)
        board.engine.kernels.win_chances(board.engine.rules, board.state, chances)
        return chances[SOUTH] - chances[NORTH]

    north_ahead, level, south_ahead = Board().put(r1="d1"), Board(), Board().put(R1="c9")
    assert -1 < lead(north_ahead) < 0 < lead(level) < lead(south_ahead) < 1
    assert lead(Board().drop(SOUTH, "c9")) < lead(south_ahead)


def seen_by(board, seat):
    state = copy_of(board.state)
    board.engine.kernels.conceal(board.engine.rules, state, seat)
    return state


def guesses(board, seat):
    seen, bot_rng, found = seen_by(board, seat), new_stream(1), Counter()
    for _ in range(1200):
        state = copy_of(seen)
        board.engine.kernels.guess(board.engine.rules, state, seat, bot_rng)
        markers = np.reshape(state.markers, (2, -1))[1 - seat, : state.marked[1 - seat]]
        found[" ".join(board.names[unit] for unit in markers)] += 1
    return found


def test_the_order_of_face_down_markers_and_the_decoy_is_secret():
    one, other = (Board().orders("R1 R2 R3 C", north) for north in ("r1 c m r2", "r2 m r1 c"))
    assert seen_by(one, SOUTH).tobytes() == seen_by(other, SOUTH).tobytes()
    assert seen_by(one, NORTH).tobytes() != seen_by(other, NORTH).tobytes()
    for bot in ("random", "greedy", "search:40"):
        assert one.session.hint(bot) == other.session.hint(bot)


def test_a_guess_keeps_the_covered_cards_and_the_revealed_marker():
    found = guesses(Board().orders("R1 R2 R3 C", "r1 c m r2"), NORTH)
    assert {order[:2] for order in found} == {"R1"}
    assert {frozenset(order.split()) for order in found} == {frozenset(["R1", "R2", "R3", "C"])}
    assert len(found) == 6


def test_a_guess_mostly_expects_the_carrier_to_move():
    found = guesses(Board().orders("R1 R2 R3 C", "c m r2 r1"), SOUTH)
    assert len(found) == 24
    assert sum(count for order, count in found.items() if order.endswith("r1")) < 0.1 * found.total()


def test_north_marks_without_seeing_which_cards_south_has_covered():
    one, other = Board(), Board()
    for mine, yours in zip(["R1", "R2", "R3", "C"], ["M", "C", "R1", "R2"], strict=True):
        one.do("mark", mine)
        other.do("mark", yours)
        assert seen_by(one, NORTH).tobytes() == seen_by(other, NORTH).tobytes()
    found = guesses(one, NORTH)
    assert {len(set(order.split())) for order in found} == {4}
    assert {order.split()[0] for order in found} == {"R1", "R2", "R3", "C", "M"}
