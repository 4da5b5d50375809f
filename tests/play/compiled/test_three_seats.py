"""The compiled loop and `search`, for three seats and with no scripted bot."""

import numpy as np

from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.engine import CompiledEngine
from pnp.play.compiled.kernel_interface import Kernels, finish, new_record, state_type
from pnp.play.compiled.streams import below
from pnp.play.engine import Reason
from pnp.play.match import Match, self_play
from pnp.play.runner import first, play_batch
from pnp.play.session import Session

FACES = 4


@kernel
def nothing(rules, state, seat):
    pass


@kernel
def guess(rules, state, seat, bot_rng):
    pass


@kernel
def options(rules, state, actions):
    for face in range(FACES):
        actions[face] = face
    return FACES


@kernel
def candidates(rules, state, actions, bot_rng):
    return options(rules, state, actions)


@kernel
def apply(rules, state, action, chance):
    """Each seat names a face. The last to choose wins by naming the die, or shares with the first on a 3."""
    if state.seat == 2:
        finish(state, 0b101 if action == 3 else 0b100 if action == below(chance, FACES) else 0b010, 0)
    state.seat, state.turns = (state.seat + 1) % 3, state.turns + 1


@kernel
def any_face(rules, state, bot_rng):
    return below(bot_rng, FACES)


class Guessing(CompiledEngine):
    kernels = Kernels(nothing, options, apply, nothing, guess, any_face, candidates, any_face, nothing)
    state_type = state_type([], layout_size=0, counters=0)
    sides, reasons, max_actions = ("a", "b", "c"), (Reason("rolled", "the die was rolled"),), FACES
    view = describe = why_not = opening = narrate = ending = None

    def make_rules(self):
        return new_record(np.dtype([("unused", np.int64)]))


def test_the_third_seat_does_not_draw_on_the_stream_of_the_dice():
    rows = play_batch(self_play(Guessing()), first(3200)).rows
    assert 500 < np.sum(rows["winners"] == 0b100) < 700  # 3 in 16; from the dice's own numbers, 3 in 4.


def test_search_takes_half_a_win_over_a_quarter_chance_and_a_session_follows_the_run():
    match = Match(Guessing(), ("search:400", "random", "random"), alternate=True)
    rows = play_batch(match, first(30)).rows
    assert set(rows["winners"][rows["rotation"] == 2]) == {0b101}
    for row in rows[:6]:
        session = Session(match, int(row["number"]))
        session.play_out()
        assert sum(1 << seat for seat in session.outcome.winners) == row["winners"]
