"""Teaches the skirmish's network who is ahead, and writes its weights over those that pnp ships.

It learns by temporal differences (TD-lambda: Sutton, 1988) from `greedy`'s games of several variants.
"""

from pathlib import Path

import numba
import numpy as np

from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels.bots import random_action, scripted_action
from pnp.games.skirmish.kernels.cues import list_cues
from pnp.games.skirmish.kernels.encoding import CUES, NEURONS, STATE
from pnp.games.skirmish.kernels.evaluation import excitement, south_chance, sum_cues
from pnp.games.skirmish.kernels.styles import GREEDY
from pnp.games.skirmish.kernels.translation import NETWORK_FILE
from pnp.games.skirmish.kernels.turns import apply, new_game
from pnp.jobs.load import load
from pnp.play.compiled.compiling import copy_record
from pnp.play.compiled.streams import below, new_stream

PASSES = 800
GAMES_TO_A_SHARE = 50
FIRST_RATE, LAST_RATE = 0.04, 0.004
LAMBDA = 0.5
CHOICES_TO_A_WILD_ONE = 30
"""`search` asks about positions that `greedy` would never choose, so the network must have met some."""
MAX_ROUNDS = 60

VARIANTS = (  # Each with its share of the games.
    (10, "the-trenches", {}),
    (2, "the-trenches", {"rules.initiative": "roll"}),
    (1, "the-trenches", {"rules.initiative": "alternate", "components.board.columns": 8}),
    (1, "the-trenches", {"rules.markers": "stack"}),
    (1, "the-trenches", {"components.board.rows": 15, "rules.move_die": "d6", "runner.count": 5}),
    (1, "the-trenches", {"components.board.rows": 17, "runner.count": 2, "runner.hit_points": 3}),
    (2, str(Path(__file__).parents[1] / "examples" / "snipers-wood"), {}),
)


@numba.njit(fastmath=True)
def learn(rules, state, target, rate, wear, slopes):
    """One step of AdaGrad, with a rate for each row. Returns the chance that it gave South before."""
    network = rules.network
    for side in range(2):
        list_cues(rules, state, side)
        sum_cues(rules, state, side)
    chance = south_chance(rules, state)
    for side in (1, 0):  # North's cues are still listed.
        error = (target - chance) * (1 - 2 * side)
        for neuron in range(NEURONS):
            slope = error * network[CUES, neuron]
            slopes[neuron] = slope * (excitement(state, side, neuron) > 0)
            slopes[NEURONS + neuron] = -slope * (excitement(state, 1 - side, neuron) > 0)
            network[CUES, neuron] += rate / 20 * error * excitement(state, side, neuron)
        if side == 0:
            list_cues(rules, state, side)
        for index in range(state.cue_count):
            cue, amount = state.cues[index], state.amounts[index]
            wear[cue] += 1e-4 * (error * amount) ** 2
            step = np.float32(rate * amount / np.sqrt(wear[cue]))
            for column in range(2 * NEURONS):
                network[cue, column] += step * slopes[column]
    return chance


@numba.njit
def teach(rules, games, rate, wear, states, luck):
    """Plays each game, then learns from its rounds, the last first. Returns the mean squared error."""
    blank, slopes, squares, positions = states[-1], np.zeros(2 * NEURONS, np.float32), 0.0, 0
    for _ in range(games):
        state, rounds = states[-2], 0
        copy_record(state, blank)
        new_game(rules, state, luck)
        while not state.over and rounds < MAX_ROUNDS:
            if below(luck, CHOICES_TO_A_WILD_ONE):
                apply(rules, state, scripted_action(rules, state, GREEDY, luck), luck)
            else:
                apply(rules, state, random_action(rules, state, luck), luck)
            if not state.midway:
                copy_record(states[rounds], state)
                rounds += 1
        target = (0.5, 1.0, 0.0)[state.winners]
        for index in range(rounds - 1, -1, -1):
            chance = learn(rules, states[index], target, rate, wear, slopes)
            squares, positions = squares + (target - chance) ** 2, positions + 1
            target = LAMBDA * target + (1 - LAMBDA) * chance
    return squares / positions


def main() -> None:
    variants = [(share, make_engine(load(game, values=values)).rules) for share, game, values in VARIANTS]
    network = np.random.default_rng(1).normal(0, 0.03, (CUES + 1, 2 * NEURONS))
    network[CUES] = np.resize([0.3, -0.3], 2 * NEURONS)
    wear, states, luck = np.full(CUES, 0.1), np.zeros(MAX_ROUNDS + 2, STATE), new_stream(1)
    errors = []
    for rate in np.linspace(FIRST_RATE, LAST_RATE, PASSES):
        for share, rules in reversed(variants):
            rules.network = network
            error = teach(rules, share * GAMES_TO_A_SHARE, rate, wear, states, luck)
            network = rules.network
        errors.append(error)
        if len(errors) % (PASSES // 10) == 0:
            print(
                f"pass {len(errors)}: mean squared error {np.mean(errors[-PASSES // 10 :]):.5f}", flush=True
            )
    np.save(NETWORK_FILE, network.astype(np.float16))


if __name__ == "__main__":
    main()
