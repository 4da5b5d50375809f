"""The peer for play.py: OpenSpiel's random rollouts, which run wholly in C++ inside its MCTSBot."""

import random
import time

import pyspiel

SIMULATIONS = 2
ROLLOUTS = 10_000
"""For each simulation. With so many, the tree search around them costs nothing."""


def _mean_length(game: "pyspiel.Game", games: int = 2000) -> float:
    """MCTSBot does not count the moves that it makes, so they are counted apart, untimed."""
    chance, moves = random.Random(1), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
    return moves / games


def hex_moves_a_second() -> float:
    game = pyspiel.load_game("hex", {"board_size": 8})
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SIMULATIONS, 1000, False, 1, False)
    started_s = time.process_time()
    root = bot.mcts_search(game.new_initial_state())
    seconds = time.process_time() - started_s
    return root.explore_count * ROLLOUTS * _mean_length(game) / seconds
