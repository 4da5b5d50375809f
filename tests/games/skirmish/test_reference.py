"""The kernels and the reference implementation play the same random games side by side."""

import random

import numpy as np
import pytest

from pnp.games.skirmish.kernels.encoding import MAX_MARKERS, MOVE_ROLL, SQUARES, VERB, number_of, square_of
from pnp.games.skirmish.kernels.ground import ALLOWED
from pnp.games.skirmish.kernels.legality import fault
from pnp.play.compiled.streams import new_stream
from pnp.play.match import self_play
from pnp.spec.model.scene import Square
from tests.games.skirmish.helpers import VERBS, as_words, engine_for
from tests.games.skirmish.reference import Reference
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


def games_side_by_side(engine, games):
    """Yields the state and its legal actions at every step, having checked them against the reference."""
    kernels, rules, chance, bot_rng = engine.kernels, engine.rules, new_stream(1), random.Random(1)
    actions = np.zeros(engine.max_actions, np.int32)
    for number in range(games):
        state = engine.blank_state(self_play(engine))
        kernels.new_game(rules, state, chance)
        game, fields, played = (
            Reference(engine.skirmish, map(tuple, engine.roster.walls(state))),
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


@pytest.mark.parametrize("variant", VARIANTS)
def test_kernels_agree_with_the_reference_at_every_step(variant):
    games, values = VARIANTS[variant]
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
