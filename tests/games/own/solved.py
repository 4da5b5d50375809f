"""Exact play of two small games, worked out with no help from pnp."""

import functools

import numpy as np

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@functools.cache
def noughts_worths(marks):
    """For each free square: 1, 0 or -1 for the player who marks it."""
    mine, worths = 1 + sum(map(bool, marks)) % 2, {}
    for place in (place for place in range(9) if not marks[place]):
        after = (*marks[:place], mine, *marks[place + 1 :])
        has_won = any(all(after[at] == mine for at in line) for line in LINES)
        worths[place] = 1 if has_won else -max(noughts_worths(after).values(), default=0)
    return worths


def pig_table(goal, holds_at=None):
    """The first player's chance, and whether to roll by [own score, other's score, pot]."""
    chance, rolls = np.full((goal, goal), 0.5), np.ones((goal, goal, goal), bool)
    own = np.arange(goal)[:, None]
    while True:
        passing = 1 - chance.T
        later = [np.ones((goal, goal))] * 6
        for pot in reversed(range(goal)):
            rolling = (passing + sum(later[1:])) / 6
            holding = passing[np.minimum(own[:, 0] + pot, goal - 1)]
            rolls[:, :, pot] = (rolling >= holding) | (pot == 0) if holds_at is None else pot < holds_at
            later = [np.where(own + pot >= goal, 1, np.where(rolls[:, :, pot], rolling, holding)), *later[:5]]
        if np.abs(later[0] - chance).max() < 1e-9:
            return chance[0, 0], rolls
        chance = (later[0] + chance) / 2
