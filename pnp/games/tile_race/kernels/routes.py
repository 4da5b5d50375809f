"""How many turns each side seems to be from the enemy's trench: what `greedy` and `lead` go by.

A square's effort is the turns that it takes to come by a tile that would carry a tunnel through it, so one
that needs a rare tile is a long way. These routes never double back, which keeps them to one sweep.
"""

import math

import numpy as np
from numpy.typing import NDArray

from pnp.games.tile_race.kernels.encoding import (
    CELLS,
    EARTH_AT,
    OPENINGS_AT,
    SETTINGS,
    SHAPE_AT,
    SURROUNDINGS,
)
from pnp.games.tile_race.kernels.placing import cell_at
from pnp.games.tile_race.kernels.shapes import (
    ACROSS,
    ALL_PORTS,
    EAST,
    EMPTY,
    LINKING,
    NORTH,
    PORTS,
    REACH,
    SOUTH,
    WEST,
)
from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.kernel_interface import Rules, State

TURN = 16
"""Efforts are whole sixteenths of a turn."""
NO_WAY = 500 * TURN
_LONGEST_WAIT_TURNS = 8
_SPARE_ROUTE_WORTH = 4 * TURN
_INDEX = (1 << max(CELLS, SETTINGS).bit_length()) - 1
"""Masking changes no index, but spares numba's test for a negative one in the inner loops."""


def efforts(rules: Rules) -> NDArray[np.int16]:
    """[setting, port, other port], for `rules.effort`."""
    openings, closed = (part[:, None, None] for part in np.divmod(np.arange(SURROUNDINGS), ALL_PORTS + 1))
    ports = 1 << np.arange(PORTS)
    entering, leaving = ports[:, None], ports[None, :]
    through = LINKING[entering, leaving] & ~LINKING[entering, openings & closed]
    through &= rules.fitting[(closed & ~openings) << PORTS | openings]
    tiles = (through[..., None] & rules.shapes[: rules.kinds] != 0) @ rules.counts[: rules.kinds]
    in_hand = 1 - (1 - tiles / max(rules.counts.sum(), 1)) ** (rules.hand + 1)
    empty = np.where(tiles, np.rint(TURN / np.maximum(in_hand, 1 / _LONGEST_WAIT_TURNS)), NO_WAY)

    neutral = REACH[:, None, ports, None] & ~np.arange(ALL_PORTS + 1)[:, None, None]
    laid = np.where(neutral & leaving, 0, NO_WAY).reshape(-1, PORTS, PORTS)
    return np.concatenate([empty, laid]).astype(np.int16)


@kernel
def setting_of(word: int, seat: int) -> int:
    """An empty square by the openings and the earth or enemy around it; a tile by what is left neutral."""
    openings = word >> OPENINGS_AT & ALL_PORTS
    closed = word >> EARTH_AT & ALL_PORTS | word >> (1 - seat) * PORTS & openings
    laid = SURROUNDINGS + (word >> SHAPE_AT << PORTS | (word | word >> PORTS) & ALL_PORTS)
    return openings << PORTS | closed if word >> SHAPE_AT == EMPTY else laid


@kernel
def distance(rules: Rules, state: State, seat: int) -> int:
    """The effort of the seat's best route, and a little more if it has no good second one.

    Leaves in `state.to_go` the effort from entering each square by each port.
    """
    front = SOUTH if seat else NORTH
    back, forward = front ^ ACROSS, rules.step[front]
    effort, to_go = rules.effort, state.to_go[seat]
    first = cell_at(rules, 0, (1 - seat) * (rules.rows - 1))
    home = cell_at(rules, 0, seat * (rules.rows - 1))
    for column in range(rules.columns):
        to_go[first + column, back], to_go[home + column, front] = 0, NO_WAY
    best = second = NO_WAY
    state.best_head[seat] = 0
    for _ in range(rules.rows - 2):
        first -= forward
        to_go[first - 1, EAST] = to_go[first + rules.columns, WEST] = westward = eastward = NO_WAY
        for column in range(rules.columns):
            cell = first + column & _INDEX
            setting = state.stack[cell] = setting_of(state.cells[cell], seat) & _INDEX
            ahead = effort[setting, EAST, front] + to_go[cell + forward & _INDEX, back]
            to_go[cell, EAST] = westward = min(ahead, effort[setting, EAST, WEST] + westward, NO_WAY)
        for column in range(rules.columns - 1, -1, -1):
            cell = first + column & _INDEX
            setting = state.stack[cell] & _INDEX
            onward, westward = to_go[cell + forward & _INDEX, back], to_go[cell - 1 & _INDEX, EAST]
            aside = min(effort[setting, back, EAST] + eastward, effort[setting, back, WEST] + westward)
            to_go[cell, back] = min(effort[setting, back, front] + onward, aside, NO_WAY)
            aside = min(effort[setting, front, EAST] + eastward, effort[setting, front, WEST] + westward)
            to_go[cell, front] = min(aside, NO_WAY)
            ahead = effort[setting, WEST, front] + onward
            to_go[cell, WEST] = eastward = min(ahead, effort[setting, EAST, WEST] + eastward, NO_WAY)
            heads = state.cells[cell] >> seat * PORTS & ALL_PORTS
            if heads and setting < SURROUNDINGS:
                route = NO_WAY
                for port in range(PORTS):
                    route = min(route, to_go[cell, port] if heads >> port & 1 else NO_WAY)
                if route < best:
                    state.best_head[seat] = cell
                best, second = min(best, route), min(second, max(best, route))
    return best + min(second - best, _SPARE_ROUTE_WORTH) // 4


@kernel
def mark_threat(rules: Rules, state: State, seat: int) -> None:
    """Sets `state.threat` on the squares of the best route that `distance` found for the seat."""
    cell, entry, least = state.best_head[seat], 0, NO_WAY
    for port in range(PORTS):
        if state.cells[cell] >> seat * PORTS + port & 1 and state.to_go[seat, cell, port] < least:
            entry, least = port, state.to_go[seat, cell, port]
    back = NORTH if seat else SOUTH
    while 0 < least < NO_WAY and not state.threat[cell]:
        state.threat[cell] = 1
        setting, way_out, least = setting_of(state.cells[cell], seat), 0, NO_WAY
        for port in range(PORTS):
            if port != entry and port != back:
                onward = state.to_go[seat, cell + rules.step[port], port ^ ACROSS]
                if rules.effort[setting, entry, port] + onward < least:
                    way_out, least = port, rules.effort[setting, entry, port] + onward
        cell, entry = cell + rules.step[way_out], way_out ^ ACROSS
        least = state.to_go[seat, cell, entry]


@kernel
def remoteness(rules: Rules, effort: int) -> float:
    """Effort on a scale where a turn matters more near the goal, and having no way is merely far."""
    return math.log(min(effort, 5 * rules.rows * TURN) + 2 * TURN)
