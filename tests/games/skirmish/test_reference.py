"""The kernels and the reference implementation play the same random games side by side."""

import itertools
import math
import random

import numpy as np
import pytest

from pnp.games.skirmish.analysis.one_layout import SetUp
from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels.encoding import MAX_MARKERS, MOVE_ROLL, SQUARES, VERB, number_of, square_of
from pnp.games.skirmish.kernels.ground import ALLOWED
from pnp.games.skirmish.kernels.legality import fault
from pnp.play.compiled.streams import new_stream
from pnp.play.match import self_play
from pnp.spec.model.scene import Square
from tests.games.skirmish.helpers import TERRAIN, VERBS, as_words, engine_for, variant
from tests.games.skirmish.reference import Reference, end_squares
from tests.play.games import DRAW, FIRST_WINS

CRAMPED = {"rows": 5, "columns": 3, "wall_die": "d3", "round_limit": 3}
VARIANTS = {
    "published": (10, {"round_limit": 25}),
    "stacked": (25, {"markers": "stack", "round_limit": 10}),
    "alternate": (40, CRAMPED | {"initiative": "alternate"}),
    "rolled lead": (40, CRAMPED | {"initiative": "roll"}),
    "cramped": (150, CRAMPED),
    "frail": (
        250,
        CRAMPED | {"turns_per_round": 2, "runner_hit_points": 1, "cannon_hit_points": 1, "runner_count": 2},
    ),
    "one runner": (
        600,
        CRAMPED | {"turns_per_round": 1, "runner_count": 1, "cannon_die": "d4", "markers": "stack"},
    ),
    "no guns": (
        1000,
        CRAMPED
        | {
            "turns_per_round": 1,
            "round_limit": 2,
            "cannon_count": 0,
            "gun_count": 0,
            "runner_count": 2,
            "runner_damage": 2,
        },
    ),
    "full trench": (50, CRAMPED | {"columns": 2, "river_cost": 3, "rows": 6, "turns_per_round": 5}),
    "long range": (25, {"rows": 7, "runner_range": 5, "move_die": "d6", "round_limit": 6, "gun_count": 2}),
    "large": (3, {"rows": 16, "columns": 16, "runner_count": 7, "cannon_count": 3, "round_limit": 12}),
}
SQUARE_AT = [tuple(square_of(number)) if number else None for number in range(SQUARES)]


class Reader:
    """Plain views of a state's fields, which are far quicker to read than a record's attributes."""

    def __init__(self, state):
        whole = np.frombuffer(state.data, state.dtype)
        for name in state.dtype.names:
            setattr(self, name, whole[name][0] if whole[name].ndim > 1 else whole[name])


def kernel_position(state, units):
    markers = state.markers.tolist()
    return (
        [SQUARE_AT[square] for square in state.square[:units].tolist()],
        state.health[:units].tolist(),
        state.carrier.tolist(),
        [SQUARE_AT[square] for square in state.dropped.tolist()],
        [markers[side * MAX_MARKERS :][:count] for side, count in enumerate(state.marked.tolist())],
        (state.turns.item(), state.rounds.item(), bool(state.over), state.winners.item()),
    )


def reference_position(game):
    index = game.units.index
    winners = DRAW if game.winner is None else FIRST_WINS << game.winner
    return (
        [unit.square for unit in game.units],
        [unit.hit_points for unit in game.units],
        [index(unit) if unit else -1 for unit in game.carriers],
        game.dropped,
        [list(map(index, markers.values())) for markers in game.markers],
        (game.turns, game.rounds, bool(game.over), winners),
    )


def games_side_by_side(engine, games, terrain=None):
    """Yields the state and its legal actions at every step, having checked them against the reference."""
    kernels, rules, chance, bot_rng = engine.kernels, engine.rules, new_stream(1), random.Random(1)
    actions = np.zeros(engine.max_actions, np.int32)
    for number in range(games):
        state = engine.blank_state(self_play(engine))
        kernels.new_game(rules, state, chance)
        game, fields, played = (
            Reference(engine.skirmish, map(tuple, engine.roster.walls(state)), terrain),
            Reader(state),
            [],
        )
        while not game.over:
            legal = actions[: kernels.legal_actions(rules, state, actions)].tolist()
            assert sorted(map(as_words, legal)) == sorted(game.legal()), (number, played)
            assert fields.seat.item() == game.to_move(), (number, played)
            yield state, legal
            action = bot_rng.choice(legal)
            kernels.apply(rules, state, action, chance)
            log = fields.log[: fields.log_length.item()].reshape(-1, 3).tolist()
            played.append((as_words(action), [face for why, _, face in log if why >= MOVE_ROLL]))
            game.apply(*played[-1])
            assert kernel_position(fields, len(game.units)) == reference_position(game), (number, played)


@pytest.mark.parametrize("name", VARIANTS)
def test_kernels_agree_with_the_reference_at_every_step(name):
    games, values = VARIANTS[name]
    verbs = {VERBS[legal[-1] & VERB] for _, legal in games_side_by_side(engine_for(**values), games)}
    assert {"mark", "step"} <= verbs


def test_an_action_is_refused_just_when_it_is_not_listed():
    engine = engine_for(**CRAMPED)
    squares = [number_of(Square(lane, row)) for lane in range(3) for row in range(5)]
    objects = {"place": range(3), "shift": range(3), "run": [0], "fire": [0], "step": squares}
    every_action = [verb + target for verb, name in VERBS.items() for target in objects.get(name, range(10))]
    phases = set()
    for state, legal in games_side_by_side(engine, 6):
        assert {a for a in every_action if fault(engine.rules, state, a) == ALLOWED} == set(legal)
        phases.add(int(state.phase))
    assert len(phases) == 4


def random_unit(luck, kind):
    dice = ("d4", "d6", "2d3", "3d2")
    unit = {"acts_as": kind, "hit_points": luck.randint(1, 3), "damage": luck.randint(1, 3)}
    unit |= {"die": luck.choice(dice), "armour": luck.choice((0, 0, 1)), "hits_on": luck.choice((1, 3, 4))}
    if kind == "runner":
        unit |= {"range": luck.randint(1, 4), "move_die": luck.choice(dice)}
    return unit | ({"splash": luck.randint(0, 2)} if kind == "cannon" else {})


def random_variant(seed):
    """Two different armies on a random map, and that map as the reference takes it."""
    luck, units = random.Random(seed), {}
    for side in ("south", "north"):
        kinds = ["runner", *luck.choices(("runner", "cannon", "machine-gun"), k=luck.randint(0, 3))]
        for kind in luck.sample(kinds, len(kinds)):
            units[f"unit-{len(units)}"] = random_unit(luck, kind) | {"only_for": side}
    squares = [Square(lane, row) for lane in range(4) for row in range(1, 6)] + [Square(0, 0), Square(3, 6)]
    placed = {square: luck.choice(list(TERRAIN)) for square in luck.sample(squares, 7)}
    values = {
        "rows": 7,
        "columns": 4,
        "wall_die": "d4",
        "round_limit": 6,
        "walls_per_row": luck.randint(1, 2),
    }
    values["initiative"] = luck.choice(("fixed", "alternate", "roll"))
    game = variant(units, {str(square): kind for square, kind in placed.items()}, **values)
    return make_engine(game), {tuple(square): TERRAIN[kind] for square, kind in placed.items()}


@pytest.mark.parametrize("seed", range(25))
def test_kernels_agree_with_the_reference_on_random_maps_and_armies(seed):
    engine, terrain = random_variant(seed)
    assert sum(1 for _ in games_side_by_side(engine, 6, terrain)) > 30


@pytest.mark.parametrize("seed", range(8))
def test_crossings_agree_with_plain_value_iteration_on_random_maps(seed):
    engine, terrain = random_variant(seed)
    dice, game = engine.skirmish.carrier(0).move_die, Reference(engine.skirmish, [], terrain)
    rolls = list(map(sum, itertools.product(range(1, dice.die + 1), repeat=dice.number)))
    moves = dict.fromkeys(dict(game.costs), 0.0)
    for _ in range(150):
        for square in (square for square in moves if square[1] < 6):
            ends = [end_squares(game.costs, square, roll, 6) or [square] for roll in rolls]
            moves[square] = 1 + sum(min(moves[end] for end in options) for options in ends) / len(rolls)
    expected = moves[game.start(0)]
    assert SetUp(engine, []).moves[0] == (pytest.approx(expected, abs=1e-3) if expected < 100 else math.inf)
