"""Fits the skirmish's `STANDING_WEIGHTS` to simulated games, and prints them."""

import numpy as np

from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels.encoding import STEPPING
from pnp.games.skirmish.kernels.evaluation import standing
from pnp.games.skirmish.kernels.styles import GREEDY
from pnp.jobs.load import load
from pnp.play.compiled.streams import new_stream
from pnp.play.match import self_play

GAMES = 3000
NEWTON_STEPS = 12


def positions(initiative: str) -> tuple[list[np.ndarray], list[bool]]:
    """South's figures less North's at the start of each turn, and whether South went on to win."""
    engine = make_engine(load("the-trenches", values={"rules.initiative": initiative}))
    kernels, rules, luck = engine.kernels, engine.rules, new_stream(1)
    figures, won = [], []
    for _ in range(GAMES):
        state = engine.blank_state(self_play(engine))
        kernels.new_game(rules, state, luck)
        turn = 0
        while not state["over"]:
            if state["turns"] != turn and state["phase"] != STEPPING:
                turn = state["turns"]
                figures.append(np.subtract(standing(rules, state, 0), standing(rules, state, 1)))
            kernels.apply(rules, state, kernels.scripted_action(rules, state, GREEDY, luck), luck)
        won += [state["winners"] == 1] * (len(figures) - len(won))
    return figures, won


def main() -> None:
    samples = [positions(initiative) for initiative in ("fixed", "roll")]
    figures, won = (np.concatenate(part) for part in zip(*samples, strict=True))
    weights = np.zeros(figures.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-figures @ weights))
        curvature = figures.T * (chance * (1 - chance)) @ figures + np.eye(len(weights))
        weights += np.linalg.solve(curvature, figures.T @ (won - chance) - weights)
    print(f"{len(won):,} positions; mean log loss {-np.log(np.where(won, chance, 1 - chance)).mean():.4f}")
    print(tuple(weights.round(2).tolist()))


if __name__ == "__main__":
    main()
