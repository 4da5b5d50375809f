"""One wall layout, solved for both sides."""

import math
from collections.abc import Sequence

from pnp.games.skirmish.analysis.crossing import Crossing, Run, first_home
from pnp.games.skirmish.armies import SIDES
from pnp.games.skirmish.engine import SkirmishEngine
from pnp.games.skirmish.layouts import layout_of
from pnp.games.skirmish.presentation.roster import wall_pieces
from pnp.playtest.validation.analyst import Figure
from pnp.spec.model.scene import Cue, Scene, Square

LEVEL_MOVES = 0.005
"""A smaller difference does not show in two decimals."""
LOPSIDED_SHARE = 0.1
"""A layout is lopsided when one side's crossing is longer than the other's by this share."""


def finite(moves: float) -> float | None:
    """JSON has no infinity."""
    return moves if moves < math.inf else None


class SetUp:
    """A wall layout, solved. `moves` holds South's expected crossing, then North's."""

    def __init__(self, engine: SkirmishEngine, walls: Sequence[Square]) -> None:
        self.walls, self._titles, self._starts = list(walls), engine.titles, engine.skirmish.starts
        self._favour = "The ground favours" if engine.skirmish.terrain else "The walls favour"
        ground = engine.ground_with(self.walls)
        self._crossings = [
            Crossing(engine.rules, ground, engine.skirmish.carrier(seat)) for seat in range(len(SIDES))
        ]
        self.moves = [
            crossing.moves_from(s) for crossing, s in zip(self._crossings, self._starts, strict=True)
        ]

    @property
    def is_open(self) -> bool:
        return max(self.moves) < math.inf

    @property
    def edge(self) -> float:
        """The moves that South saves on North."""
        return self.moves[1] - self.moves[0]

    @property
    def favoured(self) -> int | None:
        return int(self.edge < 0) if self.is_open and abs(self.edge) >= LEVEL_MOVES else None

    @property
    def is_lopsided(self) -> bool:
        return self.is_open and abs(self.edge) >= LOPSIDED_SHARE * min(self.moves)

    def runs(self) -> list[Run]:
        return [crossing.run_from(s) for crossing, s in zip(self._crossings, self._starts, strict=True)]

    def routes(self) -> list[tuple[Square, ...]]:
        return [crossing.route_from(s) for crossing, s in zip(self._crossings, self._starts, strict=True)]

    def first_home(self) -> float:
        return first_home(*self.runs())

    def sentence(self) -> str:
        (south, north), (south_moves, north_moves) = self._titles, self.moves
        if not self.is_open:
            shut_out = [
                title for title, moves in zip(self._titles, self.moves, strict=True) if moves == math.inf
            ]
            return f"There is no way across for {' or '.join(shut_out)}."
        if self.favoured is None:
            return f"{self._favour} neither side: each carrier needs {south_moves:.2f} moves on average."
        return (
            f"{self._favour} {self._titles[self.favoured]} by {abs(self.edge):.2f} moves: "
            f"{south} needs {south_moves:.2f} on average, and {north} {north_moves:.2f}."
        )

    def figure(self, title: str, *cues: Cue) -> Figure:
        arrows = (
            Cue("arrow", route, side=side) for side, route in zip(SIDES, self.routes(), strict=True) if route
        )
        scene = Scene(wall_pieces(self.walls), (*arrows, *cues))
        return Figure(title, scene, self.sentence(), layout_of(self.walls))
