"""What `greedy` learns of games on a board, and that nothing a rules file does can upset it."""

import pytest

import pnp
from pnp.games.own import engine, learning
from tests.games.own.specs import write_game


def test_it_keeps_a_tunnel_open(monkeypatch):
    monkeypatch.setattr(learning, "LEARNING_WORK", 400_000_000)
    found = pnp.simulate("tunnels-house-rules", games=100, bots="greedy").to_json()
    assert found["stuck_turns"]["value"] < 0.3


MEDDLING = """
def play():
    here, tile = Board().named("b1"), pieces("tiles")[0]
    here.put(tile)
    here.is_open(0), here.across(0)
    tile.turn = 1000000000
    for me in turns():
        if me.choose("Stop?", [0, 1]) and turn_number() > 3:
            win(me)
"""


def test_a_tile_may_be_given_any_turn(tmp_path):
    parts = "board: {type: board, columns: 3, rows: 3}\ntiles: {type: tiles, items: {bend: {paths: [NE]}}}"
    assert pnp.simulate(write_game(tmp_path, MEDDLING, more=parts), games=20, bots="greedy").draws == 0


@pytest.mark.parametrize(("second_row", "are_facing"), [(-1, True), (0, False), (2, False)])
def test_it_sees_whether_the_players_face_each_other(tmp_path, second_row, are_facing):
    rules = f"""
    def play():
        for me in players:
            me.choose("Start where?", Board().row_of({second_row} * me.seat))
        tie()
    """
    game = pnp.load(write_game(tmp_path, rules, more="board: {type: board, columns: 3, rows: 5}"))
    assert engine.make_engine(game).survey.are_facing == are_facing


STAND_OFF = """
def play():
    for me in turns():
        if me.choose("Dare you?", ["wait", "charge"]) == "charge":
            win(me if roll(10) <= rules.odds else me.next_player())
        if turn_number() == 100:
            tie()
"""


@pytest.mark.parametrize(("odds", "attempts", "are_drawn"), [(1, 3, True), (9, 1, False)])
def test_a_stand_off_must_be_learned_each_time(tmp_path, monkeypatch, odds, attempts, are_drawn):
    seeds, self_taught = set(), learning._self_taught

    def watched(machine, survey, seed):
        seeds.add(seed)
        return self_taught(machine, survey, seed)

    monkeypatch.setattr(learning, "_self_taught", watched)
    monkeypatch.setattr(engine, "kept", lambda name, make: make())
    found = pnp.simulate(write_game(tmp_path, STAND_OFF, f"odds: {odds}"), games=20, bots="greedy")
    assert (len(seeds), found.draws > 10) == (attempts, are_drawn)


BIDDING = """
def play():
    bids = [me.choose_secretly("Bid", range(1, 9)) for me in players]
    for me in players:
        me.choose("Ready?", ["yes", "quite"])
    win(leaders([(bid.reveal() == 5) * 3 + roll(4) for bid in bids]))
"""


def test_every_seat_learns_what_its_secret_choice_is_worth(tmp_path):
    game = write_game(tmp_path, BIDDING, "players: 6")
    for seat in range(6):
        bots = ",".join("greedy" if other == seat else "random" for other in range(6))
        assert pnp.simulate(game, games=100, bots=bots).to_json()["seat_wins"][seat] > 50
