"""A small network that turns features into each seat's chance of winning, and learns from its errors."""

from pnp.games.own.kernels.workspace import (
    CHANCES,
    EFFORTS,
    GRADIENT,
    HIDDEN,
    OUTPUT_BIASES,
    OUTPUTS,
    TARGET,
    Has,
)
from pnp.rules.native.primitives import (
    WIDTH,
    Reals,
    Words,
    add_scaled,
    bit_count,
    dot,
    reals_at,
    square_root,
    words_at,
)
from pnp.rules.runtime.memory import OVER, At

_LEAK = 0.2
_ROW_RATE = 0.06
_OUTPUT_RATE = 0.004
_FEW_FEATURES = 40
"""Every feature takes a step, so a position with more takes smaller ones, or it would overshoot."""
_SHARING_BONUS = 0.15
"""A shared win is worth a little over its share, so that players who can only win together try to."""


def reward(s: Words, seat: int) -> float:
    """What a finished game is worth to a seat. A fault, met in a guess, counts as a draw."""
    winners = s[At.WINNERS] if s[At.STATUS] == OVER else 0
    if not winners:
        return 0.0 if s[At.SEATS] == 1 or s[At.REASON] & 1 else 1 / s[At.SEATS]
    return min(1.0, 1 / bit_count(winners) + _SHARING_BONUS) if winners >> seat & 1 else 0.0


def note_rewards(s: Words, chances: Reals) -> None:
    for seat in range(s[At.SEATS]):
        chances[seat] = reward(s, seat)


def predict(w: Words, first: int, end: int, viewer: int, seats: int) -> None:
    """From that stretch of the features, to the workspace's CHANCES."""
    model, reals = reals_at(w[Has.MODEL]), reals_at(w[Has.REALS])
    rows, values, hidden = words_at(w[Has.FEATURE_IDS]), reals_at(w[Has.FEATURE_VALUES]), reals[HIDDEN:]
    for unit in range(WIDTH):
        hidden[unit] = 0.0
    for place in range(first, end):
        add_scaled(hidden, model[rows[place] * WIDTH :], values[place])
    for unit in range(WIDTH):
        hidden[unit] = max(hidden[unit], _LEAK * hidden[unit])
    for after in range(seats):
        lead = dot(hidden, model[OUTPUTS + after * WIDTH :]) + model[OUTPUT_BIASES + after]
        reals[CHANCES + (viewer + after) % seats] = 0.5 + 0.5 * lead / square_root(1 + lead * lead)
    w[Has.WORK] += 40 + 4 * (end - first)


def train(w: Words, first: int, end: int, viewer: int, seats: int, rate: float) -> None:
    """One step toward the workspace's TARGET. A row's steps shrink as it learns (Duchi, Hazan and Singer,
    2011).
    """
    predict(w, first, end, viewer, seats)
    model, reals = reals_at(w[Has.MODEL]), reals_at(w[Has.REALS])
    rows, values, gradient = words_at(w[Has.FEATURE_IDS]), reals_at(w[Has.FEATURE_VALUES]), reals[GRADIENT:]
    rate *= min(1.0, _FEW_FEATURES / (end - first))
    for unit in range(WIDTH):
        gradient[unit] = 0.0
    for after in range(seats):
        seat = (viewer + after) % seats
        error = reals[TARGET + seat] - reals[CHANCES + seat]
        add_scaled(gradient, model[OUTPUTS + after * WIDTH :], error)
        add_scaled(model[OUTPUTS + after * WIDTH :], reals[HIDDEN:], rate * _OUTPUT_RATE * error)
        model[OUTPUT_BIASES + after] += rate * _OUTPUT_RATE * error
    for unit in range(WIDTH):
        gradient[unit] *= 1.0 if reals[HIDDEN + unit] >= 0 else _LEAK
    effort = dot(gradient, gradient)
    for place in range(first, end):
        row, value = rows[place], values[place]
        model[EFFORTS + row] += effort * value * value
        add_scaled(
            model[row * WIDTH :], gradient, rate * _ROW_RATE * value / square_root(model[EFFORTS + row])
        )
    w[Has.WORK] += 40 + 8 * (end - first)
