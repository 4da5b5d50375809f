import numpy as np
import pytest

from pnp.diagnostics import InputError
from pnp.jobs.load import load
from pnp.jobs.matches import match_of
from pnp.play.bots.names import read_bot
from pnp.play.compiled.streams import below, new_stream
from pnp.play.results import ROW, Batch
from pnp.play.runner import Runner, Work, first, play_batch
from pnp.play.tally import Tally
from tests.play.games import small_race


@pytest.fixture
def race(tmp_path):
    return load(small_race(tmp_path))


def test_results_do_not_depend_on_threads_or_on_how_a_run_is_cut(race):
    match = match_of(race, bots="greedy,random", seed=3, alternate=True)
    whole = Tally.of(play_batch(match, first(1234)))
    parts = Runner(2).play_all(
        [Work(match, range(701, 1235)), Work(match, range(0)), Work(match, first(700))]
    )
    for tally in (
        Runner(1).play(match, first(1234)),
        Runner(5).play(match, first(1234)),
        sum(parts, Tally.empty()),
    ):
        assert tally.to_json() == whole.to_json()
    assert Runner().play(match_of(race, seed=4), first(1234)).to_json() != whole.to_json()


def test_a_tally_agrees_with_its_rows(race):
    batch = play_batch(match_of(race, bots="greedy,random", alternate=True), first(500))
    tally, rows = Tally.from_json(Tally.of(batch).to_json()), batch.rows
    assert [tally.draws, tally.seat_wins(0), tally.seat_wins(1)] == np.bincount(rows["winners"]).tolist()
    assert tally.bot_wins(0, 2) == np.sum(rows["winners"] == 1 + rows["rotation"]) > tally.bot_wins(1, 2)
    assert tally.total("turns", "stuck_turns") == rows["turns"] @ rows["stuck_turns"]
    assert np.array_equal(tally.length_counts(), np.bincount(rows["turns"]))


def test_a_stopped_batch_holds_no_unfinished_game(race):
    batch = play_batch(match_of(race), first(50), stop=np.ones(1, np.bool_))
    assert len(batch.rows) == Tally.of(batch).games == batch.counters.sum() == 0


def test_search_beats_greedy(race):
    wide = load(race, values={"components.board.rows": 6})
    tally = Runner().play(match_of(wide, bots="search:24,greedy", alternate=True), first(160))
    assert tally.bot_wins(0, 2) > 1.3 * tally.bot_wins(1, 2)


def test_the_stream_is_splitmix64_so_saved_games_keep_their_dice():
    stream = new_stream(0)
    stream.word = 1234567
    reference = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [below(stream, 1 << 31) for _ in reference] == [word >> 33 for word in reference]


def test_neighbouring_seeds_and_games_roll_unrelated_dice():
    starts = [(seed, number, purpose) for seed in range(20) for number in range(20) for purpose in range(3)]
    assert len({int(new_stream(*start).word) for start in starts}) == len(starts)
    counts = np.bincount([below(new_stream(*start), 6) for start in starts])
    assert np.all(np.abs(counts - 200) < 50)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("gredy", "did you mean `greedy`"),
        ("search:0", "1 to 1,000,000"),
        ("search:lots", "1 to 1,000,000"),
        ("random:5", "takes no budget"),
        ("greedy-no-discrd", "did you mean `discard`"),
    ],
)
def test_a_bad_bot_is_explained(race, name, said):
    with pytest.raises(InputError, match=said):
        read_bot(match_of(race).engine, name)


def test_a_tally_of_three_seats_splits_shared_wins_and_follows_each_bot_round_the_table():
    rows = np.zeros(5, ROW)
    rows["rotation"], rows["winners"] = [0, 1, 2, 2, 0], [0b100, 0b010, 0b101, 0b001, 0]
    tally = Tally.empty() + Tally.of(Batch(rows, np.zeros((5, 0)), np.zeros(0, np.int64)))
    assert ([tally.seat_wins(seat) for seat in range(3)], tally.shared_wins, tally.draws) == ([1, 1, 1], 1, 1)
    assert [tally.seat_credit(seat) for seat in range(3)] == [1.5, 1, 1.5]
    assert [tally.bot_wins(bot, 3) for bot in range(3)] == [1, 1, 1]
    assert [tally.bot_credit(bot, 3) for bot in range(3)] == [1.5, 1.5, 1]
