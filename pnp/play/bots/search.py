"""The `search` bot: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each iteration guesses what the seat cannot see, walks one tree of actions that all guesses share, and plays
on greedily from its edge. Two things make a few hundred iterations go far. A node widens slowly, from
the greedy action. And the root's actions are all tried against the same series of guesses and dice, so that
luck cancels between them.

Like `loops.py`, this is a template that `binding.py` compiles for each family.
"""
# ruff: noqa: F821

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.compiling import copy_record, kernel
from pnp.play.compiled.kernel_interface import DRAW, FIRST_WINS, GREEDY, PLAYING, Actions, Rules, State
from pnp.play.compiled.streams import STREAM, Stream, below, start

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
"""`offers` counts the visits to the parent on which this action was legal. `reward` is summed, for `seat`."""

_ROOT = _NONE = 0
_EXPLORATION = 0.3
_WIDENING = 0.5
"""A node has up to this many children for each square root of its visits, and one more."""
_GREEDY_BONUS = 1.0
"""In wins: another action must beat the greedy one by more than luck before it is preferred."""
_RIPE_VISITS = 100
"""Below the root, a node branches only after this many visits. Sooner, the poor actions that it tries out
would count against the much-visited action above it, and not against that action's rivals.
"""
_HASTE = 0.93
"""A solo game's worth shrinks by this each turn."""


class Workspace(NamedTuple):
    """Memory for one thread's searches, since kernels allocate none. Another thread may set `stop[0]`."""

    states: NDArray[Any]
    streams: NDArray[Any]
    nodes: NDArray[Any]
    actions: Actions
    rollout_turns: int
    stop: NDArray[np.bool_]


def new_workspace(state_type: np.dtype[Any], max_actions: int, iterations: int, turns: int) -> Workspace:
    return Workspace(
        states=np.zeros(3, state_type),
        streams=np.zeros(2, STREAM),
        nodes=np.zeros(iterations + 1, NODE),
        actions=np.zeros(max_actions, np.int32),
        rollout_turns=turns,
        stop=np.zeros(1, np.bool_),
    )


@kernel
def _child(nodes: NDArray[Any], parent: int, seat: int, action: int) -> int:
    child: int = nodes[parent].child
    while child != _NONE and (nodes[child].action != action or nodes[child].seat != seat):
        child = nodes[child].sibling
    return child


@kernel
def _add(nodes: NDArray[Any], index: int, parent: int, seat: int, action: int) -> int:
    node = nodes[index]
    node.action, node.seat, node.parent, node.sibling = action, seat, parent, nodes[parent].child
    node.child, node.visits, node.offers, node.reward = _NONE, 0, 1, 0.0
    nodes[parent].child = index
    return index


@kernel
def _credit(nodes: NDArray[Any], node: int, first_seats_reward: float) -> None:
    while node != _ROOT:
        nodes[node].visits += 1
        nodes[node].reward += 1 - first_seats_reward if nodes[node].seat else first_seats_reward
        node = nodes[node].parent
    nodes[_ROOT].visits += 1


@kernel
def _most_tried(nodes: NDArray[Any]) -> int:
    """Rewards settle a tie."""
    best = child = nodes[_ROOT].child
    while child != _NONE:
        if nodes[child].visits + nodes[child].reward >= nodes[best].visits + nodes[best].reward:
            best = child
        child = nodes[child].sibling
    return int(nodes[best].action)


def select_child(
    rules: Rules, world: State, node: int, spare: int, bot_rng: Stream, workspace: Workspace
) -> int:
    """The child to follow in this guess at the world: an old one, or a new one made in node `spare`."""
    nodes, actions, trial, seat = workspace.nodes, workspace.actions, workspace.states[2], world.seat
    greedy = greedy_action(rules, world, GREEDY, bot_rng)
    if _child(nodes, node, seat, greedy) == _NONE:
        return _add(nodes, spare, node, seat, greedy)

    best, best_score, tried = _NONE, -1.0, 0
    legal = legal_actions(rules, world, actions)
    for index in range(legal):
        child = _child(nodes, node, seat, actions[index])
        if child != _NONE:
            tried += 1
            known = nodes[child]
            known.offers += 1
            score = (known.reward + _GREEDY_BONUS * (known.action == greedy)) / known.visits
            score += _EXPLORATION * math.sqrt(math.log(known.offers) / known.visits)
            if score > best_score:
                best, best_score = child, score
    if tried == legal or tried > _WIDENING * math.sqrt(nodes[node].visits):
        return best

    action, best_score = greedy, -math.inf
    for index in range(legal):
        if _child(nodes, node, seat, actions[index]) == _NONE:
            copy_record(trial, world)
            apply(rules, trial, actions[index], bot_rng)
            score = (1 - 2 * seat) * _prospects(trial, lead(rules, trial)) + below(bot_rng, 1000) * 1e-6
            if score > best_score:
                action, best_score = actions[index], score
    return _add(nodes, spare, node, seat, action)


@kernel
def _prospects(state: State, lead_if_playing: float) -> float:
    if state.result == PLAYING:
        return lead_if_playing
    if state.result == DRAW:
        return -1.0 if state.solo else 0.0
    return 1.0 if state.result == FIRST_WINS else -1.0


def search_action(rules: Rules, state: State, iterations: int, bot_rng: Stream, workspace: Workspace) -> int:
    seen, world, nodes, seat = workspace.states[0], workspace.states[1], workspace.nodes, state.seat
    chance, playout_rng = workspace.streams[0], workspace.streams[1]
    if legal_actions(rules, state, workspace.actions) == 1:
        return int(workspace.actions[0])
    copy_record(seen, state)
    conceal(rules, seen, seat)
    _add(nodes, _ROOT, _ROOT, seat, 0)
    series = below(bot_rng, 1 << 31)
    for spare in range(1, iterations + 1):
        copy_record(world, seen)
        guess(rules, world, seat, bot_rng)
        node = select_child(rules, world, _ROOT, spare, bot_rng, workspace)

        start(chance, series, nodes[node].visits, 0)
        start(playout_rng, series, nodes[node].visits, 1)
        copy_record(world, seen)
        guess(rules, world, seat, chance)
        apply(rules, world, nodes[node].action, chance)
        while world.result == PLAYING and nodes[node].visits >= _RIPE_VISITS:
            node = select_child(rules, world, node, spare, playout_rng, workspace)
            apply(rules, world, nodes[node].action, chance)
        while world.result == PLAYING and world.turns < state.turns + workspace.rollout_turns:
            apply(rules, world, greedy_action(rules, world, GREEDY, playout_rng), chance)

        prospects = _prospects(world, lead(rules, world))
        if world.solo:  # Nearly every rollout crosses: what counts is how soon.
            prospects = (1 + prospects) * _HASTE ** (world.turns - state.turns) - 1
        _credit(nodes, node, (1 + prospects) / 2)
        if workspace.stop[0]:
            break
    return _most_tried(nodes)
