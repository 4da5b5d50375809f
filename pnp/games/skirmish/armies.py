"""Reads the two armies from a spec: which units each side has, what each acts as, and its figures."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, model_validator

from pnp.spec.model.dice import DiceSum, DiceValue
from pnp.spec.model.engine_schema import Role
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.values import SpecModel

SIDES = ("south", "north")
UNITS = "units"
RUNNER, CANNON, MACHINE_GUN = KINDS = ("runner", "cannon", "machine-gun")
"""What a unit may act as, in the order in which an army lists them."""

Figure = Annotated[int, Field(ge=0, le=99)]
RollToHit = Annotated[int, Field(ge=1, le=600)]


class UnitFigures(SpecModel):
    """What the rules read from any unit. A machine gun has no more than these."""

    hit_points: int = Field(ge=1, le=99)
    die: DiceValue
    damage: Figure
    hits_on: RollToHit = 1
    armour: Figure = 0

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A table of units has a blank where a column does not apply."""
        return {name: value for name, value in fields.items() if value not in ("", None)}


class RunnerFigures(UnitFigures):
    """What the rules read from a runner."""

    range: Figure
    hits_on: RollToHit
    move_die: DiceValue | None = None


class CannonFigures(UnitFigures):
    """What the rules read from a cannon."""

    splash: Figure


ROLE = Role(
    "standees", {RUNNER: RunnerFigures, CANNON: CannonFigures, MACHINE_GUN: UnitFigures}, is_open=True
)


@dataclass(frozen=True)
class Unit:
    """One standee, as play needs it. `index` is its place in South's army followed by North's.

    `noun` is what its item is called, such as `runner`, and `name` adds its number where it needs one.
    """

    index: int
    seat: int
    item: str
    number: int
    kind: str
    noun: str
    name: str
    hit_points: int
    die: DiceSum
    damage: int
    hits_on: int
    armour: int
    move_die: DiceSum
    range: int = 0
    splash: int = 0

    @property
    def side(self) -> str:
        return SIDES[self.seat]

    @property
    def id(self) -> str:
        return f"{self.side}-{self.item}-{self.number}"

    @property
    def is_runner(self) -> bool:
        return self.kind == RUNNER

    @property
    def weapon(self) -> str:
        """What a bot's name calls it, as in `greedy-no-pistol`."""
        return "pistol" if self.item == RUNNER else self.item

    @property
    def hit_chance(self) -> float:
        return sum(chance for total, chance in self.die.chances().items() if total >= self.hits_on)


def read_units(game: Game, usual_move_die: DiceSum) -> tuple[Unit, ...]:
    """Each army has its runners first, as the spec lists them. The first of them begins with the bomb."""
    kinds = {key: ROLE.kind_of(key, item.fields) for key, item in game.items(UNITS).items()}
    copies = sorted(game.copies(UNITS), key=lambda c: (c.side != SIDES[0], KINDS.index(kinds[c.key])))
    figures = {key: dict(game.figures(UNITS, key, ROLE.items[kind])) for key, kind in kinds.items()}
    units = []
    for index, copy in enumerate(copies):
        key, noun = copy.key, copy.item.name or title_of(copy.key).lower()
        name = f"{noun} {copy.number}" if copy.item.count > 1 or key == RUNNER else noun
        own: dict[str, Any] = figures[key] | {"move_die": figures[key].get("move_die") or usual_move_die}
        units.append(Unit(index, int(copy.side != SIDES[0]), key, copy.number, kinds[key], noun, name, **own))
    return tuple(units)
