"""Who can still win: a run of legal placements that does it, or a proof that there is none."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pnp.games.tile_race.kernels.encoding import SHAPE_AT
from pnp.games.tile_race.kernels.placing import find_sites
from pnp.games.tile_race.kernels.routes import NO_WAY, setting_of
from pnp.games.tile_race.kernels.shapes import ACROSS, ALL_PORTS, EMPTY, NORTH, PORTS, REACH, SHAPES, SOUTH
from pnp.games.tile_race.kernels.translation import Placement, cell_of, field_squares, rules_record, square_of
from pnp.games.tile_race.kernels.turns import put_down
from pnp.games.tile_race.layouts import trench_square
from pnp.games.tile_race.proofs import fewest_tiles_to_cross
from pnp.games.tile_race.schema import TileRace
from pnp.play.compiled.kernel_interface import State, copy_of
from pnp.spec.model.scene import Square

_MAX_POSITIONS = 200
Entrance = tuple[int, int]
"""A cell, and the port by which a tunnel comes into it."""


@dataclass(frozen=True)
class Outlook:
    """Whether one side can still win.

    `route` wins if its tiles come to hand and the enemy stands by. With none found, `can_win` is False
    where that is proved, and None where it is not. `way` is every square that the tunnel would then run
    through, from where it ends now to the far trench.
    """

    can_win: bool | None
    route: tuple[Placement, ...] = ()
    way: tuple[Square, ...] = ()


def outlook_of(race: TileRace, state: State, seat: int) -> Outlook:
    search = _Search(race, state, seat)
    if fewest_tiles_to_cross(race) is None or not search.is_open(state):
        return Outlook(False)
    route = search.route_from(copy_of(state))
    return Outlook(True, route, search.way_along(state, route)) if route else Outlook(None)


class _Search:
    """Looks for placements that take one side's tunnel to the far trench."""

    def __init__(self, race: TileRace, state: State, seat: int) -> None:
        kinds = (
            replace(kind, count=int(left)) for kind, left in zip(race.kinds, state.unplaced, strict=False)
        )
        self.race, self.seat, self.positions = race, seat, 0
        self.rules = rules_record(replace(race, kinds=tuple(kinds)))
        self.passable = (self.rules.effort < NO_WAY) & ~np.eye(PORTS, dtype=np.bool_)
        self.steps = self.rules.step.tolist()
        far_trench = (trench_square(race, 1 - seat, column) for column in range(race.columns))
        self.goals = [(cell_of(race, square), NORTH if seat else SOUTH) for square in far_trench]

    def tiles_to_go(self, state: State) -> dict[Entrance, int]:
        """Judges each square alone, by what lies around it now. Later tiles only ask more of a square, so
        from an entrance that is missing here no tunnel can ever get through."""
        words = state.cells.tolist()
        field = (cell_of(self.race, square) for square in field_squares(self.race))
        passable = {cell: self.passable[setting_of(words[cell], self.seat)].tolist() for cell in field}
        to_go = dict.fromkeys(self.goals, 0)
        waiting = deque(to_go)
        while waiting:
            ahead, port = waiting.popleft()
            cell = ahead + self.steps[port]
            for entry in range(PORTS) if cell in passable else ():
                tiles = to_go[ahead, port] + (words[cell] >> SHAPE_AT == EMPTY)
                if passable[cell][entry][port ^ ACROSS] and tiles < to_go.get((cell, entry), NO_WAY):
                    to_go[cell, entry] = tiles
                    waiting.append((cell, entry))
        return to_go

    def is_open(self, state: State) -> bool:
        words = state.cells.tolist()
        return any(words[cell] >> self.seat * PORTS + port & 1 for cell, port in self.tiles_to_go(state))

    def route_from(self, state: State) -> tuple[Placement, ...]:
        """Depth first, the most promising placement first. Empty if none is found."""
        self.positions += 1
        for *_, placement in sorted(self._advances(state)):
            if self.positions > _MAX_POSITIONS:
                break
            after = copy_of(state)
            winner = put_down(self.rules, after, self.seat, placement.action(self.race))
            if winner == self.seat:
                return (placement,)
            if winner < 0 and (rest := self.route_from(after)):
                return (placement, *rest)
        return ()

    def way_along(self, state: State, route: tuple[Placement, ...]) -> tuple[Square, ...]:
        """Follows the finished tunnel back from the far trench, through neutral tiles as well as new ones."""
        dug = {cell_of(self.race, placement.square): placement.shape for placement in route}
        words = state.cells.tolist()
        ways: dict[Entrance, tuple[int, ...]] = {goal: goal[:1] for goal in self.goals}
        waiting = deque(ways)
        while True:
            ahead, port = entrance = waiting.popleft()
            cell = ahead + self.steps[port]
            way = (cell, *ways[entrance])
            if ahead in dug and words[ahead] >> self.seat * PORTS + port & 1:
                return tuple(square_of(self.race, cell) for cell in way)
            joined = int(REACH[dug.get(cell, words[cell] >> SHAPE_AT), 1 << (port ^ ACROSS)])
            for entry in range(PORTS):
                if joined >> entry & 1 and entry != port ^ ACROSS and (cell, entry) not in ways:
                    ways[cell, entry] = way
                    waiting.append((cell, entry))

    def _advances(self, state: State) -> Iterator[tuple[int, int, int, Placement]]:
        to_go = self.tiles_to_go(state)
        for site in range(find_sites(self.rules, state, self.seat)):
            cell, shapes = int(state.site_cells[site]), int(state.site_shapes[site])
            heads = int(state.cells[cell]) >> self.seat * PORTS & ALL_PORTS
            square = square_of(self.race, cell)
            for shape in (shape for shape in range(len(SHAPES)) if shapes >> shape & 1):
                outward = (port for port in range(PORTS) if (int(REACH[shape, heads]) & ~heads) >> port & 1)
                onward = [to_go.get((cell + self.steps[port], port ^ ACROSS), NO_WAY) for port in outward]
                if min(onward, default=NO_WAY) < NO_WAY:
                    # The sides start from opposite ends where they can, so that their routes show apart.
                    end = -square.column if self.seat else square.column
                    openings = int(REACH[shape, ALL_PORTS]).bit_count()
                    yield min(onward), openings, end, Placement(square, self._kind_for(state, shape), shape)

    def _kind_for(self, state: State, shape: int) -> int:
        kinds = (kind for kind in range(len(self.race.kinds)) if self.rules.shapes[kind] >> shape & 1)
        return max(kinds, key=lambda kind: int(state.unplaced[kind]))
