"""The kernels against the reference, step by step, and against the published figures."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from pnp.games.tile_race.engine import make_engine
from pnp.games.tile_race.kernels import encoding
from pnp.games.tile_race.kernels.shapes import EMPTY, PORTS, SHAPES
from pnp.games.tile_race.kernels.translation import Placement, cell_of
from pnp.play.compiled.streams import new_stream
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.spec.model.scene import Square
from tests.games.tile_race.reference import Reference
from tests.games.tile_race.specs import PUBLISHED, played, race_engine, race_game, random_game
from tests.play.games import DRAW, FIRST_WINS, SECOND_WINS

ENDINGS = {"ran-out": "blocked", "turn-limit": "turn limit"}


class Duet:
    """Plays one spec on the kernels and on the reference at once."""

    def __init__(self, game):
        self.game, self.engine = game, make_engine(game)
        self.race, self.names = self.engine.race, list(game.items("tunnel-tiles"))
        self.actions = np.zeros(self.engine.max_actions, np.int32)
        self.moves = {encoding.DISCARD: ("discard",)}

    def move(self, action):
        if action not in self.moves:
            square, kind, shape = placement = Placement.of(self.race, action)
            if shape == EMPTY:
                self.moves[action] = ("trench", ".o"[kind], square)
            else:
                self.moves[action] = ("place", self.names[kind], placement.turn_deg(self.race) // 90, square)
        return self.moves[action]

    def pile(self, counts):
        return Counter(
            {name: count for name, count in zip(self.names, counts.tolist(), strict=False) if count}
        )

    def play(self, seed, solo=False, discarding=0.1):
        kernels, rules, luck, chance = self.engine.kernels, self.engine.rules, Random(seed), new_stream(seed)
        state = self.engine.blank_state(self_play(self.engine, solo=solo))
        reference = Reference(self.game, solo)
        kernels.new_game(rules, state, chance)
        reference.deal(*(("o" * held).ljust(self.race.columns, ".") for held in state["outlets_left"]))
        while not state["over"]:
            count = kernels.legal_actions(rules, state, self.actions)
            legal = {self.move(action): action for action in self.actions[:count].tolist()}
            assert len(legal) == count and set(legal) == reference.legal(), (seed, reference.field.tiles)
            places = [move for move in legal if move != ("discard",)]
            move = luck.choice(places if places and luck.random() > discarding else list(legal)[-1:])
            kernels.apply(rules, state, legal[move], chance)
            reference.play(move)
            if not reference.laying_trenches:
                reference.draw_to([self.pile(hand) for hand in state["hands"]])
                self.compare(state, reference)
        reason = self.engine.reasons[state["reason"]].key
        winner, expected_reason = reference.ending
        assert state["winners"] == (DRAW if winner is None or (solo and winner) else FIRST_WINS + winner)
        assert ENDINGS.get(reason, reason) == expected_reason
        return reason

    def compare(self, state, reference):
        assert (state["turns"], bool(state["over"])) == (reference.turns, bool(reference.ending))
        assert reference.ending or state["seat"] == reference.seat
        assert self.pile(state["bag"]) == reference.bag
        assert self.pile(state["discards"].sum(axis=0)) == reference.discards
        assert state["bag_size"] == reference.bag.total()
        words = state["cells"][: cell_of(self.race, Square(0, self.race.rows - 1))].tolist()
        tiles = {cell: word for cell, word in enumerate(words) if 0 < word >> encoding.SHAPE_AT < len(SHAPES)}
        with_paths = {square: tile for square, tile in reference.field.tiles.items() if tile}
        assert len(tiles) == len(with_paths)
        tunnels = [reference.field.tunnel(seat) for seat in range(2)]
        for square, tile in with_paths.items():
            word = tiles[cell_of(self.race, Square(*square))]
            assert SHAPES[word >> encoding.SHAPE_AT] == {frozenset(map("NESW".index, part)) for part in tile}
            for seat in range(0 if reference.ending else 2):
                owned = [edge for part in tile if (square, part) in tunnels[seat] for edge in part]
                assert word >> seat * PORTS & 15 == sum(1 << "NESW".index(edge) for edge in owned)


def test_kernels_agree_with_the_reference_in_thousands_of_games_on_varied_specs():
    reasons = Counter()
    for number in range(125):
        duet = Duet(random_game(Random(number)))
        reasons.update(duet.play(number * 100 + seed, solo=seed == 0) for seed in range(16))
    gifts = Duet(race_game({"double-curve": 30, "overpass": 10}, columns=4, rows=4, edges="free"))
    reasons.update(gifts.play(seed) for seed in range(150))  # Random mixes seldom let the enemy in.
    assert reasons.total() == 2150
    assert min(reasons[reason.key] for reason in duet.engine.reasons) >= 5


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({}, 8),
        ({"edges": "free", "hand": 5}, 4),
        ({"mix": {"double-curve": 30, "overpass": 15, "curve": 5}, "columns": 5, "rows": 7}, 15),
        ({"columns": 16, "rows": 16, "turn_limit": 30}, 1),
        ({"columns": 26, "rows": 26, "turn_limit": 4}, 1),
    ],
)
def test_kernels_agree_with_the_reference_on_larger_boards(options, games):
    duet = Duet(race_game(**options))
    assert all(duet.play(seed) for seed in range(games))


def test_random_meets_the_published_figures():
    rows = played(race_engine(PUBLISHED), 40_000, ("random", "random")).rows
    for result, published in ((FIRST_WINS, 0.2006), (SECOND_WINS, 0.1913), (DRAW, 0.6082)):
        assert (rows["winners"] == result).mean() == pytest.approx(published, abs=0.008)
    assert rows["turns"].mean() == pytest.approx(47.87, abs=0.2)
    assert rows["turns"].std() == pytest.approx(11.8, abs=0.2)


def test_random_picks_evenly_among_distinct_placements_and_does_not_discard():
    engine = race_engine({"straight": 1, "NS": 1, "tee": 2}, columns=2)
    session = Session(self_play(engine, layouts=((1, 1, 1, 0),), solo=True))
    bot_rng = new_stream(1)
    picks = Counter(
        engine.kernels.random_action(engine.rules, session.state.record, bot_rng) for _ in range(3000)
    )
    assert set(picks) == set(session.legal_actions()) - {encoding.DISCARD}
    assert len(picks) == 2 * (1 + 1 + 3)
    assert all(240 < count < 360 for count in picks.values())


def test_random_lays_every_trench_layout_equally_often():
    layouts = played(race_engine(columns=3, rows=3), 6000, ("random", "random")).layouts
    counts = Counter(map(tuple, layouts[:, :6].tolist()))
    assert len(counts) == 15
    assert all(sum(layout) == 4 and 330 < count < 470 for layout, count in counts.items())


def test_counters_add_up():
    engine = race_engine()
    batch = played(engine, 200, ("random", "greedy"))
    tiles, uses = (table.to_json() for table in engine.tables(batch.counters, 200))
    assert sum(row["per_game"] for row in uses.values()) == pytest.approx(batch.rows["turns"].mean())
    assert uses["could not move"]["per_game"] == pytest.approx(batch.rows["stuck_turns"].mean())
    assert sum(row["placed"] for row in tiles.values()) == pytest.approx(uses["placed"]["per_game"])
    in_hand = sum(row["drawn"] - row["placed"] - row["discarded"] for row in tiles.values())
    assert in_hand == pytest.approx(2 * 3)
    assert 0 < tiles["curve"]["stuck_in_hand"] < tiles["cross"]["stuck_in_hand"] < 1


def test_a_lone_placement_is_a_forced_turn():
    rows = played(race_engine({"straight": 20}, columns=1), 1, ("random", "random"), solo=True).rows
    assert rows[["winners", "turns", "forced_turns", "stuck_turns"]][0].tolist() == (FIRST_WINS, 6, 6, 0)
