"""What a skirmish reads from a spec."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pnp.diagnostics import Finding
from pnp.games.skirmish.armies import ROLE, RUNNER, SIDES, UNITS, Figure, Unit, read_units
from pnp.games.skirmish.printed_set import one_army_faults, unplayed
from pnp.games.skirmish.terrain import KEYS_READ, Ground, cover_faults, read_terrain
from pnp.games.unread_figures import unread_ground
from pnp.spec.model.boards import Board
from pnp.spec.model.dice import DiceSum, DiceValue
from pnp.spec.model.engine_schema import EngineSchema, Role, Rules
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square, SquareValue
from pnp.spec.model.values import Die, DieValue, OneOrMany, SpecModel, Text

Rows = Annotated[tuple[Figure, ...], OneOrMany]


class Story(SpecModel):
    """What the rulebook and a replay tell around the game."""

    before: Text = ""
    """The opening story."""
    after: Text = ""
    """What follows a win, whichever side earned it."""
    field: Text = "no man's land"
    """The name of the ground between the trenches."""
    river: Text = "the river"
    """The river's name, as it reads in mid-sentence."""


class SkirmishRules(Rules):
    """The `rules` section of a skirmish."""

    markers: Literal["one-per-card", "stack"] = "one-per-card"
    """Whether a unit's card may take several turn markers."""
    initiative: Literal["fixed", "alternate", "roll"] = "fixed"
    """Who leads a round: always the same side, each side in turn, or the winner of a roll in each round."""
    turns_per_round: int = Field(default=3, ge=1, le=9)
    """The numbered markers that each side places."""
    move_die: DiceValue = DiceSum(Die(4))
    """For a runner that has none of its own."""
    river_cost: int = Field(default=2, ge=1, le=99)
    """The points that a step onto a river square costs."""
    wall_die: DieValue = Die(6)
    """Picks each wall's lane."""
    first_player_die: DieValue = Die(8)
    cover_die: DieValue = Die(6)
    """Rolled for a unit that is hit in cover."""
    walls_per_row: int = Field(default=1, ge=1, le=25)
    walls_per_side: Figure = 2
    """Wall rows on each bank, on every second row out from the river, where the board has room."""
    round_limit: int = Field(default=200, ge=1, le=3000)
    """Simulation calls a draw after this many rounds."""
    river_rows: Rows | None = None
    """The default is the middle row, or the middle two."""
    wall_rows: Rows | None = None
    """Overrides `walls_per_side`."""
    south_start: SquareValue | None = None
    north_start: SquareValue | None = None
    story: Story = Field(default_factory=Story)


@dataclass(frozen=True)
class Skirmish:
    """Every figure that play depends on. `starts` is South's, then North's, and so are `units`."""

    columns: int
    rows: int
    river_rows: tuple[int, ...]
    wall_rows: tuple[int, ...]
    starts: tuple[Square, Square]
    units: tuple[Unit, ...]
    terrain: Mapping[Square, Ground]
    rules: SkirmishRules

    def army(self, seat: int, *kinds: str) -> list[Unit]:
        """A side's units: all of them, or those that act as one of `kinds`."""
        return [unit for unit in self.units if unit.seat == seat and (unit.kind in kinds or not kinds)]

    def carrier(self, seat: int) -> Unit:
        """The runner that begins with the bomb."""
        return self.army(seat, RUNNER)[0]

    @property
    def items(self) -> dict[str, Unit]:
        """One unit of each item that is in play."""
        return {unit.item: unit for unit in self.units if unit.number == 1}

    @property
    def squares(self) -> list[Square]:
        return [Square(lane, row) for row in range(self.rows) for lane in range(self.columns)]

    def ground(self, square: Square) -> Ground:
        """Before any wall stands."""
        plain = Ground(cost=self.rules.river_cost if square.row in self.river_rows else 1)
        return self.terrain.get(square, plain)

    @property
    def trench_rows(self) -> tuple[int, int]:
        return 0, self.rows - 1

    @property
    def row_of_each_wall(self) -> tuple[int, ...]:
        return tuple(row for row in self.wall_rows for _ in range(self.rules.walls_per_row))

    @property
    def wall_lanes(self) -> int:
        """How many lanes, from `a`, the wall die can name. A roll that names no lane is rolled again."""
        return min(int(self.rules.wall_die), self.columns)


def read_skirmish(game: Game) -> Skirmish:
    board, rules = game.components["board"], game.rules_as(SkirmishRules)
    assert isinstance(board, Board)
    last_row, start_column = board.rows - 1, (board.columns - 1) // 2
    middle_rows = tuple(sorted({last_row // 2, board.rows // 2}))
    river_rows = middle_rows if rules.river_rows is None else rules.river_rows
    wall_rows = rules.wall_rows
    if wall_rows is None:
        banks = river_rows or middle_rows
        south_bank = range(min(banks) - 1, 0, -2)[: rules.walls_per_side]
        north_bank = range(max(banks) + 1, last_row, 2)[: rules.walls_per_side]
        wall_rows = (*south_bank, *north_bank)
    return Skirmish(
        columns=board.columns,
        rows=board.rows,
        river_rows=tuple(sorted(river_rows)),
        wall_rows=tuple(sorted(wall_rows)),
        starts=(
            rules.south_start or Square(start_column, 0),
            rules.north_start or Square(board.columns - 1 - start_column, last_row),
        ),
        units=read_units(game, rules.move_die),
        terrain=read_terrain(game, river_rows, rules.river_cost, rules.cover_die),
        rules=rules,
    )


def _faults(game: Game) -> Iterator[Finding]:
    skirmish = read_skirmish(game)
    yield from one_army_faults(game)
    yield from _board_faults(game, skirmish)
    yield from cover_faults(game, skirmish.rules.cover_die)
    yield from unread_ground(game, "board", KEYS_READ)
    yield from unplayed(game, skirmish.rules.turns_per_round, len(skirmish.row_of_each_wall))


def _board_faults(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    last_row = skirmish.rows - 1
    if skirmish.rows < 3:
        yield game.place("components", "board", "rows").error(
            "bad-value", "the board has no field between its two trenches", "give it at least 3 rows"
        )
        return
    for key, rows in (("river_rows", skirmish.river_rows), ("wall_rows", skirmish.wall_rows)):
        if len(set(rows)) < len(rows) or not all(0 < row < last_row for row in rows):
            yield game.place("rules", key).error(
                "bad-value",
                f"`{key}` must be different rows between the trenches",
                f"choose rows from 1 to {last_row - 1}, or remove the key to follow the board's size",
            )
    if skirmish.wall_rows and skirmish.rules.walls_per_row > skirmish.wall_lanes:
        yield game.place("rules", "walls_per_row").error(
            "bad-value",
            f"a row cannot take {skirmish.rules.walls_per_row} walls: the wall die names too few lanes",
            f"have fewer than {skirmish.wall_lanes}, so that a gap is left",
        )
    for side, start, trench_row in zip(SIDES, skirmish.starts, (0, last_row), strict=True):
        if start.row != trench_row or start.column >= skirmish.columns:
            yield game.place("rules", f"{side}_start").error(
                "bad-value",
                f"{start} is not in {side.title()}'s trench",
                f"choose from {Square(0, trench_row)} to {Square(skirmish.columns - 1, trench_row)}",
            )


SCHEMA = EngineSchema(
    rules=SkirmishRules,
    roles={"board": Role("board"), UNITS: ROLE},
    sides=SIDES,
    faults=_faults,
)
