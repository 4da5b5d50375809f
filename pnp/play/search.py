"""The `search` bot: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each iteration guesses what the seat cannot see, walks one tree of actions that all guesses share, and plays
on greedily from its edge. Like `loops.py`, this is a template that `binding.py` compiles for each family.
"""
# ruff: noqa: F821

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiling import copy_record, kernel
from pnp.play.interface import DRAW, FIRST_WINS, GREEDY, PLAYING, Actions, Rules, State
from pnp.play.streams import STREAM, Stream, below

legal_actions: Callable[..., int]
apply: Callable[..., None]
conceal: Callable[..., None]
guess: Callable[..., None]
greedy_action: Callable[..., int]
lead: Callable[..., float]

NODE = np.dtype(
    [
        *((name, np.int32) for name in ("action", "seat", "parent", "child", "sibling", "visits", "offers")),
        ("reward", np.float64),
    ],
    align=True,
)
_ROOT = _NONE = 0
_EXPLORATION = 0.7


class Workspace(NamedTuple):
    """Memory for one thread's searches, since kernels allocate none."""

    states: NDArray[Any]
    streams: NDArray[Any]
    nodes: NDArray[Any]
    actions: Actions
    rollout_turns: int


def new_workspace(state_type: np.dtype[Any], most_actions: int, iterations: int, turns: int) -> Workspace:
    return Workspace(
        states=np.zeros(2, state_type),
        streams=np.zeros(1, STREAM),
        nodes=np.zeros(iterations + 1, NODE),
        actions=np.zeros(most_actions, np.int32),
        rollout_turns=turns,
    )


@kernel
def _child(nodes: NDArray[Any], parent: int, seat: int, action: int) -> int:
    child: int = nodes[parent].child
    while child != _NONE and (nodes[child].action != action or nodes[child].seat != seat):
        child = nodes[child].sibling
    return child


@kernel
def _add(nodes: NDArray[Any], index: int, parent: int, seat: int, action: int) -> None:
    node = nodes[index]
    node.action, node.seat, node.parent, node.sibling = action, seat, parent, nodes[parent].child
    node.child, node.visits, node.offers, node.reward = _NONE, 0, 1, 0.0
    nodes[parent].child = _NONE if index == _ROOT else index


def search_action(rules: Rules, state: State, iterations: int, whim: Stream, workspace: Workspace) -> int:
    seen, world = workspace.states[0], workspace.states[1]
    nodes, actions, seat = workspace.nodes, workspace.actions, state.seat
    if legal_actions(rules, state, actions) == 1:
        return int(actions[0])
    copy_record(seen, state)
    conceal(rules, seen, seat)
    _add(nodes, _ROOT, _ROOT, seat, 0)
    for iteration in range(iterations):
        copy_record(world, seen)
        guess(rules, world, seat, whim)
        node = _ROOT
        while world.result == PLAYING and node != iteration + 1:
            best, best_score, untried, action = _NONE, -1.0, 0, 0
            for index in range(legal_actions(rules, world, actions)):
                child = _child(nodes, node, world.seat, actions[index])
                if child == _NONE:
                    untried += 1
                    if below(whim, untried) == 0:
                        action = actions[index]
                    continue
                known = nodes[child]
                known.offers += 1
                doubt = math.sqrt(math.log(known.offers) / known.visits)
                score = known.reward / known.visits + _EXPLORATION * doubt
                if score > best_score:
                    best, best_score = child, score
            if untried:
                best = iteration + 1
                _add(nodes, best, node, world.seat, action)
            node = best
            apply(rules, world, nodes[node].action, whim)
        horizon = state.turns + workspace.rollout_turns
        while world.result == PLAYING and world.turns < horizon:
            apply(rules, world, greedy_action(rules, world, GREEDY, whim), whim)
        if world.result == PLAYING:
            reward = (1 + lead(rules, world)) / 2
        else:
            reward = 0.5 if world.result == DRAW else 1.0 if world.result == FIRST_WINS else 0.0
        while node != _ROOT:
            nodes[node].visits += 1
            nodes[node].reward += 1 - reward if nodes[node].seat else reward
            node = nodes[node].parent
    best = child = nodes[_ROOT].child
    while child != _NONE:
        if nodes[child].visits > nodes[best].visits:
            best = child
        child = nodes[child].sibling
    return int(nodes[best].action)
