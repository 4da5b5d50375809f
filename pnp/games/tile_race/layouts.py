"""Trench layouts: which files of each trench hold an outlet."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, counted, does
from pnp.games.tile_race.schema import OUTLET_MARK, PLAIN_MARK, SIDES, TileRace
from pnp.games.tile_race.words import RaceWords
from pnp.spec.model.layout import Layout, Word
from pnp.spec.model.scene import Square, column_name


class Trenches(NamedTuple):
    """Both sides' outlets. Each is a row of marks, from file `a`."""

    south: str
    north: str

    @classmethod
    def from_code(cls, code: tuple[int, ...], columns: int) -> "Trenches":
        marks = "".join(OUTLET_MARK if kind else PLAIN_MARK for kind in code).ljust(2 * columns, PLAIN_MARK)
        return cls(marks[:columns], marks[columns : 2 * columns])

    @property
    def code(self) -> tuple[int, ...]:
        return tuple(int(mark == OUTLET_MARK) for mark in self.south + self.north)

    @property
    def layout(self) -> Layout:
        return Layout.of(south=[self.south], north=[self.north])

    def outlets(self, seat: int) -> int:
        return self[seat].count(OUTLET_MARK)

    def mirrored(self) -> "Trenches":
        return Trenches(self.south[::-1], self.north[::-1])

    def __str__(self) -> str:
        return str(self.layout)


def trench_square(race: TileRace, seat: int, column: int) -> Square:
    return Square(column, seat * (race.rows - 1))


def read_trenches(race: TileRace, layout: Layout, other_keys: tuple[str, ...] = ()) -> Trenches:
    faults = layout.unknown_keys(SIDES + other_keys)
    rows = []
    for side in SIDES:
        if entry := layout.entries.get(side):
            rows.append(entry.text.lower())
            faults += trench_faults(race, side, Word(rows[-1], entry.place))
        else:
            hint = f"add it, such as `{side}={_example(race)}`"
            faults.append(
                layout.place.error("bad-layout", f"this layout has no `{side}` {race.words.home}", hint)
            )
    if faults:
        raise InputError(*faults)
    return Trenches(*rows)


def trench_faults(race: TileRace, side: str, row: Word) -> Iterator[Finding]:
    words = race.words
    hint = (
        f"write `{OUTLET_MARK}` for {words.an_outlet} and `{PLAIN_MARK}` for a plain tile, from file a to "
        f"{column_name(race.columns - 1)}, such as `{_example(race)}`"
    )
    if strays := [mark for mark in row.text if mark not in (OUTLET_MARK, PLAIN_MARK)]:
        message = f"`{strays[0]}` in the {side} {words.home} is not {words.a_home} tile"
        yield row.place.error("bad-layout", message, hint)
    elif len(row.text) != race.columns:
        message = (
            f"the {side} {words.home} has {counted(len(row.text), 'tile')}, "
            f"and the board is {race.columns} wide"
        )
        yield row.place.error("bad-layout", message, hint)


def _example(race: TileRace) -> str:
    return ((OUTLET_MARK + PLAIN_MARK) * race.columns)[: race.columns]


def missing_outlets(
    words: RaceWords, trenches: Trenches, layout: Layout, titles: Mapping[str, str]
) -> list[Finding]:
    return [
        layout.place_of(side).finding(
            "error",
            "layout-without-outlet",
            does(titles[side], f"have no {words.outlet}, and so can never {words.build}"),
            f"change a `{PLAIN_MARK}` of that {words.home} to `{OUTLET_MARK}`",
            evidence={"side": side},
        )
        for seat, side in enumerate(SIDES)
        if not trenches.outlets(seat)
    ]
