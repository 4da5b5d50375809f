"""What `greedy` learns of games on a board, and that nothing a rules file does can upset it."""

import pnp
from pnp.games.own import learning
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
