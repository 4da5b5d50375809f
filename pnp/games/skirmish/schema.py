"""What a skirmish reads from a spec."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from pnp.diagnostics import Finding
from pnp.spec.model.boards import Board
from pnp.spec.model.engine_schema import EngineSchema, Role, Rules
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Square, parse_square
from pnp.spec.model.values import Die, DieValue, OneOrMany, SpecModel, Text, typed_as

SIDES = ("south", "north")
RUNNER, CANNON, MACHINE_GUN = "runner", "cannon", "machine-gun"
DECOY = "X"
Figure = Annotated[int, Field(ge=0, le=99)]
SquareValue = Annotated[Square, PlainValidator(parse_square), typed_as("string", example="c0")]
Rows = Annotated[tuple[Figure, ...], OneOrMany]


class Unit(SpecModel):
    hit_points: int = Field(ge=1, le=99)
    die: DieValue
    damage: Figure


class Runner(Unit):
    range: Figure
    hits_on: int = Field(ge=1, le=100)


class Cannon(Unit):
    splash: Figure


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
    markers: Literal["one-per-card", "stack"] = "one-per-card"
    """Whether a unit's card may take several turn markers."""
    turns_per_round: int = Field(default=3, ge=1, le=9)
    """The numbered markers that each side places."""
    move_die: DieValue = Die(4)
    river_cost: int = Field(default=2, ge=1, le=99)
    """The points that a step onto a river square costs."""
    wall_die: DieValue = Die(6)
    """Picks each wall's lane."""
    first_player_die: DieValue = Die(8)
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
    """Every figure that play depends on. Unit counts are for one side; `starts` is South's, then North's."""

    columns: int
    rows: int
    river_rows: tuple[int, ...]
    wall_rows: tuple[int, ...]
    starts: tuple[Square, Square]
    runners: int
    cannons: int
    machine_guns: int
    runner: Runner
    cannon: Cannon
    machine_gun: Unit
    rules: SkirmishRules

    @property
    def army(self) -> tuple[tuple[str, int, Unit], ...]:
        """One side's units, as (item, number, figures). Runners come first."""
        kinds = (
            (RUNNER, self.runners, self.runner),
            (CANNON, self.cannons, self.cannon),
            (MACHINE_GUN, self.machine_guns, self.machine_gun),
        )
        return tuple((item, number + 1, unit) for item, count, unit in kinds for number in range(count))

    @property
    def hit_point_tokens(self) -> int:
        """How many the cards of both sides need."""
        return len(SIDES) * sum(unit.hit_points for _, _, unit in self.army)

    @property
    def wall_lanes(self) -> int:
        """How many lanes, from `a`, the wall die can name. A roll that names no lane is rolled again."""
        return min(int(self.rules.wall_die), self.columns)


def read_skirmish(game: Game) -> Skirmish:
    board, rules, units = game.components["board"], game.rules_as(SkirmishRules), game.items("units")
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
        runners=units[RUNNER].count,
        cannons=units[CANNON].count,
        machine_guns=units[MACHINE_GUN].count,
        runner=game.figures("units", RUNNER, Runner),
        cannon=game.figures("units", CANNON, Cannon),
        machine_gun=game.figures("units", MACHINE_GUN, Unit),
        rules=rules,
    )


def _faults(game: Game) -> Iterator[Finding]:
    skirmish = read_skirmish(game)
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
    for side, start, trench_row in zip(SIDES, skirmish.starts, (0, last_row), strict=True):
        if start.row != trench_row or start.column >= skirmish.columns:
            yield game.place("rules", f"{side}_start").error(
                "bad-value",
                f"{start} is not in {side.title()}'s trench",
                f"choose from {Square(0, trench_row)} to {Square(skirmish.columns - 1, trench_row)}",
            )


SCHEMA = EngineSchema(
    rules=SkirmishRules,
    roles={
        "board": Role("board"),
        "units": Role("standees", {RUNNER: Runner, CANNON: Cannon, MACHINE_GUN: Unit}),
    },
    sides=SIDES,
    faults=_faults,
)
