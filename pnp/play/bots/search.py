"""The `search` bot: information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each iteration guesses what the seat cannot see, makes one of the family's candidate actions, and plays on
quickly for a few turns. Three things make a few dozen iterations go far. The candidates all meet the same
series of guesses and dice, so that luck cancels. The worse half drop out at each stage
(sequential halving: Karnin, Koren and Somekh, 2013). And a tree grows only below a much-tried action.

Like `loops.py`, this is a template that `binding.py` compiles for each family.
"""
# ruff: noqa: F821

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.compiling import copy_record, kernel
from pnp.play.compiled.kernel_interface import Actions, Chances, Rules, State
from pnp.play.compiled.streams import STREAM, Stream, below, start

apply: Callable[..., None]
conceal: Callable[..., None]
guess: Callable[..., None]
candidates: Callable[..., int]
playout_action: Callable[..., int]
win_chances: Callable[..., None]

NODE = np.dtype(
    [
        *((name, np.int32) for name in ("action", "seat", "parent", "child", "sibling", "visits", "offers")),
        ("reward", np.float64),
    ],
    align=True,
)
"""`offers` counts the visits to the parent on which this action was open. `reward` is summed, for `seat`."""

_ROOT = _NONE = 0
_EXPLORATION = 0.3
_WIDENING = 0.5
"""Below the root, a node has up to this many children for each square root of its visits, and one more."""
_RIPE_VISITS = 100
"""A node branches only after this many visits. Sooner, the poor actions that it tries out would count
against the much-visited action above it, and not against that action's rivals.
"""
_HASTE = 0.93
"""A solo game's worth shrinks by this each turn."""


class SearchSettings(NamedTuple):
    """How `search` suits itself to a family."""

    iterations: int = 100
    """The default budget."""
    playout_turns: int = 10
    """How far it plays ahead, at the least, before it trusts `win_chances`."""
    breadth: float = 0.6
    """It tries this many candidates for each square root of its budget, and at least two."""
    trust: float = 1.0
    """In wins: another action must beat the first candidate by more than luck before it is preferred."""


class Workspace(NamedTuple):
    """Memory for one thread's searches, since kernels allocate none. Another thread may set `stop[0]`."""

    states: NDArray[Any]
    streams: NDArray[Any]
    nodes: NDArray[Any]
    actions: Actions
    contenders: Actions
    chances: Chances
    settings: SearchSettings
    stop: NDArray[np.bool_]


def new_workspace(
    state_type: np.dtype[Any], max_actions: int, seats: int, iterations: int, settings: SearchSettings
) -> Workspace:
    return Workspace(
        states=np.zeros(3, state_type),
        streams=np.zeros(2, STREAM),
        nodes=np.zeros(iterations + max_actions + 1, NODE),
        actions=np.zeros(max_actions, np.int32),
        contenders=np.zeros(max_actions, np.int32),
        chances=np.zeros(seats),
        settings=SearchSettings(*settings[:2], *map(float, settings[2:])),
        stop=np.zeros(1, np.bool_),
    )


@kernel
def _child(nodes: NDArray[Any], parent: int, seat: int, action: int) -> int:
    child: int = nodes[parent].child
    while child != _NONE and (nodes[child].action != action or nodes[child].seat != seat):
        child = nodes[child].sibling
    return child


@kernel
def _add(nodes: NDArray[Any], parent: int, seat: int, action: int) -> int:
    """The root's `offers` counts the nodes in use."""
    index: int = nodes[_ROOT].offers
    nodes[_ROOT].offers += 1
    node = nodes[index]
    node.action, node.seat, node.parent, node.sibling = action, seat, parent, nodes[parent].child
    node.child, node.visits, node.offers, node.reward = _NONE, 0, 1, 0.0
    nodes[parent].child = index
    return index


@kernel
def _credit(nodes: NDArray[Any], node: int, chances: Chances) -> None:
    while node != _ROOT:
        nodes[node].visits += 1
        nodes[node].reward += chances[nodes[node].seat]
        node = nodes[node].parent


@kernel
def _rank(nodes: NDArray[Any], contenders: Actions, count: int) -> None:
    """The best first. They have had equal visits, and a tie keeps the family's order."""
    for place in range(1, count):
        while place and nodes[contenders[place]].reward > nodes[contenders[place - 1]].reward:
            contenders[place], contenders[place - 1] = contenders[place - 1], contenders[place]
            place -= 1


def judge(rules: Rules, state: State, chances: Chances) -> None:
    """Each seat's share of the win. A draw is shared by all, unless it is a lone player's loss."""
    if not state.over:
        win_chances(rules, state, chances)
        return
    seats = len(chances)
    winners = state.winners or (0 if state.solo or seats == 1 else (1 << seats) - 1)
    sharers = 0
    for seat in range(seats):
        sharers += winners >> seat & 1
    for seat in range(seats):
        chances[seat] = (winners >> seat & 1) / max(sharers, 1)


def select_child(rules: Rules, world: State, node: int, bot_rng: Stream, workspace: Workspace) -> int:
    """The child to follow in this guess at the world: an old one, or a new one for an untried action."""
    nodes, actions, seat = workspace.nodes, workspace.actions, world.seat
    best, best_score = _NONE, -1.0
    width = 1 + int(_WIDENING * math.sqrt(nodes[node].visits))
    for index in range(min(candidates(rules, world, actions, bot_rng), width)):
        child = _child(nodes, node, seat, actions[index])
        if child == _NONE:
            return _add(nodes, node, seat, actions[index])
        known = nodes[child]
        known.offers += 1
        score = (known.reward + workspace.settings.trust * (index == 0)) / known.visits
        score += _EXPLORATION * math.sqrt(math.log(known.offers) / known.visits)
        if score > best_score:
            best, best_score = child, score
    return best


def try_action(rules: Rules, node: int, luck: int, workspace: Workspace) -> None:
    """One iteration, from the guess in the workspace. `luck` fixes its dice."""
    guessed, world, nodes = workspace.states[1], workspace.states[2], workspace.nodes
    chance, playout_rng = workspace.streams[0], workspace.streams[1]
    copy_record(world, guessed)
    action, occasion, in_tree = nodes[node].action, -1, True
    while True:
        if occasion != (world.occasion or world.turns):  # Or one extra roll would shift all the later ones.
            occasion = world.occasion or world.turns
            start(chance, luck, occasion, 0)
            start(playout_rng, luck, occasion, 1)
        apply(rules, world, action, chance)
        in_tree = in_tree and nodes[node].visits >= _RIPE_VISITS and nodes[_ROOT].offers < len(nodes)
        too_soon = world.midway or world.turns < guessed.turns + workspace.settings.playout_turns
        if world.over or not (in_tree or too_soon):
            break
        if in_tree:
            node = select_child(rules, world, node, playout_rng, workspace)
        action = nodes[node].action if in_tree else playout_action(rules, world, playout_rng)
    judge(rules, world, workspace.chances)
    if world.solo:  # Nearly every playout gets there: what counts is how soon.
        workspace.chances[0] *= _HASTE ** (world.turns - guessed.turns)
    _credit(nodes, node, workspace.chances)


def search_action(rules: Rules, state: State, iterations: int, bot_rng: Stream, workspace: Workspace) -> int:
    seen, guessed, nodes, seat = workspace.states[0], workspace.states[1], workspace.nodes, state.seat
    contenders, settings = workspace.contenders, workspace.settings
    copy_record(seen, state)
    conceal(rules, seen, seat)
    copy_record(guessed, seen)
    guess(rules, guessed, seat, bot_rng)
    count = candidates(rules, guessed, contenders, bot_rng)
    count = min(count, max(2, int(settings.breadth * math.sqrt(iterations))))
    nodes[_ROOT].offers, nodes[_ROOT].child = 1, _NONE
    for place in range(count):
        contenders[place] = _add(nodes, _ROOT, seat, contenders[place])
    nodes[contenders[0]].reward = settings.trust

    while count > 1 and not workspace.stop[0]:
        for _ in range(max(1, iterations // (count * math.ceil(math.log2(count))))):
            copy_record(guessed, seen)
            guess(rules, guessed, seat, bot_rng)
            luck, iterations = below(bot_rng, 1 << 31), iterations - count
            for place in range(count):
                try_action(rules, contenders[place], luck, workspace)
            if workspace.stop[0]:
                break
        _rank(nodes, contenders, count)
        count = (count + 1) // 2
    return int(nodes[contenders[0]].action)
