"""The units by name, and a state as a Scene."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pnp.games.skirmish.kernels.encoding import NOBODY, NOWHERE, square_of
from pnp.games.skirmish.schema import RUNNER, SIDES, Skirmish, Unit
from pnp.play.compiled.kernel_interface import State
from pnp.spec.model.game import title_of
from pnp.spec.model.scene import Cue, Laid, Scene, Square


@dataclass(frozen=True)
class Soldier:
    """One unit. `name` is `runner 2` or `cannon`, and `full_name` puts its side before that."""

    index: int
    seat: int
    item: str
    number: int
    figures: Unit
    name: str
    full_name: str

    @property
    def side(self) -> str:
        return SIDES[self.seat]

    @property
    def id(self) -> str:
        return f"{self.side}-{self.item}-{self.number}"


def possessive(title: str) -> str:
    return title + ("'" if title.endswith("s") else "'s")


def wall_pieces(walls: Iterable[Square]) -> tuple[Laid, ...]:
    return tuple(Laid("walls", "wall", square) for square in walls)


class Roster:
    """`units` is in the kernels' order."""

    def __init__(self, skirmish: Skirmish, titles: tuple[str, ...]) -> None:
        self.skirmish, self.titles = skirmish, titles
        self.units: list[Soldier] = []
        numbered = {RUNNER} | {item for item, number, _ in skirmish.army if number > 1}
        for seat, title in enumerate(titles):
            for item, number, figures in skirmish.army:
                name = title_of(item).lower() + (f" {number}" if item in numbered else "")
                full_name = f"{possessive(title)} {name}"
                self.units.append(Soldier(len(self.units), seat, item, number, figures, name, full_name))

    def __getitem__(self, unit: Any) -> Soldier:
        return self.units[int(unit)]

    def walls(self, state: State) -> list[Square]:
        rows = self.skirmish.wall_rows
        return [Square(int(roll) - 1, row) for roll, row in zip(state.layout, rows, strict=False) if roll]

    def scene(self, state: State, *cues: Cue) -> Scene:
        pieces = list(wall_pieces(self.walls(state)))
        squares, health = state.square, state.health
        for unit in self.units:
            if squares[unit.index] != NOWHERE:
                left = int(health[unit.index])
                badge = str(left) if left < unit.figures.hit_points else ""
                square = square_of(squares[unit.index])
                pieces.append(Laid("units", unit.item, square, unit.side, unit.number, badge=badge))
        for seat, side in enumerate(SIDES):
            if (bomb := bomb_square(state, seat)) != NOWHERE:
                pieces.append(Laid("bombs", "bomb", square_of(bomb), side))
        return Scene(tuple(pieces), cues)


def bomb_square(state: State, seat: int) -> int:
    carrier = state.carrier[seat]
    return int(state.dropped[seat] if carrier == NOBODY else state.square[carrier])
