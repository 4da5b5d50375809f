"""The units by name, and a state as a Scene."""

from collections.abc import Iterable
from typing import Any

from pnp.diagnostics import possessive
from pnp.games.skirmish.armies import SIDES, UNITS, Unit
from pnp.games.skirmish.kernels.encoding import NOBODY, NOWHERE, square_of
from pnp.games.skirmish.layouts import walls_of
from pnp.games.skirmish.schema import Skirmish
from pnp.play.compiled.kernel_interface import State
from pnp.spec.model.scene import Cue, Laid, Scene, Square


def wall_pieces(walls: Iterable[Square]) -> tuple[Laid, ...]:
    return tuple(Laid("walls", "wall", square) for square in walls)


class Roster:
    """Names one skirmish's units, and places them in a Scene."""

    def __init__(self, skirmish: Skirmish, titles: tuple[str, ...]) -> None:
        self.skirmish, self.titles, self.units = skirmish, titles, skirmish.units

    def __getitem__(self, unit: Any) -> Unit:
        return self.units[int(unit)]

    def full_name(self, unit: Unit) -> str:
        """Such as `South's runner 2`."""
        return f"{possessive(self.titles[unit.seat])} {unit.name}"

    def walls(self, state: State) -> list[Square]:
        return walls_of(self.skirmish, state.layout)

    def scene(self, state: State, *cues: Cue) -> Scene:
        pieces = list(wall_pieces(self.walls(state)))
        squares, health = state.square, state.health
        for unit in self.units:
            if squares[unit.index] != NOWHERE:
                left = int(health[unit.index])
                badge = str(left) if left < unit.hit_points else ""
                square = square_of(squares[unit.index])
                pieces.append(Laid(UNITS, unit.item, square, unit.side, unit.number, badge=badge))
        for seat, side in enumerate(SIDES):
            if (bomb := bomb_square(state, seat)) != NOWHERE:
                pieces.append(Laid("bombs", "bomb", square_of(bomb), side))
        return Scene(tuple(pieces), cues)


def bomb_square(state: State, seat: int) -> int:
    carrier = state.carrier[seat]
    return int(state.dropped[seat] if carrier == NOBODY else state.square[carrier])
