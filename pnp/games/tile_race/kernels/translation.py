"""Turns a spec's figures into the record that kernels read, and their numbers back into its words."""

from typing import NamedTuple

from pnp.games.tile_race.kernels.encoding import CELL_AT, KIND_AT, PART, RULES
from pnp.games.tile_race.kernels.routes import efforts
from pnp.games.tile_race.kernels.shapes import MATCHING, RIM, SHAPE_NUMBERS, SHAPES, shape_set
from pnp.games.tile_race.schema import QUARTER_TURN_DEG, TileRace
from pnp.play.compiled.kernel_interface import Rules, new_record
from pnp.spec.model.scene import Square


def rules_record(race: TileRace) -> Rules:
    rules = new_record(RULES)
    rules.columns, rules.rows, rules.kinds = race.columns, race.rows, len(race.kinds)
    rules.hand, rules.turn_limit = race.rules.hand, race.rules.turn_limit
    rules.farthest_wins = race.rules.stalemate == "farthest"
    rules.trench_tiles = race.plains, race.outlets
    rules.step = race.columns + 1, 1, -race.columns - 1, -1
    for number, kind in enumerate(race.kinds):
        rules.counts[number] = kind.count
        ways = race.ring.distinct_turns(kind.segments).values()
        rules.shapes[number] = shape_set(ways) if kind.segments else 0  # With no path it can join no tunnel.
    solid = dict.fromkeys((*race.blocked, *race.laid), RIM)
    fixtures = solid | {square: SHAPE_NUMBERS[t.segments] for square, t in race.laid.items() if t.segments}
    rules.fixtures = len(fixtures)
    for number, (square, shape) in enumerate(fixtures.items()):
        rules.fixture_cells[number], rules.fixture_shapes[number] = cell_of(race, square), shape
        rules.fixture_is_tile[number] = square in race.laid
    rules.fitting = MATCHING if race.rules.edges_must_match else MATCHING[0]
    rules.effort = efforts(rules)
    return rules


def cell_of(race: TileRace, square: Square) -> int:
    return square.row * (race.columns + 1) + square.column + 1


def square_of(race: TileRace, cell: int) -> Square:
    row, column = divmod(int(cell) - 1, race.columns + 1)
    return Square(column, row)


def field_squares(race: TileRace) -> list[Square]:
    return [Square(column, row) for row in range(1, race.rows - 1) for column in range(race.columns)]


class Placement(NamedTuple):
    """An action that puts a tile on the board. A trench tile's `shape` is `EMPTY`."""

    square: Square
    kind: int
    shape: int

    @classmethod
    def of(cls, race: TileRace, action: int) -> "Placement":
        return cls(square_of(race, action >> CELL_AT), int(action >> KIND_AT & PART), int(action & PART))

    def action(self, race: TileRace) -> int:
        return cell_of(race, self.square) << CELL_AT | self.kind << KIND_AT | self.shape

    def turn_deg(self, race: TileRace) -> int:
        turns = race.ring.distinct_turns(race.kinds[self.kind].segments)
        return QUARTER_TURN_DEG * next(turn for turn, shape in turns.items() if shape == SHAPES[self.shape])
