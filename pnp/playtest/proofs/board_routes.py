"""The ways across a board: its regions, what the cheapest routes cost, and the squares that they all pass."""

import heapq
from collections.abc import Iterable, Iterator
from functools import cached_property

from pnp.spec.maps.board_map import BoardMap
from pnp.spec.model.scene import Square


class Routes:
    """Answers where a piece can get to on a board, and at what cost.

    `steps` gives, for each square that may be entered, the cost of each step from it.
    """

    def __init__(self, board: BoardMap) -> None:
        self.steps: dict[Square, dict[Square, float]] = {}
        for at, square in board.squares.items():
            if not square.blocks:
                costs = ((other, board.step_cost(at, other)) for other in board.neighbours(at))
                self.steps[at] = {other: cost for other, cost in costs if cost is not None}

    @cached_property
    def regions(self) -> list[set[Square]]:
        """The groups of squares with no way between them, largest first."""
        regions: list[set[Square]] = []
        seen: set[Square] = set()
        for square in self.steps:
            if square not in seen:
                regions.append(set(self.costs_from([square])))
                seen |= regions[-1]
        return sorted(regions, key=len, reverse=True)

    def costs_from(self, starts: Iterable[Square]) -> dict[Square, float]:
        """The least cost of reaching each square that can be reached from any of these."""
        costs: dict[Square, float] = {}
        frontier = [(0.0, start) for start in sorted(starts) if start in self.steps]
        while frontier:
            cost, square = heapq.heappop(frontier)
            if square not in costs:
                costs[square] = round(cost, 6)
                for other, step in self.steps[square].items():
                    if other not in costs:
                        heapq.heappush(frontier, (cost + step, other))
        return costs

    def choke_points(self) -> dict[Square, int]:
        """Each square without which its region falls apart, and how many squares that would cut off."""
        return {square: cut for region in self.regions for square, cut in self._cuts(region)}

    def _cuts(self, region: set[Square]) -> Iterator[tuple[Square, int]]:
        """Hopcroft and Tarjan's search, with a stack of its own since a map is deeper than Python's."""
        root = min(region)
        order, lowest, sizes = {root: 0}, {root: 0}, {root: 1}
        parts: dict[Square, list[int]] = {}
        stack = [(root, iter(self.steps[root]))]
        while stack:
            square, onward = stack[-1]
            if (other := next(onward, None)) is None:
                stack.pop()
                if stack:
                    parent = stack[-1][0]
                    sizes[parent] += sizes[square]
                    lowest[parent] = min(lowest[parent], lowest[square])
                    if lowest[square] >= order[parent]:
                        parts.setdefault(parent, []).append(sizes[square])
            elif other in order:
                lowest[square] = min(lowest[square], order[other])
            else:
                order[other] = lowest[other] = len(order)
                sizes[other] = 1
                stack.append((other, iter(self.steps[other])))
        others = len(region) - 1
        for square, apart in parts.items():
            if cut := others - max(*apart, others - sum(apart)):
                yield square, cut
