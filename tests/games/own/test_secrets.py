"""No bot and no page learns what its seat could not see, and none forgets what it saw."""

import random

import pytest

import pnp
from pnp.diagnostics import InputError
from pnp.games.own.engine import make_engine
from pnp.games.own.kernels.guessing import redeal
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.rules.runtime.heap import collect
from tests.games.own.specs import write_game

GUESSING = """
def play():
    deck, box, case = Pile("cards", seen_by=nobody), Pile(seen_by=nobody), rules.case
    deck.shuffle()
    prize = deck.draw()
    if case in ("seen", "mixed"):
        Pile().add(prize)
    box.add(prize)
    worth = prize.rank if case in ("kept", "told") else 0
    if case == "told":
        announce(worth)
    if case == "mixed":
        deck.deal(box, 3)
        box.shuffle()
    secret = players[1].choose_secretly("Hide one", range(1, 5))
    guess = players[0].choose("Which is it?", range(1, 5))
    answer = secret.reveal() if case == "choice" else box[0].rank
    win(players[guess != answer and guess != worth])
"""
CARDS = "a: {rank: 1}, b: {rank: 2}, c: {rank: 3}, d: {rank: 4}"


@pytest.mark.parametrize(
    ("case", "share"), [("hidden", 0.25), ("choice", 0.25), ("mixed", 0.25), ("seen", 1)]
)
def test_search_finds_only_the_card_that_it_saw_go_in(tmp_path, case, share):
    folder = write_game(tmp_path, GUESSING, f"case: {case}", CARDS)
    for bot in ("search:20", "greedy"):
        wins = pnp.simulate(folder, games=400, bots=f"{bot},random").first_wins
        assert wins / 400 == pytest.approx(share, abs=0.08)


PLAYED_AGAIN = """
def play():
    hand, table = Pile("cards", seen_by=players[1]), Pile(seen_by=players[1])
    for card in hand:
        show(card)
    way = players[1].choose("Play one face down", [(card, 0) if rules.paired else card for card in hand])
    card = way[0] if rules.paired else way
    hand.remove(card)
    table.add(card)
    guess = players[0].choose("Which is it?", range(1, 5))
    win(players[guess != table[0].rank])
"""


@pytest.mark.parametrize("paired", ["yes", "no"])
def test_a_card_that_was_once_shown_can_be_played_face_down(tmp_path, paired):
    folder = write_game(tmp_path, PLAYED_AGAIN, f"paired: {paired}", CARDS)
    wins = pnp.simulate(folder, games=400, bots="search:20,random").first_wins
    assert wins / 400 == pytest.approx(0.25, abs=0.08)


def test_a_number_kept_from_a_hidden_piece_is_refused_unless_it_is_announced(tmp_path):
    with pytest.raises(InputError) as raised:
        pnp.simulate(write_game(tmp_path, GUESSING, "case: kept", CARDS), games=1)
    [found] = raised.value.findings
    assert (found.code, found.line) == ("leaked-secret", 9) and "`worth`" in found.message
    assert pnp.simulate(write_game(tmp_path, GUESSING, "case: told", CARDS), games=1).games == 1


def test_other_secrets_change_no_view_and_no_choice(tmp_path):
    engine = make_engine(pnp.load(write_game(tmp_path, "eights"), players=3))
    session, rng, differences = Session(self_play(engine, "random")), random.Random(1), 0
    while not session.over:
        state, seat = session.state, session.seat
        with engine.machine() as machine:
            machine.restore(state.world)
            machine.call(collect, machine.world.address)
            machine.call(
                redeal, machine.world.address, machine.work.address, seat, machine.world.address + 72
            )
            other = type(state)(engine, machine.snapshot(), state.streams)
        differences += other.view(None) != state.view(None)
        assert other.view(seat) == state.view(seat)
        assert all(other.ask(bot)[0] == state.ask(bot)[0] for bot in ("greedy", "search:8"))
        own = [area for area in state.view(seat).areas if area.title == "Hand"]
        assert [all(held.item for held in area.pieces) for area in own] == [
            place == seat for place in range(3)
        ]
        assert {choice.picks[0] for choice in session.choices().values()} <= {
            held.id for held in own[seat].pieces
        }
        session.play(rng.choice(session.legal_actions()))
    assert differences == len(session.steps) > 5
