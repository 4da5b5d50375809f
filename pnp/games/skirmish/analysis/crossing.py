"""How many moves a lone carrier needs with best play and nobody shooting: a Markov decision process.

Its states are squares, chance is the carrier's move dice, and its choices are the kernels' own end squares.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pnp.games.skirmish.armies import Unit
from pnp.games.skirmish.kernels.encoding import (
    BLOCKED,
    NOWHERE,
    OBJECT,
    SQUARES,
    STRIDE,
    number_of,
    square_of,
)
from pnp.games.skirmish.kernels.ground import at, list_steps
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.spec.model.scene import Square

Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]

_SETTLED = 1e-10
_TIE = 1e-7
_NEGLIGIBLE = 1e-6
_MAX_MOVES = 2000


@kernel
def _list_moves(
    rules: Rules, state: State, side: int, die: int, squares: Numbers, firsts: Numbers, ends: Numbers
) -> int:
    """Lists the squares, nearest the goal first, and for each roll from each of them where it may end.

    A roll that allows no move ends where it began. Returns how many squares there are.
    """
    goal, count, used = rules.trench_row[1 - side], 0, 0
    for back in range(1, rules.rows):
        for lane in range(rules.columns):
            square = at(lane, goal - back * rules.forward[side])
            if state.cost[square] == BLOCKED:
                continue
            for roll in range(die):
                options = list_steps(state, square, roll + 1, goal, NOWHERE)
                ends[used] = square
                for option in range(options):
                    ends[used + option] = state.options[option] & OBJECT
                used += max(options, 1)
                firsts[count * die + roll + 1] = used
            squares[count] = square
            count += 1
    return count


@kernel
def _iterate_values(odds: Floats, squares: Numbers, firsts: Numbers, ends: Numbers, moves: Floats) -> None:
    """`moves` arrives as 0 in the goal and infinity elsewhere, and stays infinite where there is no way."""
    die, lowest, found = len(odds), 0, True
    while not odds[lowest]:
        lowest += 1
    while found:
        found = False
        for index in range(len(squares)):
            for end in range(firsts[index * die + lowest], firsts[(index + 1) * die]):
                if moves[squares[index]] == math.inf and moves[ends[end]] < math.inf:
                    moves[squares[index]], found = moves[ends[end]] + 1, True
    change = math.inf
    while change > _SETTLED:
        change = 0.0
        for index in range(len(squares)):
            total = 0.0
            for roll in range(index * die + lowest, (index + 1) * die):
                best = math.inf
                for end in range(firsts[roll], firsts[roll + 1]):
                    best = min(best, moves[ends[end]])
                total += best * odds[roll % die]
            if moves[squares[index]] < math.inf:
                change = max(change, abs(1 + total - moves[squares[index]]))
                moves[squares[index]] = 1 + total


@kernel
def _follow(
    odds: Floats, squares: Numbers, firsts: Numbers, ends: Numbers, moves: Floats, here: Floats, stops: Floats
) -> float:
    """Advances the chance of being on each square by one best move, and returns the chance of arriving.

    `here` has room for the chances before and after. Equally good ends share a roll evenly.
    """
    die, arrived = len(odds), 0.0
    for index in range(len(squares)):
        for roll in range(index * die, (index + 1) * die if here[squares[index]] else 0):
            chance, best, ties = here[squares[index]] * odds[roll % die], math.inf, 0
            for end in range(firsts[roll], firsts[roll + 1]):
                best = min(best, moves[ends[end]])
            for end in range(firsts[roll], firsts[roll + 1]):
                ties += moves[ends[end]] <= best + _TIE
            for end in range(firsts[roll], firsts[roll + 1]):
                if moves[ends[end]] <= best + _TIE:
                    here[SQUARES + ends[end]] += chance / ties
                    stops[ends[end]] += chance / ties
            arrived += chance * (best == 0)
    for square in squares:
        here[square], here[SQUARES + square] = here[SQUARES + square], 0.0
    return arrived


@dataclass(frozen=True)
class Run:
    """Best play from one square: the chance of arriving on each move, and the stops made on each square."""

    arrivals: Floats
    stops: Floats


class Crossing:
    """One runner's crossing of one board. `state` comes from `SkirmishEngine.ground_with`."""

    def __init__(self, rules: Rules, state: State, carrier: Unit) -> None:
        side, die, chances = carrier.seat, carrier.move_die.highest, carrier.move_die.chances()
        self._state, self._side = state, side
        self._odds = np.array([chances.get(roll + 1, 0.0) for roll in range(die)])
        columns, most = int(rules.columns), int(rules.columns * rules.rows)
        squares, self._firsts = np.empty(most, np.int64), np.zeros(most * die + 1, np.int64)
        self._ends = np.empty(most * die * 2 * die * (die + 1), np.int64)
        self._squares = squares[: _list_moves(rules, state, side, die, squares, self._firsts, self._ends)]
        self._moves = np.full(SQUARES, math.inf)
        goal = number_of(Square(0, int(rules.trench_row[1 - side])))
        trench = slice(goal, goal + columns)
        self._moves[trench] = np.where(state.cost[trench] == BLOCKED, math.inf, 0)
        _iterate_values(self._odds, self._squares, self._firsts, self._ends, self._moves)

    def moves_from(self, square: Square) -> float:
        """The expected number, which is infinite where there is no way."""
        return float(self._moves[number_of(square)])

    def run_from(self, square: Square) -> Run:
        here, stops = np.zeros(2 * SQUARES), np.zeros(SQUARES)
        here[number_of(square)] = left = 1.0
        arrivals: list[float] = []
        while left > _NEGLIGIBLE and len(arrivals) < _MAX_MOVES and self.moves_from(square) < math.inf:
            arrivals.append(
                _follow(self._odds, self._squares, self._firsts, self._ends, self._moves, here, stops)
            )
            left -= arrivals[-1]
        return Run(np.array(arrivals), stops)

    def route_from(self, square: Square) -> tuple[Square, ...]:
        """A shortest way in points, by the squares that best play likes most. Empty if there is none."""
        if self.moves_from(square) == math.inf:
            return ()
        to_go, cost = self._state.to_go[self._side * SQUARES :].astype(int), self._state.cost
        route = [number_of(square)]
        while to_go[here := route[-1]]:
            around = (here + step for step in (STRIDE, -STRIDE, 1, -1))
            nearer = [step for step in around if to_go[step] + cost[step] == to_go[here]]
            route.append(min(nearer, key=lambda step: round(self._moves[step], 6)))
        return tuple(map(square_of, route))


def first_home(first: Run, second: Run) -> float:
    """The chance that the carrier who moves first arrives first, when each plays for the fewest moves."""
    second_arrived = np.concatenate([[0.0], np.cumsum(second.arrivals), np.ones(len(first.arrivals))])
    return float(first.arrivals @ (1 - second_arrived[: len(first.arrivals)]))
