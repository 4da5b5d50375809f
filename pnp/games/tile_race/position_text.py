"""A position drawn as text, north at the top: reading one, and writing one that reads back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, Place, counted
from pnp.games.tile_race.layouts import Trenches, read_trenches, trench_faults
from pnp.games.tile_race.schema import SIDES, TileRace, share_an_opening
from pnp.spec.model.layout import Layout, Word
from pnp.spec.model.paths import COMPASS, Segments
from pnp.spec.model.scene import Square, column_name
from pnp.spec.model.values import BadValue

TURN_KEY = "turn"
_EMPTY_MARK, _TAKEN_MARK = ".", "%"
_GLYPHS = dict(
    zip(
        "|-+│─┼└┌┐┘├┬┤┴╵╶╷╴",
        ["NS", "EW", "NESW"] * 2 + ["NE", "ES", "SW", "NW", "NES", "ESW", "NSW", "NEW", *COMPASS],
        strict=True,
    )
)
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,3})\s+")
_TILE_HINT = "write `.` for an empty square, or the edges that a tile joins, such as `NS` or `NE/SW`"


class DrawnTile(NamedTuple):
    """A tile of a position, with where it was typed."""

    segments: Segments
    place: Place


@dataclass(frozen=True)
class DrawnPosition:
    """A game in progress, as it was typed. `seat` is to move."""

    trenches: Trenches
    tiles: Mapping[Square, DrawnTile]
    seat: int = 0


def paths_text(segments: Segments) -> str:
    return "/".join("".join(COMPASS[port] for port in ports) for ports in sorted(map(sorted, segments)))


def grid_text(race: TileRace, position: DrawnPosition) -> str:
    rows = [[_EMPTY_MARK] * race.columns for _ in range(race.rows)]
    rows[0], rows[-1] = map(list, position.trenches)
    for square in (*race.blocked, *race.laid):
        laid = race.laid.get(square)
        rows[square.row][square.column] = (laid and paths_text(laid.segments)) or _TAKEN_MARK
    for square, tile in position.tiles.items():
        rows[square.row][square.column] = paths_text(tile.segments)
    lines = [["", *_files(race)], *([str(number), *rows[number]] for number in reversed(range(race.rows)))]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(" ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _files(race: TileRace) -> list[str]:
    return [column_name(column) for column in range(race.columns)]


def read_position(race: TileRace, layout: Layout) -> DrawnPosition:
    """A layout with no grid is the position before the first tile."""
    if not layout.grid:
        return DrawnPosition(read_trenches(race, layout), {})
    faults: list[Finding] = []
    rows = _numbered_rows(race, layout, faults)
    trenches = _trenches(race, layout, rows, faults)
    tiles: dict[Square, DrawnTile] = {}
    for number, line in rows.items():
        if 0 < number < race.rows - 1:
            tiles |= _tiles_of(race, number, line, faults)
    seat = _seat_to_move(layout, faults, default=len(tiles) % len(SIDES))
    if faults:
        raise InputError(*faults)
    return DrawnPosition(trenches, tiles, seat)


def _numbered_rows(race: TileRace, layout: Layout, faults: list[Finding]) -> dict[int, Word]:
    lines = [line for line in layout.grid if "".join(line.text.lower().split()) != "".join(_files(race))]
    skipped = any(side in layout.entries for side in SIDES)
    numbers = range(race.rows - 1 - skipped, skipped - 1, -1)
    if len(lines) != len(numbers):
        message = f"the grid has {counted(len(lines), 'row')}, and needs {len(numbers)}"
        hint = (
            f"draw all {race.rows} rows from the north {race.words.home} down; "
            f"or give `south=` and `north=`, and draw the {race.field_rows} between them"
        )
        raise InputError(layout.grid[0].place.error("bad-layout", message, hint))
    rows = {}
    for number, line in zip(numbers, lines, strict=True):
        label = _ROW_NUMBER.match(line.text)
        if label and int(label[1]) != number:
            message, hint = f"this is row {number}, not {label[1]}", "draw the rows from north to south"
            faults.append(line.place.error("bad-layout", message, hint))
        rows[number] = Word(line.text[label.end() if label else 0 :], line.place)
    return rows


def _trenches(race: TileRace, layout: Layout, rows: Mapping[int, Word], faults: list[Finding]) -> Trenches:
    if 0 not in rows:
        try:
            return read_trenches(race, layout, (TURN_KEY,))
        except InputError as error:
            faults += error.findings
            return Trenches("", "")
    faults += layout.unknown_keys((*SIDES, TURN_KEY))
    drawn = [Word("".join(rows[row].text.lower().split()), rows[row].place) for row in (0, race.rows - 1)]
    for side, row in zip(SIDES, drawn, strict=True):
        faults += trench_faults(race, side, row)
    return Trenches(*(row.text for row in drawn))


def _tiles_of(race: TileRace, row: int, line: Word, faults: list[Finding]) -> dict[Square, DrawnTile]:
    words = line.text.split()
    if len(words) == 1 < race.columns and not any(map(str.isalpha, words[0])):
        words = list(words[0])
    if len(words) != race.columns:
        message = f"row {row} has {counted(len(words), 'square')}, and the board is {race.columns} wide"
        faults.append(line.place.error("bad-layout", message, f"{_TILE_HINT}, with spaces between squares"))
        return {}
    tiles = {}
    for column, word in enumerate(words):
        square = Square(column, row)
        if word == _TAKEN_MARK and (square in race.blocked or square in race.laid):
            continue
        if word != _EMPTY_MARK:
            try:
                segments = race.ring.parse(re.split("[/+]", _GLYPHS.get(word, word)))
            except BadValue:
                message = f"`{word}` on {square} is not a tile"
                faults.append(line.place.error("bad-layout", message, _TILE_HINT))
                continue
            if share_an_opening(segments):
                message = f"two paths of `{word}` on {square} share an opening"
                faults.append(line.place.error("bad-layout", message, "paths that meet are one, as in `NES`"))
            if square not in race.blocked and square not in race.laid:
                tiles[square] = DrawnTile(segments, line.place)
            elif square in race.blocked or segments != race.laid[square].segments:
                message, hint = f"{square} is taken before play begins", f"draw it as `{_TAKEN_MARK}`"
                faults.append(line.place.error("bad-layout", message, hint))
    return tiles


def _seat_to_move(layout: Layout, faults: list[Finding], default: int) -> int:
    entry = layout.entries.get(TURN_KEY)
    if entry is None:
        return default
    if entry.text.lower() in SIDES:
        return SIDES.index(entry.text.lower())
    faults.append(
        entry.place.error("bad-layout", f"`{entry.text}` is not a side", "write `south` or `north`")
    )
    return default
