"""Layouts and positions as they are typed: `walls=c2,b4,d6,e8`, or the board drawn as a grid of letters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pnp.diagnostics import Finding, InputError, Place, counted, does, listed
from pnp.games.skirmish.armies import CANNON, MACHINE_GUN, RUNNER
from pnp.games.skirmish.schema import Skirmish
from pnp.spec.model.layout import Layout, Word
from pnp.spec.model.scene import Square, column_name, parse_square
from pnp.spec.model.values import BadValue

WALLS, WALL, BOMB = "walls", "wall", "bomb"
_LETTERS = {"W": WALL, "R": RUNNER, "C": CANNON, "M": MACHINE_GUN, "B": BOMB}
_FIELD, _RIVER, _TERRAIN, _BLOCKED = ".", "~", ",", "%"
_ROUTES, _BOTH_ROUTES = "^v", "x"
_EMPTY = _FIELD + _RIVER + _TERRAIN + _BLOCKED + _ROUTES + _BOTH_ROUTES
_LEGEND = (
    f"use `{_FIELD}` or `{_RIVER}` for an empty square, W for a wall, and R, C, M and B for a runner, "
    "cannon, machine gun and bomb: capitals for South, small letters for North"
)


@dataclass(frozen=True)
class Drawn:
    """A piece that a layout names. A unit's `item` is what it acts as, and a wall has no `seat`."""

    item: str
    square: Square
    seat: int | None
    place: Place


def _malformed(place: Place, message: str, hint: str) -> Finding:
    return place.error("bad-layout", message, hint)


def example(skirmish: Skirmish) -> list[Square]:
    """Walls that zigzag, and so do not shut an open field."""
    lanes, in_row = skirmish.wall_lanes, range(skirmish.rules.walls_per_row)
    rows = enumerate(skirmish.wall_rows)
    return [Square((lanes // 2 - index % 2 + wall) % lanes, row) for index, row in rows for wall in in_row]


def in_order(walls: Iterable[Square]) -> list[Square]:
    return sorted(walls, key=lambda wall: (wall.row, wall.column))


def layout_of(walls: Iterable[Square]) -> Layout:
    return Layout.of(walls=in_order(walls))


def walls_of(skirmish: Skirmish, rolls: Iterable[int]) -> list[Square]:
    """From the wall die's roll for each."""
    rows = skirmish.row_of_each_wall
    return [Square(int(roll) - 1, row) for roll, row in zip(rolls, rows, strict=False) if roll]


def read_pieces(skirmish: Skirmish, layout: Layout) -> list[Drawn]:
    """Raises InputError for what names no piece or no square. The pieces may still break the rules."""
    faults = layout.unknown_keys([WALLS])
    found = list(_read_grid(skirmish, layout.grid)) if layout.grid else []
    if WALLS in layout.entries:
        found += [_read_wall(skirmish, word) for word in layout.entries[WALLS].words]
    pieces: list[Drawn] = []
    walls = set()
    for piece in found:
        if isinstance(piece, Finding):
            faults.append(piece)
        elif piece.item == WALL and piece.square in walls:
            faults.append(_malformed(piece.place, f"the wall at {piece.square} is given twice", "remove one"))
        else:
            pieces.append(piece)
            walls |= {piece.square} if piece.item == WALL else set()
    if faults:
        raise InputError(*faults)
    return pieces


def _read_wall(skirmish: Skirmish, word: Word) -> Drawn | Finding:
    try:
        square = parse_square(word.text)
    except BadValue as fault:
        return _malformed(word.place, fault.cause, f"write it like `{layout_of(example(skirmish))}`")
    if square.column >= skirmish.columns or square.row >= skirmish.rows:
        corner = Square(skirmish.columns - 1, skirmish.rows - 1)
        return _malformed(word.place, f"{square} is off the board", f"the squares run from a0 to {corner}")
    return Drawn(WALL, square, None, word.place)


def _read_grid(skirmish: Skirmish, grid: tuple[Word, ...]) -> Iterator[Drawn | Finding]:
    lanes = "".join(map(column_name, range(skirmish.columns)))
    lines = [line for line in grid if "".join(line.text.lower().split()) != lanes]
    if len(lines) != skirmish.rows:
        message = f"the grid has {counted(len(lines), 'row')}, and the board has {skirmish.rows}"
        yield _malformed(grid[0].place, message, "draw every row, with North's trench at the top")
        return
    for row, line in zip(reversed(range(skirmish.rows)), lines, strict=True):
        cells = line.text.split()
        if cells[0].isdecimal() and (label := cells.pop(0)) != str(row):
            yield _malformed(line.place, f"row {row} is numbered {label}", "North's trench goes at the top")
        if len(cells) == 1 and skirmish.columns > 1:
            cells = list(cells[0])
        if len(cells) != skirmish.columns:
            message = f"row {row} has {counted(len(cells), 'square')}, and the board has {skirmish.columns}"
            yield _malformed(line.place, message, f"put spaces between squares; {_LEGEND}")
            continue
        for lane, cell in enumerate(cells):
            for letter in (letter for letter in cell if letter not in _EMPTY):
                if item := _LETTERS.get(letter.upper()):
                    seat = None if item == WALL else int(letter.islower())
                    yield Drawn(item, Square(lane, row), seat, line.place)
                else:
                    yield _malformed(line.place, f"`{letter}` at {Square(lane, row)} is no piece", _LEGEND)


def draw_grid(skirmish: Skirmish, pieces: Iterable[Drawn], routes: Sequence[Sequence[Square]] = ()) -> str:
    """The pieces, and each side's route, as a grid that `read_pieces` takes."""
    letters, cells = {item: letter for letter, item in _LETTERS.items()}, dict[Square, str]()
    for piece in pieces:
        letter = letters[piece.item]
        cells[piece.square] = cells.get(piece.square, "") + (letter.lower() if piece.seat else letter)
    for arrow, route in zip(_ROUTES, routes, strict=False):
        cells |= {square: _BOTH_ROUTES if square in cells else arrow for square in route}
    for square, ground in skirmish.terrain.items():
        cells.setdefault(square, _BLOCKED if ground.blocks else _TERRAIN)
    width, lanes = max(map(len, cells.values()), default=1), range(skirmish.columns)
    lines = []
    for row in reversed(range(skirmish.rows)):
        empty = _RIVER if row in skirmish.river_rows else _FIELD
        lines.append((str(row), [cells.get(Square(lane, row), empty) for lane in lanes]))
    lines.append(("", [column_name(lane) for lane in lanes]))
    return "\n".join(f"{label:>2}  {' '.join(c.ljust(width) for c in row)}".rstrip() for label, row in lines)


def wall_faults(skirmish: Skirmish, layout: Layout, walls: list[Drawn]) -> Iterator[Finding]:
    """The rule: `walls_per_row` in each wall row, and none elsewhere."""
    rows, due = ", ".join(map(str, skirmish.wall_rows)), skirmish.rules.walls_per_row
    where = f"each of rows {rows}" if skirmish.wall_rows[1:] else f"row {rows}"
    hint = f"put {'one wall' if due == 1 else f'{due} walls'} in {where}"
    hint = hint if rows else "this board has no wall rows: remove it"
    taken: dict[int, list[Square]] = {row: [] for row in skirmish.wall_rows}
    for wall in walls:
        row, message = wall.square.row, ""
        if row not in taken:
            message = f"the wall at {wall.square} stands in row {row}, which takes no wall"
        elif len(taken[row]) == due:
            others = "the one" if due == 1 else "those"
            message = f"the wall at {wall.square} shares its row with {others} at {listed(taken[row])}"
        else:
            taken[row].append(wall.square)
        if message:
            yield wall.place.finding(
                "error", "misplaced-wall", message, hint, evidence={"square": str(wall.square)}
            )
    if bare := [row for row in skirmish.wall_rows if len(taken[row]) < due]:
        lack = "there is no wall" if due == 1 else "there are too few walls"
        message = f"{lack} in {'rows' if bare[1:] else 'row'} {', '.join(map(str, bare))}"
        yield layout.place_of(WALLS).finding("error", "missing-wall", message, hint, evidence={"rows": bare})


def no_route(place: Place, who: str, start: Square) -> Finding:
    return place.finding(
        "error",
        "layout-without-route",
        f"{does(who, 'have')} no way from {start} to the enemy's trench",
        "leave a gap between walls and terrain that blocks, and check that `move_die` can pay for a step",
        evidence={"from": str(start)},
    )
